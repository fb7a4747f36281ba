//! Anytime plans: always legal, never longer than before, and with a true bound.

use tinyida::Weight;
use tinyida::tiles::{anytime_words_needed, words_needed};

use super::*;
use crate::support::seeded;

const ANYTIME: Options = Options::new().anytime(true);
const STM32F4_WORDS: usize = 29_696;

struct Seen {
    status: Status,
    lower_bound: u32,
    stats: Stats,
    plan: Vec<Move>,
    /// The cost of each plan in turn.
    costs: Vec<u32>,
}

/// Searches up to a number of nodes, and replays each new plan between two slices.
fn watch(board: &Board, tables: Tables<'_>, words: usize, nodes: u64, slice: u32) -> Seen {
    let (mut memory, mut costs) = (vec![slice.wrapping_mul(0x9e37_79b9); words], Vec::new());
    let mut solver = Solver::new(board, tables, &mut memory, ANYTIME);
    while solver.status() == Status::Running && solver.stats().generated < nodes {
        solver.step((nodes - solver.stats().generated).min(slice.into()) as u32);
        let Some(cost) = solver.best_cost().filter(|it| Some(it) != costs.last()) else { continue };
        assert!(costs.last().is_none_or(|&earlier| cost < earlier));
        assert!(solver.lower_bound() <= cost && solver.plan().len() == cost as usize);
        assert!(solver.plan().try_fold(*board, Board::after).unwrap().is_solved(), "{board:?}");
        costs.push(cost);
    }
    let (status, lower_bound, stats) = (solver.status(), solver.lower_bound(), solver.stats());
    Seen { status, lower_bound, stats, plan: solver.plan().collect(), costs }
}

#[test]
fn every_shape_and_goal_gets_a_plan_at_once_in_little_memory() {
    let random = &mut fastrand::Rng::with_seed(1);
    for (width, height) in every_shape() {
        for _ in 0..30 {
            let board = shuffled(&random_goal(width, height, random), random);
            let nodes = 1000 + 250 * u64::from(width * height);
            assert!(!watch(&board, Tables::NONE, 3000, nodes, 500).costs.is_empty(), "{board:?}");
        }
    }
}

#[test]
fn every_shape_and_goal_gets_better_plans() {
    let random = &mut fastrand::Rng::with_seed(2);
    for (width, height) in every_shape().filter(|(width, height)| width * height > 16) {
        let board = shuffled(&random_goal(width, height, random), random);
        let costs =
            watch(&board, Tables::NONE, anytime_words_needed(width, height), 300_000, 500).costs;
        assert!(costs.len() > 1, "{board:?}");
    }
}

#[test]
fn square_boards_take_at_most_three_times_the_cube_of_their_side() {
    let random = &mut fastrand::Rng::with_seed(3);
    for side in 4..=10 {
        let goal = solved(side, side, Goal::BlankLast);
        // A half turn takes every tile as far from home as it can be.
        let turned = Vec::from_iter(goal.tiles().iter().rev().copied());
        let turned = Board::new(side, side, &turned, Goal::BlankLast).unwrap();
        for board in [shuffled(&goal, random), turned].iter().filter(|it| it.is_solvable()) {
            let moves = watch(board, all_tables()[2], STM32F4_WORDS, 3_000_000, 10_000).plan.len();
            assert!((1..=3 * usize::from(side).pow(3)).contains(&moves), "{moves} for {board:?}");
        }
    }
}

#[test]
fn random_24_puzzles_take_at_most_155_moves_on_average() {
    let random = &mut fastrand::Rng::with_seed(4);
    let boards = (0..20).map(|_| shuffled(&solved(5, 5, Goal::BlankLast), random));
    let moves =
        |board| *watch(&board, Tables::NONE, STM32F4_WORDS, 200_000, 10_000).costs.last().unwrap();
    assert!(boards.map(moves).sum::<u32>() <= 20 * 155);
}

#[test]
fn an_80_move_board_gets_a_plan_at_once() {
    let tiles = [0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 2, 5, 4, 8, 6, 1];
    let board = Board::new(4, 4, &tiles, Goal::BlankLast).unwrap();
    assert!(!watch(&board, all_tables()[2], STM32F4_WORDS, 10_000, 100).costs.is_empty());
    let later = watch(&board, all_tables()[2], STM32F4_WORDS, 1_000_000, 100);
    assert!(later.lower_bound <= 80 && (80..100).contains(&later.plan.len()));
}

#[test]
fn it_ends_unproven_when_it_can_do_no_more() {
    let board = shuffled(&solved(4, 4, Goal::BlankLast), &mut fastrand::Rng::with_seed(5));
    let seen = watch(&board, all_tables()[1], 300, u64::MAX, 10_000);
    assert_eq!(seen.status, Status::Solved { cost: seen.plan.len() as u32, optimal: false });
}

#[test]
fn it_ends_when_the_bound_is_beyond_the_frames_though_no_path_fills_them() {
    let board = shuffled(&solved(10, 10, Goal::BlankLast), &mut fastrand::Rng::with_seed(8));
    let seen = watch(&board, Tables::NONE, 3000, 30_000_000, 10_000);
    assert_eq!(seen.status, Status::Solved { cost: seen.plan.len() as u32, optimal: false });
}

#[test]
fn the_plan_goes_on_improving_while_the_proof_does() {
    // So narrow a beam fails hundreds of times in a row, and still gains now and then.
    let random = &mut fastrand::Rng::with_seed(9);
    let improves_late = |board: Board| {
        let [early, late] =
            [1_500_000, 5_000_000].map(|nodes| watch(&board, Tables::NONE, 1200, nodes, 10_000));
        assert_eq!(late.status, Status::Running);
        late.plan.len() < early.plan.len()
    };
    assert!((0..8).map(|_| shuffled(&solved(5, 5, Goal::BlankLast), random)).any(improves_late));
}

#[test]
fn a_weight_takes_no_frames_from_a_large_board() {
    let random = &mut fastrand::Rng::with_seed(10);
    let options = Options::new().weight(Weight::from_percent(101).unwrap());
    for _ in 0..10 {
        let board = walked(solved(5, 5, Goal::BlankLast), 30, random);
        let cost = fewest(&board);
        // Without tables a frame has four words.
        for words in [4 * cost as usize, words_needed(30)] {
            let (status, ..) = solve(&board, Tables::NONE, words, options, 9999);
            assert_eq!(status, Status::Solved { cost, optimal: true });
        }
    }
}

#[test]
fn more_memory_never_loses_a_proof() {
    let random = &mut fastrand::Rng::with_seed(11);
    for moves in 1..12 {
        let board = walked(solved(5, 5, Goal::BlankLast), moves, random);
        let is_proven = |words| {
            let (status, ..) = solve(&board, Tables::NONE, words, ANYTIME, 9999);
            matches!(status, Status::Solved { optimal: true, .. })
        };
        assert!((0..150).map(is_proven).is_sorted() && is_proven(150), "{board:?}");
    }
}

#[test]
fn without_the_option_there_is_no_plan_before_the_end() {
    let board = shuffled(&solved(5, 5, Goal::BlankLast), &mut fastrand::Rng::with_seed(6));
    for percent in [100, 105] {
        let options = Options::new().weight(Weight::from_percent(percent).unwrap());
        let mut memory = vec![0; STM32F4_WORDS];
        let mut solver = Solver::new(&board, Tables::NONE, &mut memory, options);
        assert_eq!(solver.step(100_000), Status::Running);
        assert_eq!((solver.best_cost(), solver.plan().len()), (None, 0));
    }
}

#[test]
fn a_weight_ends_the_search_of_a_large_board_at_a_plan_within_it() {
    let random = &mut fastrand::Rng::with_seed(7);
    for (side, percent) in [(5, 200), (7, 250), (10, 250)] {
        let board = shuffled(&random_goal(side, side, random), random);
        let options = Options::new().weight(Weight::from_percent(percent).unwrap());
        let (status, lower_bound, _) = solve(&board, Tables::NONE, STM32F4_WORDS, options, 9999);
        let Status::Solved { cost, optimal: false } = status else { panic!("{status:?}") };
        assert!(100 * cost <= u32::from(percent) * lower_bound);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_bound_is_never_above_the_optimum_and_the_end_is_a_proof(
        (width, height) in (2..=10u8, 2..=10u8),
        (moves, set, seed) in (0..36usize, 0..4usize, any::<u64>()),
        (words, nodes) in (prop_oneof![0..600usize, 0..9000usize], 0..20_000u64),
    ) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let board = walked(random_goal(width, height, random), moves, random);
        let (tables, cost) = (all_tables()[set], fewest(&board));
        let stopped = watch(&board, tables, words, nodes, 300);
        prop_assert!(stopped.lower_bound <= cost && stopped.status != Status::Unsolvable);
        if let Status::Solved { cost: found, optimal } = stopped.status {
            prop_assert!(found == cost || !optimal);
        }
        let whole = watch(&board, tables, anytime_words_needed(width, height), u64::MAX, 10_000);
        prop_assert_eq!(whole.status, Status::Solved { cost, optimal: true });
    }

    #[test]
    fn a_node_limit_stops_every_slicing_at_the_same_place(
        (width, height) in (2..=7u8, 2..=7u8),
        (set, seed) in (0..4usize, any::<u64>()),
        (words, nodes, slice) in (0..6000usize, 0..40_000u64, 1..50u32),
    ) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let board = shuffled(&random_goal(width, height, random), random);
        let [whole, sliced] = [u32::MAX, slice].map(|slice| {
            let seen = watch(&board, all_tables()[set], words, nodes, slice);
            (seen.status, seen.lower_bound, seen.stats, seen.plan)
        });
        prop_assert_eq!(whole, sliced);
    }
}
