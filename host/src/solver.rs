//! Solves one puzzle with the core, as the flags ask.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use tinyida::tiles::{TableSet, Tables};
use tinyida::{Options, Stats, Status, Weight};

use crate::failure::{Exit, Failure, Result};
use crate::puzzle::Puzzle;
use crate::search::Search;
use crate::solution::{Limit, Outcome, Solution};
use crate::{cli, tables};

const DEFAULT_RAM: usize = 8 << 20;
/// Enough for the map's own data and the routing of its robots.
const RAM_A_FREE_CELL: usize = 96;
/// A few milliseconds between looks at the clock.
const SLICE: u64 = 1 << 13;

#[derive(Clone, Copy)]
pub struct Settings {
    pub ram: Option<usize>,
    pub tables: Option<TableSet>,
    pub weight_percent: u16,
    pub max_nodes: Option<u64>,
    pub timeout: Option<Duration>,
    /// Whether each iteration ends a slice, so that it can be measured.
    pub by_iteration: bool,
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
            weight_percent: limits.weight.unwrap_or(100),
            max_nodes: limits.max_nodes,
            timeout: limits.timeout,
            by_iteration: false,
        }
    }

    fn options(&self) -> Options {
        let weight = Weight::from_percent(self.weight_percent).unwrap_or(Weight::ONE);
        Options::new().weight(weight).pause_between_iterations(self.by_iteration)
    }
}

impl From<&cli::Search> for Settings {
    fn from(search: &cli::Search) -> Self {
        Self::new(search.ram, search.machine, search.limits)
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

    /// `watch` sees the search and its time so far after each slice. It may stop the search, which
    /// then counts as out of time.
    pub fn solve(
        &mut self,
        puzzle: &Puzzle,
        mut watch: impl FnMut(&Search<'_>, Duration) -> ControlFlow<()>,
    ) -> Result<Run> {
        let settings = self.settings;
        let (tables, free_cells) = match puzzle {
            Puzzle::Tiles(_) => (settings.tables.map_or(Ok(Tables::NONE), tables::open)?, 0),
            Puzzle::Grid(grid) => {
                (Tables::NONE, grid.map().map_or(0, |it| it.free_cells() as usize))
            }
        };
        let words = settings.ram.unwrap_or(DEFAULT_RAM.max(RAM_A_FREE_CELL * free_cells)) / 4;
        if self.memory.len() != words {
            // Fresh zeros cost nothing until they are touched.
            self.memory = bytemuck::try_zeroed_vec(words)
                .map_err(|()| Failure::usage("this machine cannot lend that much memory"))?;
        }
        let start = Instant::now();
        let mut search = Search::new(puzzle, tables, &mut self.memory, settings.options())?;
        let mut out_of_time = false;
        let outcome = loop {
            let max_nodes = settings.max_nodes.unwrap_or(u64::MAX);
            let nodes_left = max_nodes.saturating_sub(search.stats().generated);
            match search.status() {
                Status::Running if nodes_left == 0 => break Outcome::Stopped(Limit::Nodes),
                Status::Running if out_of_time => break Outcome::Stopped(Limit::Time),
                Status::Running => {}
                Status::Solved { cost, optimal } => {
                    break Outcome::Solved { cost, optimal, plan: search.plan() };
                }
                Status::Unsolvable => break Outcome::Unsolvable,
                _ => break Outcome::Stopped(Limit::Memory),
            }
            // A unit makes at most one node, so the limit stops a board at the same place.
            search.step(nodes_left.min(SLICE) as u32);
            let time = start.elapsed();
            out_of_time = watch(&search, time).is_break()
                || settings.timeout.is_some_and(|timeout| time >= timeout);
        };
        let (time, stats) = (start.elapsed(), search.stats());
        let Stats { expanded, generated, .. } = stats;
        let solution = Solution { outcome, lower_bound: search.lower_bound(), expanded, generated };
        solution.verify(puzzle).map_err(|fault| {
            Failure::new(Exit::Wrong, format_args!("a bug in tinyida gave a wrong plan: {fault}"))
        })?;
        Ok(Run { solution, stats, time })
    }
}
