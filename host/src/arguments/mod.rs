//! The command line, and the library's settings that it stands for.

mod board;
mod commands;
mod flags;
mod floor;
mod input;
mod recipe;

pub use self::commands::*;
pub use self::flags::{Output, PlanLines};
pub use self::floor::{Dispatch, Simulate};
pub use self::input::Input;
pub use self::recipe::Recipe;
