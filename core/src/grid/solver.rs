//! The public face of the grid search: survey the map, decide solvability, then plan.

use core::ops::Deref;

use super::graph::{Ends, Graph, Links};
use super::solvability::{Solvability, WORDS_A_CELL};
use super::survey::Survey;
use super::team::Team;
use super::{Cell, MAX_ROBOTS, Problem};
use crate::engine::fuel_for;
use crate::{Options, Stats, Status};

enum Phase {
    Survey(Survey),
    Decide(Solvability),
    Plan,
    Over(Status),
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
/// Its methods are those of [`Search`](crate::Search).
pub struct Solver<'a> {
    problem: Problem<'a>,
    memory: &'a mut [u32],
    phase: Phase,
    ends: Ends,
    team: Team,
}

impl<'a> Solver<'a> {
    /// Prepares a search, in constant time.
    ///
    /// `memory` may have any size and any contents. With n free cells and k robots, less than
    /// (34 + 2k) n bytes ends in [`Status::OutOfMemory`]. More makes hard problems quicker.
    pub fn new(problem: &Problem<'a>, memory: &'a mut [u32], options: Options) -> Self {
        let phase = if memory.len() < least_words(problem) {
            Phase::Over(Status::OutOfMemory)
        } else {
            Phase::Survey(Survey::START)
        };
        Self {
            problem: problem.clone(),
            memory,
            phase,
            ends: Ends::default(),
            team: Team::new(options),
        }
    }

    /// Does about `budget` units of work, set-up included. A unit is about one node or one cell.
    pub fn step(&mut self, budget: u32) -> Status {
        let fuel = &mut fuel_for(budget);
        if let Phase::Survey(survey) = &mut self.phase
            && survey.step(&self.problem, &mut self.ends, self.memory, fuel)
        {
            self.team.learn_solo_distances(&Graph::new(&self.problem, &self.ends, self.memory).0);
            self.phase = Phase::Decide(Solvability::START);
        }
        if let Phase::Decide(solvability) = &mut self.phase {
            let (graph, work) = Graph::new(&self.problem, &self.ends, self.memory);
            match solvability.step(&graph, work, fuel) {
                Some(true) => self.phase = Phase::Plan,
                Some(false) => self.phase = Phase::Over(Status::Unsolvable),
                None => {}
            }
        }
        if let Phase::Plan = self.phase {
            let (graph, work) = Graph::new(&self.problem, &self.ends, self.memory);
            match self.team.step(&graph, work, fuel) {
                Status::Running => {}
                over => self.phase = Phase::Over(over),
            }
        }
        self.status()
    }

    /// Where the search stands.
    pub fn status(&self) -> Status {
        match self.phase {
            Phase::Over(status) => status,
            _ => Status::Running,
        }
    }

    /// Proven: no plan is shorter.
    pub fn lower_bound(&self) -> u32 {
        let any_to_move = self.problem.robots.iter().any(|robot| robot.start != robot.goal);
        self.team.lower_bound().max(any_to_move.into())
    }

    /// Work done so far.
    pub fn stats(&self) -> Stats {
        let mut stats = self.team.stats(self.problem.map.free_cells() as usize);
        if self.status() != Status::OutOfMemory {
            let planning = stats.memory_bytes + 4 * Graph::words(&self.problem) as u64;
            stats.memory_bytes = planning.max(4 * least_words(&self.problem) as u64);
        }
        stats
    }

    /// Where the robots are at each step from 0; nothing unless the search is [`Status::Solved`].
    ///
    /// No robot could make fewer moves while the others keep to theirs, so none wanders. In so
    /// little memory that this cannot be checked, the plan is still shortest.
    pub fn plan(&self) -> impl ExactSizeIterator<Item = Positions> {
        let robots = self.problem.robots();
        let paths = match self.status() {
            Status::Solved { .. } => self.team.paths(self.memory, robots.len()),
            _ => &[],
        };
        let mut positions = Positions(robots.iter().map(|robot| robot.start).collect());
        let mut before = &self.ends.starts[..];
        let links: &[Links] = bytemuck::cast_slice(self.memory);
        // Cells are kept as numbers, so coordinates are found by following the moves.
        paths.chunks_exact(robots.len()).map(move |now| {
            for ((cell, &from), &to) in positions.0.iter_mut().zip(before).zip(now) {
                match links[from as usize].neighbours(from).find(|&(_, next)| next == to) {
                    Some((0, _)) => cell.y -= 1,
                    Some((1, _)) => cell.x -= 1,
                    Some((2, _)) => cell.x += 1,
                    Some(_) => cell.y += 1,
                    None => {}
                }
            }
            before = now;
            positions.clone()
        })
    }
}

fn least_words(problem: &Problem<'_>) -> usize {
    Graph::words(problem) + WORDS_A_CELL * problem.map.free_cells() as usize
}
