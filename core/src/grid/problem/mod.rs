//! A checked problem. Nothing after this point can meet bad input.

mod drawing;
mod error;
mod limits;
mod map;

use bytemuck::{Pod, Zeroable};

pub use drawing::Drawing;
pub use error::ProblemError;
pub use limits::{MAX_FLEET, MAX_ROBOTS, MAX_STEPS};
pub use map::{Cell, Map, bits_a_cell, max_robots};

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

/// What a plan should have least of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Objective {
    /// The steps until the last robot is home.
    #[default]
    Makespan,
    /// The sum, over the robots, of the step of each one's last move. It needs the feature `sums`.
    #[cfg(feature = "sums")]
    SumOfCosts,
}

/// A map, its robots, the rule for following and the objective. The [module](super) has an example.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Problem<'a> {
    map: Map<'a>,
    robots: Robots<'a>,
    following: Following,
    objective: Objective,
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
        Ok(Self {
            map,
            robots: Robots::Borrowed(robots),
            following,
            objective: Objective::Makespan,
        })
    }

    /// Like [`fleet`](Self::fleet), but it copies the robots, and takes only [`Map::max_robots`].
    ///
    /// # Errors
    /// The first fault, in the order of the robots.
    pub fn new(map: Map<'a>, robots: &[Robot], following: Following) -> Result<Self, ProblemError> {
        check(map, robots, map.max_robots())?;
        Ok(Self {
            map,
            robots: Robots::Copied(robots.iter().copied().collect()),
            following,
            objective: Objective::Makespan,
        })
    }

    /// The same problem with another objective, of which the solver's costs and bounds then speak.
    #[must_use]
    pub fn minimize(self, objective: Objective) -> Self {
        Self { objective, ..self }
    }

    /// The objective.
    pub fn objective(&self) -> Objective {
        self.objective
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

    pub(super) fn instance(&self) -> Instance<'_> {
        Instance {
            map: self.map,
            robots: self.robots(),
            following: self.following == Following::Allowed,
            objective: self.objective,
        }
    }
}

impl PartialEq for Problem<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.instance() == other.instance()
    }
}

impl Eq for Problem<'_> {}

/// A problem, or some of its robots, as the strategies take it.
#[derive(Clone, Copy, PartialEq)]
pub struct Instance<'a> {
    pub map: Map<'a>,
    pub robots: &'a [Robot],
    pub following: bool,
    pub objective: Objective,
}

impl Instance<'_> {
    pub fn is_sum(&self) -> bool {
        self.objective != Objective::Makespan
    }

    /// The cost of two sets of robots together, given that of each.
    pub fn add(&self, a: u32, b: u32) -> u32 {
        if self.is_sum() { a + b } else { a.max(b) }
    }

    /// Whether all the robots' cells pack into one key, so that they can be searched jointly.
    pub fn packs(&self) -> bool {
        self.robots.len() <= self.map.max_robots()
    }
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
