//! Finds a pattern's whole distance, of which its table holds one bit, by walking downhill.

use super::format::{Lookup, Section, Table};
use super::index::{Order, Placement, place_in, rank, shift, slides};
use crate::engine::Fuel;

pub(in crate::tiles) struct Descent {
    table: Table,
    cells: u16,
    order: Order,
    blank: u8,
    /// The distance from here, modulo 4.
    phase: u8,
    /// Ends the walk even in damaged tables.
    steps_left: u8,
}

impl Descent {
    pub const STEP_COST: Fuel = 16;

    /// Starts at one pattern of a view, given the view's lookup for each tile; `None` if it has
    /// no such pattern.
    pub fn new<'a>(
        section: &Section<'_>,
        lookups: impl Iterator<Item = &'a Lookup>,
        pattern: usize,
        board: &[u8; 16],
    ) -> Option<Self> {
        let shape = section.shape;
        let tiles = (0..shape.cells()).zip(lookups);
        let (mut cells, mut order, mut moves, mut found) = (0, Order::new(), 0u8, None);
        for (tile, lookup) in tiles.filter(|(_, lookup)| usize::from(lookup.pattern) == pattern) {
            let seen = |cell: u8| shape.reflect(lookup.symmetry % shape.symmetries(), cell);
            let cell_of = |tile: u8| board.iter().position(|&other| other == tile);
            let cell = seen(cell_of(tile)? as u8);
            let label = place_in(lookup.table.homes, seen(tile)) as u8;
            order.insert(place_in(cells, cell).min(order.len()), label).ok()?;
            cells |= 1 << cell;
            moves = moves.wrapping_add(shape.distance(cell, seen(tile)));
            found = Some((lookup.table, seen(cell_of(0)? as u8)));
        }
        let (table, blank) = found?;
        let mut descent = Self { table, cells, order, blank, phase: 0, steps_left: u8::MAX };
        // Every move changes Manhattan distance by one, so that gives bit 0.
        descent.phase = (section.bit(&table, descent.placement(), blank) & 1) << 1 | moves & 1;
        Some(descent)
    }

    pub fn placement(&self) -> Placement {
        Placement { cells: self.cells, rank: rank(&self.order) }
    }

    /// Takes one step nearer to the goal, or says that it is there.
    pub fn step(&mut self, section: &Section<'_>) -> bool {
        let region = section.shape.region(self.cells, self.blank);
        let home = self.cells == self.table.homes && self.order.is_sorted() && region & 1 != 0;
        if home || self.steps_left == 0 {
            return false;
        }
        self.steps_left -= 1;
        self.phase = self.phase.wrapping_sub(1) & 3;
        for (from, to) in slides(section.shape, self.cells, region) {
            let cells = self.cells ^ 1 << from ^ 1 << to;
            let mut order = self.order.clone();
            shift(&mut order, place_in(self.cells, from), place_in(cells, to));
            let placement = Placement { cells, rank: rank(&order) };
            if section.bit(&self.table, placement, from) & 1 == self.phase >> 1 {
                (self.cells, self.order, self.blank) = (cells, order, from);
                return true;
            }
        }
        false
    }
}
