//! The geometry of a board: its cells, their neighbours, and its symmetries.

use bytemuck::{Pod, Zeroable};

use crate::direction::Direction;

/// The most rows, and the most columns, that a board may have.
pub const MAX_SIDE: u8 = 10;

/// The most cells that a board may have: 100, or 16 without the `big-boards` feature.
pub const MAX_CELLS: usize = if cfg!(feature = "big-boards") { 100 } else { 16 };

/// A cell's number, counted row by row from the top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Cell(pub u8);

impl Cell {
    pub const CORNER: Self = Self(0);

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A cell's column and row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point {
    pub x: u8,
    pub y: u8,
}

impl Point {
    /// The Manhattan distance between two points.
    pub fn distance(self, other: Self) -> u8 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Shape {
    pub width: u8,
    pub height: u8,
}

impl Shape {
    /// The number of cells.
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.width * self.height).map(Cell)
    }

    pub fn point(self, cell: Cell) -> Point {
        Point { x: cell.0 % self.width, y: cell.0 / self.width }
    }

    #[cfg(feature = "big-boards")]
    pub fn cell(self, point: Point) -> Cell {
        Cell(point.y * self.width + point.x)
    }

    pub fn neighbour(self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.has_neighbour(self.point(cell), direction).then(|| self.beside(cell, direction))
    }

    pub fn has_neighbour(self, Point { x, y }: Point, direction: Direction) -> bool {
        match direction {
            Direction::Up => y > 0,
            Direction::Left => x > 0,
            Direction::Right => x + 1 < self.width,
            Direction::Down => y + 1 < self.height,
        }
    }

    /// The neighbour in a direction in which the cell is known to have one.
    pub fn beside(self, cell: Cell, direction: Direction) -> Cell {
        debug_assert!(self.has_neighbour(self.point(cell), direction));
        Cell(match direction {
            Direction::Up => cell.0 - self.width,
            Direction::Left => cell.0 - 1,
            Direction::Right => cell.0 + 1,
            Direction::Down => cell.0 + self.width,
        })
    }

    pub fn distance(self, from: Cell, to: Cell) -> u8 {
        self.point(from).distance(self.point(to))
    }

    /// Where a symmetry takes a cell. If it transposes, that is a cell of the transposed shape.
    pub fn reflect(self, symmetry: Symmetry, cell: Cell) -> Cell {
        let Point { x, y } = self.point(cell);
        let x = if symmetry.has(Symmetry::MIRROR) { self.width - 1 - x } else { x };
        let y = if symmetry.has(Symmetry::FLIP) { self.height - 1 - y } else { y };
        Cell(if symmetry.has(Symmetry::TRANSPOSE) {
            x * self.height + y
        } else {
            y * self.width + x
        })
    }

    /// The symmetries that map the shape onto itself. Only a square can be transposed.
    pub fn symmetries(self) -> impl Iterator<Item = Symmetry> + Clone {
        (0..if self.width == self.height { 8 } else { 4 }).map(Symmetry)
    }
}

/// A way to turn or reflect a board: any of three reflections, made in this order.
///
/// | Bit 0 | Bit 1 | Bit 2 |
/// |---|---|---|
/// | Mirror left and right | Flip top and bottom | Transpose rows and columns |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Symmetry(u8);

impl Symmetry {
    pub const IDENTITY: Self = Self(0);
    pub const MIRROR: Self = Self(0b001);
    pub const FLIP: Self = Self(0b010);
    pub const TRANSPOSE: Self = Self(0b100);

    pub fn has(self, reflection: Self) -> bool {
        self.0 & reflection.0 != 0
    }

    /// This symmetry, and the reflection too if it is wanted.
    pub fn with(self, reflection: Self, wanted: bool) -> Self {
        if wanted { Self(self.0 | reflection.0) } else { self }
    }

    /// The direction on the board itself that looks like `seen` through this symmetry.
    pub fn original(self, seen: Direction) -> Direction {
        use Direction::{Down, Left, Right, Up};
        let direction =
            if self.has(Self::TRANSPOSE) { [Left, Up, Down, Right][seen.index()] } else { seen };
        let reflection = if matches!(direction, Left | Right) { Self::MIRROR } else { Self::FLIP };
        if self.has(reflection) { direction.opposite() } else { direction }
    }
}
