//! Why a problem is refused.

use core::fmt;

use super::limits::MAX_SIDE;

/// Why a map or problem is refused. Robots are named by their index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ProblemError {
    /// A side of the map is 0 or above [`Map::MAX_SIDE`](super::Map::MAX_SIDE).
    MapSize,
    /// The map's bytes do not hold exactly one bit a cell.
    MapBytes,
    /// There are no robots.
    NoRobots,
    /// There are more robots than this, the most that are allowed.
    TooManyRobots(usize),
    /// This robot starts on a wall or off the map.
    BadStart(usize),
    /// This robot's goal is on a wall or off the map.
    BadGoal(usize),
    /// These two robots have one start.
    SharedStart(usize, usize),
    /// These two robots have one goal.
    SharedGoal(usize, usize),
}

impl fmt::Display for ProblemError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MapSize => write!(f, "a map has sides of 1 to {MAX_SIDE}"),
            Self::MapBytes => write!(f, "a map needs one bit for each cell"),
            Self::NoRobots => write!(f, "there are no robots"),
            Self::TooManyRobots(most) => write!(f, "there are more than {most} robots"),
            Self::BadStart(robot) => write!(f, "robot {robot} does not start on a free cell"),
            Self::BadGoal(robot) => write!(f, "robot {robot}'s goal is not a free cell"),
            Self::SharedStart(a, b) => write!(f, "robots {a} and {b} have one start"),
            Self::SharedGoal(a, b) => write!(f, "robots {a} and {b} have one goal"),
        }
    }
}

impl core::error::Error for ProblemError {}
