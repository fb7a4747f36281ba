//! What a board is asked for, and what it refuses.

use tinyida::grid::Objective;
use tinyida::tiles::{Board as TileBoard, Goal};
use tinyida_wire::{Aim, Features, Scope};

use super::imitated::Imitated;
use super::settings::Settings;
use crate::puzzle::Puzzle;
use crate::report::Message;
use crate::report::setting::{ANYTIME, MINIMIZE, SEED};

/// Whether the board is one of those that every release takes.
pub fn is_basic(board: &TileBoard) -> bool {
    board.tiles().len() <= Scope::FIRST_RELEASE.tile_cells.into()
        && matches!(board.goal(), Goal::BlankLast | Goal::BlankFirst)
}

/// The objective and the seed as the wire carries them. Only robots have any.
pub fn aim(puzzle: &Puzzle, settings: &Settings) -> Aim {
    match puzzle {
        Puzzle::Tiles(_) => Aim::default(),
        Puzzle::Grid(_) => {
            Aim { sum_of_costs: settings.objective == Objective::SumOfCosts, seed: settings.seed }
        }
    }
}

impl Imitated {
    /// Why it does not take the puzzle, as the rest of a sentence about it.
    pub fn refusal(self, puzzle: &Puzzle, settings: &Settings) -> Option<Message> {
        refusal(self, puzzle, settings).map(Message::new)
    }
}

pub fn refusal(board: Imitated, puzzle: &Puzzle, settings: &Settings) -> Option<String> {
    let (Imitated { scope, features, .. }, aim) = (board, aim(puzzle, settings));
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
        _ if aim.sum_of_costs && !features.has(Features::SUMS) => {
            Some(format!("minimizes only the makespan, not the sum of costs ({MINIMIZE})"))
        }
        _ if aim.seed != 0 && !features.has(Features::SEEDS) => {
            Some(format!("takes no seed ({SEED})"))
        }
        _ => (settings.anytime && !scope.anytime)
            .then(|| format!("has no anytime search ({ANYTIME})")),
    }
}
