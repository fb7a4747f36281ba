//! A board as the searches see it.
//!
//! It is turned *upright*: no wider than high, with the blank's home as near to the top left corner
//! as a symmetry can bring it. Its tiles are renamed after their homes. So one table serves every
//! goal whose blank lies in the same kind of cell.

use bytemuck::{Pod, Zeroable};

use super::board::Board;
use super::shape::{Cell, MAX_CELLS, Point, Shape, Symmetry};
use crate::direction::Direction;

/// A tile, which has the number of its home, the cell in which it belongs. The blank is 0 wherever
/// it belongs, so the tile that belongs in cell 0 takes the number of the blank's home.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Tile(pub u8);

impl Tile {
    pub const BLANK: Self = Self(0);

    pub fn belonging_in(cell: Cell, blank_home: Cell) -> Self {
        match cell {
            _ if cell == blank_home => Self::BLANK,
            Cell::CORNER => Self(blank_home.0),
            _ => Self(cell.0),
        }
    }

    pub fn home(self, blank_home: Cell) -> Cell {
        // The naming swaps two numbers, so it is its own inverse.
        Cell(Self::belonging_in(Cell(self.0), blank_home).0)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The tiles as a search key: four bits for each cell, with cell 0 lowest.
///
/// Beyond 16 cells the fields overlap, and the key is only a fingerprint. That is enough, since the
/// keys of a domain that has `Repeats::Ordered` and no free moves only order its search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Packed(pub u64);

/// The first bit of a cell's field in a [`Packed`] board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Field(u8);

impl Field {
    const BITS: u8 = 4;
    const MASK: u64 = 0b1111;

    pub const fn of(cell: Cell) -> Self {
        Self(cell.0.wrapping_mul(Self::BITS))
    }

    pub fn cell(self) -> Cell {
        Cell(self.0 / Self::BITS)
    }

    fn holding(self, tile: Tile) -> u64 {
        u64::from(tile.0).wrapping_shl(self.0.into())
    }
}

impl Packed {
    pub fn new(tiles: &[Tile]) -> Self {
        let fields = (0..).zip(tiles).map(|(cell, &tile)| Field::of(Cell(cell)).holding(tile));
        Self(fields.fold(0, |key, field| key ^ field))
    }

    pub fn tile(self, field: Field) -> Tile {
        Tile((self.0.wrapping_shr(field.0.into()) & Field::MASK) as u8)
    }

    /// The board after a tile has changed places with the blank.
    pub fn slid(self, tile: Tile, from: Field, to: Field) -> Self {
        Self(self.0 ^ from.holding(tile) ^ to.holding(tile))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub shape: Shape,
    /// Cells beyond the shape's hold [`Tile::BLANK`].
    pub tiles: [Tile; MAX_CELLS],
    pub blank: Cell,
    pub blank_home: Cell,
}

impl Position {
    /// The symmetry that turns a board upright.
    pub fn uprighting(board: &Board) -> Symmetry {
        let shape = board.shape();
        let Point { x, y } = shape.point(board.blank_home());
        let (from_right, from_bottom) = (shape.width - 1 - x, shape.height - 1 - y);
        let below_diagonal = y.min(from_bottom) > x.min(from_right);
        let transpose =
            if shape.width == shape.height { below_diagonal } else { shape.width > shape.height };
        Symmetry::IDENTITY
            .with(Symmetry::MIRROR, from_right < x)
            .with(Symmetry::FLIP, from_bottom < y)
            .with(Symmetry::TRANSPOSE, transpose)
    }

    pub fn new(board: &Board) -> Self {
        let (shape, symmetry) = (board.shape(), Self::uprighting(board));
        let blank_home = shape.reflect(symmetry, board.blank_home());
        let (mut names, mut tiles) = ([Tile::BLANK; MAX_CELLS], [Tile::BLANK; MAX_CELLS]);
        for (cell, &number) in shape.cells().zip(board.goal_tiles()) {
            names[usize::from(number)] =
                Tile::belonging_in(shape.reflect(symmetry, cell), blank_home);
        }
        for (cell, &number) in shape.cells().zip(board.tiles()) {
            tiles[shape.reflect(symmetry, cell).index()] = names[usize::from(number)];
        }
        let Shape { width, height } = shape;
        let upright = Shape { width: width.min(height), height: width.max(height) };
        Self { shape: upright, tiles, blank: shape.reflect(symmetry, board.blank()), blank_home }
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles[..self.shape.area()]
    }

    pub fn home(&self, tile: Tile) -> Cell {
        tile.home(self.blank_home)
    }

    /// The position with every tile at home.
    pub fn solved(&self) -> Self {
        let mut solved = Self { blank: self.blank_home, ..*self };
        for cell in self.shape.cells() {
            solved.tiles[cell.index()] = Tile::belonging_in(cell, self.blank_home);
        }
        solved
    }

    /// Moves the blank in a direction in which it has a neighbour.
    pub fn slide(&mut self, direction: Direction) {
        let target = self.shape.beside(self.blank, direction);
        self.tiles.swap(self.blank.index(), target.index());
        self.blank = target;
    }

    /// The sum of the tiles' distances from home. The blank is not a tile.
    pub fn manhattan_distance(&self) -> u32 {
        let tiles = self.shape.cells().zip(self.tiles()).filter(|&(cell, _)| cell != self.blank);
        tiles.map(|(cell, &tile)| u32::from(self.shape.distance(cell, self.home(tile)))).sum()
    }

    /// The same tiles, named after another goal: the one that is reached from this position's goal
    /// by walking the blank straight to the corner.
    pub fn renamed_for_corner(&self) -> Self {
        let mut walked = self.solved();
        for direction in [Direction::Up, Direction::Left] {
            while self.shape.neighbour(walked.blank, direction).is_some() {
                walked.slide(direction);
            }
        }
        let mut renamed = Self { blank_home: Cell::CORNER, ..*self };
        for tile in &mut renamed.tiles[..self.shape.area()] {
            *tile = Tile(cell_of(walked.tiles(), *tile).0);
        }
        renamed
    }
}

/// The cell that holds a tile.
pub(crate) fn cell_of(tiles: &[Tile], tile: Tile) -> Cell {
    let found = tiles.iter().position(|&other| other == tile);
    debug_assert!(found.is_some(), "every tile is on the board");
    Cell(found.unwrap_or(0) as u8)
}
