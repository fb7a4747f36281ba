//! Which problems an image takes. A small flash cannot hold every solver.

use serde::{Deserialize, Serialize};
use tinyida::{grid, tiles};

use crate::{BoardSpec, Task, fleet_words};

/// What a board takes beyond [`Task::Tiles`] of up to 16 cells and [`Task::Grid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scope {
    /// The most cells in a tile board.
    pub tile_cells: u8,
    /// Whether it knows [`Task::TilesWithGoal`].
    pub any_goal: bool,
    /// The most robots in a [`Task::Fleet`]; 0 if it takes none.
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

    /// What this board takes with the features of `tinyida` that are compiled in here.
    pub const fn of(spec: &BoardSpec) -> Self {
        const fn min(a: usize, b: usize) -> usize {
            if a < b { a } else { b }
        }
        let has_big_boards = tiles::MAX_CELLS > Self::MINIMAL.tile_cells as usize;
        let has_fleets = grid::MAX_FLEET > grid::MAX_ROBOTS;
        let robots = min(grid::MAX_FLEET, spec.memory_words / fleet_words(1));
        Self {
            // A board and its goal travel in one request.
            tile_cells: min(tiles::MAX_CELLS, spec.task_bytes() / 2) as u8,
            any_goal: true,
            fleet_robots: if has_fleets { robots as u16 } else { 0 },
            anytime: has_big_boards && has_fleets,
        }
    }

    /// Whether the task is of a kind and size that the board takes. It may still be invalid.
    pub const fn takes(&self, task: &Task<'_>) -> bool {
        match *task {
            Task::Tiles { tiles, .. } => tiles.len() <= self.tile_cells as usize,
            Task::TilesWithGoal { tiles, .. } => {
                self.any_goal && tiles.len() <= self.tile_cells as usize
            }
            Task::Grid { .. } => true,
            Task::Fleet { robots, .. } => self.fleet_robots > 0 && robots <= self.fleet_robots,
        }
    }
}
