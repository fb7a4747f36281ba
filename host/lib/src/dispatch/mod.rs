//! A floor whose robots keep getting jobs, run late and meet blocked cells.
//!
//! A [`Dispatcher`] takes a [`Request`] in each tick and gives a [`Reply`]. A [`Simulation`] makes up
//! the requests, and counts what gets done.

mod dispatcher;
mod messages;
mod simulation;

pub use self::dispatcher::{Dispatcher, Settings};
pub use self::messages::{Reply, Request};
pub use self::simulation::{Simulation, Summary, Workload};
