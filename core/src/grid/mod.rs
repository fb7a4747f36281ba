//! Ghosts or robots on a grid: all to their goals in the fewest steps.
//!
//! In one step each robot moves to a side neighbour or waits. No two share a cell and no two swap.
//! This is multi-agent path finding (MAPF), and the number of steps is the plan's makespan.
//!
//! ```
//! use tinyida::grid::{Cell, Following, Problem, Robot, Solver, words_needed};
//! use tinyida::{Options, Status};
//!
//! // Two robots trade ends, so one must duck into the alcove.
//! let map = tinyida::map![
//!     "...",
//!     "#.#",
//! ];
//! let (left, right) = (Cell { x: 0, y: 0 }, Cell { x: 2, y: 0 });
//! let robots = [Robot { start: left, goal: right }, Robot { start: right, goal: left }];
//! let problem = Problem::fleet(map, &robots, Following::Allowed)?;
//!
//! let mut memory = [0; words_needed(3, 2, 2, 10)];
//! let mut solver = Solver::new(&problem, &mut memory, Options::new());
//! while solver.step(1000) == Status::Running {}
//! assert_eq!(solver.status(), Status::Solved { cost: 4, optimal: true });
//! assert_eq!(solver.path(0).last(), Some(right));
//! # Ok::<(), tinyida::grid::ProblemError>(())
//! ```

// Read `schedule` first: it is the table of which search runs when. Each module imports only those
// below it here.
//
// - `dispatch` runs a floor from tick to tick. It uses the parts below `strategies`, and nothing uses it.
// - `solver` and `sizes` are the public face.
// - `portfolio` runs the rows of the `schedule` in turns.
// - `strategies` are the searches, each behind the interface in `strategy`.
// - `routing` finds one robot's route among the others, and `pibt` one step for all of them.
// - `incumbent` holds the best plan and the proven bound.
// - `common` has bit planes and distances, and `problem` the map, the robots and the rules.
mod common;
#[cfg(feature = "dispatch")]
mod dispatch;
mod incumbent;
#[cfg(feature = "fleets")]
mod pibt;
mod portfolio;
mod problem;
mod routing;
mod schedule;
mod sizes;
mod solver;
mod strategies;
mod strategy;

#[cfg(feature = "dispatch")]
pub use dispatch::{DispatchError, Dispatcher, Job, Readiness, dispatch_words_needed};
#[doc(hidden)]
pub use portfolio::Report;
#[doc(hidden)]
pub use problem::Drawing;
pub use problem::{
    Cell, Following, MAX_FLEET, MAX_ROBOTS, MAX_STEPS, Map, Objective, Problem, ProblemError, Robot,
};
#[cfg(feature = "fleets")]
pub use sizes::first_plan_words_needed;
#[cfg(feature = "learning")]
pub use sizes::learning_words_needed;
pub use sizes::words_needed;
pub use solver::{Positions, Solver};

/// The names of the strategies, for [`Options::without`](crate::Options::without). This is for the
/// command's `bench` and for tests, and may change in any release.
#[doc(hidden)]
pub fn strategies() -> impl ExactSizeIterator<Item = &'static str> + Clone {
    schedule::ROWS.iter().map(|row| row.name)
}
