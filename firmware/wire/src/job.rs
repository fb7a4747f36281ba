//! One problem being solved on a board.

use core::cmp::Ordering;

use tinyida::grid::{self, Cell, Following, MAX_ROBOTS, Map, Problem, Robot};
use tinyida::tiles::{self, Board, Goal, Tables};
use tinyida::{Options, Resumable, Stats, Status, Weight};

use crate::robots::{fleet_words, robot};
use crate::{Limits, Outcome, Progress, Task};

// There is no heap to put the larger one in. Which is larger depends on the target.
#[allow(clippy::large_enum_variant)]
enum Solver<'a> {
    Tiles(tiles::Solver<'a>),
    Grid(grid::Solver<'a>),
}

/// Evaluates `$call` with `$name` bound to the solver, as an `impl Resumable`. A trait object would
/// do the same, but its tables take 300 bytes of the micro:bit's flash.
macro_rules! with {
    ($solver:expr, |$name:ident| $call:expr) => {
        match $solver {
            Solver::Tiles($name) => $call,
            Solver::Grid($name) => $call,
        }
    };
}

/// A search of either kind, within its limits.
///
/// ```
/// use tinyida::{Options, tiles::Tables};
/// use tinyida_wire::{Job, Limits, Task};
///
/// let task = Task::Tiles { width: 2, height: 2, blank_first: false, tiles: &[0, 2, 1, 3] };
/// let mut memory = [0; 64];
/// let mut job = Job::new(task, Limits::NONE, Options::new(), Tables::NONE, &mut memory).unwrap();
/// while job.step(100) {}
/// let mut letters = [0; 8];
/// assert_eq!(job.plan(0, &mut letters), b"DR");
/// ```
pub struct Job<'a> {
    solver: Solver<'a>,
    max_nodes: u64,
    cancelled: bool,
}

fn standing(solver: &impl Resumable) -> (Status, u32, Option<u32>) {
    (solver.status(), solver.lower_bound(), solver.best_cost())
}

fn rule(following: bool) -> Following {
    if following { Following::Allowed } else { Following::Forbidden }
}

fn letter(from: Cell, to: Cell) -> u8 {
    match (to.x.cmp(&from.x), to.y.cmp(&from.y)) {
        (Ordering::Less, _) => b'L',
        (Ordering::Greater, _) => b'R',
        (_, Ordering::Less) => b'U',
        (_, Ordering::Greater) => b'D',
        _ => b'W',
    }
}

/// Runs a call in a frame of its own, so that the two solvers' temporaries are never on a small
/// stack at once.
#[inline(never)]
fn apart<T>(call: impl FnOnce() -> T) -> T {
    call()
}

impl<'a> Job<'a> {
    /// `None` if the task or its limits break the rules. The weight of `limits` is the one used.
    ///
    /// For a [`Task::Fleet`], [`load_robots`](crate::load_robots) must have filled `memory` first.
    pub fn new(
        task: Task<'a>,
        limits: Limits,
        options: Options,
        tables: Tables<'a>,
        memory: &'a mut [u32],
    ) -> Option<Self> {
        let options = options.weight(Weight::from_percent(limits.weight_percent)?);
        let max_nodes = limits.max_nodes.unwrap_or(u64::MAX);
        match task {
            Task::Tiles { .. } | Task::TilesWithGoal { .. } => {
                Self::tiles(task, max_nodes, options, tables, memory)
            }
            Task::Grid { .. } | Task::Fleet { .. } => Self::grid(task, max_nodes, options, memory),
        }
    }

    fn tiles(
        task: Task<'a>,
        max_nodes: u64,
        options: Options,
        tables: Tables<'a>,
        memory: &'a mut [u32],
    ) -> Option<Self> {
        let board = match task {
            Task::Tiles { width, height, blank_first, tiles } => {
                let goal = if blank_first { Goal::BlankFirst } else { Goal::BlankLast };
                Board::new(width, height, tiles, goal).ok()?
            }
            Task::TilesWithGoal { width, height, tiles, goal } => {
                let board = |tiles| Board::new(width, height, tiles, Goal::BlankLast).ok();
                board(tiles)?.with_goal(&board(goal)?).ok()?
            }
            _ => return None,
        };
        Self::around(max_nodes, || {
            Solver::Tiles(tiles::Solver::new(&board, tables, memory, options))
        })
    }

    fn grid(
        task: Task<'a>,
        max_nodes: u64,
        options: Options,
        memory: &'a mut [u32],
    ) -> Option<Self> {
        let (problem, memory) = match task {
            Task::Grid { width, height, following, free, robots } => {
                let (robots, []) = robots.as_chunks() else { return None };
                let mut list: heapless::Vec<Robot, MAX_ROBOTS> = heapless::Vec::new();
                robots.iter().try_for_each(|bytes| list.push(robot(bytes))).ok()?;
                (Problem::new(Map::new(width, height, free).ok()?, &list, rule(following)), memory)
            }
            Task::Fleet { width, height, following, free, robots } => {
                let (robots, memory) = memory.split_at_mut_checked(fleet_words(robots.into()))?;
                let (map, robots) =
                    (Map::new(width, height, free).ok()?, bytemuck::cast_slice(robots));
                (Problem::fleet(map, robots, rule(following)), memory)
            }
            _ => return None,
        };
        let problem = problem.ok()?;
        Self::around(max_nodes, || Solver::Grid(grid::Solver::new(&problem, memory, options)))
    }

    fn around(max_nodes: u64, solver: impl FnOnce() -> Solver<'a>) -> Option<Self> {
        apart(|| Some(Self { solver: solver(), max_nodes, cancelled: false }))
    }

    /// Gives a search for robots its objective and seed, before the first [`step`](Self::step).
    /// Without the feature `sums`, the objective stays the makespan.
    #[cfg(feature = "fleets")]
    #[inline(never)]
    pub fn aim(&mut self, aim: crate::Aim) {
        let Solver::Grid(solver) = &mut self.solver else { return };
        #[cfg(feature = "sums")]
        if aim.sum_of_costs {
            solver.restart(&solver.problem().clone().minimize(grid::Objective::SumOfCosts));
        }
        solver.set_seed(aim.seed);
    }

    /// Does about `budget` units of work, and says whether there is more to do.
    pub fn step(&mut self, budget: u32) -> bool {
        let Progress { outcome: Outcome::Running, generated, .. } = self.progress() else {
            return false;
        };
        // A unit makes at most one node, so the limit stops every slicing at the same place.
        let budget = (self.max_nodes - generated).min(budget.into()) as u32;
        with!(&mut self.solver, |solver| apart(|| Resumable::step(solver, budget)));
        self.progress().outcome == Outcome::Running
    }

    /// Stops the job, unless it has ended.
    pub fn cancel(&mut self) {
        self.cancelled = true;
    }

    /// Where the job stands.
    pub fn progress(&self) -> Progress {
        let (status, lower_bound, best_cost) = with!(&self.solver, |solver| standing(solver));
        let Stats { expanded, generated, .. } = self.stats();
        let is_at_limit = generated >= self.max_nodes;
        let outcome = match (status, best_cost) {
            (Status::Running, _) if !is_at_limit && !self.cancelled => Outcome::Running,
            // An anytime search that is stopped answers with its best plan, if it has one.
            (Status::Running, Some(cost)) => Outcome::Solved { cost, optimal: cost == lower_bound },
            (Status::Running, None) if is_at_limit => Outcome::NodeLimit,
            (Status::Running, None) => Outcome::Cancelled,
            (Status::Solved { cost, optimal }, _) => Outcome::Solved { cost, optimal },
            (Status::Unsolvable, _) => Outcome::Unsolvable,
            _ => Outcome::MemoryLimit,
        };
        Progress { outcome, lower_bound, expanded, generated }
    }

    /// All the solver's counts.
    pub fn stats(&self) -> Stats {
        with!(&self.solver, |solver| Resumable::stats(solver))
    }

    /// As many letters of the plan as fit in `out`, after skipping `offset`.
    ///
    /// Tiles: the blank's moves, in `ULRD`. Robots: for each step each one's move, or `W` to wait.
    pub fn plan<'o>(&self, offset: usize, out: &'o mut [u8]) -> &'o [u8] {
        let (mut count, room) = (0, out.len());
        let mut put = |index: usize, letter: u8| {
            if let Some(slot) = index.checked_sub(offset).and_then(|place| out.get_mut(place)) {
                *slot = letter;
                count += 1;
            }
        };
        match &self.solver {
            Solver::Tiles(solver) => {
                solver.plan().enumerate().for_each(|(index, step)| put(index, step.letter() as u8));
            }
            Solver::Grid(solver) => {
                let robots = solver.problem().robots();
                // Of a large fleet, only a few robots have a letter in this part.
                for place in 0..room.min(robots.len()) {
                    let index = (offset % robots.len() + place) % robots.len();
                    let mut before = robots[index].start;
                    for (step, now) in solver.path(index).skip(1).enumerate() {
                        put(step * robots.len() + index, letter(before, now));
                        before = now;
                    }
                }
            }
        }
        &out[..count]
    }
}
