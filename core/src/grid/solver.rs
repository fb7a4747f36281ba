//! The public face of the robots' search.

use core::ops::Deref;

use super::action::{Action, plan_in};
use super::crew::Crew;
use super::{Cell, MAX_ROBOTS, Map, Problem};
#[cfg(feature = "fleets")]
use super::{fleet::Fleet, turns::Turns};
use crate::engine::fuel_for;
use crate::{Options, Stats, Status};

#[cfg(feature = "fleets")]
type Planning = Turns;
#[cfg(not(feature = "fleets"))]
type Planning = Crew;

/// The words of memory for so many robots on a map of this size, and plans of up to `steps` steps.
///
/// It is the same on every target. Less often does too, at some cost in time, and more makes hard
/// problems quicker. A side above [`Map::MAX_SIDE`] gives `usize::MAX`.
///
/// ```
/// const WORDS: usize = tinyida::grid::words_needed(32, 32, 100, 64);
/// assert!(4 * WORDS < 36 * 1024);
/// ```
pub const fn words_needed(width: u16, height: u16, robots: u16, steps: u16) -> usize {
    if width > Map::MAX_SIDE || height > Map::MAX_SIDE {
        return usize::MAX;
    }
    let (cells, robots) = (width as usize * height as usize, robots as usize);
    let crew =
        if robots <= MAX_ROBOTS { Crew::ample_words(cells, robots, steps as usize) } else { 0 };
    #[cfg(feature = "fleets")]
    {
        let fleet = Fleet::ample_words(width, height, robots, steps as u32);
        // One robot never needs a joint search, and too many cannot all have one.
        if robots < 2 || robots > super::map::max_robots(cells as u32) || fleet > crew {
            return fleet;
        }
    }
    crew
}

/// Where every robot is at one step, in the problem's order. It derefs to a slice of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Positions(heapless::Vec<Cell, MAX_ROBOTS>);

impl Deref for Positions {
    type Target = [Cell];

    fn deref(&self) -> &[Cell] {
        &self.0
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Positions {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "{}", **self);
    }
}

/// A resumable search for the fewest steps. The [module](super) has an example.
///
/// To cancel it, stop calling [`step`](Self::step): drop it, or [`restart`](Self::restart) it.
pub struct Solver<'a> {
    problem: Problem<'a>,
    memory: &'a mut [u32],
    options: Options,
    status: Status,
    planning: Planning,
}

impl<'a> Solver<'a> {
    /// Prepares a search, in constant time.
    ///
    /// `memory` may have any size and any contents. [`words_needed`] gives a size that does for
    /// ordinary problems, and more makes hard ones quicker. If no search can start in it, the status
    /// is [`Status::OutOfMemory`] at once.
    pub fn new(problem: &Problem<'a>, memory: &'a mut [u32], options: Options) -> Self {
        let planning = Planning::new(first_bound(problem), options);
        let status = first_status(problem, memory.len());
        Self { problem: problem.clone(), memory, options, status, planning }
    }

    /// Abandons the search and prepares one of another problem, in constant time.
    pub fn restart(&mut self, problem: &Problem<'a>) {
        self.problem = problem.clone();
        self.status = first_status(problem, self.memory.len());
        self.planning = Planning::new(first_bound(problem), self.options);
    }

    /// Ends the search, and gives its memory back.
    pub fn into_memory(self) -> &'a mut [u32] {
        self.memory
    }

    /// Does about `budget` units of work, set-up included. The result does not depend on how work
    /// is sliced.
    ///
    /// A unit is about one node or one cell. For a fleet, a slice can go over its budget by one
    /// step of one route, which is a few passes over the map's bits and the robots, or by one copy
    /// of the plan.
    pub fn step(&mut self, budget: u32) -> Status {
        if self.status == Status::Running && budget > 0 {
            self.status =
                self.planning.step(&self.problem.task(), self.memory, &mut fuel_for(budget));
        }
        self.status
    }

    /// Where the search stands.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Proven: no plan is shorter.
    pub fn lower_bound(&self) -> u32 {
        self.planning.lower_bound()
    }

    /// Whether any plan exists, once that is known.
    ///
    /// For up to [`Map::max_robots`] it is known before the first node, if the memory allows. For
    /// more, it may be known only with the first plan, or never.
    pub fn is_solvable(&self) -> Option<bool> {
        match self.status {
            Status::Unsolvable => Some(false),
            _ => (self.best_cost().is_some() || self.planning.is_known_solvable()).then_some(true),
        }
    }

    /// The problem being solved.
    pub fn problem(&self) -> &Problem<'a> {
        &self.problem
    }

    /// Work done so far.
    pub fn stats(&self) -> Stats {
        self.planning.stats()
    }

    /// The steps of the plan that is ready now, if one is. Before the search is over, only an
    /// [anytime](Options::anytime) search has one.
    pub fn best_cost(&self) -> Option<u32> {
        match self.status {
            Status::Solved { cost, .. } => Some(cost),
            #[cfg(feature = "fleets")]
            Status::Running => self.planning.best_cost(),
            _ => None,
        }
    }

    /// Where one robot is at each step from 0. It is empty if no plan is ready, or the problem has
    /// no robot of this index.
    ///
    /// Once the search is over, no robot wanders or dawdles. While the others keep to their paths,
    /// it has none with fewer moves, and none with as many that arrives sooner. In so little memory
    /// that this cannot be checked, the plan is still valid and has its reported cost.
    pub fn path(&self, robot: usize) -> impl ExactSizeIterator<Item = Cell> {
        let (robots, (times, actions)) = (self.problem.robots(), self.actions());
        let (times, mut cell) =
            robots.get(robot).map_or((0, Cell::default()), |it| (times, it.start));
        (0..times).map(move |time| {
            if let Some(step) = time.checked_sub(1) {
                cell = actions[step * robots.len() + robot].from(cell);
            }
            cell
        })
    }

    /// Every robot's [`path`](Self::path) at once, a step at a time. It is empty if there are more
    /// than [`MAX_ROBOTS`].
    pub fn plan(&self) -> impl ExactSizeIterator<Item = Positions> {
        let (robots, (times, actions)) = (self.problem.robots(), self.actions());
        let mut positions = Positions(robots.iter().take(MAX_ROBOTS).map(|it| it.start).collect());
        (0..if robots.len() <= MAX_ROBOTS { times } else { 0 }).map(move |time| {
            if let Some(step) = time.checked_sub(1) {
                for (cell, action) in positions.0.iter_mut().zip(&actions[step * robots.len()..]) {
                    *cell = action.from(*cell);
                }
            }
            positions.clone()
        })
    }

    /// The number of times in the plan, which is one more than its steps, and its actions.
    fn actions(&self) -> (usize, &[Action]) {
        let robots = self.problem.robots().len();
        self.best_cost()
            .map_or((0, &[]), |cost| (cost as usize + 1, plan_in(self.memory, robots, cost)))
    }
}

/// The lower bound before any work: one step, unless every robot is home.
fn first_bound(problem: &Problem<'_>) -> u32 {
    problem.robots().iter().any(|robot| robot.start != robot.goal).into()
}

fn first_status(problem: &Problem<'_>, words: usize) -> Status {
    let task = problem.task();
    let fits = Crew::fits(&task, words);
    #[cfg(feature = "fleets")]
    let fits = fits || Fleet::fits(&task, words);
    if fits { Status::Running } else { Status::OutOfMemory }
}
