//! Boards and moves as users see them.

use core::fmt;

use super::shape::{Shape, opposite};

/// The most rows, and the most columns, that a board may have.
pub const MAX_SIDE: u8 = 10;

/// The most cells that a board may have: 100, or 16 without the `big-boards` feature.
pub const MAX_CELLS: usize = if cfg!(feature = "big-boards") { 100 } else { 16 };

/// Which arrangement counts as solved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Goal {
    /// `1 2 ... 15 0`, as the judges have it.
    #[default]
    BlankLast,
    /// `0 1 ... 15`, as in Korf's papers.
    BlankFirst,
    /// A clockwise spiral from the top left corner that ends on the blank: `1 2 3 / 8 0 4 / 7 6 5`.
    Spiral,
    /// Any other arrangement. [`Board::with_goal`] sets one; [`Board::new`] cannot.
    Custom,
}

impl Goal {
    /// The goal's tiles row by row, if its name alone settles them.
    fn tiles(self, shape: Shape) -> Option<[u8; MAX_CELLS]> {
        let mut tiles = [0; MAX_CELLS];
        let (mut cell, mut turns) = (0, 0);
        for tile in 1..shape.cells() {
            match self {
                Self::BlankLast => tiles[usize::from(tile - 1)] = tile,
                Self::BlankFirst => tiles[usize::from(tile)] = tile,
                Self::Spiral => {
                    const CLOCKWISE: [Move; 4] = [Move::Right, Move::Down, Move::Left, Move::Up];
                    tiles[usize::from(cell)] = tile;
                    (cell, turns) = (turns..turns + 2).find_map(|turns| {
                        let next = shape.neighbour(cell, CLOCKWISE[turns % 4] as usize)?;
                        (tiles[usize::from(next)] == 0).then_some((next, turns))
                    })?;
                }
                Self::Custom => return None,
            }
        }
        Some(tiles)
    }
}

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Board {
    pub(super) shape: Shape,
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
        let goal_tiles = goal.tiles(shape).ok_or(BoardError::Goal)?;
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
        &self.tiles[..usize::from(self.shape.cells())]
    }

    /// The name of the arrangement that counts as solved.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The tiles of the goal row by row, with 0 for the blank.
    pub fn goal_tiles(&self) -> &[u8] {
        &self.goal_tiles[..usize::from(self.shape.cells())]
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
        let target = self.shape.neighbour(blank, step as usize)?;
        self.tiles.swap(blank.into(), target.into());
        Some(self)
    }

    /// Whether every tile is in its place.
    pub fn is_solved(&self) -> bool {
        self.tiles == self.goal_tiles
    }

    /// Whether any plan exists.
    pub fn is_solvable(&self) -> bool {
        // A move swaps two cells and takes the blank one step, so it flips both parities. All
        // boards on which they agree can be solved (Johnson and Story 1879).
        let swaps = inversions(self.tiles()) + inversions(self.goal_tiles());
        swaps % 2 == usize::from(self.shape.distance(self.blank(), self.home(0))) % 2
    }

    pub(super) fn cells(&self) -> [u8; 16] {
        core::array::from_fn(|cell| self.tiles[cell])
    }

    pub(super) fn blank(&self) -> u8 {
        self.tiles().iter().position(|&tile| tile == 0).unwrap_or(0) as u8
    }

    fn home(&self, tile: u8) -> u8 {
        self.goal_tiles().iter().position(|&other| other == tile).unwrap_or(0) as u8
    }

    /// The same problem turned upright with the blank first, so that one table serves all forms.
    pub(super) fn upright(&self) -> Self {
        let Shape { width, height } = self.shape;
        let turn = |cell: u8| {
            let last = self.shape.cells() - 1;
            let cell = if self.goal == Goal::BlankLast { last - cell } else { cell };
            if width > height { cell % width * height + cell / width } else { cell }
        };
        let mut tiles = [0; MAX_CELLS];
        for (cell, &tile) in (0..).zip(self.tiles()) {
            tiles[usize::from(turn(cell))] = turn(self.home(tile));
        }
        let shape = Shape { width: width.min(height), height: width.max(height) };
        Self {
            shape,
            tiles,
            goal_tiles: core::array::from_fn(|it| it as u8),
            goal: Goal::BlankFirst,
        }
    }

    /// What a direction on the upright board is on this one.
    pub(super) fn move_for(&self, upright: usize) -> Move {
        let direction = upright ^ usize::from(self.shape.width > self.shape.height);
        Move::ALL[if self.goal == Goal::BlankLast { opposite(direction) } else { direction }]
    }
}

/// How many pairs of numbers are out of order. A swap of two numbers changes that by an odd amount.
fn inversions(tiles: &[u8]) -> usize {
    let later_and_smaller = |(at, tile)| tiles[at..].iter().filter(|&later| later < tile).count();
    tiles.iter().enumerate().map(later_and_smaller).sum()
}
