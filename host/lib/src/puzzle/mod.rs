//! Problems and plans, and the rules that a plan must keep.

mod plan;
mod problem;
mod reach;
pub(crate) mod replay;

pub use self::plan::Plan;
pub(crate) use self::plan::{Costs, beside, move_of};
pub use self::problem::{Grid, Puzzle};
pub(crate) use self::problem::{NAMED_GOALS, in_one_line, other_parity, rearranged, robot_name};
pub(crate) use self::reach::{most_steps_alone, walled_off};
