//! The part of a board that is still to be solved, and the order in which it shrinks.

use crate::direction::Direction;
use crate::tiles::shape::{Cell, Point, Shape};

/// A rectangle that holds the blank's home. Every tile outside it is at home, and stays there.
#[derive(Clone, Copy)]
pub(super) struct Area {
    shape: Shape,
    blank_home: Point,
    top_left: Point,
    bottom_right: Point,
}

/// One of an area's outer rows or columns.
#[derive(Clone, Copy)]
pub(super) struct Line {
    shape: Shape,
    first: Cell,
    pub length: u8,
    /// The way from each of its cells to the next.
    pub along: Direction,
    /// The way into the rest of the area.
    pub inward: Direction,
}

impl Line {
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let next = move |&cell: &Cell| self.shape.neighbour(cell, self.along);
        core::iter::successors(Some(self.first), next).take(self.length.into())
    }

    pub fn cell(self, place: u8) -> Cell {
        debug_assert!(place < self.length);
        (0..place).fold(self.first, |cell, _| self.shape.beside(cell, self.along))
    }
}

impl Area {
    pub fn whole(shape: Shape, blank_home: Cell) -> Self {
        let bottom_right = Point { x: shape.width - 1, y: shape.height - 1 };
        Self {
            shape,
            blank_home: shape.point(blank_home),
            top_left: Point::default(),
            bottom_right,
        }
    }

    pub fn contains(&self, Point { x, y }: Point) -> bool {
        (self.top_left.x..=self.bottom_right.x).contains(&x)
            && (self.top_left.y..=self.bottom_right.y).contains(&y)
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.shape.cells().filter(move |&cell| self.contains(self.shape.point(cell)))
    }

    /// The line to solve next and the area that it leaves, or `None` if this area is 2x2.
    ///
    /// The line is one of the two shorter sides, so the area stays about square. Of those it is the
    /// one that is farther from the blank's home, which therefore is never on it.
    pub fn peel(self) -> Option<(Line, Self)> {
        use Direction::{Down, Left, Right, Up};
        let (Point { x: left, y: top }, Point { x: right, y: bottom }) =
            (self.top_left, self.bottom_right);
        let (width, height, home) = (right - left + 1, bottom - top + 1, self.blank_home);
        let mut rest = self;
        let (x, y, along, inward) = if width.max(height) <= 2 {
            return None;
        } else if height >= width && bottom - home.y >= home.y - top {
            rest.bottom_right.y -= 1;
            (right, bottom, Left, Up)
        } else if height >= width {
            rest.top_left.y += 1;
            (right, top, Left, Down)
        } else if right - home.x >= home.x - left {
            rest.bottom_right.x -= 1;
            (right, bottom, Up, Left)
        } else {
            rest.top_left.x += 1;
            (left, bottom, Up, Right)
        };
        debug_assert!(rest.contains(home));
        let (first, length) = (self.shape.cell(Point { x, y }), width.min(height));
        Some((Line { shape: self.shape, first, length, along, inward }, rest))
    }
}
