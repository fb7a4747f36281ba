//! Tests your puzzle against the rules that tinyida relies on, in your host tests.
//!
//! - [`check_puzzle`] visits every state of a small instance of a [`Puzzle`](tinyida::Puzzle), and
//!   names one where a rule is broken.
//! - [`profile`] reports the planner's nodes against its memory, to help you choose a size.
//! - [`check`] does for a [`Domain`](tinyida::Domain) what `check_puzzle` does for a `Puzzle`.

#![forbid(unsafe_code)]

mod domain;
mod fault;
mod profile;
mod puzzle;
mod space;

pub use domain::check;
pub use fault::Fault;
pub use profile::{Profile, Run, profile};
pub use puzzle::check_puzzle;

/// What a check found in rules that have no fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The keys or canonical forms that can be reached: a table this large holds them all.
    pub states: usize,
    /// The cost of a cheapest plan, if there is one.
    pub cost: Option<u64>,
}
