//! Read-only tables for the tile search: their formats, their contents and their generator.
//!
//! A pattern database gives the fewest moves of a pattern's own tiles that bring them home, for
//! every placement of them and every region of the other cells in which the blank can be (a
//! zero-aware database, Clausecker and Reinefeld 2019). A move changes that distance by exactly
//! one, so a single bit an entry tells the search which way it went: see [`PhaseBit`].

mod automaton;
mod database;
mod descent;
mod error;
#[cfg(feature = "big-boards")]
mod extension;
mod format;
mod generate;
mod narrow;
mod open;
mod placement;
mod recipe;
mod section;
mod sets;
#[cfg(feature = "big-boards")]
mod wide;

pub(crate) use descent::Descent;
pub use error::BufferTooSmall;
#[cfg(feature = "big-boards")]
pub use extension::Extension;
pub(crate) use format::{Format, MAX_PATTERNS, MAX_VIEWS, PhaseBit, Progress};
pub(crate) use narrow::Narrow;
pub use open::{Tables, TablesError};
pub(crate) use section::Section;
pub use sets::TableSet;
#[cfg(feature = "big-boards")]
pub(crate) use wide::Wide;
#[cfg(all(test, feature = "big-boards"))]
pub(crate) use {generate::generate_for_test, recipe::Recipe};
