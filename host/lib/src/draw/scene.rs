//! A plan as pieces that move on a rectangle, which is all that a picture needs.

use tinyida::grid::Cell;
use tinyida::tiles::{Board, Move};

use crate::puzzle::{Grid, Plan, Puzzle, beside};

/// A tile or a robot.
#[non_exhaustive]
pub struct Piece {
    /// Its number or letter.
    pub label: String,
    /// Where it belongs at each step from 0. The last holds from then on.
    pub(super) goals: Vec<Cell>,
    /// Where it is at each step from 0.
    pub path: Vec<Cell>,
}

impl Piece {
    /// Where it belongs at this step.
    pub fn goal(&self, time: usize) -> Cell {
        self.goals[time.min(self.goals.len() - 1)]
    }
}

/// A plan as pieces that move on a rectangle.
#[non_exhaustive]
pub struct Scene<'a> {
    /// In cells.
    pub width: u16,
    /// In cells.
    pub height: u16,
    /// `None` for a tile board.
    pub map: Option<&'a Grid>,
    /// The tiles from 1, or the robots from 0.
    pub pieces: Vec<Piece>,
    /// The length of the plan.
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
            (Puzzle::Tiles(board), Plan::Moves(moves)) => tiles(board, moves),
            (Puzzle::Grid(grid), Plan::Steps(steps)) => robots(grid, steps),
            _ => Vec::new(),
        };
        Self { width, height, map, pieces, steps: plan.length(), unit: puzzle.unit() }
    }

    /// A dispatcher's robots on their starts, before any tick.
    pub fn of_floor(floor: &'a Grid) -> Self {
        let pieces = robots(floor, &[floor.robots().iter().map(|robot| robot.start).collect()]);
        let (width, height) = (floor.width, floor.height);
        Self { width, height, map: Some(floor), pieces, steps: 0, unit: "tick" }
    }

    /// Adds a dispatcher's cells and goals after a tick. A robot that rests belongs where it is.
    pub fn add_tick(&mut self, cells: &[[u16; 2]], goals: &[Option<[u16; 2]>]) {
        for (piece, (&at, goal)) in self.pieces.iter_mut().zip(cells.iter().zip(goals)) {
            let [at, goal] = [at, goal.unwrap_or(at)].map(|[x, y]| Cell { x, y });
            piece.path.push(at);
            piece.goals.push(goal);
        }
        self.steps += 1;
    }

    /// A caption, such as `step 3 of 7`.
    pub fn counter(&self, time: usize) -> String {
        format!("{} {time} of {}", self.unit, self.steps)
    }

    /// How long each step of an animation takes.
    pub fn step_seconds(&self) -> f64 {
        step_seconds(self.steps)
    }

    /// Whether the pieces are robots that go by numbers, which have no capitals to mark goals.
    pub fn has_numbered_robots(&self) -> bool {
        self.map.is_some() && self.pieces.iter().any(|it| it.label.starts_with(char::is_numeric))
    }
}

fn tiles(board: &Board, moves: &[Move]) -> Vec<Piece> {
    let width = u16::from(board.width());
    let cells_by_tile = |tiles: &[u8]| {
        let mut cells = vec![Cell::default(); tiles.len()];
        for (index, &tile) in (0..).zip(tiles) {
            cells[usize::from(tile)] = Cell { x: index % width, y: index / width };
        }
        cells
    };
    let mut cells = cells_by_tile(board.tiles());
    let piece = |(tile, goal): (usize, Cell)| Piece {
        label: tile.to_string(),
        goals: vec![goal],
        path: vec![cells[tile]],
    };
    let goals = cells_by_tile(board.goal_tiles()).into_iter().enumerate();
    // Tile 0 is the blank, which is not drawn.
    let mut pieces: Vec<Piece> = goals.skip(1).map(piece).collect();
    for &step in moves {
        let target = beside(cells[0], step);
        if let Some(tile) = cells.iter().position(|&cell| cell == target) {
            cells.swap(0, tile);
        }
        pieces.iter_mut().zip(&cells[1..]).for_each(|(piece, &cell)| piece.path.push(cell));
    }
    pieces
}

fn robots(grid: &Grid, steps: &[Vec<Cell>]) -> Vec<Piece> {
    let piece = |index: usize| Piece {
        label: grid.label(index),
        goals: vec![grid.robots()[index].goal],
        path: steps.iter().map(|step| step[index]).collect(),
    };
    (0..grid.robots().len()).map(piece).collect()
}

/// How long each step of an animation takes.
pub fn step_seconds(steps: usize) -> f64 {
    const OF_A_SHORT_PLAN: f64 = 0.3;
    // A long plan goes faster to end within this time, but no faster than the eye can follow.
    const WHOLE: f64 = 60.0;
    const LEAST: f64 = 0.05;
    (WHOLE / steps as f64).clamp(LEAST, OF_A_SHORT_PLAN)
}
