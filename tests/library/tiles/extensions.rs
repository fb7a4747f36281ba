//! The extensions of the table sets, for other goals and larger boards.

use super::tables::survives_damage;
use super::*;
use crate::support::seeded;

static SPIRAL: LazyLock<Vec<u32>> = LazyLock::new(|| extended(TableSet::Desktop, &spiral(4)));

fn spiral(side: u8) -> Board {
    Board::new(side, side, &Vec::from_iter(0..side * side), Goal::Spiral).unwrap().solved()
}

/// The extension of a set for this board.
fn extended(set: TableSet, board: &Board) -> Vec<u32> {
    let extension = set.extension(board).unwrap();
    let (mut out, mut scratch) =
        (vec![!0; extension.buffer_words()], vec![!0; extension.scratch_words()]);
    bytemuck::cast_slice(extension.generate(&mut out, &mut scratch, |_, _| {}).unwrap()).to_vec()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn damaged_extensions_never_panic_or_mislead_about_legality(seed: u64) {
        let random = &mut fastrand::Rng::with_seed(seed);
        survives_damage(&SPIRAL, walked(spiral(4), 30, random), random);
    }
}

/// Users keep tables in files, so a change here needs a new version and a reader for the old one.
#[test]
fn version_1_of_the_extension_format_is_pinned() {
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
