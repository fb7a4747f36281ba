//! The generic IDA* (Korf 1985). Nothing here knows about a particular problem.
//!
//! IDA* is a series of depth-first searches. Each *iteration* has a *bound*, and refuses every
//! node whose cost so far plus estimate (its f-value) is above it. If no goal is found, the least
//! refused f-value is a proven lower bound, and becomes the next bound.
//!
//! Read `iteration` first, which is the depth-first search, and then `machine`, which runs one
//! iteration after another. Neither recurses: the current `path` is kept in the caller's memory,
//! so the search can stop after any node and go on later. `repeats` has the four ways to treat a
//! state that is met again, and `table` is the transposition table that two of them use.

mod bounds;
mod domain;
mod explorer;
mod fuel;
mod iteration;
mod limit;
mod machine;
mod options;
mod outcome;
mod path;
mod repeats;
mod search;
mod table;
mod words;

pub use domain::{Domain, Next, Repeats};
pub(crate) use fuel::{BYTES_A_UNIT, Fuel, fill_sliced, fuel_for, with_at_most};
pub(crate) use limit::DEAD_END;
pub use limit::Limit;
pub(crate) use machine::Machine;
pub use options::{Options, Weight};
pub use outcome::{Stats, Status};
pub(crate) use path::frame_words;
pub use path::{bytes_needed, words_needed};
pub(crate) use repeats::Share;
pub use search::Search;
pub use words::{Cursor, Key};
pub(crate) use words::{load, store, words_in};
