//! The forms in which programs write plans, one file each.

pub mod json;
pub mod lacam;
pub mod moves;
pub mod paths;
pub mod steps;
pub mod unknown;

use tinyida::grid::{Cell, Robot};

use crate::puzzle::Grid;
use crate::report::setting::ROBOTS;

/// Why an answer does not pass.
pub enum Flaw {
    Wrong(String),
    /// It seems to be a plan in some other form, so it may well be right.
    Unreadable(String),
}

impl From<String> for Flaw {
    fn from(words: String) -> Self {
        Self::Wrong(words)
    }
}

impl Flaw {
    pub fn words(self) -> String {
        let (Self::Wrong(words) | Self::Unreadable(words)) = self;
        words
    }
}

/// What is wrong with a result that is for another number of robots than the problem has.
fn other_count(agents: usize, grid: &Grid) -> Option<String> {
    let robots = grid.robots().len();
    (agents != robots).then(|| {
        format!(
            "the result is for {agents} robots, but the problem has {robots}; \
             {ROBOTS} {agents} takes that many of a scenario"
        )
    })
}

/// Whether the cells are not that end of each robot's trip, but are with `x` and `y` exchanged.
pub fn is_transposed(cells: &[Cell], grid: &Grid, end: fn(&Robot) -> Cell) -> bool {
    let ends = || grid.robots().iter().map(end);
    let exchanged = cells.iter().map(|&Cell { x, y }| Cell { x: y, y: x });
    ends().ne(cells.iter().copied()) && ends().eq(exchanged)
}
