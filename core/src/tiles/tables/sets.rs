//! Which patterns each table set holds. Tile `t` belongs in cell `t`, and the blank in cell 0.

use crate::tiles::shape::Shape;

/// A choice of pattern databases, by the read-only memory that it needs.
///
/// ```
/// use tinyida::tiles::{Board, Goal, Solver, TableSet, Tables};
/// use tinyida::{Options, Status};
///
/// // A build script would write these bytes to a file for `include_tables!`.
/// let set = TableSet::Small;
/// let (mut out, mut scratch) = (vec![0; set.buffer_words()], vec![0; set.scratch_words()]);
/// let bytes = set.generate(&mut out, &mut scratch, |_, _| {})?;
///
/// let tiles = [6, 1, 8, 7, 0, 12, 2, 13, 4, 11, 3, 15, 5, 14, 9, 10];
/// let board = Board::new(4, 4, &tiles, Goal::BlankLast)?;
/// let mut memory = [0; 1024];
/// let mut solver = Solver::new(&board, Tables::new(bytes)?, &mut memory, Options::new());
/// assert_eq!(solver.step(10_000_000), Status::Solved { cost: 45, optimal: true });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum TableSet {
    /// For a chip with 256 KiB of flash.
    Small,
    /// For a chip with 1 MiB of flash.
    Medium,
    /// A few MiB, for a desktop program.
    Desktop,
    /// About 200 MiB: the 7-8 partition of the 15-puzzle.
    Large,
}

/// The tables for one shape.
pub(super) struct Recipe {
    pub shape: Shape,
    /// Two splits of the tiles into patterns, or one on a square, where each also serves reflected.
    pub partitions: &'static [&'static [&'static [u8]]],
    /// The longest move sequence that the automaton prunes.
    pub automaton_depth: u8,
}

const fn recipe(
    (width, height): (u8, u8),
    automaton_depth: u8,
    partitions: &'static [&'static [&'static [u8]]],
) -> Recipe {
    Recipe { shape: Shape { width, height }, partitions, automaton_depth }
}

// Its three five-tile patterns are images of one another, and share a table.
const SMALL_4X4: Recipe = recipe(
    (4, 4),
    10,
    &[
        &[&[1, 2, 3, 4], &[7], &[5, 8, 9, 12, 13], &[6, 10, 11, 14, 15]],
        &[&[1, 2, 4, 5], &[3, 6, 7, 11], &[8, 9, 10, 12, 13], &[14, 15]],
    ],
);
const MEDIUM_4X4: Recipe = recipe(
    (4, 4),
    12,
    &[
        &[&[1, 2, 3, 4, 5], &[8, 9, 12, 13, 14], &[6, 7, 10, 11, 15]],
        &[&[1, 2, 4, 5, 6], &[8, 9, 10, 12, 13], &[3, 7, 11, 14, 15]],
    ],
);
const DESKTOP_4X4: Recipe =
    recipe((4, 4), 12, &[&[&[1, 2, 3, 4, 5, 6], &[8, 9, 10, 12, 13, 14], &[7, 11, 15]]]);
const LARGE_4X4: Recipe =
    recipe((4, 4), 12, &[&[&[1, 2, 3, 4, 5, 6, 7], &[8, 9, 10, 11, 12, 13, 14, 15]]]);

const ANY_3X4: Recipe = recipe(
    (3, 4),
    8,
    &[&[&[1, 2, 3, 4], &[6, 7, 9, 10], &[5, 8, 11]], &[&[1, 2, 4, 5], &[7, 8, 10, 11], &[3, 6, 9]]],
);
const MEDIUM_3X5: Recipe = recipe(
    (3, 5),
    8,
    &[
        &[&[1, 2, 4, 5], &[3, 6, 7], &[9, 10, 12, 13], &[8, 11, 14]],
        &[&[1, 2, 3, 4], &[5, 7, 8], &[10, 11, 13, 14], &[6, 9, 12]],
    ],
);
const DESKTOP_3X5: Recipe = recipe(
    (3, 5),
    12,
    &[
        &[&[1, 2, 3, 4, 5], &[6, 7, 8], &[9, 10, 11, 12, 13, 14]],
        &[&[1, 2, 4, 5], &[3, 6, 9, 12, 13], &[7, 8, 10, 11, 14]],
    ],
);
const DESKTOP_2X6: Recipe = recipe(
    (2, 6),
    12,
    &[&[&[1, 2, 3, 4, 5], &[6, 7, 8, 9, 10, 11]], &[&[1, 2, 3], &[4, 5, 6, 7], &[8, 9, 10, 11]]],
);
const DESKTOP_2X7: Recipe = recipe(
    (2, 7),
    12,
    &[
        &[&[1, 2, 3], &[4, 5, 6, 7], &[8, 9, 10, 11, 12, 13]],
        &[&[1, 2, 3, 4, 5], &[6, 7, 8, 9], &[10, 11, 12, 13]],
    ],
);
const DESKTOP_2X8: Recipe = recipe(
    (2, 8),
    12,
    &[
        &[&[1, 2, 3], &[4, 5, 6, 7, 8, 9], &[10, 11, 12, 13, 14, 15]],
        &[&[1, 2, 3, 4, 5], &[6, 7, 8, 9], &[10, 11, 12, 13, 14, 15]],
    ],
);

impl TableSet {
    pub(super) fn recipes(self) -> &'static [Recipe] {
        match self {
            Self::Small => &[SMALL_4X4],
            Self::Medium => &[MEDIUM_4X4, ANY_3X4, MEDIUM_3X5],
            Self::Desktop => {
                &[DESKTOP_4X4, ANY_3X4, DESKTOP_3X5, DESKTOP_2X6, DESKTOP_2X7, DESKTOP_2X8]
            }
            Self::Large => {
                &[LARGE_4X4, ANY_3X4, DESKTOP_3X5, DESKTOP_2X6, DESKTOP_2X7, DESKTOP_2X8]
            }
        }
    }
}
