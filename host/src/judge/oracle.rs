//! Finds out what the judge needs to know when no expected answer tells it.

use std::ops::ControlFlow;

use crate::failure::{Exit, Failure, Result, tell};
use crate::monitor::LONG;
use crate::puzzle::Puzzle;
use crate::search::Search;
use crate::settings::Settings;
use crate::solution::{Limit, Outcome, Solution};
use crate::solver::Solver;

/// How long to look for any shorter plan before setting out to prove that there is none.
const GLANCE_NODES: u64 = 1_000_000;

pub struct Oracle {
    exact: Solver,
    glance: Solver,
}

impl Oracle {
    pub fn new() -> Self {
        let glance =
            Settings { anytime: true, max_nodes: Some(GLANCE_NODES), ..Settings::default() };
        Self { exact: Solver::new(Settings::default()), glance: Solver::new(glance) }
    }

    /// The cost of a shortest plan, if there is any plan.
    pub fn fewest(&mut self, puzzle: &Puzzle) -> Result<Option<usize>> {
        Ok(cost_of(&self.search_until(puzzle, |_| false)?))
    }

    /// The cost of some plan that is shorter than `cost`, if there is one.
    ///
    /// A poor plan for a large problem is thus refuted at once, where the optimum is out of reach.
    pub fn shorter_than(&mut self, puzzle: &Puzzle, cost: usize) -> Result<Option<usize>> {
        let is_settled = |search: &Search<'_>| search.lower_bound() as usize >= cost;
        let shorter = |solution: &Solution| cost_of(solution).filter(|&found| found < cost);
        let glance = self.glance.solve(puzzle, |search, _| stop_if(is_settled(search)))?.solution;
        if shorter(&glance).is_some() || glance.lower_bound as usize >= cost {
            return Ok(shorter(&glance));
        }
        Ok(shorter(&self.search_until(puzzle, is_settled)?))
    }

    /// This is mostly decided before any search.
    pub fn is_solvable(&mut self, puzzle: &Puzzle) -> Result<bool> {
        if let Puzzle::Tiles(board) = puzzle {
            return Ok(board.is_solvable());
        }
        let solution = self.search_until(puzzle, |search| search.stats().generated > 0)?;
        Ok(solution.outcome != Outcome::Unsolvable)
    }

    fn search_until(
        &mut self,
        puzzle: &Puzzle,
        is_enough: impl Fn(&Search<'_>) -> bool,
    ) -> Result<Solution> {
        let mut warned = false;
        let run = self.exact.solve(puzzle, |search, time| {
            if time >= LONG && !std::mem::replace(&mut warned, true) {
                tell(
                    "note: finding the right answer may take very long; EXPECTED would spare that",
                );
            }
            stop_if(is_enough(search))
        })?;
        if run.ended_by == Some(Limit::Memory) {
            let message = "the problem is too large to find its answer; give EXPECTED";
            return Err(Failure::new(Exit::Limit, message));
        }
        Ok(run.solution)
    }
}

fn cost_of(solution: &Solution) -> Option<usize> {
    solution.plan().map(|plan| plan.cost())
}

fn stop_if(enough: bool) -> ControlFlow<()> {
    if enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}
