//! A problem that has been read and checked.

use tinyida::grid::{Cell, Following, Map, Problem, ProblemError, Robot};
use tinyida::tiles::{Board, Goal, Move};

use super::plan::beside;

/// As many robots as have a letter each.
const LETTERS: usize = 26;

/// The goals that have a name.
pub const NAMED_GOALS: [(Goal, &str); 3] =
    [(Goal::BlankLast, "blank-last"), (Goal::BlankFirst, "blank-first"), (Goal::Spiral, "spiral")];

/// One problem.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Puzzle {
    /// A board of sliding tiles, with its goal.
    Tiles(Board),
    /// Ghosts or robots on a map.
    Grid(Grid),
}

/// A map and its robots, owned. The core's `Problem` only borrows them.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    pub(crate) width: u16,
    pub(crate) height: u16,
    /// One bit a cell, as `Map::new` takes them.
    free: Vec<u8>,
    robots: Vec<Robot>,
    /// Whether a robot may enter a cell in the step in which another leaves it.
    pub following: bool,
}

impl Grid {
    /// All walls, and no robots.
    pub(crate) fn new(width: u16, height: u16, following: bool) -> Self {
        let free = vec![0; (usize::from(width) * usize::from(height)).div_ceil(8)];
        Self { width, height, free, robots: Vec::new(), following }
    }

    /// The number of columns.
    pub fn width(&self) -> u16 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u16 {
        self.height
    }

    /// The number of cells, walls included.
    pub fn cells(&self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// The cell's number, counting row by row.
    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x)
    }

    /// The byte of `free` that holds the cell, and the cell's bit in it.
    #[inline]
    fn bit(&self, cell: Cell) -> (usize, u8) {
        let index = self.index(cell);
        (index / 8, 1 << (index % 8))
    }

    /// Opens a cell, which must be on the map.
    pub(crate) fn set_free(&mut self, cell: Cell) {
        let (byte, bit) = self.bit(cell);
        self.free[byte] |= bit;
    }

    /// Closes a cell, which must be on the map.
    pub(crate) fn set_wall(&mut self, cell: Cell) {
        let (byte, bit) = self.bit(cell);
        self.free[byte] &= !bit;
    }

    /// Whether the cell is on the map and is no wall.
    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        let (byte, bit) = self.bit(cell);
        cell.x < self.width && cell.y < self.height && self.free[byte] & bit != 0
    }

    /// Every cell, row by row.
    pub(crate) fn all_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Cell { x, y }))
    }

    pub(crate) fn free_cells(&self) -> impl Iterator<Item = Cell> {
        self.all_cells().filter(|&cell| self.is_free(cell))
    }

    pub(crate) fn free_neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        Move::ALL.into_iter().map(move |way| beside(cell, way)).filter(|&it| self.is_free(it))
    }

    pub(crate) fn free_bits(&self) -> &[u8] {
        &self.free
    }

    pub(crate) fn map(&self) -> Result<Map<'_>, ProblemError> {
        Map::new(self.width, self.height, &self.free)
    }

    /// Adds a robot. [`problem`](Self::problem) checks its start and its goal.
    pub(crate) fn add(&mut self, robot: Robot) {
        self.robots.push(robot);
    }

    /// The same map with other robots.
    pub(crate) fn with_robots(&self, robots: Vec<Robot>) -> Self {
        Self { robots, free: self.free.clone(), ..*self }
    }

    /// The robots, in the order in which they were added.
    pub fn robots(&self) -> &[Robot] {
        &self.robots
    }

    /// The problem as the core takes it, or the first rule that it breaks.
    pub(crate) fn problem(&self) -> Result<Problem<'_>, ProblemError> {
        Problem::fleet(self.map()?, &self.robots, self.rule())
    }

    pub(crate) fn rule(&self) -> Following {
        if self.following { Following::Allowed } else { Following::Forbidden }
    }

    /// Whether there are more robots than a joint search could hold in one key.
    pub(crate) fn is_fleet(&self) -> bool {
        self.map().is_ok_and(|map| self.robots.len() > map.max_robots())
    }

    /// Whether the robots go by letters. Too many for that go by their index, from 0.
    pub(crate) fn has_letters(&self) -> bool {
        self.robots.len() <= LETTERS
    }

    /// What a robot is called in a picture: `c`, or `57`.
    pub(crate) fn label(&self, robot: usize) -> String {
        if self.has_letters() { robot_name(robot).into() } else { robot.to_string() }
    }

    /// What a robot is called in a sentence: `c`, or `robot 57`.
    pub(crate) fn name(&self, robot: usize) -> String {
        if self.has_letters() { self.label(robot) } else { format!("robot {robot}") }
    }
}

/// Ghosts and the robots of a small team are called a, b, c and on.
pub fn robot_name(index: usize) -> char {
    debug_assert!(index < LETTERS);
    char::from(b'a' + index as u8)
}

impl Puzzle {
    /// What a plan's length is counted in.
    pub(crate) fn unit(&self) -> &'static str {
        match self {
            Self::Tiles(_) => "move",
            Self::Grid(_) => "step",
        }
    }
}

/// A board with the same goal and these tiles.
pub fn rearranged(board: &Board, tiles: &[u8]) -> Board {
    Board::new(board.width(), board.height(), tiles, Goal::default())
        .and_then(|it| it.with_goal(&board.solved()))
        .expect("the tiles are the board's own, in another order")
}

/// Tiles of this board as one line, such as `1 2 / 3 0`.
pub fn in_one_line(board: &Board, tiles: &[u8]) -> String {
    let row = |row: &[u8]| row.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
    tiles.chunks(board.width().into()).map(row).collect::<Vec<_>>().join(" / ")
}

/// Swaps the last two tiles, which makes a solvable board unsolvable, and the other way round.
pub fn other_parity(board: &Board) -> Board {
    let mut tiles = board.tiles().to_vec();
    let mut from_the_end = tiles.iter_mut().rev().filter(|tile| **tile != 0);
    if let (Some(last), Some(before)) = (from_the_end.next(), from_the_end.next()) {
        std::mem::swap(last, before);
    }
    rearranged(board, &tiles)
}
