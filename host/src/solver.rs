//! Solves one puzzle with the core, as the flags ask.

use std::time::{Duration, Instant};

use tinyida::tiles::{TableSet, Tables};
use tinyida::{Options, Stats};
use tinyida_wire::{Job, Limits, Outcome, Progress};

use crate::failure::{Exit, Failure, Result};
use crate::puzzle::Puzzle;
use crate::replay::Plan;
use crate::{cli, tables};

const DEFAULT_RAM: usize = 8 << 20;
/// Enough for the map's own data and the routing of its robots.
const RAM_A_FREE_CELL: usize = 96;
/// A few milliseconds between looks at the clock.
const SLICE: u32 = 1 << 13;

#[derive(Clone, Copy)]
pub struct Settings {
    pub ram: Option<usize>,
    pub tables: Option<TableSet>,
    pub limits: Limits,
    pub timeout: Option<Duration>,
    pub options: Options,
}

impl Settings {
    pub fn new(ram: Option<usize>, machine: cli::Machine, limits: cli::Limits) -> Self {
        let board = machine.board.map(cli::Board::spec);
        let tables = match (board, machine.tables) {
            (Some(board), _) => Some(board.tables.set()),
            (None, None | Some(cli::Tables::Default)) => Some(TableSet::Desktop),
            (None, Some(cli::Tables::Large)) => Some(TableSet::Large),
            (None, Some(cli::Tables::None)) => None,
        };
        Self {
            ram: board.map(|board| 4 * board.memory_words).or(ram),
            tables,
            limits: Limits {
                weight_percent: limits.weight.unwrap_or(100),
                max_nodes: limits.max_nodes,
            },
            timeout: limits.timeout,
            options: Options::new(),
        }
    }
}

impl From<&cli::Search> for Settings {
    fn from(search: &cli::Search) -> Self {
        Self::new(search.ram, search.machine, search.limits)
    }
}

/// How a search ended. `Outcome::Cancelled` means that time ran out.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    pub progress: Progress,
    pub plan: Option<Plan>,
}

impl Solution {
    /// Which limit stopped the search, if one did.
    pub fn limit(&self) -> Option<&'static str> {
        match self.progress.outcome {
            Outcome::Solved { .. } | Outcome::Unsolvable => None,
            Outcome::NodeLimit => Some("nodes"),
            Outcome::MemoryLimit => Some("memory"),
            _ => Some("time"),
        }
    }

    /// Replays the plan, if one is claimed.
    pub fn verify(&self, puzzle: &Puzzle) -> std::result::Result<(), String> {
        match (self.progress.outcome, &self.plan) {
            (Outcome::Solved { cost, .. }, Some(plan)) if plan.cost() == cost as usize => {
                plan.replay(puzzle)
            }
            (Outcome::Solved { .. }, _) => Err("the plan is not as long as its cost".into()),
            _ => Ok(()),
        }
    }
}

pub struct Run {
    pub solution: Solution,
    pub stats: Stats,
    pub time: Duration,
}

/// Keeps its memory from one puzzle to the next.
pub struct Solver {
    settings: Settings,
    memory: Vec<u32>,
}

impl Solver {
    pub fn new(settings: Settings) -> Self {
        Self { settings, memory: Vec::new() }
    }

    /// `watch` sees the job and its time so far after each slice, and may cancel it.
    pub fn solve(
        &mut self,
        puzzle: &Puzzle,
        mut watch: impl FnMut(&mut Job, Duration),
    ) -> Result<Run> {
        let Settings { ram, tables, limits, timeout, options } = self.settings;
        let (tables, free_cells) = match puzzle {
            Puzzle::Tiles(_) => (tables.map_or(Ok(Tables::NONE), tables::open)?, 0),
            Puzzle::Grid(grid) => {
                (Tables::NONE, grid.map().map_or(0, |it| it.free_cells() as usize))
            }
        };
        let words = ram.unwrap_or(DEFAULT_RAM.max(RAM_A_FREE_CELL * free_cells)) / 4;
        if self.memory.len() != words {
            // Fresh zeros cost nothing until they are touched.
            self.memory = bytemuck::try_zeroed_vec(words)
                .map_err(|()| Failure::usage("this machine cannot lend that much memory"))?;
        }
        let start = Instant::now();
        let mut job = Job::new(puzzle.task(), limits, options, tables, &mut self.memory)
            .ok_or_else(|| Failure::usage("the problem breaks the solver's rules"))?;
        let mut running = true;
        while running {
            running = job.step(SLICE);
            let time = start.elapsed();
            watch(&mut job, time);
            if timeout.is_some_and(|timeout| time >= timeout) {
                job.cancel();
            }
        }
        let (time, progress) = (start.elapsed(), job.progress());
        let plan = if let Outcome::Solved { cost, .. } = progress.outcome {
            let mut letters = vec![0; cost as usize * puzzle.letters_a_step()];
            Some(Plan::from_letters(puzzle, job.plan(0, &mut letters)))
        } else {
            None
        };
        let solution = Solution { progress, plan };
        solution.verify(puzzle).map_err(|fault| {
            Failure::new(Exit::Wrong, format_args!("a bug in tinyida gave a wrong plan: {fault}"))
        })?;
        Ok(Run { solution, stats: job.stats(), time })
    }
}
