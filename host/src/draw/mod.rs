//! Pictures of plans and measurements.

pub mod chart;
mod clock;
mod frame;
mod scene;
pub mod svg;
pub mod terminal;

pub use scene::Scene;
