//! The common ground of all the strategies. Nothing here knows of any of them.
//!
//! Long work is a state machine with a method `step`. It works while there is fuel, and gives
//! [`Poll::Pending`] if that ran out first.

mod action;
mod distances;
mod flood;
mod floor;
pub mod index;
mod plane;
mod random;
#[cfg(feature = "fleets")]
mod wavefront;

use core::task::Poll;

pub use action::{Action, conflict};
pub use distances::Distances;
pub use flood::Flood;
pub use floor::{Floor, FloorParts};
pub use index::RobotId;
pub use plane::{Geometry, Spot};
pub use random::Random;
#[cfg(feature = "fleets")]
pub use wavefront::Wavefront;

use crate::engine::{Fuel, fill_sliced};

/// Fills `items` from `done` on.
pub fn fill<T: Copy>(items: &mut [T], value: T, done: &mut usize, fuel: &mut Fuel) -> Poll<()> {
    if fill_sliced(items, value, done, fuel) { Poll::Ready(()) } else { Poll::Pending }
}

/// Pays for a piece of work, unless the fuel is gone already.
#[inline]
pub fn spend(fuel: &mut Fuel, units: Fuel) -> Poll<()> {
    if *fuel <= 0 {
        return Poll::Pending;
    }
    *fuel -= units;
    Poll::Ready(())
}
