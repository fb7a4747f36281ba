//! The [strategies](super::strategy::Strategy). None imports another, and
//! [`schedule`](super::schedule) says when each runs.

#[cfg(feature = "learning")]
pub mod breadth_first;
pub mod independence;
pub mod joint;
#[cfg(feature = "fleets")]
pub mod lacam;
#[cfg(feature = "learning")]
pub mod learning;
#[cfg(feature = "sums")]
pub mod lns;
#[cfg(feature = "fleets")]
pub mod prioritised;
#[cfg(feature = "fleets")]
pub mod queues;
pub mod solo;
#[cfg(feature = "sums")]
pub mod straighten;
pub mod tidy;
