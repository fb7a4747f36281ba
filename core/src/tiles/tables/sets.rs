//! Which patterns each table set holds. The blank belongs in cell 0.
//!
//! Users keep these tables in files, so what a set holds must not change.

use heapless::Vec;

use super::error::BufferTooSmall;
use super::generate;
use super::narrow::Narrow;
use super::recipe::{Partition, Recipe, view};
use crate::tiles::shape::{Cell, Shape, Symmetry};

/// A choice of pattern databases, by the read-only memory that it needs.
///
/// A set serves boards of up to 16 cells with any goal, and is strongest where the blank belongs in
/// a corner.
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
    /// For a chip with 2 MiB of flash: [`Medium`](Self::Medium), with stronger tables for 3x5 and
    /// with tables for the boards that are two cells wide.
    Ample,
    /// No tables at all, for a chip with no flash to spare.
    Empty,
    /// [`Ample`](Self::Ample) with smaller tables for 3x5, which leaves more of 2 MiB for code.
    Broad,
}

/// What a set holds for one shape.
struct Contents {
    shape: Shape,
    /// On a square, each also serves transposed, since that keeps the goal.
    partitions: &'static [Partition],
    automaton_depth: u8,
}

impl Contents {
    fn recipe(&self) -> Recipe {
        let Self { shape, partitions, automaton_depth } = *self;
        let mut views = Vec::new();
        for partition in partitions {
            views.extend([view(shape, partition, Symmetry::IDENTITY)]);
            if shape.width == shape.height {
                views.extend([view(shape, partition, Symmetry::TRANSPOSE)]);
            }
        }
        Recipe { shape, blank_home: Cell::CORNER, views, automaton_depth }
    }
}

// Its three five-tile patterns are images of one another, and share a table.
const SMALL_4X4: Contents = Contents {
    shape: Shape { width: 4, height: 4 },
    automaton_depth: 10,
    partitions: &[
        &[&[1, 2, 3, 4], &[7], &[5, 8, 9, 12, 13], &[6, 10, 11, 14, 15]],
        &[&[1, 2, 4, 5], &[3, 6, 7, 11], &[8, 9, 10, 12, 13], &[14, 15]],
    ],
};
const MEDIUM_4X4: Contents = Contents {
    shape: Shape { width: 4, height: 4 },
    automaton_depth: 12,
    partitions: &[
        &[&[1, 2, 3, 4, 5], &[8, 9, 12, 13, 14], &[6, 7, 10, 11, 15]],
        &[&[1, 2, 4, 5, 6], &[8, 9, 10, 12, 13], &[3, 7, 11, 14, 15]],
    ],
};
const DESKTOP_4X4: Contents = Contents {
    shape: Shape { width: 4, height: 4 },
    automaton_depth: 12,
    partitions: &[&[&[1, 2, 3, 4, 5, 6], &[8, 9, 10, 12, 13, 14], &[7, 11, 15]]],
};
const LARGE_4X4: Contents = Contents {
    shape: Shape { width: 4, height: 4 },
    automaton_depth: 12,
    partitions: &[&[&[1, 2, 3, 4, 5, 6, 7], &[8, 9, 10, 11, 12, 13, 14, 15]]],
};

const ANY_3X4: Contents = Contents {
    shape: Shape { width: 3, height: 4 },
    automaton_depth: 8,
    partitions: &[
        &[&[1, 2, 3, 4], &[6, 7, 9, 10], &[5, 8, 11]],
        &[&[1, 2, 4, 5], &[7, 8, 10, 11], &[3, 6, 9]],
    ],
};
const MEDIUM_3X5: Contents = Contents {
    shape: Shape { width: 3, height: 5 },
    automaton_depth: 8,
    partitions: &[
        &[&[1, 2, 4, 5], &[3, 6, 7], &[9, 10, 12, 13], &[8, 11, 14]],
        &[&[1, 2, 3, 4], &[5, 7, 8], &[10, 11, 13, 14], &[6, 9, 12]],
    ],
};
const DESKTOP_3X5: Contents = Contents {
    shape: Shape { width: 3, height: 5 },
    automaton_depth: 12,
    partitions: &[
        &[&[1, 2, 3, 4, 5], &[6, 7, 8], &[9, 10, 11, 12, 13, 14]],
        &[&[1, 2, 4, 5], &[3, 6, 9, 12, 13], &[7, 8, 10, 11, 14]],
    ],
};
const DESKTOP_2X6: Contents = Contents {
    shape: Shape { width: 2, height: 6 },
    automaton_depth: 12,
    partitions: &[
        &[&[1, 2, 3, 4, 5], &[6, 7, 8, 9, 10, 11]],
        &[&[1, 2, 3], &[4, 5, 6, 7], &[8, 9, 10, 11]],
    ],
};
const DESKTOP_2X7: Contents = Contents {
    shape: Shape { width: 2, height: 7 },
    automaton_depth: 12,
    partitions: &[
        &[&[1, 2, 3], &[4, 5, 6, 7], &[8, 9, 10, 11, 12, 13]],
        &[&[1, 2, 3, 4, 5], &[6, 7, 8, 9], &[10, 11, 12, 13]],
    ],
};
const DESKTOP_2X8: Contents = Contents {
    shape: Shape { width: 2, height: 8 },
    automaton_depth: 12,
    partitions: &[
        &[&[1, 2, 3], &[4, 5, 6, 7, 8, 9], &[10, 11, 12, 13, 14, 15]],
        &[&[1, 2, 3, 4, 5], &[6, 7, 8, 9], &[10, 11, 12, 13, 14, 15]],
    ],
};

// A six-tile pattern on 16 cells takes 1.4 MiB. Beside five-tile ones it saves the 15-puzzle only a
// tenth of its nodes, so the ample set spends that room on the shapes that would have no tables.
const AMPLE_3X5: Contents = Contents {
    shape: Shape { width: 3, height: 5 },
    automaton_depth: 10,
    partitions: &[
        &[&[1, 2, 3, 4, 5], &[6, 7, 8, 9], &[10, 11, 12, 13, 14]],
        &[&[1, 2, 4, 5], &[3, 6, 9, 12, 13], &[7, 8, 10, 11, 14]],
    ],
};
const AMPLE_2X6: Contents = Contents {
    shape: Shape { width: 2, height: 6 },
    automaton_depth: 10,
    partitions: &[
        &[&[1, 2, 3, 4, 5], &[6, 7], &[8, 9, 10, 11]],
        &[&[1, 2, 3], &[4, 5, 6, 7], &[8, 9, 10, 11]],
    ],
};
const AMPLE_2X7: Contents = Contents {
    shape: Shape { width: 2, height: 7 },
    automaton_depth: 10,
    partitions: &[
        &[&[1, 2, 3], &[4, 5, 6, 7, 8], &[9, 10, 11, 12, 13]],
        &[&[1, 2, 3, 4, 5], &[6, 7, 8, 9], &[10, 11, 12, 13]],
    ],
};
const AMPLE_2X8: Contents = Contents {
    shape: Shape { width: 2, height: 8 },
    automaton_depth: 10,
    partitions: &[
        &[&[1, 2, 3, 4, 5], &[6, 7, 8, 9, 10], &[11, 12, 13, 14, 15]],
        &[&[1, 2, 3], &[4, 5, 6, 7], &[8, 9, 10, 11], &[12, 13, 14, 15]],
    ],
};
const BROAD_3X5: Contents =
    Contents { partitions: &[MEDIUM_3X5.partitions[1], AMPLE_3X5.partitions[1]], ..AMPLE_3X5 };

impl TableSet {
    /// The words that [`generate`](Self::generate) needs in `out`. It uses somewhat fewer.
    pub fn buffer_words(self) -> usize {
        generate::buffer_words::<Narrow>(&self.recipes())
    }

    /// The words that [`generate`](Self::generate) needs in `scratch`.
    pub fn scratch_words(self) -> usize {
        generate::scratch_words(&self.recipes())
    }

    /// Writes the tables to `out`, and returns the bytes for [`Tables::new`](super::Tables::new).
    ///
    /// `progress` is told how many entries are done, and of how many. See [`TableSet`] for an
    /// example.
    ///
    /// # Errors
    /// If a buffer is too small.
    pub fn generate<'a>(
        self,
        out: &'a mut [u32],
        scratch: &mut [u32],
        mut progress: impl FnMut(u64, u64),
    ) -> Result<&'a [u8], BufferTooSmall> {
        self.write(out, scratch, &mut progress)
    }

    /// This is not generic, so it is compiled with this crate's optimisation and not the caller's.
    fn write<'a>(
        self,
        out: &'a mut [u32],
        scratch: &mut [u32],
        progress: &mut dyn FnMut(u64, u64),
    ) -> Result<&'a [u8], BufferTooSmall> {
        generate::generate::<Narrow>(&self.recipes(), out, scratch, progress)
    }

    fn recipes(self) -> Vec<Recipe, 6> {
        self.contents().iter().map(Contents::recipe).collect()
    }

    fn contents(self) -> &'static [Contents] {
        match self {
            Self::Small => &[SMALL_4X4],
            Self::Medium => &[MEDIUM_4X4, ANY_3X4, MEDIUM_3X5],
            Self::Ample => &[MEDIUM_4X4, ANY_3X4, AMPLE_3X5, AMPLE_2X6, AMPLE_2X7, AMPLE_2X8],
            Self::Broad => &[MEDIUM_4X4, ANY_3X4, BROAD_3X5, AMPLE_2X6, AMPLE_2X7, AMPLE_2X8],
            Self::Empty => &[],
            Self::Desktop => {
                &[DESKTOP_4X4, ANY_3X4, DESKTOP_3X5, DESKTOP_2X6, DESKTOP_2X7, DESKTOP_2X8]
            }
            Self::Large => {
                &[LARGE_4X4, ANY_3X4, DESKTOP_3X5, DESKTOP_2X6, DESKTOP_2X7, DESKTOP_2X8]
            }
        }
    }
}
