//! Pictures of plans and measurements.

mod chart;
mod clock;
mod progress;
mod scene;
mod svg;

pub use self::chart::{size_label, work_against_memory};
pub use self::progress::{Progress, cost_against_time};
pub use self::scene::{Piece, Scene};
pub use self::svg::animation;
