//! The planner against Dijkstra's algorithm, at every small size of memory and of slice.

use std::collections::BTreeMap;
use std::ops::Range;

use tinyida::{Options, Planner, Stats, Status, Weight};

use super::network::{Network, Numbered};

/// No search of these small graphs comes near this, unless it would never end.
const MOST_NODES: u64 = 20_000_000;
/// A plan of more moves cannot fit in one trail, so it is rebuilt through relays.
const MOVES_IN_A_TRAIL: usize = 31;

#[derive(Debug, PartialEq)]
struct Result {
    status: Status,
    plan: Vec<u32>,
    lower_bound: u32,
    hint: Option<u32>,
    stats: Stats,
}

/// Searches to the end in dirty memory, and asserts every promise on the way.
fn solve<S: Numbered>(network: &Network<S>, words: usize, slice: u32, percent: u16) -> Result {
    let optimum = network.optimum_from(0);
    let options = Options::new().weight(Weight::from_percent(percent).unwrap());
    let mut memory: Vec<u32> = (0..words as u32).map(|word| word % 7 * slice).collect();
    let mut planner = Planner::new(network, S::of(0), &mut memory, options);
    let most_in_a_slice = u64::from(slice) + network.most_moves() as u64;
    while planner.status() == Status::Running {
        assert_eq!(planner.plan().len(), 0);
        if let Some(hint) = planner.hint() {
            assert!(!hint.proven && network.edge(hint.first_move).from == 0);
        } else {
            assert!(optimum.is_none_or(|cost| cost == 0), "no hint");
        }
        let (bound, nodes) = (planner.lower_bound(), planner.stats().generated);
        planner.step(slice);
        assert!(planner.stats().generated <= MOST_NODES.min(nodes + most_in_a_slice));
        assert!(planner.lower_bound() >= bound);
        assert!(optimum.is_none_or(|cost| cost >= planner.lower_bound().into()));
    }
    let (status, lower_bound, stats) = (planner.status(), planner.lower_bound(), planner.stats());
    let plan: Vec<u32> = planner.plan().collect();
    let hint = planner.hint();
    assert!(stats.memory_bytes <= 4 * words as u64);
    match status {
        Status::Solved { cost, optimal } => {
            assert_eq!(network.replay(&plan), u64::from(cost));
            assert!(100 * u64::from(cost) <= u64::from(percent) * optimum.unwrap());
            assert_eq!(optimal, cost == lower_bound);
            assert!(optimal || percent > 100);
            let first = plan.first().map(|&step| (step, optimal));
            assert_eq!(hint.map(|it| (it.first_move, it.proven)), first);
        }
        Status::Unsolvable => assert_eq!((optimum, hint), (None, None)),
        _ => assert_eq!(status, Status::OutOfMemory),
    }
    Result { status, plan, lower_bound, hint: hint.map(|it| it.first_move), stats }
}

/// How a search came to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Route {
    SolvedRememberingAll,
    RebuiltAfterForgetting,
    RebuiltThroughRelays,
    SolvedAfterHandOver,
    ExhaustedRememberingAll,
    ExhaustedAfterForgetting,
    ExhaustedAfterHandOver,
    OutOfMemory,
}

const ROUTES: usize = Route::OutOfMemory as usize + 1;

fn route(Result { status, plan, stats, .. }: &Result) -> Route {
    match (status, stats.iterations > 0, stats.table_evictions > 0) {
        (Status::Solved { .. }, true, _) => Route::SolvedAfterHandOver,
        (Status::Solved { .. }, _, false) => Route::SolvedRememberingAll,
        (Status::Solved { .. }, ..) if plan.len() > MOVES_IN_A_TRAIL => Route::RebuiltThroughRelays,
        (Status::Solved { .. }, ..) => Route::RebuiltAfterForgetting,
        (Status::Unsolvable, true, _) => Route::ExhaustedAfterHandOver,
        (Status::Unsolvable, _, false) => Route::ExhaustedRememberingAll,
        (Status::Unsolvable, ..) => Route::ExhaustedAfterForgetting,
        _ => Route::OutOfMemory,
    }
}

/// Tries every size up to `most_words`, and then one that holds the whole graph.
fn every_size<S: Numbered>(seeds: Range<u64>, most_words: usize, percent: u16) {
    let mut routes = BTreeMap::new();
    for seed in seeds {
        let network = Network::<S>::random(seed);
        let mut has_answered = false;
        for words in (0..=most_words).chain([10_000]) {
            println!("seed {seed} in {words} words");
            let route = route(&solve(&network, words, 50, percent));
            assert!(!has_answered || route != Route::OutOfMemory, "more memory lost an answer");
            has_answered = route != Route::OutOfMemory;
            *routes.entry(route).or_insert(0) += 1;
        }
        assert!(has_answered);
    }
    println!("{routes:?}");
    assert!(routes.len() == ROUTES && routes.values().all(|&count| count >= 20), "{routes:?}");
}

#[test]
fn every_size_of_memory_gives_the_optimum_and_more_never_loses_it() {
    every_size::<u32>(0..150, 128, 100);
}

#[test]
fn wide_states_do_as_well() {
    every_size::<u64>(300..350, 160, 100);
    every_size::<u128>(400..450, 192, 100);
    every_size::<[u32; 5]>(500..550, 224, 100);
}

#[test]
fn a_weight_bounds_the_cost_at_every_size_of_memory() {
    every_size::<u32>(600..680, 128, 150);
    every_size::<u32>(750..830, 128, 1000);
}

#[test]
fn slices_change_nothing() {
    let mut routes = BTreeMap::new();
    for seed in 1000..1150 {
        let network = Network::<u32>::random(seed);
        for (words, percent) in [(20, 100), (36, 120), (52, 100), (80, 100), (400, 200)] {
            println!("seed {seed} in {words} words");
            let whole = solve(&network, words, 1 << 20, percent);
            for slice in 1..=12 {
                assert_eq!(solve(&network, words, slice, percent), whole);
            }
            *routes.entry(route(&whole)).or_insert(0) += 1;
        }
    }
    assert_eq!(routes.len(), ROUTES, "{routes:?}");
}

#[test]
fn a_restart_at_any_moment_is_a_fresh_search() {
    for seed in 2000..2200 {
        let [old, new] = [seed, seed + 1].map(Network::<u32>::random);
        let words = 20 + seed as usize % 80;
        let fresh = solve(&new, words, 1000, 100);
        let mut memory = vec![0; words];
        let mut planner = Planner::new(&old, u32::of(0), &mut memory, Options::new());
        planner.step(seed as u32 % 150);
        planner.restart_with(&new, u32::of(0));
        planner.step(seed as u32 % 70);
        planner.restart(u32::of(0));
        assert_eq!(planner.step(MOST_NODES as u32), fresh.status);
        assert_eq!((planner.plan().collect(), planner.stats()), (fresh.plan, fresh.stats));
        assert_eq!(planner.into_memory().len(), words);
    }
}
