//! Which problems an image takes. A small flash cannot hold every solver.

use serde::{Deserialize, Serialize};

/// What a board takes beyond [`Task::Tiles`](crate::Task::Tiles) of up to 16 cells and
/// [`Task::Grid`](crate::Task::Grid).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scope {
    /// The most cells in a tile board.
    pub tile_cells: u8,
    /// Whether it knows [`Task::TilesWithGoal`](crate::Task::TilesWithGoal).
    pub any_goal: bool,
    /// The most robots in a [`Task::Fleet`](crate::Task::Fleet); 0 if it takes none.
    pub fleet_robots: u16,
    /// Whether it obeys [`Request::Anytime`](crate::Request::Anytime).
    pub anytime: bool,
}

impl Scope {
    /// Release 0.1.0, which does not know [`Request::Scope`](crate::Request::Scope).
    pub const FIRST_RELEASE: Self =
        Self { tile_cells: 16, any_goal: false, fleet_robots: 0, anytime: false };

    /// An image built without the default features of `tinyida`, as the micro:bit's is.
    pub const MINIMAL: Self = Self { any_goal: true, ..Self::FIRST_RELEASE };
}
