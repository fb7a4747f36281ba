//! Bit planes: sets of cells with one bit a cell, which spread a machine word at a time.
//!
//! ```text
//! | margin | row 0, guard | row 1, guard | ... | margin |
//! ```
//!
//! The guard bit after each row and the words of the margins are always zero. So the neighbours of
//! all cells in one direction are one shift of the whole plane, and none wraps round an edge.

#[cfg(feature = "fleets")]
use core::ops::Range;

use super::action::Action;
use super::index::index_type;
use crate::direction::Direction;
use crate::grid::problem::{Cell, Map};

const WORD_BITS: u32 = u32::BITS;

index_type! {
    /// A cell, by the number of its bit in a plane.
    Spot(u32)
}

impl Spot {
    #[inline]
    pub fn word_and_mask(self) -> (usize, u32) {
        ((self.0 / WORD_BITS) as usize, 1 << (self.0 % WORD_BITS))
    }

    #[inline]
    pub fn is_in(self, plane: &[u32]) -> bool {
        let (word, mask) = self.word_and_mask();
        plane[word] & mask != 0
    }

    #[inline]
    pub fn add_to(self, plane: &mut [u32]) {
        let (word, mask) = self.word_and_mask();
        plane[word] |= mask;
    }

    #[inline]
    pub fn remove_from(self, plane: &mut [u32]) {
        let (word, mask) = self.word_and_mask();
        plane[word] &= !mask;
    }
}

/// Where the cells of one map lie in a plane.
#[derive(Clone, Copy)]
pub struct Geometry {
    /// The bits from one row to the next.
    stride: u32,
    /// The words in each margin.
    margin: usize,
    /// The words in a plane, margins included.
    pub words: usize,
    /// By action: what it adds to a spot, modulo 2^32.
    offsets: [u32; Action::COUNT],
}

impl Geometry {
    pub const fn new(width: u16, height: u16) -> Self {
        let stride = width as u32 + 1;
        let margin = (stride / WORD_BITS) as usize + 1;
        let words = (stride as usize * height as usize).div_ceil(WORD_BITS as usize) + 2 * margin;
        Self {
            stride,
            margin,
            words,
            offsets: [stride.wrapping_neg(), 1u32.wrapping_neg(), 1, stride, 0],
        }
    }

    pub fn of(map: &Map<'_>) -> Self {
        Self::new(map.width(), map.height())
    }

    /// Every cell's spot is below this.
    pub const fn spots(&self) -> usize {
        (self.words - self.margin) * WORD_BITS as usize
    }

    #[inline]
    pub fn spot(&self, Cell { x, y }: Cell) -> Spot {
        Spot(self.margin as u32 * WORD_BITS + u32::from(y) * self.stride + u32::from(x))
    }

    /// Where an action that starts on `from` ends.
    #[inline]
    pub fn after(&self, from: Spot, action: Action) -> Spot {
        Spot(from.0.wrapping_add(self.offsets[action.index()]))
    }

    #[inline]
    pub fn beside(&self, spot: Spot, direction: Direction) -> Spot {
        self.after(spot, Action::go(direction))
    }

    /// The action that leads from a cell to itself or a neighbour.
    pub fn action(&self, from: Spot, to: Spot) -> Action {
        let way = Direction::ALL.into_iter().find(|&way| self.beside(from, way) == to);
        way.map_or(Action::WAIT, Action::go)
    }

    /// Adds the free cells of one row of the map.
    pub fn draw_row(&self, map: &Map<'_>, y: u16, plane: &mut [u32]) {
        let cells = (0..map.width()).map(|x| Cell { x, y });
        cells.filter(|&cell| map.is_free(cell)).for_each(|cell| self.spot(cell).add_to(plane));
    }
}

#[cfg(feature = "fleets")]
impl Geometry {
    /// What one pass over a plane costs.
    pub fn fuel(&self) -> crate::engine::Fuel {
        const WORDS_A_UNIT: usize = 48;
        1 + (self.words / WORDS_A_UNIT) as crate::engine::Fuel
    }

    /// The words of a plane between its margins.
    #[inline]
    pub fn inner<'p>(&self, plane: &'p [u32]) -> &'p [u32] {
        &plane[self.margin..][..self.words - 2 * self.margin]
    }

    /// Clears a plane's margins, and gives the words between them.
    #[inline]
    pub fn inner_mut<'p>(&self, plane: &'p mut [u32]) -> &'p mut [u32] {
        plane[..self.margin].fill(0);
        plane[self.words - self.margin..self.words].fill(0);
        &mut plane[self.margin..][..self.words - 2 * self.margin]
    }

    /// The words that hold the rows from `top` to `bottom`, or as many of them as there are.
    #[cfg(feature = "sums")]
    #[inline]
    pub fn words_of_rows(&self, top: usize, bottom: usize) -> Range<usize> {
        let word = |row: usize| self.margin + row * self.stride as usize / WORD_BITS as usize;
        let end = (word(bottom + 1) + 1).min(self.words - self.margin);
        word(top).min(end)..end
    }

    #[inline]
    pub fn neighbours<'p>(&self, plane: &'p [u32]) -> Neighbours<'p> {
        self.neighbours_in(plane, self.margin..self.words - self.margin)
    }

    /// The neighbours of only some of the inner words.
    #[inline]
    pub fn neighbours_in<'p>(&self, plane: &'p [u32], words: Range<usize>) -> Neighbours<'p> {
        let (margin, row_words) = (self.margin, self.margin - 1);
        let from = |first: usize| &plane[words.start - margin + first..][..words.len()];
        Neighbours {
            above: [from(0), from(1)],
            beside: [from(margin - 1), from(margin), from(margin + 1)],
            below: [from(margin + row_words), from(margin + row_words + 1)],
            row_bits: self.stride % WORD_BITS,
        }
    }

    /// Fills `next` with the free cells that are in `plane` or beside it.
    pub fn spread(&self, plane: &[u32], free: &[u32], next: &mut [u32]) {
        let (around, here, free) = (self.neighbours(plane), self.inner(plane), self.inner(free));
        let next = self.inner_mut(next);
        for word in 0..next.len() {
            let [up, left, right, down] = around.of(word);
            next[word] = (here[word] | up | left | right | down) & free[word];
        }
    }
}

/// The inner words of a plane, seen from a row above, a word aside and a row below. They all have
/// one length, which lets the compiler use vector instructions.
#[cfg(feature = "fleets")]
pub struct Neighbours<'p> {
    above: [&'p [u32]; 2],
    beside: [&'p [u32]; 3],
    below: [&'p [u32]; 2],
    /// The bits by which a row is longer than a whole number of words.
    row_bits: u32,
}

#[cfg(feature = "fleets")]
impl Neighbours<'_> {
    /// For each direction, the cells of an inner word whose neighbour that way is in the plane.
    // Left to itself the compiler calls this, and the loops around it run five times as long.
    #[inline(always)]
    pub fn of(&self, word: usize) -> [u32; 4] {
        let Self { above, beside: [earlier, here, later], below, row_bits } = *self;
        // The bits that a shift carries in are moved in two parts, as `row_bits` may be 0.
        let rest = WORD_BITS - 1 - row_bits;
        [
            above[1][word] << row_bits | above[0][word] >> 1 >> rest,
            here[word] << 1 | earlier[word] >> (WORD_BITS - 1),
            here[word] >> 1 | later[word] << (WORD_BITS - 1),
            below[0][word] >> row_bits | below[1][word] << 1 << rest,
        ]
    }
}
