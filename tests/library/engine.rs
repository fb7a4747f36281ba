//! The engine against Dijkstra, and the traps that an IDA* with a table can fall into.

use proptest::collection::vec;
use proptest::prelude::*;
use tinyida::{Options, Search, Stats, Status, Weight, bytes_needed, words_needed};

use crate::support::graph::{BEST_COST, Graph, LEARNED, ORDERED, START, UNCHECKED, Walk};
use crate::support::seeded;

#[derive(Clone, Copy, Debug)]
struct Setup {
    depth: usize,
    entries: usize,
    percent: u16,
    slice: u32,
    skips_parent: bool,
    dirt: u32,
}

const AMPLE: Setup =
    Setup { depth: 40, entries: 64, percent: 100, slice: 1000, skips_parent: false, dirt: 0 };

#[derive(Debug, PartialEq)]
struct Outcome {
    status: Status,
    lower_bound: u32,
    stats: Stats,
    plan: Vec<(usize, usize, u32)>,
}

const fn is_tree_search(repeats: u8) -> bool {
    matches!(repeats, UNCHECKED | ORDERED)
}

/// Where there is no plan, a tree search may try every walk that its frames hold, so it is stopped.
fn search<const REPEATS: u8, const GALLOP: bool>(graph: &Graph, setup: Setup) -> Outcome {
    let mut memory =
        vec![setup.dirt; words_needed::<Walk<REPEATS, GALLOP>>(setup.depth, setup.entries)];
    let walk =
        Walk::<REPEATS, GALLOP> { graph, skips_parent: setup.skips_parent && REPEATS != LEARNED };
    let options = Options::new()
        .weight(Weight::from_percent(setup.percent).unwrap())
        .pause_between_iterations(true);
    let mut search = Search::new(walk, START, &mut memory, setup.depth, options);
    let optimum = graph.dijkstra(0);
    let iterations = if optimum.is_some() || !is_tree_search(REPEATS) { u32::MAX } else { 3 };
    while search.step(setup.slice) == Status::Running && search.stats().iterations < iterations {
        assert!(optimum.is_none_or(|optimum| search.lower_bound() <= optimum));
    }
    Outcome {
        status: search.status(),
        lower_bound: search.lower_bound(),
        stats: search.stats(),
        plan: search.plan().collect(),
    }
}

type Variant = (u8, fn(&Graph, Setup) -> Outcome);

const VARIANTS: [Variant; 8] = [
    (ORDERED, search::<ORDERED, false>),
    (ORDERED, search::<ORDERED, true>),
    (UNCHECKED, search::<UNCHECKED, false>),
    (UNCHECKED, search::<UNCHECKED, true>),
    (BEST_COST, search::<BEST_COST, false>),
    (BEST_COST, search::<BEST_COST, true>),
    (LEARNED, search::<LEARNED, false>),
    (LEARNED, search::<LEARNED, true>),
];

/// Zero-cost cycles, unreachable goals, and estimates that are admissible but inconsistent.
fn graphs() -> impl Strategy<Value = Graph> {
    let edge = (0..10usize, 0..10usize, 0..5u32, any::<bool>());
    (3..=10usize, vec(edge, 2..16), vec(0..=4u32, 10)).prop_map(|(nodes, edges, quarters)| {
        let mut graph =
            Graph { edges: vec![Vec::new(); nodes], estimates: Vec::new(), goal: nodes - 1 };
        for (a, b, cost, both_ways) in edges {
            graph.edges[a % nodes].push((b % nodes, cost));
            graph.edges[b % nodes].extend(both_ways.then_some((a % nodes, cost)));
        }
        graph.estimates =
            (0..nodes).map(|node| graph.dijkstra(node).unwrap_or(4) * quarters[node] / 4).collect();
        graph
    })
}

#[track_caller]
fn assert_sound(graph: &Graph, setup: Setup, repeats: u8, outcome: &Outcome) {
    let context = format!("{setup:?} in mode {repeats} gave {outcome:?}");
    match (outcome.status, graph.dijkstra(0)) {
        (Status::Solved { cost, optimal }, Some(optimum)) => {
            let end =
                outcome.plan.iter().try_fold(0, |at, &(from, to, _)| (at == from).then_some(to));
            assert_eq!(end, Some(graph.goal), "{context}");
            assert_eq!(outcome.plan.iter().map(|step| step.2).sum::<u32>(), cost, "{context}");
            assert!(100 * cost <= u32::from(setup.percent) * optimum, "{context}");
            assert!(
                outcome.lower_bound <= optimum && optimal == (cost == outcome.lower_bound),
                "{context}"
            );
            assert!(optimal || setup.percent > 100, "{context}");
        }
        (Status::Unsolvable, None) => {}
        (Status::Running, None) => assert!(is_tree_search(repeats), "{context}"),
        (Status::OutOfDepth, optimum) => {
            // Only a path that repeats a node can be longer than the graph.
            assert!(is_tree_search(repeats) || setup.depth < graph.edges.len(), "{context}");
            assert!(
                optimum.is_none_or(|it| outcome.lower_bound <= it && setup.depth < 200),
                "{context}"
            );
        }
        _ => panic!("{context}"),
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn agrees_with_dijkstra_at_every_small_size(graph in graphs(), skips_parent: bool, dirt: u32) {
        for depth in [0, 1, 2, 3, 4, 5, 6, 10, 200] {
            for entries in [0, 1, 2, 3, 4, 5, 64] {
                for (repeats, search) in VARIANTS {
                    // With no table, walks round a cycle multiply without end.
                    if depth <= 6 || repeats == BEST_COST || (repeats == LEARNED && entries == 64) {
                        let setup = Setup { depth, entries, skips_parent, dirt, ..AMPLE };
                        assert_sound(&graph, setup, repeats, &search(&graph, setup));
                    }
                }
            }
        }
    }

    #[test]
    fn more_memory_never_loses_an_answer(graph in graphs(), skips_parent: bool, weighted: bool) {
        let percent = if weighted { 150 } else { 100 };
        for (_, search) in VARIANTS {
            let mut answered_with_less_depth = [false; 9];
            for depth in 0..6 {
                let mut answered = false;
                for (index, entries) in [0, 1, 2, 3, 4, 5, 7, 10, 64].into_iter().enumerate() {
                    let setup = Setup { depth, entries, skips_parent, percent, ..AMPLE };
                    let status = search(&graph, setup).status;
                    let had_answer = answered || answered_with_less_depth[index];
                    answered = matches!(status, Status::Solved { .. } | Status::Unsolvable);
                    answered_with_less_depth[index] = answered;
                    prop_assert!(answered || !had_answer, "{:?} gave {:?}", setup, status);
                }
            }
        }
    }

    #[test]
    fn a_weight_bounds_the_cost(graph in graphs(), percent in 101..400u16, depth in 0..8usize, entries in 0..12usize) {
        for (repeats, search) in VARIANTS {
            let depth = if repeats == BEST_COST { 2 * depth } else { depth };
            let setup = Setup { depth, entries, percent, ..AMPLE };
            assert_sound(&graph, setup, repeats, &search(&graph, setup));
        }
    }

    #[test]
    fn slices_and_dirty_memory_change_nothing(graph in graphs(), slice in 1..9u32, entries in 0..40usize, dirt: u32) {
        for (_, search) in VARIANTS {
            let setup = Setup { depth: 6, entries, ..AMPLE };
            prop_assert_eq!(search(&graph, Setup { slice, dirt, ..setup }), search(&graph, setup));
        }
    }
}

/// A tree has only one plan, so no subtree may be left out. Some are deeper than an ordered top.
fn tree(random: &mut fastrand::Rng) -> Graph {
    let (nodes, reach) = (random.usize(10..150), 1 << random.u8(1..6));
    let costs = [1..2, 0..3, 1..9, 100..400][random.usize(..4)].clone();
    let mut graph =
        Graph { edges: vec![Vec::new(); nodes], estimates: Vec::new(), goal: nodes - 1 };
    for node in 1..nodes {
        let parent = random.usize(node.saturating_sub(reach)..node);
        graph.edges[parent].push((node, random.u32(costs.clone())));
    }
    let estimate = |node| random.u32(..=graph.dijkstra(node).unwrap_or(9).min(9));
    graph.estimates = (0..nodes).map(estimate).collect();
    graph
}

#[test]
fn an_order_changes_no_bound_at_any_size_of_its_tables() {
    let mut reordered = 0;
    for seed in 0..500 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (graph, entries) = (tree(random), random.usize(..40) << random.u8(..8));
        let setup = Setup { depth: 200, entries, dirt: random.u32(..), ..AMPLE };
        let (plain, ordered) =
            (search::<UNCHECKED, false>(&graph, setup), search::<ORDERED, false>(&graph, setup));
        assert_eq!(
            (ordered.status, ordered.stats.iterations),
            (plain.status, plain.stats.iterations),
            "seed {seed}"
        );
        assert_sound(&graph, setup, ORDERED, &ordered);
        reordered += usize::from(ordered.stats.expanded != plain.stats.expanded);
        let weighted = Setup { percent: random.u16(100..130), ..setup };
        assert_sound(&graph, weighted, ORDERED, &search::<ORDERED, true>(&graph, weighted));
    }
    assert!(reordered > 200, "{reordered}");
}

#[track_caller]
fn assert_always_costs(graph: &Graph, cost: u32) {
    for (entries, skips_parent) in [(0, false), (1, true), (3, false), (64, false), (64, true)] {
        for (_, search) in VARIANTS {
            let outcome = search(graph, Setup { entries, skips_parent, ..AMPLE });
            assert_eq!(outcome.status, Status::Solved { cost, optimal: true });
        }
    }
}

#[test]
fn trap_learning_while_pruning_the_parent() {
    let edges = [(0, 3, 2), (0, 2, 4), (0, 1, 2), (1, 2, 1), (2, 4, 3)];
    assert_always_costs(&Graph::undirected(&edges, &[5, 0, 0, 5, 0], 4), 6);
}

#[test]
fn trap_learning_beneath_a_cut_cycle() {
    // Node 2 is first met under 1, with its only move cut as a cycle; it is no dead end.
    let edges = vec![vec![(1, 2), (2, 1)], vec![(2, 0), (3, 5)], vec![(1, 0)], vec![]];
    assert_always_costs(&Graph { edges, estimates: vec![2, 0, 0, 0], goal: 3 }, 6);
}

#[test]
fn trap_a_visited_flag_without_a_cost() {
    // Node 2 is first reached the dear way.
    let edges = [(0, 2, 3), (0, 1, 1), (1, 2, 1), (2, 3, 2)];
    assert_always_costs(&Graph::undirected(&edges, &[4, 0, 0, 0], 3), 4);
}

#[test]
fn trap_an_equal_cost_from_an_earlier_iteration() {
    assert_always_costs(&Graph::undirected(&[(0, 1, 1), (1, 2, 1), (2, 3, 1)], &[0; 4], 3), 3);
}

#[test]
fn trap_a_full_stack_taken_for_a_dead_end() {
    let edges = [(0, 1, 1), (1, 2, 1), (2, 3, 1), (3, 4, 1), (0, 4, 9)];
    for edges in [&edges[..4], &edges[..]] {
        for (_, search) in VARIANTS {
            let outcome =
                search(&Graph::undirected(edges, &[0; 5], 4), Setup { depth: 2, ..AMPLE });
            assert_eq!(outcome.status, Status::OutOfDepth);
        }
    }
}

#[test]
fn trap_a_best_cost_by_a_way_too_long_for_the_frames() {
    let mut edges = vec![vec![(1, 1), (3, 3)], vec![(2, 1)], vec![(3, 1)], vec![(4, 1)], vec![]];
    for _ in 0..2 {
        let graph = Graph { edges: edges.clone(), estimates: vec![4, 3, 2, 1, 0], goal: 4 };
        for (entries, (_, search)) in
            [0, 1, 4, 64].into_iter().flat_map(|it| VARIANTS.map(|v| (it, v)))
        {
            let outcome = search(&graph, Setup { depth: 2, entries, ..AMPLE });
            assert_eq!(outcome.status, Status::Solved { cost: 4, optimal: true });
        }
        edges[0].reverse();
    }
}

#[test]
fn dead_ends_all_round_are_unsolvable() {
    let edges = vec![vec![(1, 1), (2, 7)], vec![(0, 1)], vec![(0, 1)], vec![]];
    for (root, percent) in [(0, 100), (0, 150), (u32::MAX, 100)] {
        let graph =
            Graph { edges: edges.clone(), estimates: vec![root, u32::MAX, u32::MAX, 0], goal: 3 };
        for (_, search) in VARIANTS {
            assert_eq!(search(&graph, Setup { percent, ..AMPLE }).status, Status::Unsolvable);
        }
    }
}

#[test]
fn a_stuck_game_ends_soon_while_learning() {
    // A room of 8 by 16 cells with one dead end, and a goal that nothing leads to.
    let right = (0..128).filter(|cell| cell % 8 < 7).map(|cell| (cell, cell + 1, 1));
    let edges: Vec<_> = right.chain((0..120).map(|cell| (cell, cell + 8, 1))).collect();
    let mut graph = Graph::undirected(&edges, &[0; 130], 129);
    graph.edges[77].push((128, 1));
    for search in [search::<LEARNED, false>, search::<LEARNED, true>] {
        let outcome = search(&graph, Setup { depth: 128, entries: 1000, ..AMPLE });
        assert!(
            outcome.status == Status::Unsolvable && outcome.stats.generated < 200_000,
            "{outcome:?}"
        );
        let outcome = search(&graph, Setup { depth: 30, entries: 120, ..AMPLE });
        assert!(
            outcome.status != Status::Running && outcome.stats.generated < 2_000_000,
            "{outcome:?}"
        );
    }
}

#[test]
fn a_weight_does_not_lower_the_highest_cost() {
    for (cost, estimate) in [(1 << 31, 1 << 31), (1 << 31, 0), (u32::MAX - 3, u32::MAX - 3)] {
        let edges = vec![vec![(1, 1)], vec![(2, cost)], vec![]];
        for root in [0, estimate] {
            let graph = Graph { edges: edges.clone(), estimates: vec![root, estimate, 0], goal: 2 };
            for (_, search) in VARIANTS {
                let status = search(&graph, Setup { percent: 200, ..AMPLE }).status;
                assert!(
                    matches!(status, Status::Solved { cost: found, .. } if found == cost + 1),
                    "{status:?}"
                );
            }
        }
    }
}

#[test]
fn a_search_takes_another_level_and_gives_its_memory_back() {
    let levels = [3, 5].map(|cost| Graph::undirected(&[(0, 1, cost)], &[0; 2], 1));
    let walk = |graph| Walk::<BEST_COST, false> { graph, skips_parent: false };
    let memory: &'static mut [u32] = vec![0; 100].leak();
    let mut search = Search::new(walk(&levels[0]), START, memory, 4, Options::new());
    assert_eq!(search.step(100), Status::Solved { cost: 3, optimal: true });
    search.restart_with(walk(&levels[1]), START);
    assert_eq!(search.step(100), Status::Solved { cost: 5, optimal: true });
    let memory: &'static mut [u32] = search.into_memory();
    assert_eq!(memory.len(), 100);
}

#[test]
fn trap_partial_keys_and_key_zero() {
    // All these keys share their low 48 bits, and the start's is zero.
    let chain: Vec<_> = (0..8).map(|node| (node, node + 1, 1)).collect();
    assert_always_costs(&Graph::undirected(&chain, &[0; 9], 8), 8);
    // An empty slot must not pass for the start, which is met again here.
    let ring =
        Graph { edges: vec![vec![(1, 1)], vec![(0, 1)], vec![]], estimates: vec![0; 3], goal: 2 };
    let outcome = search::<BEST_COST, false>(&ring, AMPLE);
    assert_eq!((outcome.status, outcome.stats.table_hits), (Status::Unsolvable, 1));
}

#[test]
fn trap_a_goal_above_the_bound() {
    assert_always_costs(&Graph::undirected(&[(0, 2, 5), (0, 1, 2), (1, 2, 2)], &[0; 3], 2), 4);
}

#[test]
fn trap_a_dirty_buffer() {
    // The first search learns that node 1 is a dead end. In the second it is not.
    let dead =
        Graph { edges: vec![vec![(1, 1), (2, 5)], vec![], vec![]], estimates: vec![0; 3], goal: 2 };
    let mut open = dead.clone();
    open.edges[1].push((2, 1));
    let mut memory = [0; 200];
    for (graph, cost) in [(&dead, 5), (&open, 2)] {
        let walk = Walk::<LEARNED, false> { graph, skips_parent: false };
        let status = Search::new(walk, START, &mut memory, 8, Options::new()).step(1000);
        assert_eq!(status, Status::Solved { cost, optimal: true });
    }
}

#[test]
fn more_iterations_than_the_table_s_stamp_can_count() {
    // Each dead end of the fan needs an iteration of its own.
    let fan = 2100;
    let mut edges = vec![Vec::new(); fan + 3];
    edges[0] = [(1, 1)].into_iter().chain((0..fan).map(|it| (it + 3, it as u32 + 1))).collect();
    edges[1] = vec![(2, fan as u32)];
    let graph = Graph { edges, estimates: vec![0; fan + 3], goal: 2 };
    let outcome =
        search::<BEST_COST, false>(&graph, Setup { entries: 300, slice: u32::MAX, ..AMPLE });
    assert_eq!(outcome.status, Status::Solved { cost: fan as u32 + 1, optimal: true });
}

#[test]
fn trap_costs_that_wrap() {
    let chain = |cost: u32| Graph {
        edges: vec![vec![(1, cost)], vec![(2, cost)], vec![]],
        estimates: vec![0; 3],
        goal: 2,
    };
    assert_always_costs(&chain(2_000_000_000), 4_000_000_000);
    let mut memory = [0; 200];
    let graph = Graph { estimates: vec![2_000_000_000, 3_000_000_000, 0], ..chain(3_000_000_000) };
    let walk = Walk::<BEST_COST, false> { graph: &graph, skips_parent: false };
    assert_eq!(
        Search::new(walk, START, &mut memory, 8, Options::new()).step(1000),
        Status::OutOfDepth
    );
}

#[test]
fn a_slice_is_bounded_even_while_a_table_is_cleared() {
    let graph = Graph::undirected(&[(0, 1, 1)], &[0; 2], 1);
    let mut memory = vec![7; 100_000];
    let walk = Walk::<BEST_COST, false> { graph: &graph, skips_parent: false };
    let mut search = Search::new(walk, START, &mut memory, 8, Options::new());
    assert_eq!((search.step(0), search.step(2)), (Status::Running, Status::Running));
    assert_eq!(memory.iter().filter(|&&word| word != 7).count(), 2 * 32);
}

#[test]
fn memory_sizes_are_pinned() {
    // A frame is the key, the cursor and one word, or three when learning; an entry is the key and one.
    assert_eq!(bytes_needed::<Walk<UNCHECKED, false>>(9, 100), 10 * 20);
    assert_eq!(bytes_needed::<Walk<BEST_COST, false>>(9, 100), 10 * 20 + 100 * 12);
    assert_eq!(bytes_needed::<Walk<LEARNED, false>>(9, 100), 10 * 28 + 100 * 12);
}
