//! The one definition of each board's memory.

use serde::{Deserialize, Serialize};
use tinyida::tiles::TableSet;

/// The pattern databases in a board's flash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum TableChoice {
    /// [`TableSet::Small`].
    Small,
    /// [`TableSet::Medium`].
    Medium,
}

impl TableChoice {
    /// The set to generate.
    pub const fn set(self) -> TableSet {
        match self {
            Self::Small => TableSet::Small,
            Self::Medium => TableSet::Medium,
        }
    }
}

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
        crate::frame_bytes(self.task_bytes() + 32)
    }

    /// The room in a request for a task's lists: a bit a cell, and eight bytes a robot.
    pub(crate) const fn task_bytes(&self) -> usize {
        self.map_cells / 8 + crate::ROBOTS_A_REQUEST * 8
    }
}

/// The BBC micro:bit v1: 16 KiB of RAM and 256 KiB of flash.
pub const MICROBIT: BoardSpec =
    BoardSpec { name: "microbit", memory_words: 2560, tables: TableChoice::Small, map_cells: 256 };

/// The STM32F4DISCOVERY: 128 KiB of RAM and 1 MiB of flash.
pub const STM32F4: BoardSpec = BoardSpec {
    name: "stm32f4",
    memory_words: 29_696,
    tables: TableChoice::Medium,
    map_cells: 4096,
};
