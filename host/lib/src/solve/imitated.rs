//! A microcontroller whose results are wanted on the host, and what it refuses.

use tinyida::tiles::{Board as TileBoard, Goal};
use tinyida_wire::Scope;

use crate::puzzle::Puzzle;
use crate::report::Message;
use crate::report::setting::ANYTIME;

/// What the host needs to know of a board, beyond its memory and tables, to give its results.
#[derive(Clone, Copy, Debug)]
pub struct Imitated {
    pub(crate) name: &'static str,
    pub(crate) scope: Scope,
}

/// Whether the board is one of those that every release takes.
pub fn is_basic(board: &TileBoard) -> bool {
    board.tiles().len() <= Scope::FIRST_RELEASE.tile_cells.into()
        && matches!(board.goal(), Goal::BlankLast | Goal::BlankFirst)
}

impl Imitated {
    /// A board that messages call by this name, and whose firmware has this scope.
    pub fn new(name: &'static str, scope: Scope) -> Self {
        Self { name, scope }
    }

    /// Why it does not take the puzzle, as the rest of a sentence about it.
    pub fn refusal(self, puzzle: &Puzzle, anytime: bool) -> Option<Message> {
        refusal(self.scope, puzzle, anytime).map(Message::new)
    }
}

pub fn refusal(scope: Scope, puzzle: &Puzzle, anytime: bool) -> Option<String> {
    match puzzle {
        Puzzle::Tiles(board) if board.tiles().len() > scope.tile_cells.into() => {
            let (most, width, height) = (scope.tile_cells, board.width(), board.height());
            Some(format!("takes tile boards of up to {most} cells, not {width}x{height}"))
        }
        Puzzle::Tiles(board) if !scope.any_goal && !is_basic(board) => {
            Some("takes only the goals blank-last and blank-first".into())
        }
        Puzzle::Grid(grid)
            if grid.is_fleet() && grid.robots().len() > scope.fleet_robots.into() =>
        {
            let most = grid.map().map_or(0, |map| map.max_robots()).max(scope.fleet_robots.into());
            Some(format!("takes up to {most} robots on this map, not {}", grid.robots().len()))
        }
        _ => (anytime && !scope.anytime).then(|| format!("has no anytime search ({ANYTIME})")),
    }
}
