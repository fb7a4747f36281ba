//! Solves one puzzle with the core, within its limits.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use tinyida::tiles::Tables;
use tinyida::{Stats, Status};

use crate::failure::{Exit, Failure, Result};
use crate::puzzle::Puzzle;
use crate::search::Search;
use crate::settings::Settings;
use crate::solution::{Limit, Outcome, Solution};
use crate::{boards, memory, tables};

/// A few milliseconds between looks at the clock.
const SLICE: u64 = 1 << 13;
/// The most that one robot at one step takes in a plan, in its JSON and in the text that is printed.
const BYTES_A_POSITION: usize = 48;

pub struct Run {
    pub solution: Solution,
    /// The limit that ended the search. An anytime search may have a plan all the same.
    pub ended_by: Option<Limit>,
    pub stats: Stats,
    pub time: Duration,
}

/// Keeps its memory from one puzzle to the next.
pub struct Solver {
    pub settings: Settings,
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
        refuse_as_the_board_would(&settings, puzzle)?;
        let tables = match puzzle {
            Puzzle::Tiles(board) => tables::for_board(settings.tables, board)?,
            Puzzle::Grid(_) => Tables::NONE,
        };
        let memory = self.memory(puzzle)?;
        let start = Instant::now();
        let mut search = Search::new(puzzle, tables, memory, settings.options())?;
        let mut out_of_time = false;
        let ended_by = loop {
            let max_nodes = settings.max_nodes.unwrap_or(u64::MAX);
            let nodes_left = max_nodes.saturating_sub(search.stats().generated);
            match search.status() {
                Status::Running if nodes_left == 0 => break Some(Limit::Nodes),
                Status::Running if out_of_time => break Some(Limit::Time),
                Status::Running => {}
                Status::Solved { .. } | Status::Unsolvable => break None,
                _ => break Some(Limit::Memory),
            }
            // A unit makes at most one node, so the limit stops a board at the same place.
            search.step(nodes_left.min(SLICE) as u32);
            let time = start.elapsed();
            out_of_time = watch(&search, time).is_break()
                || settings.timeout.is_some_and(|timeout| time >= timeout);
        };
        let time = start.elapsed();
        make_sure_the_plan_fits(&search, puzzle)?;
        let solution = solution(&search, ended_by);
        solution.verify(puzzle).map_err(|fault| {
            Failure::new(Exit::Wrong, format_args!("a bug in tinyida gave a wrong plan: {fault}"))
        })?;
        Ok(Run { solution, ended_by, stats: search.stats(), time })
    }

    pub fn solve_unwatched(&mut self, puzzle: &Puzzle) -> Result<Run> {
        self.solve(puzzle, |_, _| ControlFlow::Continue(()))
    }

    fn memory(&mut self, puzzle: &Puzzle) -> Result<&mut [u32]> {
        let words = self.settings.words(puzzle);
        if self.memory.len() < words {
            // The old memory goes first.
            self.memory = Vec::new();
            self.memory = memory::working(words, self.settings.ram.is_none())?;
        }
        let words = words.min(self.memory.len());
        Ok(&mut self.memory[..words])
    }
}

/// A fleet's plan can be far larger than the memory in which it was found.
fn make_sure_the_plan_fits(search: &Search<'_>, puzzle: &Puzzle) -> Result<()> {
    let (Puzzle::Grid(grid), Some(steps)) = (puzzle, search.best_cost()) else { return Ok(()) };
    let bytes = BYTES_A_POSITION * grid.robots().len() * steps as usize;
    if bytes > memory::HEADROOM / 4 && memory::reserve(bytes + memory::HEADROOM).is_none() {
        return Err(Failure::usage(format_args!(
            "there is a plan of {steps} steps, but this machine has no memory to write it out; \
             ask for fewer with --robots"
        )));
    }
    Ok(())
}

fn refuse_as_the_board_would(settings: &Settings, puzzle: &Puzzle) -> Result<()> {
    let Some(board) = settings.board else { return Ok(()) };
    boards::refusal(board.scope, puzzle, settings.anytime)
        .map_or(Ok(()), |refusal| Err(Failure::usage(format_args!("the {} {refusal}", board.name))))
}

fn solution(search: &Search<'_>, ended_by: Option<Limit>) -> Solution {
    let (lower_bound, Stats { expanded, generated, .. }) = (search.lower_bound(), search.stats());
    let solved = |cost, optimal| Outcome::Solved { cost, optimal, plan: search.plan() };
    let outcome = match (search.status(), search.best_cost(), ended_by) {
        (Status::Solved { cost, optimal }, ..) => solved(cost, optimal),
        (Status::Running, Some(cost), _) => solved(cost, cost == lower_bound),
        (.., Some(limit)) => Outcome::Stopped(limit),
        (.., None) => Outcome::Unsolvable,
    };
    Solution { outcome, lower_bound, expanded, generated }
}
