//! Sliding tiles on any rectangle of up to 16 cells.
//!
//! Make a [`Board`] and run a [`Solver`]; the [crate's first example](crate) does. With
//! [`Tables::NONE`] the estimate is Manhattan distance, which is enough for the 8-puzzle. The
//! 15-puzzle needs pattern databases: [`TableSet::generate`] makes them, usually in a build script.

mod board;
mod manhattan;
mod patterns;
mod shape;
mod solver;
mod tables;
#[cfg(test)]
mod tests;

pub use board::{Board, BoardError, Goal, MAX_CELLS, MAX_SIDE, Move};
pub use solver::Solver;
pub use tables::{BufferTooSmall, TableSet, Tables, TablesError};
