//! One search, which goes on a slice at a time.

use std::time::Duration;

use self_cell::{MutBorrow, self_cell};
use tinyida::grid::Objective;
use tinyida::tiles::{self, Tables};
use tinyida::{Resumable, Stats, Status, grid};
use web_time::Instant;

use super::memory;
use super::settings::Settings;
use super::solution::{Limit, Outcome, Solution};
use crate::puzzle::{Plan, Puzzle};
use crate::report::setting::ROBOTS;
use crate::report::{Error, ErrorKind, Result};

/// A few milliseconds between looks at the clock.
const SLICE: u64 = 1 << 13;
/// The most that one robot at one step takes in a plan, in its JSON and in the text that is printed.
const BYTES_A_POSITION: usize = 48;

// There is one at a time, so its size does not matter. Which is larger depends on the target.
#[allow(clippy::large_enum_variant)]
enum Core<'a> {
    Tiles(tiles::Solver<'a>),
    Grid(grid::Solver<'a>),
}

self_cell!(
    /// The core's solver with all that it borrows, so that a worker can keep it between messages.
    struct Owned {
        owner: (Puzzle, MutBorrow<Vec<u32>>),
        #[covariant]
        dependent: Core,
    }
);

/// A search's result, and what it took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// The result. Its plan has been replayed.
    pub solution: Solution,
    /// The limit that ended the search. An anytime search may have a plan all the same.
    pub ended_by: Option<Limit>,
    /// Whether that limit is the most steps that a plan for robots can have.
    pub(crate) is_too_long: bool,
    /// The work that was done.
    pub stats: Stats,
    /// From the start of the search. The building of tables does not count.
    pub time: Duration,
    /// What each of the robots' strategies did.
    #[doc(hidden)]
    pub strategies: Vec<grid::Report>,
}

impl Run {
    /// Adds the work of an earlier run on the same puzzle, and of searches that shared this one.
    #[doc(hidden)]
    pub fn after<'a>(mut self, earlier: &Self, others: impl Iterator<Item = &'a Search>) -> Self {
        for stats in others.map(Search::stats).chain([earlier.stats]) {
            self.stats.expanded += stats.expanded;
            self.stats.generated += stats.generated;
        }
        (self.solution.expanded, self.solution.generated) =
            (self.stats.expanded, self.stats.generated);
        self.solution.lower_bound = self.solution.lower_bound.max(earlier.solution.lower_bound);
        self.time += earlier.time;
        self
    }
}

/// A search under way. It borrows nothing, and it can be dropped at any moment.
pub struct Search {
    owned: Owned,
    settings: Settings,
    start: Instant,
    time: Duration,
    is_out_of_time: bool,
}

impl Search {
    /// The search uses as much of `memory` as the settings give this puzzle.
    pub(super) fn new(
        puzzle: &Puzzle,
        settings: Settings,
        tables: Tables<'static>,
        memory: Vec<u32>,
    ) -> Result<Self> {
        let (words, options) = (settings.words(puzzle).min(memory.len()), settings.options());
        let start = Instant::now();
        let owned =
            Owned::try_new((puzzle.clone(), MutBorrow::new(memory)), |(puzzle, memory)| {
                let memory = &mut memory.borrow_mut()[..words];
                Ok(match puzzle {
                    Puzzle::Tiles(board) => {
                        Core::Tiles(tiles::Solver::new(board, tables, memory, options))
                    }
                    Puzzle::Grid(grid) => {
                        let problem = grid.problem().map_err(Error::input)?;
                        let problem = problem.minimize(settings.objective);
                        let mut solver = grid::Solver::new(&problem, memory, options);
                        solver.set_seed(settings.seed);
                        Core::Grid(solver)
                    }
                })
            })?;
        Ok(Self { owned, settings, start, time: Duration::ZERO, is_out_of_time: false })
    }

    pub(super) fn into_memory(self) -> Vec<u32> {
        self.owned.into_owner().1.into_inner()
    }

    fn core(&self) -> &dyn Resumable {
        match self.owned.borrow_dependent() {
            Core::Tiles(solver) => solver,
            Core::Grid(solver) => solver,
        }
    }

    /// Does a few milliseconds of work. It gives `false`, and does nothing, once the search is over
    /// or has met a limit.
    pub fn advance(&mut self) -> bool {
        // A unit makes at most one node, so the limit stops a board at the same place.
        let budget = self.nodes_left().min(SLICE) as u32;
        let waits_for_others = self.progress().is_none();
        if self.status() != Status::Running
            || budget == 0
            || self.is_out_of_time
            || waits_for_others
        {
            return false;
        }
        self.owned.with_dependent_mut(|_, core| match core {
            Core::Tiles(solver) => solver.step(budget),
            Core::Grid(solver) => solver.step(budget),
        });
        self.time = self.start.elapsed();
        self.is_out_of_time = self.settings.timeout.is_some_and(|timeout| self.time >= timeout);
        true
    }

    /// Makes a new search number `index` of `count` that share a tile board, as the core's
    /// [`share`](tiles::Solver::share) describes. Any other puzzle is searched whole.
    ///
    /// Like the core's, this and what goes with it are for the command, and may change in any release.
    #[doc(hidden)]
    pub fn share(mut self, index: usize, count: usize) -> Self {
        self.owned.with_dependent_mut(|_, core| {
            if let (Core::Tiles(solver), Ok(index), Ok(count)) =
                (core, index.try_into(), count.try_into())
            {
                solver.share(index, count);
            }
        });
        self
    }

    /// How far a shared search has come in its iteration. `None` if it waits for the others.
    #[doc(hidden)]
    pub fn progress(&self) -> Option<u32> {
        match self.owned.borrow_dependent() {
            Core::Tiles(solver) => solver.progress(),
            Core::Grid(_) => Some(0),
        }
    }

    /// Takes in another's share of the iteration, if both have done theirs.
    #[doc(hidden)]
    pub fn merge(&mut self, other: &Self) {
        self.owned.with_dependent_mut(|_, core| {
            if let (Core::Tiles(ours), Core::Tiles(theirs)) = (core, other.owned.borrow_dependent())
            {
                ours.merge(theirs);
            }
        });
    }

    fn nodes_left(&self) -> u64 {
        self.settings.max_nodes.unwrap_or(u64::MAX).saturating_sub(self.stats().generated)
    }

    /// Where the core's solver stands. At a limit on nodes or time it is still running.
    pub fn status(&self) -> Status {
        self.core().status()
    }

    /// Proven: no plan costs less.
    pub fn lower_bound(&self) -> u32 {
        self.core().lower_bound()
    }

    /// The cost of the plan that is ready now, if one is.
    pub fn best_cost(&self) -> Option<u32> {
        self.core().best_cost()
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.core().stats()
    }

    /// The time from the start to the end of the last slice.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// Whether it is known by now if the robots have any plan.
    pub(crate) fn knows_if_solvable(&self) -> bool {
        matches!(self.owned.borrow_dependent(), Core::Grid(solver) if solver.is_solvable().is_some())
    }

    /// The result if the search were to end now. One that could go on counts as out of time.
    pub fn run(&self) -> Result<Run> {
        let (status, lower_bound, stats) = (self.status(), self.lower_bound(), self.stats());
        let ended_by = match status {
            Status::Solved { .. } | Status::Unsolvable => None,
            Status::Running if self.nodes_left() == 0 => Some(Limit::Nodes),
            Status::Running => Some(Limit::Time),
            _ => Some(Limit::Memory),
        };
        let solved =
            |cost, optimal| self.plan().map(|plan| Outcome::Solved { cost, optimal, plan });
        let outcome = match (status, self.best_cost(), ended_by) {
            (Status::Solved { cost, optimal }, ..) => solved(cost, optimal)?,
            (Status::Running, Some(cost), _) => solved(cost, cost == lower_bound)?,
            (.., Some(limit)) => Outcome::Stopped(limit),
            (.., None) => Outcome::Unsolvable,
        };
        let Stats { expanded, generated, .. } = stats;
        let solution = Solution { outcome, lower_bound, expanded, generated };
        let (puzzle, objective) = (&self.owned.borrow_owner().0, self.settings.objective);
        solution.verify(puzzle, objective).map_err(|fault| {
            Error::new(ErrorKind::Bug, format_args!("a bug in tinyida gave a wrong plan: {fault}"))
        })?;
        let strategies = match self.owned.borrow_dependent() {
            Core::Tiles(_) => Vec::new(),
            Core::Grid(solver) => solver.reports().collect(),
        };
        // Under the makespan, a joint search runs out of depth in a small memory too.
        let is_too_long = matches!((puzzle, status), (Puzzle::Grid(_), Status::OutOfDepth))
            && (objective != Objective::Makespan || lower_bound > grid::MAX_STEPS);
        Ok(Run { solution, ended_by, is_too_long, stats, time: self.time, strategies })
    }

    fn plan(&self) -> Result<Plan> {
        let solver = match self.owned.borrow_dependent() {
            Core::Tiles(solver) => return Ok(Plan::Moves(solver.plan().collect())),
            Core::Grid(solver) => solver,
        };
        let (robots, times) = (solver.problem().robots().len(), solver.path(0).len());
        make_sure_the_plan_fits(robots, times.saturating_sub(1))?;
        let mut steps: Vec<_> = (0..times).map(|_| Vec::with_capacity(robots)).collect();
        for robot in 0..robots {
            steps.iter_mut().zip(solver.path(robot)).for_each(|(step, cell)| step.push(cell));
        }
        Ok(Plan::Steps(steps))
    }
}

/// A fleet's plan can be far larger than the memory in which it was found.
fn make_sure_the_plan_fits(robots: usize, steps: usize) -> Result<()> {
    let bytes = (BYTES_A_POSITION * robots).saturating_mul(steps);
    if bytes <= memory::HEADROOM / 4
        || memory::reserve(bytes.saturating_add(memory::HEADROOM)).is_some()
    {
        return Ok(());
    }
    Err(Error::new(
        ErrorKind::Resources,
        format_args!(
            "there is a plan of {steps} steps, but this machine has no memory to write it out; \
             ask for fewer with {ROBOTS}"
        ),
    ))
}
