//! Why a dispatcher refuses a call.

use core::fmt;

use crate::grid::problem::{Cell, ProblemError};

/// Why a [`Dispatcher`](super::Dispatcher) refuses a call, which has then changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum DispatchError {
    /// There are no robots or too many, or one cannot start where it is.
    Robots(ProblemError),
    /// The memory has fewer words than this, the least that will do.
    Memory(usize),
    /// No robot has this index.
    BadRobot(usize),
    /// This cell is a wall or off the map.
    BadCell(Cell),
    /// No robot may be late where following is allowed, since the one behind would run into it.
    LateWithFollowing,
}

impl fmt::Display for DispatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Robots(error) => error.fmt(f),
            Self::Memory(words) => write!(f, "the dispatcher needs {words} words of memory"),
            Self::BadRobot(robot) => write!(f, "there is no robot {robot}"),
            Self::BadCell(Cell { x, y }) => write!(f, "({x}, {y}) is a wall or off the map"),
            Self::LateWithFollowing => {
                write!(f, "a robot can be late only if following is forbidden")
            }
        }
    }
}

impl core::error::Error for DispatchError {}
