//! Any goal, and boards of every shape.

use tinyida::tiles::BoardError;

use super::*;

#[test]
fn all_8_puzzles_match_breadth_first_search_wherever_the_blank_belongs() {
    let [corner, edge, centre] =
        [[1, 2, 3, 4, 5, 6, 7, 8, 0], [5, 1, 8, 2, 6, 0, 7, 4, 3], [1, 2, 3, 8, 0, 4, 7, 6, 5]];
    for tiles in [corner, edge, centre] {
        let goal = Board::new(3, 3, &tiles, Goal::default()).unwrap();
        let all = flood(goal.with_goal(&goal).unwrap(), u32::MAX);
        assert_eq!(all.len(), 181_440);
        for (board, moves) in all {
            assert_costs(&board, Tables::NONE, moves);
            // Trading two tiles gives each of the other 181,440.
            let trade = |&tile: &u8| if tile == 1 || tile == 2 { 3 - tile } else { tile };
            let traded = Vec::from_iter(board.tiles().iter().map(trade));
            let traded = Board::new(3, 3, &traded, Goal::default()).unwrap();
            assert!(!traded.with_goal(&goal).unwrap().is_solvable());
        }
    }
}

#[test]
fn every_shape_matches_breadth_first_search_for_random_goals() {
    let random = &mut fastrand::Rng::with_seed(1);
    for (width, height) in every_shape() {
        for _ in 0..if width * height <= 16 { 12 } else { 2 } {
            let depth = if width.min(height) == 2 { 16 } else { 10 };
            let near = flood(random_goal(width, height, random), depth);
            for (board, moves) in near.iter().step_by(near.len() / 60 + 1) {
                all_tables().into_iter().for_each(|tables| assert_costs(board, tables, *moves));
            }
        }
    }
}

#[test]
fn corner_tables_agree_with_manhattan_distance_far_from_any_goal() {
    let random = &mut fastrand::Rng::with_seed(2);
    for (width, height) in [(4, 4), (3, 4), (5, 3), (2, 8)].repeat(20) {
        let board = walked(random_goal(width, height, random), 44, random);
        let moves = fewest(&board);
        all_tables()[1..].iter().for_each(|&tables| assert_costs(&board, tables, moves));
    }
}

#[test]
fn the_spiral_runs_clockwise_to_the_blank() {
    let spiral = |width: u8, height: u8| {
        let board = Board::new(width, height, &Vec::from_iter(0..width * height), Goal::Spiral);
        board.unwrap().goal_tiles().to_vec()
    };
    assert_eq!(spiral(2, 2), [1, 2, 0, 3]);
    assert_eq!(spiral(3, 3), [1, 2, 3, 8, 0, 4, 7, 6, 5]);
    assert_eq!(spiral(4, 4), [1, 2, 3, 4, 12, 13, 14, 5, 11, 0, 15, 6, 10, 9, 8, 7]);
    assert_eq!(spiral(4, 3), [1, 2, 3, 4, 10, 11, 0, 5, 9, 8, 7, 6]);
    assert_eq!(spiral(2, 4), [1, 2, 0, 3, 7, 4, 6, 5]);
}

#[test]
fn a_goal_that_has_a_name_is_called_by_it() {
    for (width, height) in every_shape() {
        let tiles = Vec::from_iter((0..width * height).rev());
        let board = |goal| Board::new(width, height, &tiles, goal).unwrap();
        for goal in [Goal::BlankLast, Goal::BlankFirst, Goal::Spiral] {
            assert_eq!(board(Goal::default()).with_goal(&board(goal).solved()), Ok(board(goal)));
        }
    }
}

#[test]
fn sizes_and_goals_that_cannot_be_are_refused() {
    let in_order =
        |width, height, goal| Board::new(width, height, &Vec::from_iter(0..width * height), goal);
    for (width, height) in [(1, 4), (0, 0), (11, 2), (2, 11)] {
        assert_eq!(in_order(width, height, Goal::BlankLast), Err(BoardError::Size));
    }
    assert_eq!(in_order(6, 3, Goal::BlankLast).is_ok(), cfg!(feature = "big-boards"));
    assert_eq!(in_order(3, 3, Goal::Custom), Err(BoardError::CustomGoal));
    assert!(BoardError::CustomGoal.to_string().contains("with_goal"));
    let (wide, tall) = (solved(3, 2, Goal::BlankLast), solved(2, 3, Goal::BlankLast));
    assert_eq!(wide.with_goal(&tall), Err(BoardError::Goal));
}
