//! The planner at the edges of its promises.

use tinyida::{Options, PlainMove, Planner, Puzzle, Stats, Status, Weight};

use super::network::{Network, Numbered};

const MOST_UNITS: u32 = 20_000_000;

fn run<P: Puzzle>(puzzle: P, start: P::State, words: usize, options: Options) -> (Status, Stats) {
    let mut memory = vec![0; words];
    let mut planner = Planner::new(puzzle, start, &mut memory, options);
    (planner.step(MOST_UNITS), planner.stats())
}

fn status(network: &Network<u32>, words: usize) -> Status {
    run(network, u32::of(0), words, Options::new()).0
}

fn optimal(cost: u32) -> Status {
    Status::Solved { cost, optimal: true }
}

/// Edges from the start to many dead ends, which no small frontier holds.
fn fan(first: usize, cost: u32) -> impl Iterator<Item = (usize, usize, u32)> {
    (first..first + 40).map(move |leaf| (0, leaf, cost))
}

#[test]
fn a_solved_start_and_a_dead_end_need_no_memory() {
    assert_eq!(status(&Network::new(1, &[], &[0]), 0), optimal(0));
    let mut stuck = Network::new(2, &[(0, 1, 1)], &[]);
    stuck.estimates[0] = u32::MAX;
    assert_eq!(status(&stuck, 0), Status::Unsolvable);
}

#[test]
fn the_dearest_plan_is_found_by_both_methods_with_any_weight() {
    let half = 1 << 31;
    for (last, expected) in [(half - 2, Some(u32::MAX - 1)), (half - 1, None), (u32::MAX, None)] {
        let edges: Vec<_> = fan(3, 1).chain([(0, 1, half), (1, 2, last)]).collect();
        let mut network = Network::<u32>::new(43, &edges, &[2]);
        network.estimates[1] = half - 2;
        for (words, percent) in [(50, 100), (50, 200), (2000, 100), (2000, 200)] {
            let options = Options::new().weight(Weight::from_percent(percent).unwrap());
            let (status, stats) = run(&network, u32::of(0), words, options);
            assert_eq!(stats.iterations > 0, words == 50);
            match status {
                Status::Solved { cost, .. } => assert_eq!(Some(cost), expected),
                _ => assert_eq!((status, expected), (Status::OutOfDepth, None)),
            }
        }
    }
}

#[test]
fn a_move_after_seventy_thousand_others_is_found() {
    let edges: Vec<_> = (0..70_000).map(|_| (0, 0, 1)).chain([(0, 1, 5)]).collect();
    assert_eq!(status(&Network::new(2, &edges, &[1]), 100), optimal(5));
}

#[test]
fn a_plan_may_have_nearly_as_many_moves_as_the_memory_has_words() {
    let edges: Vec<_> = (0..1000).map(|node| (node, node + 1, 1)).collect();
    let corridor = Network::new(1001, &edges, &[1000]);
    assert_eq!(status(&corridor, 1024), optimal(1000));
    assert_eq!(status(&corridor, 999), Status::OutOfMemory);
}

#[test]
fn a_cycle_far_longer_than_the_table_is_found_to_have_no_way_out() {
    for cost in [0, 1] {
        let edges: Vec<_> = (0..500).map(|node| (node, (node + 1) % 500, cost)).collect();
        assert_eq!(status(&Network::new(500, &edges, &[]), 256), Status::Unsolvable);
    }
}

/// An open square of 64 by 64 cells, whose goal is walled off just beyond the far corner.
struct Field;

const SIDE: u32 = 64;

impl Puzzle for Field {
    type State = u32;
    type Move = ();

    fn successors(&self, cell: u32, _: Option<()>, mut add: impl FnMut((), u32, u32)) {
        let (x, y) = (cell % SIDE, cell / SIDE);
        let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        for (x, y) in around.into_iter().filter(|&(x, y)| x.max(y) < SIDE) {
            add((), y * SIDE + x, 1);
        }
    }

    fn is_goal(&self, _: u32) -> bool {
        false
    }

    fn estimate(&self, cell: u32) -> u32 {
        2 * SIDE - cell % SIDE - cell / SIDE
    }
}

#[test]
fn a_map_with_its_goal_cut_off_is_searched_once_though_most_of_it_is_forgotten() {
    for (x, y) in [(0, 0), (32, 32), (63, 63), (0, 63)] {
        let (status, stats) = run(Field, y * SIDE + x, 4096, Options::new());
        assert_eq!(status, Status::Unsolvable, "{x}, {y}: {stats:?}");
        assert!(stats.table_evictions > 3000 && stats.expanded < 5000, "{x}, {y}: {stats:?}");
    }
}

#[test]
fn words_needed_holds_what_it_says() {
    let edges: Vec<_> = (0..200).map(|node| (node, node + 1, 1)).collect();
    let corridor = Network::<u64>::new(201, &edges, &[200]);
    // A few records hold the plan's relays.
    let words = Planner::<Network<u64>>::words_needed(210, 0);
    assert_eq!(run(&corridor, u64::of(0), words, Options::new()).1.table_evictions, 0);

    let edges: Vec<_> = fan(6, 1).chain((0..5).map(|node| (node, node + 1, 1))).collect();
    let words = Planner::<Network<u32>>::words_needed(0, 5);
    assert_eq!(status(&Network::new(46, &edges, &[5]), words), optimal(5));
}

#[test]
fn a_hint_follows_the_search_to_the_better_move() {
    // The first move looks better, until its way turns out to be dear.
    let edges = [(0, 1, 1), (0, 2, 2), (1, 5, 50), (2, 3, 1), (3, 4, 1), (4, 5, 1)];
    let network = Network::<u32>::new(6, &edges, &[5]);
    let mut memory = [0; 64];
    let mut planner = Planner::new(&network, u32::of(0), &mut memory, Options::new());
    let mut hints = Vec::new();
    for _ in 0..100 {
        hints.extend(planner.hint().map(|hint| (hint.first_move, hint.proven)));
        planner.step(1);
    }
    hints.dedup();
    assert_eq!(hints, [(0, false), (1, false), (1, true)]);
}

#[test]
fn the_caller_sees_at_once_that_the_frontier_does_not_fit() {
    let edges: Vec<_> = fan(4, 1).chain((0..3).map(|node| (node, node + 1, 1))).collect();
    let network = Network::<u32>::new(44, &edges, &[3]);
    for (words, fits) in [(64, false), (1000, true)] {
        let mut memory = vec![0; words];
        let mut planner = Planner::new(&network, u32::of(0), &mut memory, Options::new());
        while !planner.went_depth_first() && planner.step(1) == Status::Running {}
        assert_eq!((planner.status() == optimal(3), planner.stats().iterations), (fits, 0));
        assert_eq!((planner.step(MOST_UNITS), planner.went_depth_first()), (optimal(3), !fits));
        planner.restart(u32::of(0));
        assert!(!planner.went_depth_first());
    }
}

#[test]
fn a_slice_can_pause_after_each_iteration() {
    let edges: Vec<_> = fan(4, 1).chain((0..3).map(|node| (node, node + 1, 1))).collect();
    let network = Network::<u32>::new(44, &edges, &[3]);
    let (mut memory, options) = ([0; 64], Options::new().pause_between_iterations(true));
    let mut planner = Planner::new(&network, u32::of(0), &mut memory, options);
    let mut slices = 1;
    while planner.step(MOST_UNITS) == Status::Running {
        assert_eq!(planner.stats().iterations, slices);
        slices += 1;
    }
    assert!(slices > 2 && planner.status() == optimal(3));
}

#[test]
fn built_in_moves_survive_packing() {
    fn survives<M: PlainMove + PartialEq>(step: M) -> bool {
        M::from_word(step.to_word()) == step
    }
    assert!(survives(u8::MAX) && survives(u16::MAX) && survives(u32::MAX));
    assert!(survives(i8::MIN) && survives(-1i16) && survives(i32::MIN));
    assert!(survives('→') && survives(true) && survives(false));
    assert!(survives((1u8, 255u8)) && survives((65_535u16, 2u16)) && survives((1u8, 2u8, 255u8)));
}
