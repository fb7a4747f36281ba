//! The estimates that only boards of more than 16 cells use.

use super::*;
use crate::tiles::atlas::Atlas;
use crate::tiles::conflicts::Conflicts;
use crate::tiles::tables::{Recipe, Wide, generate_for_test};

/// Small patterns, for a blank that belongs in cell 7. Some are mirror images and share a table.
#[rustfmt::skip]
const VIEWS_5X5: Views = &[
    &[&[0, 1, 5], &[3, 4, 9], &[15, 20, 21], &[19, 23, 24], &[2, 6, 8], &[10, 11, 12], &[13, 14, 18], &[16, 17, 22]],
    &[&[0, 1, 2], &[3, 4, 8], &[5, 10, 15], &[9, 14, 19], &[6, 11, 16], &[12, 13, 17], &[20, 21, 22], &[18, 23, 24]],
];

static WIDE_5X5: LazyLock<Tables> = LazyLock::new(|| {
    generate_for_test::<Wide>(Recipe::for_test(Shape { width: 5, height: 5 }, Cell(7), VIEWS_5X5))
});

#[test]
fn one_bit_tables_equal_plain_pattern_databases() {
    let wide = plain_estimate(Shape { width: 5, height: 5 }, 7, VIEWS_5X5);
    proptest!(seeded(500), |(large in positions(5, 5, 7))| {
        let (domain, state) = with_patterns::<Wide, 2>(*WIDE_5X5, &large);
        prop_assert_eq!(domain.estimate(&state), wide(&large));
    });
}

/// How many of the numbers must go for the rest to be in order, by trying every subset.
fn fewest_to_remove(numbers: &[u8]) -> u16 {
    let is_sorted = |kept: &u32| {
        (0..numbers.len())
            .filter(|place| kept & (1 << place) != 0)
            .map(|it| numbers[it])
            .is_sorted()
    };
    let most_kept = (0..1 << numbers.len()).filter(is_sorted).map(u32::count_ones).max().unwrap();
    numbers.len() as u16 - most_kept as u16
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn incremental_estimates_equal_recomputed_ones(
        large in positions(5, 5, 7),
        largest in prop_oneof![positions(10, 10, 24), positions(2, 10, 0)],
        picks in picks(),
    ) {
        assert_incremental(large, &picks, |it| with_patterns::<Wide, 2>(*WIDE_5X5, it));
        assert_incremental(large, &picks, Conflicts::new);
        assert_incremental(largest, &picks, Conflicts::new);
    }

    #[test]
    fn linear_conflicts_are_the_fewest_tiles_that_must_leave_their_lines(
        position in prop_oneof![positions(2, 10, 8), positions(4, 5, 0)],
    ) {
        let shape = position.shape;
        let cells = shape.cells().filter(|&cell| cell != position.blank);
        let tiles = cells.map(|cell| {
            (shape.point(cell), shape.point(position.home(position.tiles[cell.index()])))
        });
        let in_lines = (0..shape.height).map(|line| {
            let row = tiles.clone().filter(|(at, home)| at.y == line && home.y == line);
            let column = tiles.clone().filter(|(at, home)| at.x == line && home.x == line);
            fewest_to_remove(&Vec::from_iter(row.map(|(_, home)| home.x)))
                + fewest_to_remove(&Vec::from_iter(column.map(|(_, home)| home.y)))
        });
        prop_assert_eq!(Atlas::new(&position).conflicts(position.tiles()), in_lines.sum::<u16>());
    }
}
