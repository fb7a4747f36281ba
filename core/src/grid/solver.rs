//! The public face of the robots' search.

use core::ops::Deref;
use core::task::Poll;

use super::common::{Action, Random};
use super::portfolio::{Portfolio, Report};
use super::problem::{Cell, MAX_ROBOTS, Problem};
use super::sizes::can_start;
use crate::engine::fuel_for;
use crate::{Options, Stats, Status};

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

/// A resumable search for the fewest steps, or for the problem's other [`Objective`](super::Objective).
/// The [module](super) has an example.
///
/// To cancel it, stop calling [`step`](Self::step): drop it, or [`restart`](Self::restart) it.
pub struct Solver<'a> {
    problem: Problem<'a>,
    memory: &'a mut [u32],
    status: Status,
    portfolio: Portfolio,
}

impl<'a> Solver<'a> {
    /// Prepares a search, with one look at each robot.
    ///
    /// `memory` may have any size and any contents. [`words_needed`](super::words_needed) gives a size that does for
    /// ordinary problems, and more makes hard ones quicker. If no search can start in it, the status
    /// is [`Status::OutOfMemory`] at once.
    pub fn new(problem: &Problem<'a>, memory: &'a mut [u32], options: Options) -> Self {
        let portfolio = Portfolio::new(&problem.instance(), options);
        let status = first_status(problem, memory.len());
        Self { problem: problem.clone(), memory, status, portfolio }
    }

    /// Abandons the search and prepares one of another problem.
    pub fn restart(&mut self, problem: &Problem<'a>) {
        self.problem = problem.clone();
        self.status = first_status(problem, self.memory.len());
        self.portfolio = Portfolio::new(&problem.instance(), self.portfolio.options);
    }

    /// Seeds the search's random choices, which are the same on every target. Call it before the
    /// first [`step`](Self::step), and again after a [`restart`](Self::restart). The seed is 0 at first.
    pub fn set_seed(&mut self, seed: u32) {
        self.portfolio.random = Random(seed);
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
        if self.status == Status::Running
            && let Poll::Ready(status) =
                self.portfolio.step(self.problem.instance(), self.memory, &mut fuel_for(budget))
        {
            self.status = status;
        }
        self.status
    }

    /// Where the search stands.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Proven: no plan costs less.
    pub fn lower_bound(&self) -> u32 {
        self.portfolio.incumbent.lower
    }

    /// Whether any plan exists, once that is known.
    ///
    /// For up to [`Map::max_robots`](super::Map::max_robots) it is known early, if the memory allows: on
    /// a map of up to 65,536 free cells, before the first node. For more, it may be known only with the first plan, or never.
    pub fn is_solvable(&self) -> Option<bool> {
        match self.status {
            Status::Unsolvable => Some(false),
            _ => (self.portfolio.incumbent.cost.is_some() || self.portfolio.is_known_solvable)
                .then_some(true),
        }
    }

    /// The problem being solved.
    pub fn problem(&self) -> &Problem<'a> {
        &self.problem
    }

    /// Work done so far.
    pub fn stats(&self) -> Stats {
        self.portfolio.stats
    }

    /// The cost of the plan that is ready now, if one is. Before the search is over, only an
    /// [anytime](Options::anytime) search has one.
    pub fn best_cost(&self) -> Option<u32> {
        match self.status {
            Status::Solved { cost, .. } => Some(cost),
            Status::Running if self.portfolio.options.anytime => self.portfolio.incumbent.cost,
            _ => None,
        }
    }

    /// Where one robot is at each step from 0. It is empty if no plan is ready, or the problem has
    /// no robot of this index.
    ///
    /// Once the search is over, no robot wanders or dawdles. While the others keep to their paths,
    /// it has none with fewer moves, and none with as many that arrives sooner. Of those it takes
    /// one with the fewest turns. Under the sum of costs, only paths that arrive no later count.
    /// In so little memory that this cannot be checked, the plan is still valid and has its reported cost.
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

    /// Where every robot is at one step of the plan, in the problem's order. Past the last step they
    /// stay on their goals. It is empty if no plan is ready.
    ///
    /// This replays each robot's moves, so for a whole plan [`path`](Self::path) is quicker.
    pub fn positions(&self, step: usize) -> impl ExactSizeIterator<Item = Cell> {
        let robots = self.best_cost().map_or(0, |_| self.problem.robots().len());
        (0..robots).map(move |robot| {
            self.path(robot).nth(step).unwrap_or(self.problem.robots()[robot].goal)
        })
    }

    /// Every robot's [`path`](Self::path) at once, a step at a time. It is empty if there are more
    /// than [`MAX_ROBOTS`].
    #[deprecated(since = "0.1.2", note = "it is empty above 16 robots; use `positions` or `path`")]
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

    /// What each strategy has done. This is for the command's `bench`.
    #[doc(hidden)]
    pub fn reports(&self) -> impl Iterator<Item = Report> {
        self.portfolio.reports()
    }

    /// The number of times in the plan, which is one more than its steps, and its actions.
    fn actions(&self) -> (usize, &[Action]) {
        let incumbent = &self.portfolio.incumbent;
        self.best_cost()
            .map_or((0, &[]), |_| (incumbent.steps as usize + 1, incumbent.plan(self.memory)))
    }
}

fn first_status(problem: &Problem<'_>, words: usize) -> Status {
    if can_start(&problem.instance(), words) { Status::Running } else { Status::OutOfMemory }
}
