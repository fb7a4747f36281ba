//! Fills one pattern database by breadth-first search from its goal.
//!
//! While it is built, the table has a row for each class, with a bit for each rank. All entries of
//! a row have the same slides, and most slides keep the rank, so the search handles a row at a time.
//! At the end it is transposed, which suits look-ups better.

use bytemuck::{Pod, Zeroable};

use super::format::{Format, PhaseBit};
use super::placement::{FACTORIAL, parts, rank, regions, shift, unrank};
use crate::tiles::cell_set::{CellSet, Steps};
use crate::tiles::shape::{Cell, Shape};

/// The most tiles that a tile passes in one slide: all the others of a row of five.
pub(super) const MOST_PASSED: usize = 4;
/// A tile can go back or forward by up to that many places of the order, or keep its place.
const SHIFTS: usize = 2 * MOST_PASSED + 1;

/// The dimensions of the table for a number of tiles on a shape.
#[derive(Clone, Copy)]
pub(super) struct Size {
    tiles: usize,
    classes: usize,
}

impl Size {
    pub fn new(shape: Shape, tiles: usize) -> Self {
        Self { tiles, classes: shape.sets_of(tiles).map(|it| parts(shape, it).count()).sum() }
    }

    fn ranks(self) -> usize {
        FACTORIAL[self.tiles].into()
    }

    pub fn entries(self) -> u64 {
        self.classes as u64 * self.ranks() as u64
    }

    /// The bytes of a finished row, which has a bit for each class.
    pub fn row_bytes(self) -> usize {
        self.classes.div_ceil(8)
    }

    /// The bytes of a row while the table is built.
    fn class_bytes(self) -> usize {
        self.ranks().div_ceil(8)
    }

    /// The table is padded to whole blocks of 8 by 8 bits, so that it can be transposed.
    pub fn table_words(self) -> usize {
        8 * self.row_bytes() * self.class_bytes() / 4
    }

    /// The bytes of each part of the scratch memory, in the order in which [`fill`] takes them.
    fn scratch_parts(self) -> [usize; 6] {
        let classes = size_of::<Class>() * self.classes;
        let (maps, list) = (2 * self.tiles * SHIFTS * self.ranks(), 2 * self.ranks());
        let frontier = self.class_bytes().next_multiple_of(8);
        [classes, maps, list, frontier, self.classes, 4 * self.table_words()]
    }

    pub fn scratch_words(self) -> usize {
        self.scratch_parts().iter().sum::<usize>().div_ceil(4)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Class {
    cells: CellSet,
    region: CellSet,
}

/// One class's entries. Once an entry is settled its bit is final; until then, its bit says whether
/// the search has reached it.
struct Row<'a> {
    bits: &'a mut [u8],
    settled: &'a mut [u8],
}

/// Writes the phase bit of every distance to `bits`, and reports how many entries it settles.
pub(super) fn fill<F: Format>(
    (shape, size): (Shape, Size),
    (homes, blank_home): (CellSet, Cell),
    index: &[u32],
    bits: &mut [u8],
    scratch: &mut [u32],
    progress: &mut dyn FnMut(usize),
) {
    let mut scratch: &mut [u8] = bytemuck::cast_slice_mut(scratch);
    let [classes, maps, list, frontier, due, settled] = size.scratch_parts().map(|bytes| {
        let part = scratch.split_off_mut(..bytes).unwrap_or_default();
        part.fill(0);
        part
    });
    let classes = list_classes(shape, size.tiles, bytemuck::cast_slice_mut(classes));
    let maps = RankMaps::new(size, bytemuck::cast_slice_mut(maps));
    let (list, steps, length) =
        (bytemuck::cast_slice_mut(list), Steps::new(shape), size.class_bytes());
    let class_of = |cells: CellSet, blank: Cell| F::class(index, 0, cells, blank).unwrap_or(0);

    // A class is due at a distance if some of its entries were reached at that distance; `due`
    // holds one more than it. All distances in a class have one parity, so a class that is due now
    // is never marked for the next distance.
    bits.fill(0);
    bits[class_of(homes, blank_home) * length] = 1;
    due[class_of(homes, blank_home)] = 1;
    for distance in 0u8.. {
        let mut found = 0;
        for (class, &Class { cells, region }) in classes.iter().enumerate() {
            if due[class] != distance + 1 {
                continue;
            }
            Row::of(class, length, bits, settled).settle(PhaseBit::of(distance), frontier);
            let ranks = list_ranks(frontier, list);
            found += ranks.len();
            for (old, from) in cells.members().enumerate().take_while(|_| !ranks.is_empty()) {
                let targets = steps.open(from).map(|direction| steps.target(from, direction));
                for to in targets.filter(|&to| region.contains(to)) {
                    let after = cells.moved(from, to);
                    let (target, new) = (class_of(after, from), after.place_of(to));
                    due[target] = distance + 2;
                    let row = Row::of(target, length, bits, settled);
                    if old == new {
                        row.reach_same_ranks(frontier);
                    } else {
                        row.reach(ranks, maps.get(old, new));
                    }
                }
            }
        }
        progress(found);
        if found == 0 {
            break;
        }
    }
    settled.copy_from_slice(bits);
    transpose(settled, length, bits);
}

fn list_classes(shape: Shape, tiles: usize, list: &mut [Class]) -> &[Class] {
    let of_set = |cells| regions(shape, cells).map(move |region| Class { cells, region });
    list.iter_mut().zip(shape.sets_of(tiles).flat_map(of_set)).for_each(|(it, class)| *it = class);
    list
}

/// For each way in which a tile can pass others: the rank after it, by the rank before.
struct RankMaps<'a> {
    maps: &'a [u16],
    ranks: usize,
}

impl<'a> RankMaps<'a> {
    fn new(size: Size, maps: &'a mut [u16]) -> Self {
        for before in 0..size.ranks() {
            let order = unrank(before as u16, size.tiles);
            for old in 0..size.tiles {
                for new in old.saturating_sub(MOST_PASSED)..size.tiles.min(old + MOST_PASSED + 1) {
                    let mut order = order.clone();
                    shift(&mut order, old, new);
                    maps[Self::number(old, new) * size.ranks() + before] = rank(&order);
                }
            }
        }
        Self { maps, ranks: size.ranks() }
    }

    fn number(old_place: usize, new_place: usize) -> usize {
        old_place * SHIFTS + new_place + MOST_PASSED - old_place
    }

    fn get(&self, old_place: usize, new_place: usize) -> &[u16] {
        &self.maps[Self::number(old_place, new_place) * self.ranks..]
    }
}

impl<'a> Row<'a> {
    fn of(class: usize, length: usize, bits: &'a mut [u8], settled: &'a mut [u8]) -> Self {
        let bytes = class * length..(class + 1) * length;
        Self { bits: &mut bits[bytes.clone()], settled: &mut settled[bytes] }
    }

    /// Copies the newly reached entries to `frontier`, and gives them their final bit.
    fn settle(self, value: PhaseBit, frontier: &mut [u8]) {
        let values = if value.is_set() { u8::MAX } else { 0 };
        for ((bits, settled), new) in self.bits.iter_mut().zip(self.settled).zip(frontier) {
            *new = *bits & !*settled;
            *settled |= *new;
            *bits &= !*new | values;
        }
    }

    fn reach_same_ranks(self, frontier: &[u8]) {
        for ((bits, settled), new) in self.bits.iter_mut().zip(self.settled).zip(frontier) {
            *bits |= new & !*settled;
        }
    }

    fn reach(self, ranks: &[u16], map: &[u16]) {
        for &before in ranks {
            let after = usize::from(map[usize::from(before)]);
            let (byte, bit) = (after / 8, 1 << (after % 8));
            self.bits[byte] |= bit & !self.settled[byte];
        }
    }
}

/// The ranks whose bits are set in a row.
fn list_ranks<'a>(frontier: &[u8], ranks: &'a mut [u16]) -> &'a [u16] {
    let mut count = 0;
    for (index, chunk) in frontier.as_chunks().0.iter().enumerate() {
        let mut word = u64::from_le_bytes(*chunk);
        while word != 0 {
            ranks[count] = (index as u32 * u64::BITS + word.trailing_zeros()) as u16;
            count += 1;
            word &= word - 1;
        }
    }
    &ranks[..count]
}

/// Swaps the rows and columns of a matrix of bits whose rows have `length` bytes.
fn transpose(from: &[u8], length: usize, to: &mut [u8]) {
    let new_length = from.len() / (8 * length);
    for (band, rows) in from.chunks_exact(8 * length).enumerate() {
        for (column, new_rows) in to.chunks_exact_mut(8 * new_length).enumerate() {
            let block = transpose_block(core::array::from_fn(|row| rows[row * length + column]));
            for (row, byte) in block.into_iter().enumerate() {
                new_rows[row * new_length + band] = byte;
            }
        }
    }
}

/// Transposes 8 by 8 bits, by swapping the squares of 1, 2 and 4 bits a side that lie across the
/// diagonal (Warren, Hacker's Delight, section 7-3).
fn transpose_block(rows: [u8; 8]) -> [u8; 8] {
    const SWAPS: [(u32, u64); 3] =
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)];
    let mut block = u64::from_le_bytes(rows);
    for (apart, squares) in SWAPS {
        let differences = (block ^ (block >> apart)) & squares;
        block ^= differences | (differences << apart);
    }
    block.to_le_bytes()
}
