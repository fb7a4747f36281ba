//! Sliding tiles on any rectangle with sides of 2 to 10, and with any goal.
//!
//! Make a [`Board`] and run a [`Solver`]; the [crate's first example](crate) does. With
//! [`Tables::NONE`] the estimate is Manhattan distance, which is enough for the 8-puzzle. The
//! 15-puzzle needs pattern databases: [`TableSet::generate`] makes them, usually in a build script.
//! Where a proof is out of reach, [`Options::anytime`](crate::Options::anytime) still gives a plan.
//!
//! Boards of more than 16 cells and anytime plans need the default feature `big-boards`.

#[cfg(feature = "big-boards")]
mod anytime;
#[cfg(feature = "big-boards")]
mod atlas;
mod board;
mod cell_set;
#[cfg(feature = "big-boards")]
mod conflicts;
mod goal;
mod manhattan;
mod patterns;
mod position;
mod prover;
mod shape;
mod solver;
mod tables;
#[cfg(test)]
mod tests;

#[cfg(feature = "big-boards")]
pub use anytime::anytime_words_needed;
pub use board::{Board, BoardError, Move};
pub use goal::Goal;
pub use prover::words_needed;
pub use shape::{MAX_CELLS, MAX_SIDE};
pub use solver::Solver;
#[cfg(feature = "big-boards")]
pub use tables::Extension;
pub use tables::{BufferTooSmall, TableSet, Tables, TablesError};
