//! The arrangements that have names.

use super::shape::{Cell, MAX_CELLS, Shape};
use crate::direction::Direction;

/// Which arrangement counts as solved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Goal {
    /// `1 2 ... 15 0`, as the judges have it.
    #[default]
    BlankLast,
    /// `0 1 ... 15`, as in Korf's papers.
    BlankFirst,
    /// A clockwise spiral from the top left corner that ends on the blank: `1 2 3 / 8 0 4 / 7 6 5`.
    Spiral,
    /// Any other arrangement. [`Board::with_goal`](super::Board::with_goal) sets one.
    Custom,
}

impl Goal {
    /// The goal's tiles row by row, if its name alone settles them.
    pub(super) fn tiles(self, shape: Shape) -> Option<[u8; MAX_CELLS]> {
        use Direction::{Down, Left, Right, Up};
        let mut tiles = [0; MAX_CELLS];
        let (mut cell, mut turns) = (Cell::CORNER, 0);
        for tile in 1..shape.area() as u8 {
            match self {
                Self::BlankLast => tiles[usize::from(tile - 1)] = tile,
                Self::BlankFirst => tiles[usize::from(tile)] = tile,
                Self::Spiral => {
                    tiles[cell.index()] = tile;
                    // Go straight on if the next cell is empty, and otherwise turn right.
                    (cell, turns) = (turns..turns + 2).find_map(|turns| {
                        let next = shape.neighbour(cell, [Right, Down, Left, Up][turns % 4])?;
                        (tiles[next.index()] == 0).then_some((next, turns))
                    })?;
                }
                Self::Custom => return None,
            }
        }
        Some(tiles)
    }
}
