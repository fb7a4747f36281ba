//! The generic IDA*. Nothing here knows about a particular problem.

mod bounds;
mod domain;
mod frame;
mod fuel;
mod limit;
mod machine;
mod options;
mod outcome;
mod search;
mod table;
mod words;

pub use domain::{Domain, Next, Repeats};
pub use frame::{bytes_needed, words_needed};
pub(crate) use fuel::{Fuel, fill_sliced, fuel_for};
pub use limit::Limit;
pub(crate) use machine::Machine;
pub use options::{Options, Weight};
pub use outcome::{Stats, Status};
pub use search::Search;
pub use words::{Cursor, Key};
