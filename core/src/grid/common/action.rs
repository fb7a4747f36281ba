//! What one robot does in one step. A plan is a table of these, with a row for each step
//! and in it an action for each robot.

use bytemuck::{Pod, Zeroable};

use crate::direction::Direction;
use crate::grid::problem::Cell;

/// A move in a direction, or a wait. It is the direction's index, or 4 to wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Action(u8);

impl Action {
    pub const WAIT: Self = Self(4);
    pub const COUNT: usize = 5;

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub const fn go(direction: Direction) -> Self {
        Self(direction.index() as u8)
    }

    /// `None` for a wait.
    #[inline]
    pub fn direction(self) -> Option<Direction> {
        (self.0 < Self::WAIT.0).then_some(Direction::from_index(self.0.into()))
    }

    /// The action that takes this one back.
    #[cfg(feature = "fleets")]
    pub fn reversed(self) -> Self {
        self.direction().map_or(self, |direction| Self::go(direction.opposite()))
    }

    /// The cell on which the action ends.
    pub fn from(self, Cell { x, y }: Cell) -> Cell {
        match self.direction() {
            Some(Direction::Up) => Cell { x, y: y.wrapping_sub(1) },
            Some(Direction::Left) => Cell { x: x.wrapping_sub(1), y },
            Some(Direction::Right) => Cell { x: x.wrapping_add(1), y },
            Some(Direction::Down) => Cell { x, y: y.wrapping_add(1) },
            None => Cell { x, y },
        }
    }
}

/// Whether two robots' moves, each (from, to), may not be made in the same step.
#[inline]
pub fn conflict<T: Copy + Eq>(a: (T, T), b: (T, T), following: bool) -> bool {
    let (a_follows, b_follows) = (a.1 == b.0, b.1 == a.0);
    (a.1 == b.1) | if following { a_follows & b_follows } else { a_follows | b_follows }
}
