//! A checked problem. Nothing after this point can meet bad input.

use core::fmt;

use bytemuck::{Pod, Zeroable};

use super::{Cell, Map};

/// The most robots that [`Problem::new`] takes on any map. [`Map::max_robots`] gives it for one.
pub const MAX_ROBOTS: usize = 16;

/// The most robots that [`Problem::fleet`] takes. It is 1,000 with the `fleets` feature.
pub const MAX_FLEET: usize = if cfg!(feature = "fleets") { 1000 } else { MAX_ROBOTS };

/// The most steps in a plan. Times are 16 bits, with room to count past the last.
pub(super) const MAX_STEPS: u32 = 65_000;

/// One ghost's or robot's task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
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
    /// It may, as in POJ 3523 and most of the literature.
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
            Self::MapSize => write!(f, "a map has sides of 1 to {}", Map::MAX_SIDE),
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

/// A map, its robots and the rule for following. The [module](super) has an example.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Problem<'a> {
    map: Map<'a>,
    robots: Robots<'a>,
    following: Following,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Robots<'a> {
    Copied(heapless::Vec<Robot, MAX_ROBOTS>),
    Borrowed(&'a [Robot]),
}

impl<'a> Problem<'a> {
    /// A problem that borrows its robots, of which there may be up to [`MAX_FLEET`]. A robot may
    /// start on its own goal or another's.
    ///
    /// Without the `fleets` feature, the limit is [`Map::max_robots`].
    ///
    /// # Errors
    /// The first fault, in the order of the robots.
    pub fn fleet(
        map: Map<'a>,
        robots: &'a [Robot],
        following: Following,
    ) -> Result<Self, ProblemError> {
        check(map, robots, if cfg!(feature = "fleets") { MAX_FLEET } else { map.max_robots() })?;
        Ok(Self { map, robots: Robots::Borrowed(robots), following })
    }

    /// Like [`fleet`](Self::fleet), but it copies the robots, and takes only [`Map::max_robots`].
    ///
    /// # Errors
    /// The first fault, in the order of the robots.
    pub fn new(map: Map<'a>, robots: &[Robot], following: Following) -> Result<Self, ProblemError> {
        check(map, robots, map.max_robots())?;
        Ok(Self { map, robots: Robots::Copied(robots.iter().copied().collect()), following })
    }

    /// The map.
    pub fn map(&self) -> Map<'a> {
        self.map
    }

    /// The robots.
    pub fn robots(&self) -> &[Robot] {
        match &self.robots {
            Robots::Copied(robots) => robots,
            Robots::Borrowed(robots) => robots,
        }
    }

    /// The rule for following.
    pub fn following(&self) -> Following {
        self.following
    }

    pub(super) fn task(&self) -> Task<'_> {
        Task {
            map: self.map,
            robots: self.robots(),
            following: self.following == Following::Allowed,
        }
    }
}

impl PartialEq for Problem<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.task() == other.task()
    }
}

impl Eq for Problem<'_> {}

/// A problem, or some of its robots, as the searches take it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Task<'a> {
    pub map: Map<'a>,
    pub robots: &'a [Robot],
    pub following: bool,
}

fn check(map: Map<'_>, robots: &[Robot], most: usize) -> Result<(), ProblemError> {
    if robots.is_empty() {
        return Err(ProblemError::NoRobots);
    }
    if robots.len() > most {
        return Err(ProblemError::TooManyRobots(most));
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
    Ok(())
}
