//! The one face of all the solvers.

use crate::{AnytimePlanner, Domain, Planner, Puzzle, Search, Stats, Status, grid, tiles};

mod sealed {
    pub trait Sealed {}
}

/// What every solver can do, for a loop that need not know which one it drives.
///
/// Only this crate's solvers implement it. Each has methods of the same names, which say more.
///
/// ```
/// use tinyida::tiles::{Board, Goal, Solver, Tables};
/// use tinyida::{Options, Resumable, Status};
///
/// fn finish(solver: &mut dyn Resumable) -> Option<u32> {
///     while solver.step(1000) == Status::Running {}
///     solver.best_cost()
/// }
///
/// let board = Board::new(3, 3, &[1, 3, 0, 4, 2, 5, 7, 8, 6], Goal::BlankLast)?;
/// let mut memory = [0; 256];
/// let mut solver = Solver::new(&board, Tables::NONE, &mut memory, Options::new());
/// assert_eq!(finish(&mut solver), Some(4));
/// # Ok::<(), tinyida::tiles::BoardError>(())
/// ```
pub trait Resumable: sealed::Sealed {
    /// Does about `budget` units of work. The result does not depend on how work is sliced.
    fn step(&mut self, budget: u32) -> Status;

    /// Where the search stands.
    fn status(&self) -> Status;

    /// Proven: no plan costs less.
    fn lower_bound(&self) -> u32;

    /// The cost of the plan that is ready now, if one is. Before the search is over, only an
    /// anytime search has one.
    fn best_cost(&self) -> Option<u32>;

    /// Work done so far.
    fn stats(&self) -> Stats;
}

/// Implements the trait by a solver's own methods.
macro_rules! resumable {
    ([$($generics:tt)*] $solver:ty, $best_cost:expr) => {
        impl<$($generics)*> sealed::Sealed for $solver {}

        impl<$($generics)*> Resumable for $solver {
            fn step(&mut self, budget: u32) -> Status {
                self.step(budget)
            }

            fn status(&self) -> Status {
                self.status()
            }

            fn lower_bound(&self) -> u32 {
                self.lower_bound()
            }

            fn best_cost(&self) -> Option<u32> {
                $best_cost(self)
            }

            fn stats(&self) -> Stats {
                self.stats()
            }
        }
    };
}

resumable!([] tiles::Solver<'_>, Self::best_cost);
resumable!([] grid::Solver<'_>, Self::best_cost);
resumable!([P: Puzzle] Planner<'_, P>, final_cost);
resumable!([P: Puzzle] AnytimePlanner<'_, P>, Self::best_cost);
resumable!([D: Domain] Search<'_, D>, final_cost);

fn final_cost(solver: &impl Resumable) -> Option<u32> {
    let Status::Solved { cost, .. } = solver.status() else { return None };
    Some(cost)
}
