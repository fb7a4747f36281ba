//! A microcontroller whose results are wanted on the host.

use tinyida_wire::{Features, Scope};

/// What the host needs to know of a board, beyond its memory and tables, to give its results.
#[derive(Clone, Copy, Debug)]
pub struct Imitated {
    pub(crate) name: &'static str,
    pub(crate) scope: Scope,
    pub(crate) features: Features,
}

impl Imitated {
    /// A board that messages call by this name, and whose firmware has this scope and these features.
    pub fn new(name: &'static str, scope: Scope, features: Features) -> Self {
        Self { name, scope, features }
    }
}
