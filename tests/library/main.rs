//! The library against plain oracles. Run these with `cargo test -p tinyida`.

mod checker;
#[cfg(feature = "dispatch")]
mod dispatch;
mod engine;
mod examples;
#[cfg(feature = "fleets")]
mod first_plans;
#[cfg(feature = "fleets")]
mod fleet;
mod grid;
mod guide;
mod planner;
mod strategies;
#[cfg(feature = "sums")]
mod sums;
mod support;
mod tiles;
