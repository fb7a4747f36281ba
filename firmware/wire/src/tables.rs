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
    /// [`TableSet::Broad`].
    Broad,
}

impl TableChoice {
    /// The set to generate.
    pub const fn set(self) -> TableSet {
        match self {
            Self::Small => TableSet::Small,
            Self::Medium => TableSet::Medium,
            Self::Empty => TableSet::Empty,
            Self::Ample => TableSet::Ample,
            Self::Broad => TableSet::Broad,
        }
    }

    /// What [`Hello`](crate::Hello) says of these tables. A released host cannot read a handshake
    /// with a choice that is new to it, and needs only one that serves the same shapes.
    pub const fn in_hello(self) -> Self {
        match self {
            Self::Broad => Self::Ample,
            _ => self,
        }
    }
}
