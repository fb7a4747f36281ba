//! Shortest plans for the usual goals, weights, small memory and restarts.

use tinyida::Weight;
use tinyida::tiles::words_needed;

use super::*;
use crate::support::{boards, seeded};

#[test]
fn every_shape_goal_and_table_set_matches_breadth_first_search() {
    for (width, height) in
        (2..=8).flat_map(|width| (2..=16 / width).map(move |height| (width, height)))
    {
        for goal in [Goal::BlankLast, Goal::BlankFirst] {
            let near =
                flood(solved(width, height, goal), if width.min(height) == 2 { 19 } else { 14 });
            for (board, moves) in near.iter().step_by(near.len() / 400 + 1) {
                all_tables().into_iter().for_each(|tables| assert_costs(board, tables, *moves));
            }
        }
    }
}

#[test]
fn known_boards_come_out_right_with_every_table_set() {
    for [size, moves, tiles] in ["traps", "shapes", "judge45"].into_iter().flat_map(boards) {
        let tiles: Vec<u8> = tiles.split(' ').map(|it| it.parse().unwrap()).collect();
        let board = Board::new(
            size[..1].parse().unwrap(),
            size[2..].parse().unwrap(),
            &tiles,
            Goal::BlankLast,
        )
        .unwrap();
        for tables in &all_tables()[1..] {
            match moves.parse() {
                Ok(moves) => assert_costs(&board, *tables, moves),
                Err(_) => {
                    assert_eq!(solve(&board, *tables, 0, Options::new(), 1).0, Status::Unsolvable)
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn tables_agree_with_manhattan_distance_in_any_slices(board in scrambled(), set in 1..4usize, slice in 1..40u32) {
        let whole = solve(&board, all_tables()[set], 600, Options::new(), u32::MAX);
        prop_assert_eq!(whole.0, Status::Solved { cost: fewest(&board), optimal: true });
        prop_assert_eq!(solve(&board, all_tables()[set], 600, Options::new(), slice), whole);
    }

    #[test]
    fn a_weight_bounds_the_moves(board in scrambled(), set in 0..4usize, percent in 101..900u16) {
        let options = Options::new().weight(Weight::from_percent(percent).unwrap());
        let ((status, lower_bound, _), fewest) = (solve(&board, all_tables()[set], 2560, options, 999), fewest(&board));
        let Status::Solved { cost, optimal } = status else { panic!("{status:?}") };
        prop_assert!(100 * cost <= u32::from(percent) * fewest && lower_bound <= fewest);
        prop_assert_eq!(optimal, cost == lower_bound);
    }

    #[test]
    fn too_few_frames_is_said_plainly(board in scrambled(), set in 0..4usize, words in 0..200usize) {
        let ((status, lower_bound, _), cost) = (solve(&board, all_tables()[set], words, Options::new(), 999), fewest(&board));
        let is_solved = status == Status::Solved { cost, optimal: true };
        prop_assert!(is_solved || (status == Status::OutOfDepth && words < words_needed(cost as usize)));
        prop_assert!(lower_bound <= cost);
    }
}

#[test]
fn a_restarted_solver_equals_a_new_one_and_gives_its_memory_back() {
    let random = &mut fastrand::Rng::with_seed(1);
    for options in [Options::new(), Options::new().anytime(true)] {
        let (tables, mut memory) = (all_tables()[2], vec![!0; 8000]);
        let abandoned = shuffled(&solved(4, 4, Goal::BlankLast), random);
        let mut solver = Solver::new(&abandoned, tables, &mut memory, options);
        assert_eq!(solver.step(5000), Status::Running);
        for (width, height) in [(3, 3), (6, 5), (4, 4), (2, 2)].into_iter().filter(is_allowed) {
            let board = walked(random_goal(width, height, random), 30, random);
            solver.restart(&board);
            assert_eq!((solver.status(), solver.best_cost()), (Status::Running, None));
            let restarted = (solver.step(u32::MAX), solver.lower_bound(), solver.stats());
            assert_eq!(restarted, solve(&board, tables, 8000, options, u32::MAX));
        }
        assert_eq!(solver.into_memory().len(), 8000);
    }
}
