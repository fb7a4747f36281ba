//! Cell geometry. A set of cells is a bit mask; a direction is an index into [`Move::ALL`].
//!
//! The searches see only upright shapes (no wider than high) whose goal has tile `t` in cell `t`.
//!
//! [`Move::ALL`]: super::Move::ALL

use crate::bits::members;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct Shape {
    pub width: u8,
    pub height: u8,
}

pub(super) const fn opposite(direction: usize) -> usize {
    3 - direction
}

impl Shape {
    pub const fn cells(self) -> u8 {
        self.width * self.height
    }

    pub const fn all(self) -> u16 {
        ((1u32 << self.cells()) - 1) as u16
    }

    pub fn neighbour(self, cell: u8, direction: usize) -> Option<u8> {
        let (x, y) = (cell % self.width, cell / self.width);
        match direction {
            0 if y > 0 => Some(cell - self.width),
            1 if x > 0 => Some(cell - 1),
            2 if x + 1 < self.width => Some(cell + 1),
            3 if y + 1 < self.height => Some(cell + self.width),
            _ => None,
        }
    }

    pub fn distance(self, from: u8, to: u8) -> u8 {
        (from % self.width).abs_diff(to % self.width)
            + (from / self.width).abs_diff(to / self.width)
    }

    /// The cells that are nearer to `cell` than to its neighbour `other`.
    pub fn nearer_to(self, cell: u8, other: u8) -> u16 {
        let (first, column) = (cell.min(other), cell.min(other) % self.width);
        let first_side = if cell.abs_diff(other) == 1 {
            self.left_edge() * ((2 << column) - 1)
        } else {
            (1 << (first - column + self.width)) - 1
        };
        if cell < other { first_side } else { self.all() & !first_side }
    }

    fn left_edge(self) -> u16 {
        self.all() / ((1 << self.width) - 1)
    }

    /// The cells that the blank can reach from `cell` without moving a tile in `occupied`.
    pub fn region(self, occupied: u16, cell: u8) -> u16 {
        let left_edge = self.left_edge();
        let mut region = 1 << cell;
        loop {
            let sideways = (region << 1 & !left_edge) | (region & !left_edge) >> 1;
            let around = sideways | region << self.width | region >> self.width;
            let grown = region | (around & self.all() & !occupied);
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// How many symmetries the shape has.
    pub fn symmetries(self) -> u8 {
        if self.width == self.height { 8 } else { 4 }
    }

    /// The image of a cell. Bit 0 of `symmetry` mirrors, bit 1 flips and bit 2 transposes.
    pub fn reflect(self, symmetry: u8, cell: u8) -> u8 {
        let (x, y) = (cell % self.width, cell / self.width);
        let x = if symmetry & 1 != 0 { self.width - 1 - x } else { x };
        let y = if symmetry & 2 != 0 { self.height - 1 - y } else { y };
        if symmetry & 4 != 0 { x * self.width + y } else { y * self.width + x }
    }

    pub fn reflect_set(self, symmetry: u8, set: u16) -> u16 {
        members(set).fold(0, |image, cell| image | 1 << self.reflect(symmetry, cell))
    }
}

/// Where the blank can go from each cell, so that the searches need no division.
pub(super) struct Steps {
    /// A mask of directions.
    pub open: [u8; 16],
    pub target: [[u8; 4]; 16],
}

impl Steps {
    pub fn new(shape: Shape) -> Self {
        let mut steps = Self { open: [0; 16], target: [[0; 4]; 16] };
        for cell in 0..shape.cells() {
            for direction in 0..4 {
                if let Some(target) = shape.neighbour(cell, direction) {
                    steps.open[usize::from(cell)] |= 1 << direction;
                    steps.target[usize::from(cell)][direction] = target;
                }
            }
        }
        steps
    }
}

/// A board's cells as a key, four bits each.
pub(super) fn pack(cells: &[u8; 16]) -> u64 {
    cells.iter().rev().fold(0, |key, &tile| key << 4 | u64::from(tile))
}

/// The key after `tile` slides between two cells.
#[inline(always)]
pub(super) fn slide(key: u64, tile: u8, from: usize, to: usize) -> u64 {
    key ^ u64::from(tile) << (4 * from) ^ u64::from(tile) << (4 * to)
}
