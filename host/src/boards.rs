//! The boards that have an image in `firmware/`, and what each of them refuses.

use std::sync::LazyLock;

use clap::ValueEnum;
use clap::builder::PossibleValue;
use tinyida::tiles::{Board as TileBoard, Goal};
use tinyida_wire::{BOARDS, KnownBoard, Scope};

use crate::puzzle::Puzzle;

/// One of the wire's list of boards, as the value of a flag.
#[derive(Clone, Copy)]
pub struct Board(pub &'static KnownBoard);

impl ValueEnum for Board {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<Board>> = LazyLock::new(|| BOARDS.iter().map(Board).collect());
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.0.spec.name))
    }
}

/// Whether the board is one of those that every release takes.
pub fn is_basic(board: &TileBoard) -> bool {
    board.tiles().len() <= Scope::FIRST_RELEASE.tile_cells.into()
        && matches!(board.goal(), Goal::BlankLast | Goal::BlankFirst)
}

/// Why a board with this scope does not take the puzzle, as the rest of a sentence about it.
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
        _ => (anytime && !scope.anytime).then(|| "has no anytime search (--anytime)".into()),
    }
}
