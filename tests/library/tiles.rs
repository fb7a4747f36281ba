//! Tiles against breadth-first search, with every set of tables.

use std::collections::{HashMap, VecDeque};
use std::sync::LazyLock;

use proptest::prelude::*;
use tinyida::tiles::{Board, Goal, Move, Solver, TableSet, Tables, TablesError};
use tinyida::{Options, Stats, Status, Weight};

use crate::support::{boards, seeded};

static GENERATED: LazyLock<[Vec<u32>; 3]> = LazyLock::new(|| {
    [TableSet::Small, TableSet::Medium, TableSet::Desktop].map(|set| {
        let (mut out, mut scratch) = (vec![!0; set.buffer_words()], vec![!0; set.scratch_words()]);
        bytemuck::cast_slice(set.generate(&mut out, &mut scratch, |_, _| {}).unwrap()).to_vec()
    })
});

fn all_tables() -> [Tables<'static>; 4] {
    let [small, medium, desktop] =
        GENERATED.each_ref().map(|it| Tables::new(bytemuck::cast_slice(it)).unwrap());
    [Tables::NONE, small, medium, desktop]
}

fn solved(width: u8, height: u8, goal: Goal) -> Board {
    let mut tiles: Vec<u8> = (0..width * height).collect();
    tiles.rotate_left(usize::from(goal == Goal::BlankLast));
    Board::new(width, height, &tiles, goal).unwrap()
}

/// Every board within so many moves of the goal, nearest first.
fn flood(goal: Board, most: u32) -> Vec<(Board, u32)> {
    let mut seen = HashMap::from([(goal.tiles().to_vec(), 0)]);
    let (mut queue, mut found) = (VecDeque::from([(goal, 0)]), Vec::new());
    while let Some((board, moves)) = queue.pop_front() {
        found.push((board, moves));
        for next in
            Move::ALL.into_iter().filter_map(|step| board.after(step)).filter(|_| moves < most)
        {
            seen.entry(next.tiles().to_vec()).or_insert_with(|| {
                queue.push_back((next, moves + 1));
                moves + 1
            });
        }
    }
    found
}

fn solve(
    board: &Board,
    tables: Tables<'_>,
    words: usize,
    options: Options,
    slice: u32,
) -> (Status, u32, Stats) {
    let mut memory = vec![!0; words];
    let mut solver = Solver::new(board, tables, &mut memory, options);
    while solver.step(slice) == Status::Running {}
    if let Status::Solved { cost, .. } = solver.status() {
        assert_eq!(solver.plan().len(), cost as usize);
        assert!(solver.plan().try_fold(*board, Board::after).unwrap().is_solved());
    }
    (solver.status(), solver.lower_bound(), solver.stats())
}

#[track_caller]
fn assert_costs(board: &Board, tables: Tables<'_>, cost: u32) {
    let (status, ..) = solve(board, tables, 600, Options::new(), u32::MAX);
    assert_eq!(status, Status::Solved { cost, optimal: true }, "{board:?} with {tables:?}");
}

#[test]
fn all_8_puzzles_match_breadth_first_search() {
    let all = flood(solved(3, 3, Goal::BlankLast), u32::MAX);
    assert_eq!(all.len(), 181_440);
    for (board, moves) in all {
        assert_costs(&board, Tables::NONE, moves);
        // Trading two tiles gives each of the other 181,440.
        let traded: Vec<u8> =
            board.tiles().iter().map(|&it| if it == 1 || it == 2 { 3 - it } else { it }).collect();
        assert!(!Board::new(3, 3, &traded, Goal::BlankLast).unwrap().is_solvable());
    }
}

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

fn scrambled() -> impl Strategy<Value = Board> {
    let shapes =
        prop::sample::select(vec![(4, 4), (4, 4), (3, 4), (5, 3), (2, 8), (7, 2), (2, 6), (3, 3)]);
    (shapes, prop::collection::vec(0..4usize, 0..150)).prop_map(|((width, height), moves)| {
        let start = solved(width, height, Goal::BlankLast);
        moves.into_iter().fold(start, |board, step| board.after(Move::ALL[step]).unwrap_or(board))
    })
}

fn fewest(board: &Board) -> u32 {
    solve(board, Tables::NONE, 600, Options::new(), u32::MAX).1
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
        prop_assert!(is_solved || (status == Status::OutOfDepth && words < 9 * (cost as usize + 1)));
        prop_assert!(lower_bound <= cost);
    }

    #[test]
    fn damaged_tables_never_panic_or_give_an_illegal_plan(board in scrambled(), seed: u64) {
        let (mut words, mut random) = (GENERATED[1].clone(), fastrand::Rng::with_seed(seed));
        for _ in 0..random.usize(1..20_000) {
            let at = if random.u16(..3000) == 0 { random.usize(3..28) } else { random.usize(28..words.len()) };
            words[at] = random.u32(..) >> random.u32(..32);
        }
        let mut memory = [0; 600];
        let mut solver = Solver::new(&board, Tables::new(bytemuck::cast_slice(&words)).unwrap(), &mut memory, Options::new());
        let is_solved = matches!(solver.step(20_000), Status::Solved { .. });
        prop_assert!(!is_solved || solver.plan().try_fold(board, Board::after).unwrap().is_solved());
    }
}

#[test]
fn other_bytes_are_not_taken_for_tables() {
    let mut words = GENERATED[0].clone();
    let error = |bytes: &[u8]| Tables::new(bytes).unwrap_err();
    let bytes: &[u8] = bytemuck::cast_slice(&words);
    assert_eq!(error(&bytes[..bytes.len() - 4]), TablesError::Length);
    assert_eq!(error(&bytes[1..]), TablesError::Misaligned);
    assert_eq!(error(&bytes[4..]), TablesError::NotTables);
    words[1] = 2;
    assert_eq!(error(bytemuck::cast_slice(&words)), TablesError::Version(2));
    assert!(TableSet::Small.generate(&mut words, &mut [], |_, _| {}).is_err());
}

/// Users keep tables in files, so a change here needs a new version and a reader for the old one.
#[test]
fn version_1_of_the_table_format_is_pinned() {
    let checksums = GENERATED.each_ref().map(|it| crc32fast::hash(bytemuck::cast_slice(it)));
    assert_eq!(checksums, [2_962_362_215, 1_165_320_400, 3_419_271_272]);
}
