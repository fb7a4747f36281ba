//! Read-only tables for the tile search: their format, their contents and their generator.

mod automaton;
mod database;
mod descent;
mod format;
mod generate;
mod index;
mod sets;

pub(super) use descent::Descent;
pub(super) use format::{Lookup, MAX_PATTERNS, Section};
pub use format::{Tables, TablesError};
pub use generate::BufferTooSmall;
pub(super) use index::Placement;
pub use sets::TableSet;
