//! Boards and moves as users see them.

use core::fmt;

use super::shape::{Shape, opposite};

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
    /// A side is below 2, or there are more than 16 cells.
    Size,
    /// There is not one number for each cell.
    Count,
    /// The number at this index is not below the number of cells.
    OutOfRange(usize),
    /// The number at this index has come before.
    Repeated(usize),
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size => write!(f, "a board has sides of 2 or more and at most 16 cells"),
            Self::Count => write!(f, "a board needs one number for each cell"),
            Self::OutOfRange(index) => write!(f, "the tile at index {index} is too large"),
            Self::Repeated(index) => write!(f, "the tile at index {index} is repeated"),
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
    pub(super) cells: [u8; 16],
    goal: Goal,
}

impl Board {
    /// Takes the tiles row by row, with 0 for the blank.
    ///
    /// # Errors
    /// If the size is not allowed, or the tiles are not each of `0..width * height` once.
    pub fn new(width: u8, height: u8, tiles: &[u8], goal: Goal) -> Result<Self, BoardError> {
        let count = usize::from(width) * usize::from(height);
        if width < 2 || height < 2 || count > 16 {
            return Err(BoardError::Size);
        }
        if tiles.len() != count {
            return Err(BoardError::Count);
        }
        let mut cells = [0; 16];
        for (index, &tile) in tiles.iter().enumerate() {
            if usize::from(tile) >= count {
                return Err(BoardError::OutOfRange(index));
            }
            if tiles[..index].contains(&tile) {
                return Err(BoardError::Repeated(index));
            }
            cells[index] = tile;
        }
        Ok(Self { shape: Shape { width, height }, cells, goal })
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
        &self.cells[..usize::from(self.shape.cells())]
    }

    /// Which arrangement counts as solved.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The board after a move, or `None` if the blank would leave it.
    #[must_use]
    pub fn after(mut self, step: Move) -> Option<Self> {
        let blank = self.blank();
        let target = self.shape.neighbour(blank, step as usize)?;
        self.cells.swap(blank.into(), target.into());
        Some(self)
    }

    /// Whether every tile is in its place.
    pub fn is_solved(&self) -> bool {
        (0..).zip(self.tiles()).all(|(cell, &tile)| self.home(tile) == cell)
    }

    /// Whether any plan exists.
    pub fn is_solvable(&self) -> bool {
        // A move swaps two cells and takes the blank one step, so it flips both parities. All
        // boards on which they agree can be solved (Johnson and Story 1879).
        let tiles = self.tiles();
        let inversions = tiles.iter().enumerate().flat_map(|(index, &tile)| {
            tiles[..index].iter().filter(move |&&earlier| self.home(earlier) > self.home(tile))
        });
        inversions.count() % 2 == usize::from(self.shape.distance(self.blank(), self.home(0))) % 2
    }

    pub(super) fn blank(&self) -> u8 {
        self.tiles().iter().position(|&tile| tile == 0).unwrap_or(0) as u8
    }

    fn home(&self, tile: u8) -> u8 {
        match (self.goal, tile) {
            (Goal::BlankFirst, _) => tile,
            (Goal::BlankLast, 0) => self.shape.cells() - 1,
            (Goal::BlankLast, _) => tile - 1,
        }
    }

    /// The same problem turned upright with the blank first, so that one table serves all forms.
    pub(super) fn upright(&self) -> Self {
        let Shape { width, height } = self.shape;
        let turn = |cell: u8| {
            let last = self.shape.cells() - 1;
            let cell = if self.goal == Goal::BlankLast { last - cell } else { cell };
            if width > height { cell % width * height + cell / width } else { cell }
        };
        let mut cells = [0; 16];
        for (cell, &tile) in (0..).zip(self.tiles()) {
            cells[usize::from(turn(cell))] = turn(self.home(tile));
        }
        let shape = Shape { width: width.min(height), height: width.max(height) };
        Self { shape, cells, goal: Goal::BlankFirst }
    }

    /// What a direction on the upright board is on this one.
    pub(super) fn move_for(&self, upright: usize) -> Move {
        let direction = upright ^ usize::from(self.shape.width > self.shape.height);
        Move::ALL[if self.goal == Goal::BlankLast { opposite(direction) } else { direction }]
    }
}
