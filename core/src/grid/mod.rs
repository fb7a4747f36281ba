//! Ghosts or robots on a grid: all to their goals in the fewest steps.
//!
//! In one step each robot moves to a side neighbour or waits. No two share a cell and no two swap.
//! This is multi-agent path finding (MAPF), and the number of steps is the plan's makespan.
//!
//! ```
//! use tinyida::grid::{Cell, Following, Map, Problem, Robot, Solver, words_needed};
//! use tinyida::{Options, Status};
//!
//! // . . .     Two robots trade ends, so one must duck into the alcove.
//! // # . #
//! let map = Map::new(3, 2, &[0b010_111])?;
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

// `solver` runs `turns`, which alternates between two searches:
//
// - `fleet` routes any number of robots one at a time, on bit planes.
// - `crew` is complete, for a few robots on a `graph`. It decides `solvability`, and its `team` then
//   searches a `group` of them in the `joint` domain and routes the others around that.
mod action;
mod crew;
#[cfg(feature = "fleets")]
mod fleet;
mod graph;
mod index;
mod joint;
mod map;
mod problem;
mod solvability;
mod solver;
#[cfg(feature = "fleets")]
mod turns;

pub use map::{Cell, Map};
pub use problem::{Following, MAX_FLEET, MAX_ROBOTS, Problem, ProblemError, Robot};
pub use solver::{Positions, Solver, words_needed};
