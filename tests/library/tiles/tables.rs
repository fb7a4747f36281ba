//! The stored tables: their formats, damage to them, and the largest ones.

use tinyida::tiles::TablesError;

use super::*;
use crate::support::{boards, seeded};

/// Damages a copy of the tables, and searches the board with it.
pub fn survives_damage(whole: &[u32], board: Board, random: &mut fastrand::Rng) {
    let mut words = whole.to_vec();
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
    assert_ne!(status, Status::Unsolvable);
    let end = solver.plan().try_fold(board, Board::after).unwrap();
    assert!(end.is_solved() || !matches!(status, Status::Solved { .. }));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn damaged_tables_never_panic_or_mislead_about_legality(board in scrambled(), seed: u64) {
        survives_damage(&GENERATED[1], board, &mut fastrand::Rng::with_seed(seed));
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
