//! Pictures of plans and measurements.

pub mod chart;
pub mod svg;
pub mod terminal;

use tinyida::grid::Cell;
use tinyida::tiles::Goal;

use crate::plan::Plan;
use crate::puzzle::{Grid, Puzzle};

/// A tile or a robot.
pub struct Piece {
    pub label: String,
    pub goal: Cell,
    /// Where it is at each step from 0.
    pub path: Vec<Cell>,
}

/// A plan as pieces that move on a rectangle.
pub struct Scene<'a> {
    pub width: u16,
    pub height: u16,
    /// `None` for a tile board.
    pub map: Option<&'a Grid>,
    pub pieces: Vec<Piece>,
    pub steps: usize,
    unit: &'static str,
}

impl<'a> Scene<'a> {
    /// The plan must have been replayed.
    pub fn new(puzzle: &'a Puzzle, plan: &Plan) -> Self {
        let (width, height, map) = match puzzle {
            Puzzle::Tiles(board) => (board.width().into(), board.height().into(), None),
            Puzzle::Grid(grid) => (grid.width, grid.height, Some(grid)),
        };
        let pieces = match (puzzle, plan) {
            (Puzzle::Tiles(board), Plan::Moves(moves)) => {
                let mut moves = moves.iter();
                let boards: Vec<_> =
                    std::iter::successors(Some(*board), |it| it.after(*moves.next()?)).collect();
                let cell = |index: usize| Cell { x: index as u16 % width, y: index as u16 / width };
                let piece = |tile: u8| Piece {
                    label: tile.to_string(),
                    goal: cell(usize::from(tile) - usize::from(board.goal() == Goal::BlankLast)),
                    path: boards
                        .iter()
                        .filter_map(|it| it.tiles().iter().position(|&it| it == tile))
                        .map(cell)
                        .collect(),
                };
                (1..board.tiles().len() as u8).map(piece).collect()
            }
            (Puzzle::Grid(grid), Plan::Steps(steps)) => {
                let robots = grid.robots().iter().copied().enumerate();
                let piece = |(index, robot): (usize, tinyida::grid::Robot)| Piece {
                    label: grid.label(index),
                    goal: robot.goal,
                    path: steps.iter().map(|step| step[index]).collect(),
                };
                robots.map(piece).collect()
            }
            _ => Vec::new(),
        };
        Self { width, height, map, pieces, steps: plan.cost(), unit: puzzle.unit() }
    }

    pub fn counter(&self, time: usize) -> String {
        format!("{} {time} of {}", self.unit, self.steps)
    }
}
