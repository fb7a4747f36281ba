//! Provably shortest solutions in fixed memory.
//!
//! Each search runs in a buffer of words that you lend it. It never allocates or recurses, and it
//! works in slices, so it fits in a control loop. Little memory may cost time, never correctness.
//!
//! - For your own puzzle, implement [`Puzzle`] and run a [`Planner`]. [`patterns`] makes estimates.
//! - [`AnytimePlanner`] gives hints for such a puzzle under a deadline, as a player moves.
//! - [`Domain`] and [`Search`] are plain IDA*, for experts who want the most nodes a second.
//! - [`grid`] moves ghosts or robots on a map.
//! - [`tiles`] solves sliding-tile boards.
//! - [`Resumable`] drives any of them.
//!
//! ```
//! use tinyida::tiles::{Board, Goal, Solver, Tables};
//! use tinyida::{Options, Status};
//!
//! let board = Board::new(3, 3, &[1, 3, 0, 4, 2, 5, 7, 8, 6], Goal::BlankLast)?;
//! let mut memory = [0; 256];
//! let mut solver = Solver::new(&board, Tables::NONE, &mut memory, Options::new());
//! while solver.step(1000) == Status::Running {
//!     // Feed the watchdog, draw a frame, or give up.
//! }
//! assert_eq!(solver.status(), Status::Solved { cost: 4, optimal: true });
//! assert_eq!(solver.plan().map(|step| step.letter()).collect::<String>(), "LDRD");
//! # Ok::<(), tinyida::tiles::BoardError>(())
//! ```
//!
//! | Feature | Default | What it adds |
//! |---|---|---|
//! | `big-boards` | On | Tile boards of more than 16 cells, and anytime plans for tiles |
//! | `fleets` | On | More robots than pack into 64 bits, anytime plans for robots, and a first plan at once |
//! | `learning` | Off | Proofs for robots in crowds, by clause learning |
//! | `sums` | Off | The sum of costs as an objective for robots, and a search that shortens their plans |
//! | `dispatch` | Off | A dispatcher for robots that keep getting jobs, run late and meet blocked cells |
//! | `defmt` | Off | `defmt::Format` for the public types |
//!
//! A program that uses [`tiles`] or [`grid`] links the code of its feature even for a small problem.
//! Where flash is short, set `default-features = false`.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(test)]
extern crate std;

mod direction;
mod engine;
pub mod grid;
mod layout;
pub mod patterns;
mod planner;
mod resumable;
pub mod tiles;

pub use engine::{
    Cursor, Domain, Key, Limit, Next, Options, Repeats, Search, Stats, Status, Weight,
    bytes_needed, words_needed,
};
pub use planner::{AnytimePlanner, Hint, PlainMove, PlainState, Planner, Puzzle};
pub use resumable::Resumable;

#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
