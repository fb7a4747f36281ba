//! Breadth-first search over a map's free cells.

use std::num::NonZeroU32;

use tinyida::grid::Cell;

use crate::puzzle::Grid;

/// One search after another costs only the cells that it reaches, however large the map is.
pub struct Flood {
    /// The cells that were reached, the nearest first.
    pub reached: Vec<Cell>,
    /// For each cell that was reached, how many cells a shortest way to it has.
    way_lengths: Vec<Option<NonZeroU32>>,
}

impl Flood {
    pub fn new(grid: &Grid) -> Self {
        Self { reached: Vec::new(), way_lengths: vec![None; grid.cells()] }
    }

    /// Spreads until it has reached all that it can, or `is_enough`.
    pub fn spread(&mut self, grid: &Grid, from: Cell, is_enough: impl Fn(&Self) -> bool) {
        for cell in self.reached.drain(..) {
            self.way_lengths[grid.index(cell)] = None;
        }
        self.way_lengths[grid.index(from)] = Some(NonZeroU32::MIN);
        self.reached.push(from);
        let mut done = 0;
        while let Some(&here) = self.reached.get(done).filter(|_| !is_enough(self)) {
            let length = self.way_lengths[grid.index(here)].map(|it| it.saturating_add(1));
            for next in grid.free_neighbours(here) {
                if self.way_lengths[grid.index(next)].is_none() {
                    self.way_lengths[grid.index(next)] = length;
                    self.reached.push(next);
                }
            }
            done += 1;
        }
    }

    /// The steps to a cell, if it was reached.
    pub fn steps(&self, grid: &Grid, to: Cell) -> Option<u32> {
        self.way_lengths[grid.index(to)].map(|length| length.get() - 1)
    }

    /// Spreads everywhere, and gives a shortest way back from the farthest cell.
    pub fn way_from_farthest(&mut self, grid: &Grid, to: Cell) -> Vec<Cell> {
        self.spread(grid, to, |_| false);
        let nearer = |&here: &Cell| {
            grid.free_neighbours(here).find(|&it| self.steps(grid, it) < self.steps(grid, here))
        };
        std::iter::successors(self.reached.last().copied(), nearer).collect()
    }
}
