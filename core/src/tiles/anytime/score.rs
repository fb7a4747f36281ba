//! How promising a position looks to the beam. A lower score is better, and only the goal has zero.
//!
//! The score is no lower bound, and nothing is proven by it. Manhattan distance alone leaves a few
//! tiles stranded far from home among others that are placed, and the blank wandering. So far tiles
//! count extra, and the blank is drawn to the first misplaced tile in the order in which the builder
//! would place them. The weights come from trials on random boards of 5x5 to 10x10.

use bytemuck::{Pod, Zeroable};

use super::area::Area;
use crate::tiles::atlas::Atlas;
use crate::tiles::position::{Position, Tile, cell_of};
use crate::tiles::shape::{Cell, MAX_CELLS};

/// For each cell between a tile and its home. The square of the straight distance is added.
const DISTANCE: u16 = 4;
/// For each linear conflict.
const CONFLICT: i16 = 8;
/// For each tile from the first misplaced one on.
const UNPLACED: u16 = 4;
/// For each cell between the blank and that tile.
const CHASE: u16 = 4;

/// What a move needs to know about a position to update its score.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Standing {
    /// The part of the score that comes from distances and conflicts.
    disorder: u16,
    /// How many tiles are at home before the first that is not, in the builder's order.
    placed: u8,
    /// The cell of that first tile.
    chased: Cell,
}

pub(super) struct Scorer {
    pub atlas: Atlas,
    blank_home: Cell,
    /// The tiles in the builder's order, and each tile's place in it.
    order: heapless::Vec<Tile, MAX_CELLS>,
    places: [u8; MAX_CELLS],
}

impl Scorer {
    pub fn new(position: &Position) -> Self {
        let Position { shape, blank_home, .. } = *position;
        let (mut area, mut order) = (Area::whole(shape, blank_home), heapless::Vec::new());
        let owner = |home: Cell| Tile::belonging_in(home, blank_home);
        while let Some((line, rest)) = area.peel() {
            order.extend(line.cells().map(owner));
            area = rest;
        }
        order.extend(area.cells().map(owner).filter(|&tile| tile != Tile::BLANK));
        let mut places = [0; MAX_CELLS];
        (0..).zip(&order).for_each(|(place, tile): (u8, &Tile)| places[tile.index()] = place);
        Self { atlas: Atlas::new(position), blank_home, order, places }
    }

    pub fn standing(&self, position: &Position) -> Standing {
        let tiles = position.tiles();
        let cells = position.shape.cells().filter(|&cell| cell != position.blank);
        let distances: u16 = cells.map(|cell| self.remoteness(tiles[cell.index()], cell)).sum();
        let (placed, chased) = self.first_misplaced(tiles, 0);
        let disorder = distances + CONFLICT as u16 * self.atlas.conflicts(tiles);
        Standing { disorder, placed, chased }
    }

    /// The standing once the tile in `from` has slid to the blank in `to`.
    pub fn after(&self, before: Standing, tiles: &[Tile], from: Cell, to: Cell) -> Standing {
        let tile = tiles[from.index()];
        let place = self.places[tile.index()];
        let (placed, chased) = if place > before.placed {
            (before.placed, before.chased)
        } else if to == tile.home(self.blank_home) {
            self.first_misplaced(tiles, place + 1)
        } else {
            (place, to)
        };
        let moved = before.disorder + self.remoteness(tile, to) - self.remoteness(tile, from);
        let conflicts = CONFLICT * self.atlas.change_of_conflicts(tiles, from, to);
        Standing { disorder: moved.wrapping_add_signed(conflicts), placed, chased }
    }

    pub fn score(&self, standing: Standing, blank: Cell) -> u16 {
        let unplaced = self.order.len() as u16 - u16::from(standing.placed);
        if unplaced == 0 {
            return 0;
        }
        let chase = self.atlas.point(blank).distance(self.atlas.point(standing.chased));
        standing.disorder + UNPLACED * unplaced + CHASE * u16::from(chase)
    }

    fn remoteness(&self, tile: Tile, cell: Cell) -> u16 {
        let (at, home) = (self.atlas.point(cell), self.atlas.home(tile));
        let (across, down) = (u16::from(at.x.abs_diff(home.x)), u16::from(at.y.abs_diff(home.y)));
        DISTANCE * (across + down) + across * across + down * down
    }

    /// The place and the cell of the first tile from `start` on that is not at home.
    fn first_misplaced(&self, tiles: &[Tile], start: u8) -> (u8, Cell) {
        let mut later = (start..).zip(&self.order[start.into()..]);
        match later.find(|&(_, &tile)| tiles[tile.home(self.blank_home).index()] != tile) {
            Some((place, &tile)) => (place, cell_of(tiles, tile)),
            None => (self.order.len() as u8, self.blank_home),
        }
    }
}
