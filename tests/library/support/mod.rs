//! Plain oracles, and the problems that they judge.

#[path = "../../support/common.rs"]
mod common;
pub mod graph;
pub mod world;

pub use common::{boards, seeded, text};
