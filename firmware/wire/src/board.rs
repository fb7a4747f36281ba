//! How a board is described. The boards themselves are listed in `boards.rs`.

use core::ops::Range;

use tinyida::{grid, tiles};

use crate::{Features, Scope, TableChoice, fleet_words};

/// What a board gives the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardSpec {
    /// The name in the handshake.
    pub name: &'static str,
    /// The solver's working memory.
    pub memory_words: usize,
    /// The read-only tables.
    pub tables: TableChoice,
    /// The most cells, walls included, in a map that the board can receive.
    pub map_cells: usize,
}

impl BoardSpec {
    /// The longest frame that the board can receive: a map, 16 robots, and the rest of a request.
    pub const fn request_bytes(&self) -> usize {
        let aim_bytes = if cfg!(feature = "fleets") { 8 } else { 0 };
        crate::frame_bytes(self.task_bytes() + 32 + aim_bytes)
    }

    /// The room in a request for a task's lists: a bit a cell, and eight bytes a robot.
    pub(crate) const fn task_bytes(&self) -> usize {
        self.map_cells / 8 + crate::ROBOTS_A_REQUEST * 8
    }
}

/// A board that the command knows by name.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KnownBoard {
    /// Its name, memory and tables.
    pub spec: BoardSpec,
    /// What its image takes.
    pub scope: Scope,
    /// Those that its `Cargo.toml` gives `tinyida-app`.
    pub features: Features,
    /// How QEMU runs its image, if it can.
    pub qemu: Option<Qemu>,
}

/// How QEMU runs a board's image.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Qemu {
    /// The QEMU for the board's processor.
    pub program: &'static str,
    /// The machine, and any serial ports that come before the one that the image uses.
    pub arguments: &'static [&'static str],
    /// The addresses of the flash.
    pub flash: Range<u64>,
    /// The rate at which QEMU runs the image's timer, which need not be the real chip's.
    pub ticks_per_second: u32,
}

impl Scope {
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
}
