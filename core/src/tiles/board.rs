//! Boards and moves as users see them.

use core::fmt;

use super::goal::Goal;
use super::shape::{Cell, MAX_CELLS, MAX_SIDE, Shape};
use crate::direction::Direction;

/// Where the blank goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Move {
    /// To the row above.
    Up,
    /// To the column before.
    Left,
    /// To the column after.
    Right,
    /// To the row below.
    Down,
}

impl Move {
    /// Every move, in the order of the variants.
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    /// `U`, `L`, `R` or `D`.
    pub const fn letter(self) -> char {
        ['U', 'L', 'R', 'D'][self as usize]
    }

    pub(super) fn towards(direction: Direction) -> Self {
        Self::ALL[direction.index()]
    }

    fn direction(self) -> Direction {
        Direction::ALL[self as usize]
    }
}

/// Why some numbers are not a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum BoardError {
    /// A side is below 2 or above [`MAX_SIDE`], or there are more than [`MAX_CELLS`] cells.
    Size,
    /// There is not one number for each cell.
    Count,
    /// The number at this index is not below the number of cells.
    OutOfRange(usize),
    /// The number at this index has come before.
    Repeated(usize),
    /// The goal is not a board of the same width and height.
    Goal,
    /// [`Goal::Custom`] does not say where the tiles belong. [`Board::with_goal`] sets such a goal.
    CustomGoal,
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size => {
                write!(f, "a board has sides of 2 to {MAX_SIDE} and at most {MAX_CELLS} cells")
            }
            Self::Count => write!(f, "a board needs one number for each cell"),
            Self::OutOfRange(index) => write!(f, "the tile at index {index} is too large"),
            Self::Repeated(index) => write!(f, "the tile at index {index} is repeated"),
            Self::Goal => write!(f, "the goal must be a board of the same width and height"),
            Self::CustomGoal => write!(f, "a custom goal is set with `Board::with_goal`"),
        }
    }
}

impl core::error::Error for BoardError {}

/// An arrangement of tiles, with its goal.
///
/// ```
/// use tinyida::tiles::{Board, Goal, Move};
///
/// let board = Board::new(2, 2, &[1, 2, 0, 3], Goal::BlankLast)?;
/// assert!(board.is_solvable() && !board.is_solved());
/// assert!(board.after(Move::Right).unwrap().is_solved());
/// assert_eq!(board.after(Move::Down), None);
/// # Ok::<(), tinyida::tiles::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Board {
    shape: Shape,
    tiles: [u8; MAX_CELLS],
    goal_tiles: [u8; MAX_CELLS],
    goal: Goal,
}

impl Board {
    /// Takes the tiles row by row, with 0 for the blank.
    ///
    /// # Errors
    /// If the size is not allowed, the tiles are not each of `0..width * height` once, or the goal
    /// is [`Goal::Custom`].
    pub fn new(width: u8, height: u8, tiles: &[u8], goal: Goal) -> Result<Self, BoardError> {
        let count = usize::from(width) * usize::from(height);
        if width.min(height) < 2 || width.max(height) > MAX_SIDE || count > MAX_CELLS {
            return Err(BoardError::Size);
        }
        if tiles.len() != count {
            return Err(BoardError::Count);
        }
        let shape = Shape { width, height };
        let goal_tiles = goal.tiles(shape).ok_or(BoardError::CustomGoal)?;
        let mut board = Self { shape, tiles: [0; MAX_CELLS], goal_tiles, goal };
        for (index, &tile) in tiles.iter().enumerate() {
            if usize::from(tile) >= count {
                return Err(BoardError::OutOfRange(index));
            }
            if tiles[..index].contains(&tile) {
                return Err(BoardError::Repeated(index));
            }
            board.tiles[index] = tile;
        }
        Ok(board)
    }

    /// The same tiles, which count as solved once they lie as those of `goal` lie now.
    ///
    /// ```
    /// use tinyida::tiles::{Board, Goal, Move};
    ///
    /// let goal = Board::new(2, 2, &[2, 0, 1, 3], Goal::default())?;
    /// let board = Board::new(2, 2, &[0, 2, 1, 3], Goal::default())?.with_goal(&goal)?;
    /// assert_eq!((board.goal(), board.goal_tiles()), (Goal::Custom, goal.tiles()));
    /// assert!(board.after(Move::Right).unwrap().is_solved());
    /// # Ok::<(), tinyida::tiles::BoardError>(())
    /// ```
    ///
    /// # Errors
    /// If the two boards differ in width or height.
    pub fn with_goal(mut self, goal: &Self) -> Result<Self, BoardError> {
        if goal.shape != self.shape {
            return Err(BoardError::Goal);
        }
        let mut named = [Goal::BlankLast, Goal::BlankFirst, Goal::Spiral].into_iter();
        let name = named.find(|name| name.tiles(self.shape) == Some(goal.tiles));
        (self.goal, self.goal_tiles) = (name.unwrap_or(Goal::Custom), goal.tiles);
        Ok(self)
    }

    /// The number of columns.
    pub fn width(&self) -> u8 {
        self.shape.width
    }

    /// The number of rows.
    pub fn height(&self) -> u8 {
        self.shape.height
    }

    /// The tiles row by row, with 0 for the blank.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles[..self.shape.area()]
    }

    /// The name of the arrangement that counts as solved.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The tiles of the goal row by row, with 0 for the blank.
    pub fn goal_tiles(&self) -> &[u8] {
        &self.goal_tiles[..self.shape.area()]
    }

    /// This board once it is solved.
    #[must_use]
    pub fn solved(&self) -> Self {
        Self { tiles: self.goal_tiles, ..*self }
    }

    /// The board after a move, or `None` if the blank would leave it.
    #[must_use]
    pub fn after(mut self, step: Move) -> Option<Self> {
        let blank = self.blank();
        let target = self.shape.neighbour(blank, step.direction())?;
        self.tiles.swap(blank.index(), target.index());
        Some(self)
    }

    /// Whether every tile is in its place.
    pub fn is_solved(&self) -> bool {
        self.tiles == self.goal_tiles
    }

    /// Whether any plan exists.
    pub fn is_solvable(&self) -> bool {
        // A move swaps two cells and takes the blank one step. So it flips the parity of the swaps
        // that separate the board from its goal, and that of the blank's distance from its home.
        // Every board on which the two agree can be solved (Johnson and Story 1879).
        let swaps = inversions(self.tiles()) + inversions(self.goal_tiles());
        swaps % 2 == usize::from(self.shape.distance(self.blank(), self.blank_home())) % 2
    }

    pub(super) fn shape(&self) -> Shape {
        self.shape
    }

    pub(super) fn blank(&self) -> Cell {
        blank_in(self.tiles())
    }

    pub(super) fn blank_home(&self) -> Cell {
        blank_in(self.goal_tiles())
    }
}

fn blank_in(tiles: &[u8]) -> Cell {
    Cell(tiles.iter().take_while(|&&tile| tile != 0).count() as u8)
}

/// How many pairs of numbers are out of order. A swap of two numbers changes that by an odd amount.
fn inversions(tiles: &[u8]) -> usize {
    let later_and_smaller = |(at, tile)| tiles[at..].iter().filter(|&later| later < tile).count();
    tiles.iter().enumerate().map(later_and_smaller).sum()
}
