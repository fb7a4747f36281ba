//! What an image has beyond its [`Scope`](crate::Scope), whose form on the wire is fixed.

use serde::{Deserialize, Serialize};

/// The optional parts of an image, a bit each. A host ignores the bits that it does not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Features(u32);

impl Features {
    /// An image that does not know `Request::Features`.
    pub const NONE: Self = Self(0);
    /// It takes `Request::Aimed`, and so a seed.
    pub const SEEDS: Self = Self(1);
    /// It has the feature `sums` of `tinyida`.
    pub const SUMS: Self = Self(2);
    /// It has the feature `learning` of `tinyida`.
    pub const LEARNING: Self = Self(4);

    /// Those that are compiled in here.
    pub const HERE: Self = Self::SEEDS
        .only_if(cfg!(feature = "fleets"))
        .and(Self::SUMS.only_if(cfg!(feature = "sums")))
        .and(Self::LEARNING.only_if(cfg!(feature = "learning")));

    /// These and the others.
    pub(crate) const fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    /// Whether all of `wanted` are among these.
    pub const fn has(self, wanted: Self) -> bool {
        self.0 & wanted.0 == wanted.0
    }

    const fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }
}
