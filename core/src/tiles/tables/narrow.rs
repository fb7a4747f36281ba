//! The format of a [`TableSet`](super::TableSet): up to 16 cells, with the blank's home in cell 0.
//!
//! An index has three parts:
//!
//! | Part | Contents |
//! |---|---|
//! | First ranks | For each high byte, a `u16`: the rank of the first set of cells that has it |
//! | Sets | For each set, by rank, a [`SetWord`] |
//! | Layouts | Two words each: four bits for each cell, with the number of its region |
//!
//! The largest region has number 0, so most sets share one layout.

use bytemuck::{Pod, Zeroable};

use super::format::{Directory, Format, Lookup, Slide, Table};
use super::placement::{Placement, parts, ranks_by_bit_count, region_numbers};
use crate::tiles::cell_set::{CellSet, SET_CELLS};
use crate::tiles::position::Tile;
use crate::tiles::shape::{Cell, Shape};

const CELLS: usize = 16;
const FIRST_RANK_WORDS: usize = 128;
const REGION_BITS: usize = 4;
const REGION_MASK: u32 = 0b1111;
const CELLS_A_WORD: usize = 8;
static LOW_RANKS: [u16; 256] = ranks_by_bit_count();

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Narrow;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Entry {
    passing: [u16; CELLS],
    lookup: Lookup,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct StoredSlide {
    passes: [Cell; 3],
    blank: Cell,
    toggles: u16,
    sign: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C, align(4))]
pub(crate) struct StoredPlacement {
    cells: u16,
    rank: u16,
}

/// | Bits 0 to 15 | Bits 16 to 31 |
/// |---|---|
/// | The set's first class | The word of the index at which its layout starts |
struct SetWord(u32);

impl SetWord {
    fn new(first_class: usize, layout: usize) -> Self {
        debug_assert!(first_class.max(layout) <= u16::MAX.into());
        Self(((layout as u32) << u16::BITS) | first_class as u32)
    }

    fn first_class(&self) -> usize {
        usize::from(self.0 as u16)
    }

    fn layout(&self) -> usize {
        (self.0 >> u16::BITS) as usize
    }
}

/// The word of a layout that has a cell's region number, and the first bit of that number.
fn region_field(cell: Cell) -> (usize, usize) {
    (cell.index() / CELLS_A_WORD, REGION_BITS * (cell.index() % CELLS_A_WORD))
}

fn low_and_high(cells: CellSet) -> (usize, usize) {
    let [low, high, ..] = cells.0.to_le_bytes();
    (low.into(), high.into())
}

impl Format for Narrow {
    const MAGIC: u32 = u32::from_le_bytes(*b"tida");
    const MOST_CELLS: usize = CELLS;
    const CELLS: usize = CELLS;
    type PerTile<T: Pod> = [T; CELLS];
    type Directory = Directory;
    type Entry = Entry;
    type Slide = StoredSlide;
    type Placement = StoredPlacement;
    const NO_SLIDE: &StoredSlide =
        &StoredSlide { passes: [Cell::CORNER; 3], blank: Cell::CORNER, toggles: 0, sign: 0 };

    fn read_directory(directory: &Directory) -> (Directory, Cell) {
        (*directory, Cell::CORNER)
    }

    fn write_directory(directory: Directory, blank_home: Cell) -> Directory {
        debug_assert_eq!(blank_home, Cell::CORNER);
        directory
    }

    fn lookup(entry: &Entry) -> &Lookup {
        &entry.lookup
    }

    fn passing(entry: &Entry, other: Tile) -> u16 {
        entry.passing[other.index() % CELLS]
    }

    fn write_entry(lookup: Lookup, passing: &[u16; SET_CELLS], homes: CellSet) -> Entry {
        let lookup = Lookup { table: Table { homes: homes.0 as u16, ..lookup.table }, ..lookup };
        Entry { passing: core::array::from_fn(|tile| passing[tile]), lookup }
    }

    fn read_slide(StoredSlide { passes, blank, toggles, sign }: &StoredSlide) -> Slide<'_> {
        Slide { passes, blank: *blank, toggles: CellSet((*toggles).into()), sign: *sign }
    }

    fn write_slide(&Slide { passes, blank, toggles, sign }: &Slide<'_>) -> StoredSlide {
        let passes = core::array::from_fn(|place| passes[place]);
        StoredSlide { passes, blank, toggles: toggles.0 as u16, sign }
    }

    fn pack(Placement { cells, rank }: Placement) -> StoredPlacement {
        StoredPlacement { cells: cells.0 as u16, rank }
    }

    fn unpack(StoredPlacement { cells, rank }: StoredPlacement) -> Placement {
        Placement { cells: CellSet(cells.into()), rank }
    }

    fn index_words(shape: Shape, tiles: usize) -> usize {
        // At worst, no two sets share a layout.
        FIRST_RANK_WORDS + 3 * shape.sets_of(tiles).count()
    }

    fn write_index(shape: Shape, tiles: usize, out: &mut [u32]) -> usize {
        let layouts = FIRST_RANK_WORDS + shape.sets_of(tiles).count();
        let (mut first_ranks, mut classes, mut end) = ([u16::MAX; 256], 0, layouts);
        for (rank, cells) in shape.sets_of(tiles).enumerate() {
            let first = &mut first_ranks[low_and_high(cells).1];
            *first = (rank as u16).min(*first);
            let mut layout = [0; 2];
            for (cell, number) in region_numbers(shape, cells) {
                let (word, bit) = region_field(cell);
                layout[word] |= number << bit;
            }
            let known = out[layouts..end].as_chunks().0.iter();
            let place = layouts + layout.len() * known.take_while(|&&it| it != layout).count();
            out[place..][..layout.len()].copy_from_slice(&layout);
            end = end.max(place + layout.len());
            out[FIRST_RANK_WORDS + rank] = SetWord::new(classes, place).0;
            classes += parts(shape, cells).count();
        }
        bytemuck::cast_slice_mut(&mut out[..FIRST_RANK_WORDS]).copy_from_slice(&first_ranks);
        end
    }

    #[inline(always)]
    fn class(words: &[u32], at: u32, cells: CellSet, blank: Cell) -> Option<usize> {
        let (at, (low, high), (word, bit)) =
            (at as usize, low_and_high(cells), region_field(blank));
        let halves: &[u16] = bytemuck::cast_slice(words);
        let first = halves.get(at.wrapping_mul(2).wrapping_add(high))?;
        let rank = usize::from(*first) + usize::from(LOW_RANKS[low]);
        let set = SetWord(*words.get(at.wrapping_add(FIRST_RANK_WORDS + rank))?);
        let layout = words.get(at.wrapping_add(set.layout() + word))?;
        Some(set.first_class() + ((layout >> bit) & REGION_MASK) as usize)
    }
}
