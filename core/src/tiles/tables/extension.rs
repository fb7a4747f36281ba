//! Tables for one kind of board that the table sets serve poorly or not at all.

use core::fmt;

use heapless::Vec;

use super::error::BufferTooSmall;
use super::format::Format;
use super::generate;
use super::recipe::{Partition, Recipe, View, view};
use super::{Narrow, TableSet, Wide};
use crate::tiles::board::Board;
use crate::tiles::cell_set::CellSet;
use crate::tiles::position::Position;
use crate::tiles::shape::{Cell, Point, Shape, Symmetry};

/// On fewer cells than this, a set's own tables are quick enough for any goal.
const FEWEST_CELLS: usize = 14;

/// Pattern databases for one shape and one kind of goal, to use in place of a [`TableSet`].
///
/// [`TableSet::extension`] chooses one for a board. It serves every board of that shape, transposed
/// or not, whose goal has the blank in the same cell or in a mirror image of it. It displays as a
/// name such as `5x5-home0-by6`, which is the same for equal extensions and suits a file.
///
/// ```
/// use tinyida::tiles::{Board, Goal, Solver, TableSet, Tables};
/// use tinyida::{Options, Status};
///
/// let tiles = [1, 2, 3, 4, 12, 13, 14, 5, 11, 15, 0, 6, 10, 9, 8, 7];
/// let board = Board::new(4, 4, &tiles, Goal::Spiral)?;
/// let extension = TableSet::Desktop.extension(&board).expect("the blank's home is no corner");
/// let mut out = vec![0; extension.buffer_words()];
/// let bytes = extension.generate(&mut out, &mut vec![0; extension.scratch_words()], |_, _| {})?;
///
/// let mut memory = [0; 1024];
/// let mut solver = Solver::new(&board, Tables::new(bytes)?, &mut memory, Options::new());
/// assert_eq!(solver.step(10_000), Status::Solved { cost: 1, optimal: true });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Extension {
    shape: Shape,
    blank_home: Cell,
    /// The most tiles in a pattern.
    tiles: u8,
}

impl TableSet {
    /// The tables that serve a board better than this set does, if there are any.
    ///
    /// [`Desktop`](Self::Desktop) and [`Large`](Self::Large) have them for boards of 17 to 25
    /// cells, and for boards of 14 to 16 cells whose blank does not belong in a corner.
    pub fn extension(self, board: &Board) -> Option<Extension> {
        let Position { shape, blank_home, .. } = Position::new(board);
        let is_narrow = shape.area() <= Narrow::MOST_CELLS;
        let tiles = match self {
            Self::Empty | Self::Small | Self::Medium | Self::Ample | Self::Broad => return None,
            Self::Desktop if !is_narrow => 5,
            Self::Desktop | Self::Large => 6,
        };
        let is_served = is_narrow && blank_home == Cell::CORNER;
        ((FEWEST_CELLS..=Wide::MOST_CELLS).contains(&shape.area()) && !is_served)
            .then_some(Extension { shape, blank_home, tiles })
    }
}

/// A partition of a square that leaves out one cell. That *spare* cell joins the pattern that
/// loses the blank's home.
struct Square {
    partition: Partition,
    spare: Cell,
}

const FOUR_BY_SIX: Square = Square {
    partition: &[&[0, 1, 2, 4, 5, 6], &[8, 9, 10, 12, 13, 14], &[7, 11, 15]],
    spare: Cell(3),
};
const FIVE_BY_FIVE: Square = Square {
    partition: &[
        &[0, 1, 2, 5, 6],
        &[3, 4, 8, 9, 14],
        &[18, 19, 22, 23, 24],
        &[10, 15, 16, 20, 21],
        &[11, 12, 13, 17],
    ],
    spare: Cell(7),
};
/// With the blank's home in the corner, this is Korf and Felner's partition.
const FIVE_BY_SIX: Square = Square {
    partition: &[
        &[0, 1, 2, 5, 6, 7],
        &[3, 4, 8, 9, 13, 14],
        &[17, 18, 19, 22, 23, 24],
        &[10, 11, 15, 16, 20, 21],
    ],
    spare: Cell(12),
};

impl Extension {
    /// The words that [`generate`](Self::generate) needs in `out`. It uses somewhat fewer.
    pub fn buffer_words(self) -> usize {
        generate::buffer_words::<Wide>(&[self.recipe()])
    }

    /// The words that [`generate`](Self::generate) needs in `scratch`.
    pub fn scratch_words(self) -> usize {
        generate::scratch_words(&[self.recipe()])
    }

    /// Writes the tables, as [`TableSet::generate`] does.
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
        generate::generate::<Wide>(&[self.recipe()], out, scratch, progress)
    }

    fn recipe(self) -> Recipe {
        let Self { shape, blank_home, tiles } = self;
        let views = [Symmetry::IDENTITY, Symmetry::TRANSPOSE].map(|symmetry| {
            match (shape.width, shape.height, tiles) {
                (4, 4, _) => self.square_view(&FOUR_BY_SIX, symmetry),
                (5, 5, 5) => self.square_view(&FIVE_BY_FIVE, symmetry),
                (5, 5, _) => self.square_view(&FIVE_BY_SIX, symmetry),
                _ => self.banded_view(symmetry),
            }
        });
        // A deeper automaton is worth its time only beside tables that take long themselves.
        let automaton_depth = if shape.area() > Narrow::MOST_CELLS && tiles == 6 { 12 } else { 10 };
        Recipe { shape, blank_home, views: Vec::from_iter(views), automaton_depth }
    }

    fn square_view(self, square: &Square, symmetry: Symmetry) -> View {
        let spare = self.shape.reflect(symmetry, square.spare);
        let mut view = view(self.shape, square.partition, symmetry);
        if let Some(homes) = view.iter_mut().find(|homes| homes.contains(self.blank_home)) {
            *homes = homes.moved(self.blank_home, spare);
        }
        view
    }

    /// Compact patterns for any shape: a path winds through bands of two rows, or of two columns if
    /// it is transposed, and is cut into patterns. The transposed path is cut from its other end,
    /// so that the two views differ even on a board that is only two cells wide.
    fn banded_view(self, symmetry: Symmetry) -> View {
        let (Shape { width, height }, transposed) = (self.shape, symmetry.has(Symmetry::TRANSPOSE));
        let (length, lines) = if transposed { (height, width) } else { (width, height) };
        let bands = (0..lines).step_by(2).flat_map(|first| {
            let is_backwards = (first % 4 == 2) != transposed;
            let places = (0..length).map(move |it| if is_backwards { length - 1 - it } else { it });
            places.flat_map(move |place| (first..lines.min(first + 2)).map(move |it| (place, it)))
        });
        let path = bands.map(|(place, line)| {
            let (x, y) = if transposed { (line, place) } else { (place, line) };
            self.shape.cell(Point { x, y })
        });
        let homes: Vec<Cell, { Wide::MOST_CELLS }> =
            path.filter(|&cell| cell != self.blank_home).collect();
        homes.chunks(self.tiles.into()).map(|it| CellSet::from_iter(it.iter().copied())).collect()
    }
}

impl fmt::Display for Extension {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Shape { width, height } = self.shape;
        write!(f, "{width}x{height}-home{}-by{}", self.blank_home.0, self.tiles)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Extension {
    fn format(&self, f: defmt::Formatter<'_>) {
        let Shape { width, height } = self.shape;
        defmt::write!(f, "{}x{}-home{}-by{}", width, height, self.blank_home.0, self.tiles);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_extension_has_two_partitions_of_its_tiles() {
        let shapes =
            (2..=5).flat_map(|width| (width..=10).map(move |height| Shape { width, height }));
        for shape in shapes.filter(|it| (FEWEST_CELLS..=Wide::MOST_CELLS).contains(&it.area())) {
            for (blank_home, tiles) in shape.cells().flat_map(|cell| [(cell, 5), (cell, 6)]) {
                let recipe = Extension { shape, blank_home, tiles }.recipe();
                assert!(recipe.views.len() == 2 && recipe.views_are_partitions());
            }
        }
    }
}
