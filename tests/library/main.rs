//! The library against plain oracles. Run these with `cargo test -p tinyida`.

mod checker;
mod engine;
mod examples;
mod fleet;
mod grid;
mod guide;
mod planner;
mod support;
mod tiles;
