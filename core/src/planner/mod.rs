//! The planner for a user's own [`Puzzle`]: A* that forgets, with IDA* behind it.
//!
//! `best_first` is A*, and `frontier` its inner loop. Its states are `records`, of which it forgets
//! closed ones when it needs room, and the open ones wait in a `queue`. Parents may be forgotten too,
//! so each open node carries a `trail` of a few bits a move, from which `replay` rebuilds the plan.
//!
//! When the frontier no longer fits, `depth_first` goes on as IDA* from the bound that A* has
//! proven, with a transposition `table` in the same memory. `machine` runs these phases in slices,
//! in each of the `sizes` if it must, and in `turns` with and without a weight.
//!
//! `alternatives` lists the plans after the first. `anytime` runs one machine after another, for a
//! player who does not wait.

mod alternatives;
mod anytime;
mod best_first;
mod depth_first;
mod frontier;
mod machine;
mod plain;
mod puzzle;
mod queue;
mod records;
mod replay;
mod sizes;
mod solver;
mod table;
mod trail;
mod turns;
mod width;
mod work;

pub use anytime::AnytimePlanner;
use machine::Machine;
pub use plain::{PlainMove, PlainState};
pub use puzzle::Puzzle;
pub use solver::{Hint, Planner};
