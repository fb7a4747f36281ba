//! Finds out what the judge needs to know when no expected answer tells it.
//!
//! Each question is about the problem of some number, which notes and errors name.

use std::ops::ControlFlow;

use crate::puzzle::Puzzle;
use crate::report::{Error, ErrorKind, Message, Result};
use crate::solve::{Limit, Outcome, Search, Settings, Solution, Solver, advice};

/// How long to look for any shorter plan before setting out to prove that there is none.
const GLANCE_NODES: u64 = 1_000_000;

/// A search of the judge's own, between two of its slices.
pub struct Inquiry<'a> {
    /// The problem's number, from 1.
    pub number: usize,
    /// The search.
    pub search: &'a Search,
    advice: &'a dyn Fn() -> Message,
}

impl Inquiry<'_> {
    /// What would help, if the search is long.
    pub fn advice(&self) -> Message {
        (self.advice)()
    }
}

type Watch = Box<dyn FnMut(&Inquiry<'_>) -> ControlFlow<()> + Send>;

pub struct Oracle {
    solver: Solver,
    pub watch: Watch,
    /// Whether a file of expected answers would make the searches needless.
    pub could_be_spared: bool,
}

impl Oracle {
    /// It keeps the objective and the limits, but takes no shortcut and imitates no board.
    pub fn new(settings: Settings) -> Self {
        let Settings { objective, seed, max_nodes, timeout, .. } = settings;
        let Settings { ram, tables, .. } =
            if settings.board.is_none() { settings } else { Settings::default() };
        let exact =
            Settings { objective, seed, max_nodes, timeout, ram, tables, ..Settings::default() };
        Self {
            solver: Solver::new(exact),
            watch: Box::new(|_| ControlFlow::Continue(())),
            could_be_spared: false,
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.solver.settings
    }

    /// The cost of a shortest plan, if there is any plan.
    pub fn fewest(&mut self, number: usize, puzzle: &Puzzle) -> Result<Option<usize>> {
        self.solver.settings.anytime = false;
        Ok(self.search_until(number, puzzle, |_| false)?.cost())
    }

    /// The cost of some plan that is shorter than `cost`, if there is one.
    ///
    /// A poor plan for a large problem is thus refuted at once, where the optimum is out of reach.
    pub fn shorter_than(
        &mut self,
        number: usize,
        puzzle: &Puzzle,
        cost: usize,
    ) -> Result<Option<usize>> {
        let is_settled = |search: &Search| {
            search.lower_bound() as usize >= cost
                || search.best_cost().is_some_and(|best| (best as usize) < cost)
        };
        let shorter = |solution: &Solution| solution.cost().filter(|&found| found < cost);
        self.solver.settings.anytime = true;
        let glance = self.search_until(number, puzzle, |search| {
            is_settled(search) || search.stats().generated >= GLANCE_NODES
        })?;
        if shorter(&glance).is_some() || glance.lower_bound as usize >= cost {
            return Ok(shorter(&glance));
        }
        self.solver.settings.anytime = false;
        Ok(shorter(&self.search_until(number, puzzle, is_settled)?))
    }

    pub fn is_solvable(&mut self, number: usize, puzzle: &Puzzle) -> Result<bool> {
        if let Puzzle::Tiles(board) = puzzle {
            return Ok(board.is_solvable());
        }
        // For many robots, only a plan shows that there is one.
        self.solver.settings.anytime = true;
        let solution = self.search_until(number, puzzle, Search::knows_if_solvable)?;
        Ok(solution.outcome != Outcome::Unsolvable)
    }

    /// It is an error if a limit comes first.
    fn search_until(
        &mut self,
        number: usize,
        puzzle: &Puzzle,
        is_enough: impl Fn(&Search) -> bool,
    ) -> Result<Solution> {
        let (settings, mut had_enough) = (self.solver.settings, false);
        let for_judging = || advice::for_judging(puzzle, &settings, self.could_be_spared);
        let run = self.solver.solve(puzzle, |search| {
            had_enough = is_enough(search);
            if had_enough {
                ControlFlow::Break(())
            } else {
                (self.watch)(&Inquiry { number, search, advice: &for_judging })
            }
        })?;
        let Some(limit) = run.ended_by.filter(|_| !had_enough) else { return Ok(run.solution) };
        let remedy = match limit {
            Limit::Memory => advice::for_memory(puzzle, &settings, &run),
            _ => for_judging(),
        };
        Err(Error::new(
            ErrorKind::Limit,
            format_args!(
                "problem {number} is not judged: the search for its answer ran out of {} \
                 (at least {})",
                limit.name(),
                run.solution.lower_bound
            ),
        )
        .with_help(remedy))
    }
}
