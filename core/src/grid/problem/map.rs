//! Walls and free cells.

use bytemuck::{Pod, Zeroable};

use super::error::ProblemError;
use super::limits::{MAX_ROBOTS, MAX_SIDE};

/// A place on a map. (0, 0) is the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Cell {
    /// The column.
    pub x: u16,
    /// The row.
    pub y: u16,
}

impl Cell {
    /// The Manhattan distance, which no route is below.
    pub(crate) fn steps_to(self, other: Self) -> u32 {
        u32::from(self.x.abs_diff(other.x)) + u32::from(self.y.abs_diff(other.y))
    }
}

/// A rectangle of walls and free cells. It needs no border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Map<'a> {
    width: u16,
    height: u16,
    free: &'a [u8],
    free_cells: u32,
}

impl<'a> Map<'a> {
    /// The most columns or rows.
    pub const MAX_SIDE: u16 = MAX_SIDE;

    /// `free` has one bit a cell, set where it is free: cell `i = y * width + x` is bit `i % 8` of
    /// byte `i / 8`. This reads the bytes once. [`map!`](crate::map) makes a map from text.
    ///
    /// # Errors
    /// If a side is 0 or above [`MAX_SIDE`](Self::MAX_SIDE), or `free` has the wrong length.
    pub const fn new(width: u16, height: u16, free: &'a [u8]) -> Result<Self, ProblemError> {
        if width == 0 || height == 0 || width > MAX_SIDE || height > MAX_SIDE {
            return Err(ProblemError::MapSize);
        }
        let cells = width as usize * height as usize;
        if free.len() != cells.div_ceil(8) {
            return Err(ProblemError::MapBytes);
        }
        let (mut free_cells, mut rest) = (0, free);
        while let [byte, later @ ..] = rest {
            let padding = if later.is_empty() { 8 * free.len() - cells } else { 0 };
            (free_cells, rest) = (free_cells + (*byte << padding).count_ones(), later);
        }
        Ok(Self { width, height, free, free_cells })
    }

    /// The number of columns.
    pub const fn width(&self) -> u16 {
        self.width
    }

    /// The number of rows.
    pub const fn height(&self) -> u16 {
        self.height
    }

    /// Whether a robot can stand there. Cells off the map are not free.
    pub fn is_free(&self, cell: Cell) -> bool {
        let index = usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x);
        self.contains(cell) && self.free[index / 8] >> (index % 8) & 1 != 0
    }

    /// The number of free cells.
    pub fn free_cells(&self) -> u32 {
        self.free_cells
    }

    /// The most robots that can be searched jointly, which is as many as pack into 64 bits: 16 on
    /// 16 free cells, 6 on 1,024, 4 on 65,536. For so many, the solver always finds a shortest plan
    /// or proves that there is none, given the time and memory.
    pub fn max_robots(&self) -> usize {
        max_robots(self.free_cells)
    }

    fn contains(&self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }
}

/// The bits that it takes to number so many free cells.
pub const fn bits_a_cell(free_cells: u32) -> u32 {
    (free_cells.saturating_sub(1) | 1).ilog2() + 1
}

pub const fn max_robots(free_cells: u32) -> usize {
    let fit = (u64::BITS / bits_a_cell(free_cells)) as usize;
    if fit < MAX_ROBOTS { fit } else { MAX_ROBOTS }
}
