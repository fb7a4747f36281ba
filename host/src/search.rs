//! The core's two solvers behind one face.

use tinyida::tiles::{self, Tables};
use tinyida::{Options, Stats, Status, grid};

use crate::failure::{Failure, Result};
use crate::plan::Plan;
use crate::puzzle::Puzzle;

// There is one at a time, so its size does not matter. Which is larger depends on the target.
#[allow(clippy::large_enum_variant)]
pub enum Search<'a> {
    Tiles(tiles::Solver<'a>),
    Grid(grid::Solver<'a>),
}

/// Evaluates the same expression on whichever solver there is.
macro_rules! either {
    ($search:expr, $solver:ident => $expression:expr) => {
        match $search {
            Search::Tiles($solver) => $expression,
            Search::Grid($solver) => $expression,
        }
    };
}

impl<'a> Search<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        tables: Tables<'a>,
        memory: &'a mut [u32],
        options: Options,
    ) -> Result<Self> {
        Ok(match puzzle {
            Puzzle::Tiles(board) => Self::Tiles(tiles::Solver::new(board, tables, memory, options)),
            Puzzle::Grid(grid) => {
                let problem = grid.problem().map_err(Failure::usage)?;
                Self::Grid(grid::Solver::new(&problem, memory, options))
            }
        })
    }

    pub fn step(&mut self, budget: u32) -> Status {
        either!(self, solver => solver.step(budget))
    }

    pub fn status(&self) -> Status {
        either!(self, solver => solver.status())
    }

    pub fn lower_bound(&self) -> u32 {
        either!(self, solver => solver.lower_bound())
    }

    pub fn stats(&self) -> Stats {
        either!(self, solver => solver.stats())
    }

    /// The cost of an anytime search's best plan so far.
    pub fn best_cost(&self) -> Option<u32> {
        either!(self, solver => solver.best_cost())
    }

    pub fn plan(&self) -> Plan {
        match self {
            Self::Tiles(solver) => Plan::Moves(solver.plan().collect()),
            Self::Grid(solver) => {
                let mut steps = vec![Vec::new(); solver.path(0).len()];
                for robot in 0..solver.problem().robots().len() {
                    steps
                        .iter_mut()
                        .zip(solver.path(robot))
                        .for_each(|(step, cell)| step.push(cell));
                }
                Plan::Steps(steps)
            }
        }
    }
}
