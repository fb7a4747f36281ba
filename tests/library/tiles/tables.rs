//! The stored tables: their formats, damage to them, and the largest ones.

use tinyida::tiles::TablesError;

use super::*;
use crate::support::{boards, seeded};

static SPIRAL: LazyLock<Vec<u32>> = LazyLock::new(|| extended(TableSet::Desktop, &spiral(4)));

fn spiral(side: u8) -> Board {
    Board::new(side, side, &Vec::from_iter(0..side * side), Goal::Spiral).unwrap().solved()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn damaged_tables_never_panic_or_mislead_about_legality(board in scrambled(), seed: u64) {
        let random = &mut fastrand::Rng::with_seed(seed);
        for (whole, board) in [(&GENERATED[1], board), (&*SPIRAL, walked(spiral(4), 30, random))] {
            let mut words = whole.clone();
            for _ in 0..random.usize(1..20_000) {
                // The directories are at the start, and the smallest records at the end.
                let at = match random.u16(..3000) {
                    0 => random.usize(3..28),
                    1..100 => words.len() - random.usize(1..8000),
                    _ => random.usize(28..words.len()),
                };
                words[at] = random.u32(..) >> random.u32(..32);
            }
            let mut memory = [0; 600];
            let mut solver = Solver::new(&board, open(&words), &mut memory, Options::new());
            let status = solver.step(20_000);
            prop_assert_ne!(status, Status::Unsolvable);
            let end = solver.plan().try_fold(board, Board::after).unwrap();
            let is_solved = matches!(status, Status::Solved { .. });
            prop_assert!(end.is_solved() || !is_solved);
        }
    }
}

#[test]
fn an_automaton_that_prunes_every_move_costs_only_time() {
    // The header has four words, and the directory's sixth says where the automaton starts.
    let mut words = GENERATED[0].clone();
    let first_row = words[4 + 5] as usize;
    words[first_row..][..2].fill(0);
    let board = walked(solved(4, 4, Goal::BlankLast), 24, &mut fastrand::Rng::with_seed(2));
    let (status, _, stats) = solve(&board, open(&words), 600, Options::new(), 7);
    assert_eq!(status, Status::Solved { cost: fewest(&board), optimal: true });
    let without_tables = solve(&board, Tables::NONE, 600, Options::new(), u32::MAX).2;
    assert_eq!(stats.generated, without_tables.generated);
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
    assert_eq!(crc32fast::hash(bytemuck::cast_slice(&SPIRAL)), 951_939_495);
}

#[test]
fn extensions_agree_with_the_search_that_has_no_tables() {
    let random = &mut fastrand::Rng::with_seed(3);
    for (width, height) in [(7, 2), (3, 5), (4, 4), (10, 2), (6, 3), (4, 5), (5, 5)] {
        let goals = std::iter::repeat_with(|| random_goal(width, height, random));
        let goal = goals.into_iter().find(|it| TableSet::Desktop.extension(it).is_some()).unwrap();
        let words = extended(TableSet::Desktop, &goal);
        let mut nodes = [0, 0];
        for moves in 0..40 {
            let board = walked(goal, moves, random);
            let [plain, with_tables] = [Tables::NONE, open(&words)]
                .map(|tables| solve(&board, tables, 600, Options::new(), u32::MAX));
            assert_eq!(plain.0, with_tables.0, "{board:?}");
            nodes = [nodes[0] + plain.2.generated, nodes[1] + with_tables.2.generated];
        }
        assert!(nodes[1] < nodes[0], "{width}x{height}: {nodes:?}");
    }
}

#[test]
#[ignore = "builds 193 MiB of tables"]
fn the_large_set_is_pinned_and_solves_known_boards() {
    let set = TableSet::Large;
    let (mut out, mut scratch) = (vec![0; set.buffer_words()], vec![0; set.scratch_words()]);
    let mut last = (0, 1);
    let bytes = set.generate(&mut out, &mut scratch, |done, total| last = (done, total)).unwrap();
    assert_eq!(last.0, last.1);
    assert_eq!(crc32fast::hash(bytes), 1_821_052_441);
    for [_, moves, tiles] in boards("judge45") {
        let tiles: Vec<u8> = tiles.split(' ').map(|it| it.parse().unwrap()).collect();
        let board = Board::new(4, 4, &tiles, Goal::BlankLast).unwrap();
        assert_costs(&board, Tables::new(bytes).unwrap(), moves.parse().unwrap());
    }
}

#[test]
#[ignore = "builds 46 MiB of tables"]
fn the_large_tables_of_the_24_puzzle_are_pinned_and_agree_with_linear_conflicts() {
    let (goal, random) = (solved(5, 5, Goal::BlankLast), &mut fastrand::Rng::with_seed(4));
    let words = extended(TableSet::Large, &goal);
    assert_eq!(crc32fast::hash(bytemuck::cast_slice(&words)), 3_457_412_175);
    for moves in 0..55 {
        let board = walked(goal, moves, random);
        assert_costs(&board, open(&words), fewest(&board));
    }
}
