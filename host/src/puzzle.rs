//! A problem that has been read and checked.

use tinyida::grid::{Cell, Map, ProblemError, Robot};
use tinyida::tiles::{Board, Goal};
use tinyida_wire::Task;

#[derive(Clone, Debug, PartialEq)]
pub enum Puzzle {
    Tiles(Board),
    Grid(Grid),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    pub width: u16,
    pub height: u16,
    free: Vec<u8>,
    /// Each robot's start and goal, as the wire has them.
    ends: Vec<[u8; 8]>,
    pub following: bool,
}

impl Grid {
    /// All walls, and no robots.
    pub fn new(width: u16, height: u16, following: bool) -> Self {
        let free = vec![0; (usize::from(width) * usize::from(height)).div_ceil(8)];
        Self { width, height, free, ends: Vec::new(), following }
    }

    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x)
    }

    pub fn set_free(&mut self, cell: Cell) {
        let index = self.index(cell);
        self.free[index / 8] |= 1 << (index % 8);
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        let index = self.index(cell);
        cell.x < self.width && cell.y < self.height && self.free[index / 8] >> (index % 8) & 1 != 0
    }

    pub fn map(&self) -> Result<Map<'_>, ProblemError> {
        Map::new(self.width, self.height, &self.free)
    }

    pub fn add(&mut self, Robot { start, goal }: Robot) {
        self.ends.push(bytemuck::cast([start.x, start.y, goal.x, goal.y].map(u16::to_le)));
    }

    pub fn robots(&self) -> impl ExactSizeIterator<Item = Robot> + Clone {
        self.ends.iter().map(|&bytes| {
            let [x, y, to_x, to_y] = bytemuck::cast::<_, [u16; 4]>(bytes).map(u16::from_le);
            Robot { start: Cell { x, y }, goal: Cell { x: to_x, y: to_y } }
        })
    }
}

/// Ghosts and robots are called a, b, c and on.
pub fn robot_name(index: usize) -> char {
    char::from(b'a' + index as u8)
}

impl Puzzle {
    pub fn task(&self) -> Task<'_> {
        match self {
            Self::Tiles(board) => Task::Tiles {
                width: board.width(),
                height: board.height(),
                blank_first: board.goal() == Goal::BlankFirst,
                tiles: board.tiles(),
            },
            Self::Grid(grid) => Task::Grid {
                width: grid.width,
                height: grid.height,
                following: grid.following,
                free: &grid.free,
                robots: grid.ends.as_flattened(),
            },
        }
    }

    /// The letters in one move or step of a plan.
    pub fn letters_a_step(&self) -> usize {
        match self {
            Self::Tiles(_) => 1,
            Self::Grid(grid) => grid.ends.len(),
        }
    }

    /// What a plan's length is counted in.
    pub fn unit(&self) -> &'static str {
        match self {
            Self::Tiles(_) => "move",
            Self::Grid(_) => "step",
        }
    }
}
