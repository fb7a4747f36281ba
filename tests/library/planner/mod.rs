//! The planner and its tools, for a user's own `Puzzle`.

mod cases;
mod checker;
mod impure;
mod network;
mod patterns;
mod properties;
mod weights;
