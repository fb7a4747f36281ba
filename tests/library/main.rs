//! The library against plain oracles. Run these with `cargo test -p tinyida`.

mod checker;
mod engine;
mod grid;
mod guide;
mod support;
mod tiles;
