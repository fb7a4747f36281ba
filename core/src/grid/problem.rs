//! A checked problem. Nothing after this point can meet bad input.

use core::fmt;

use super::{Cell, Map};

/// The most robots on any map. [`Map::max_robots`] gives the most on one.
pub const MAX_ROBOTS: usize = 16;

/// One ghost's or robot's task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Robot {
    /// Where it stands at first.
    pub start: Cell,
    /// Where it must stand at the end.
    pub goal: Cell,
}

/// Whether a robot may enter a cell in the step in which another leaves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Following {
    /// It may, as on the judges.
    Allowed,
    /// The cell must be empty when the step begins, as physical robots need.
    Forbidden,
}

/// Why a map or problem is refused. Robots are named by their index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ProblemError {
    /// A side of the map is 0 or above [`Map::MAX_SIDE`].
    MapSize,
    /// The map's bytes do not hold exactly one bit a cell.
    MapBytes,
    /// There are no robots.
    NoRobots,
    /// There are more robots than this, the most that the map allows.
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
            Self::MapSize => write!(f, "a map has sides of 1 to {}", Map::MAX_SIDE),
            Self::MapBytes => write!(f, "a map needs one bit for each cell"),
            Self::NoRobots => write!(f, "there are no robots"),
            Self::TooManyRobots(most) => write!(f, "at most {most} robots fit this map in 64 bits"),
            Self::BadStart(robot) => write!(f, "robot {robot} does not start on a free cell"),
            Self::BadGoal(robot) => write!(f, "robot {robot}'s goal is not a free cell"),
            Self::SharedStart(a, b) => write!(f, "robots {a} and {b} have one start"),
            Self::SharedGoal(a, b) => write!(f, "robots {a} and {b} have one goal"),
        }
    }
}

impl core::error::Error for ProblemError {}

/// A map, its robots and the rule for following. The [module](super) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Problem<'a> {
    pub(super) map: Map<'a>,
    pub(super) robots: heapless::Vec<Robot, MAX_ROBOTS>,
    pub(super) following: Following,
}

impl<'a> Problem<'a> {
    /// Checks the robots against the map. A robot may start on its own goal or another's.
    ///
    /// # Errors
    /// The first fault, in the order of the robots.
    pub fn new(map: Map<'a>, robots: &[Robot], following: Following) -> Result<Self, ProblemError> {
        if robots.is_empty() {
            return Err(ProblemError::NoRobots);
        }
        if robots.len() > map.max_robots() {
            return Err(ProblemError::TooManyRobots(map.max_robots()));
        }
        for (index, robot) in robots.iter().enumerate() {
            if !map.is_free(robot.start) {
                return Err(ProblemError::BadStart(index));
            }
            if !map.is_free(robot.goal) {
                return Err(ProblemError::BadGoal(index));
            }
            if let Some(first) = robots[..index].iter().position(|it| it.start == robot.start) {
                return Err(ProblemError::SharedStart(first, index));
            }
            if let Some(first) = robots[..index].iter().position(|it| it.goal == robot.goal) {
                return Err(ProblemError::SharedGoal(first, index));
            }
        }
        Ok(Self { map, robots: robots.iter().copied().collect(), following })
    }

    /// The map.
    pub fn map(&self) -> Map<'a> {
        self.map
    }

    /// The robots.
    pub fn robots(&self) -> &[Robot] {
        &self.robots
    }

    /// The rule for following.
    pub fn following(&self) -> Following {
        self.following
    }
}
