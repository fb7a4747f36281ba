//! Routing one robot among the routes of the others.
//!
//! A [`Router`] has two ways to do that. [`sipp`] visits only the cells that matter, which suits a
//! large map, and is all that a build without `fleets` has. [`sweep`] needs only three planes of
//! memory, and takes over when the other runs out. For repairs on a small map, `drawn` makes that
//! sweep much quicker at the cost of four planes for each step.

#[cfg(feature = "sums")]
mod drawn;
mod priorities;
#[cfg(any(feature = "sums", feature = "dispatch"))]
mod repair;
mod reservations;
mod rip_up;
mod router;
mod sipp;
#[cfg(feature = "fleets")]
mod sweep;
mod traffic;
mod workspace;

pub use priorities::Priorities;
#[cfg(any(feature = "sums", feature = "dispatch"))]
pub use repair::{Group, Repair};
pub use rip_up::{Fitting, RipUp};
pub use router::Router;
#[cfg(feature = "dispatch")]
pub use sipp::Sipp;
pub use traffic::{Standing, read_route};
#[cfg(feature = "sums")]
pub use workspace::Repairs;
pub use workspace::{Aim, Ledger, Order, Outcome, Workspace};
