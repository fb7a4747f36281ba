//! Runs someone's program as a judge would, through a `supervisor`, and gives it a verdict.

pub mod program;
#[cfg(unix)]
pub mod supervisor;
mod verdict;

pub use self::verdict::{Rejection, Verdict};
