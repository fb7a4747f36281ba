//! The tables that a board may carry, by their numbers on the wire.

use serde::{Deserialize, Serialize};
use tinyida::tiles::TableSet;

/// The pattern databases in a board's flash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum TableChoice {
    /// [`TableSet::Small`].
    Small,
    /// [`TableSet::Medium`].
    Medium,
    /// [`TableSet::Empty`]: the board carries no tables.
    Empty,
    /// [`TableSet::Ample`].
    Ample,
}

impl TableChoice {
    /// The set to generate.
    pub const fn set(self) -> TableSet {
        match self {
            Self::Small => TableSet::Small,
            Self::Medium => TableSet::Medium,
            Self::Empty => TableSet::Empty,
            Self::Ample => TableSet::Ample,
        }
    }
}
