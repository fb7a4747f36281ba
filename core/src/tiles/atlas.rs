//! Distances and linear conflicts on a board of any size.
//!
//! Tiles that are in the row in which they belong cannot pass one another there. So all but a
//! longest subsequence that is in the right order must leave the row and come back, at two vertical
//! moves each that Manhattan distance does not count. These are the row's *linear conflicts*
//! (Hansson, Mayer and Yung 1992). A column's conflicts cost horizontal moves in the same way. No
//! move is both vertical and horizontal, so the conflicts of all rows and columns may be added.

use super::position::{Position, Tile};
use super::shape::{Cell, MAX_CELLS, Point, Shape};
use crate::direction::Direction;

/// Where each cell is and where each tile belongs, so that the searches need no division.
pub(crate) struct Atlas {
    pub shape: Shape,
    points: [Point; MAX_CELLS],
    homes: [Point; MAX_CELLS],
}

/// A row or a column, by its number.
#[derive(Clone, Copy)]
enum Line {
    Row(u8),
    Column(u8),
}

impl Line {
    /// How far along the line a point is, if it is on the line.
    fn place_of(self, point: Point) -> Option<u8> {
        match self {
            Self::Row(y) => (point.y == y).then_some(point.x),
            Self::Column(x) => (point.x == x).then_some(point.y),
        }
    }
}

/// Counts the numbers that a longest increasing subsequence leaves out, by patience sorting.
#[derive(Default)]
struct Patience {
    /// Bit `i` is set if the number `i` is on top of a pile.
    tops: u16,
    left_out: u8,
}

impl Patience {
    fn deal(&mut self, number: u8) {
        let card = 1 << number;
        // It covers the smallest larger number, or else starts a pile.
        let larger = self.tops & !(card - 1);
        let covered = larger & larger.wrapping_neg();
        self.tops ^= covered | card;
        self.left_out += u8::from(covered != 0);
    }
}

impl Atlas {
    pub fn new(position: &Position) -> Self {
        let (shape, origins) = (position.shape, [Point::default(); MAX_CELLS]);
        let mut atlas = Self { shape, points: origins, homes: origins };
        for cell in shape.cells() {
            atlas.points[cell.index()] = shape.point(cell);
            atlas.homes[Tile::belonging_in(cell, position.blank_home).index()] = shape.point(cell);
        }
        atlas
    }

    pub fn point(&self, cell: Cell) -> Point {
        self.points[cell.index()]
    }

    pub fn home(&self, tile: Tile) -> Point {
        self.homes[tile.index()]
    }

    pub fn neighbour(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let exists = self.shape.has_neighbour(self.point(cell), direction);
        exists.then(|| self.shape.beside(cell, direction))
    }

    /// The linear conflicts of all rows and columns.
    pub fn conflicts(&self, tiles: &[Tile]) -> u16 {
        let rows = (0..self.shape.height).map(Line::Row);
        let lines = rows.chain((0..self.shape.width).map(Line::Column));
        let in_line = |line: Line| {
            let mut piles = Patience::default();
            let homes = self.along(line).filter_map(|cell| self.home_on(line, tiles[cell.index()]));
            homes.for_each(|home| piles.deal(home));
            u16::from(piles.left_out)
        };
        lines.map(in_line).sum()
    }

    /// How the linear conflicts change when the tile in `from` slides to the blank in `to`.
    ///
    /// The line along which it slides keeps its order. Of the two lines that it leaves and enters,
    /// only the one in which it belongs can change.
    pub fn change_of_conflicts(&self, tiles: &[Tile], from: Cell, to: Cell) -> i16 {
        let (tile, start, end) = (tiles[from.index()], self.point(from), self.point(to));
        let home = self.home(tile);
        let line = if start.x == end.x { Line::Row(home.y) } else { Line::Column(home.x) };
        let (crossing, sign) = match (line.place_of(start), line.place_of(end)) {
            (Some(_), _) => (from, -1),
            (_, Some(_)) => (to, 1),
            _ => return 0,
        };
        let (mut with, mut without) = (Patience::default(), Patience::default());
        for cell in self.along(line) {
            let other = if cell == crossing { tile } else { tiles[cell.index()] };
            if let Some(home) = self.home_on(line, other) {
                with.deal(home);
                if cell != crossing {
                    without.deal(home);
                }
            }
        }
        sign * i16::from(with.left_out - without.left_out)
    }

    /// How far along the line a tile belongs, if it belongs on the line.
    fn home_on(&self, line: Line, tile: Tile) -> Option<u8> {
        line.place_of(self.home(tile)).filter(|_| tile != Tile::BLANK)
    }

    fn along(&self, line: Line) -> impl Iterator<Item = Cell> {
        let Shape { width, height } = self.shape;
        let (first, stride, length) = match line {
            Line::Row(y) => (y * width, 1, width),
            Line::Column(x) => (x, width, height),
        };
        (0..length).map(move |place| Cell(first + place * stride))
    }
}
