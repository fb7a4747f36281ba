//! The planner and its tools, for a user's own `Puzzle`.

mod alternatives;
mod anytime;
mod cases;
mod checker;
mod commuting;
mod impure;
mod network;
mod patterns;
mod properties;
mod walk;
mod weights;
