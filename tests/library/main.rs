//! The library against plain oracles. Run these with `cargo test -p tinyida`.

mod checker;
mod engine;
mod examples;
#[cfg(feature = "fleets")]
mod fleet;
mod grid;
mod guide;
mod planner;
mod strategies;
mod support;
mod tiles;
