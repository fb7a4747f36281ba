//! Finds a pattern's whole distance, of which its table holds one bit, by walking downhill.
//!
//! Every neighbour of a placement is one move nearer to the goal or one farther, and the stored bit
//! says which. So the walk always has a step to take, and the number of its steps is the distance.

use super::format::{Format, Lookup, PhaseBit, Table};
use super::placement::{Order, Placement, rank, shift};
use super::section::Section;
use crate::direction::Directions;
use crate::tiles::cell_set::CellSet;
use crate::tiles::position::{Tile, cell_of};
use crate::tiles::shape::{Cell, Symmetry};

/// All cells are as the table sees them, through its symmetry.
pub(crate) struct Descent {
    table: Table,
    homes: CellSet,
    cells: CellSet,
    order: Order,
    blank: Cell,
    /// A number that equals the distance from here, modulo four.
    phase: u8,
    /// This ends the walk even in damaged tables.
    steps_left: u8,
}

impl Descent {
    /// Starts at one pattern of a view. `None` if the view has no such pattern.
    pub fn new<F: Format>(
        section: &Section<'_, F>,
        view: usize,
        pattern: usize,
        tiles: &[Tile],
    ) -> Option<Self> {
        let shape = section.shape;
        let lookups = (0..shape.area() as u8).map(Tile).zip(section.lookups(view));
        let mut members = lookups.filter(|(_, lookup)| usize::from(lookup.pattern) == pattern);
        let (first, &Lookup { table, symmetry, .. }) = members.next()?;
        if symmetry.has(Symmetry::TRANSPOSE) && shape.width != shape.height {
            return None;
        }
        let seen = |cell: Cell| shape.reflect(symmetry, cell);
        let members = members.map(|(tile, _)| tile).chain([first]);
        let true_homes: CellSet = members.map(|tile| tile.home(section.blank_home)).collect();
        let homes = shape.reflect_set(symmetry, true_homes);

        let (mut cells, mut order, mut manhattan) = (CellSet::EMPTY, Order::new(), 0u8);
        for home in true_homes.members() {
            let cell = cell_of(tiles, Tile::belonging_in(home, section.blank_home));
            // `insert` would do both, but it brings in `memmove`, which takes a kilobyte of flash.
            let last = order.len();
            order.push(homes.place_of(seen(home)) as u8).ok()?;
            shift(&mut order, last, cells.place_of(seen(cell)));
            cells = cells.with(seen(cell));
            manhattan = manhattan.wrapping_add(shape.distance(cell, home));
        }
        let blank = seen(cell_of(tiles, Tile::BLANK));
        // Every move changes Manhattan distance by one, so that has the parity of the distance.
        let bit = section.bit(&table, Placement { cells, rank: rank(&order) }, blank);
        let phase = 2 * u8::from(bit.is_set()) + manhattan % 2;
        Some(Self { table, homes, cells, order, blank, phase, steps_left: u8::MAX })
    }

    pub fn placement(&self) -> Placement {
        Placement { cells: self.cells, rank: rank(&self.order) }
    }

    /// Takes one step nearer to the goal, or returns false if it is there.
    pub fn step<F: Format>(&mut self, section: &Section<'_, F>) -> bool {
        let shape = section.shape;
        let region = shape.region(self.cells, self.blank);
        let is_home = self.cells == self.homes && self.order.is_sorted();
        if (is_home && region.contains(section.blank_home)) || self.steps_left == 0 {
            return false;
        }
        self.steps_left -= 1;
        self.phase = self.phase.wrapping_sub(1);
        for from in self.cells.members() {
            let point = shape.point(from);
            let ways = Directions::ALL.filter(|&direction| shape.has_neighbour(point, direction));
            let targets = ways.map(|direction| shape.beside(from, direction));
            for to in targets.filter(|&to| region.contains(to) && !self.cells.contains(to)) {
                let (cells, mut order) = (self.cells.moved(from, to), self.order.clone());
                shift(&mut order, self.cells.place_of(from), cells.place_of(to));
                let placement = Placement { cells, rank: rank(&order) };
                let bit = section.bit(&self.table, placement, from);
                if bit.is_set() == PhaseBit::of(self.phase).is_set() {
                    (self.cells, self.order, self.blank) = (cells, order, from);
                    return true;
                }
            }
        }
        false
    }
}
