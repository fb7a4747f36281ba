//! The format of an [`Extension`](super::Extension): up to 25 cells, with the blank's home anywhere.
//!
//! An index has two parts:
//!
//! | Part | Contents |
//! |---|---|
//! | First ranks | For each value of the high 13 bits, the rank of the first set of cells with it |
//! | Sets | For each set, by rank, its [`Classes`] |

use bytemuck::{Pod, Zeroable};

use super::format::{Directory, Format, Lookup, Slide, words_in};
use super::placement::{Placement, parts, ranks_by_bit_count, regions};
use crate::tiles::cell_set::{CellSet, SET_CELLS};
use crate::tiles::position::Tile;
use crate::tiles::shape::{Cell, Shape};

const CELLS: usize = 32;
const LOW_VALUES: usize = 1 << 12;
const HIGH_VALUES: usize = (1 << Wide::MOST_CELLS) / LOW_VALUES;
static LOW_RANKS: [u16; LOW_VALUES] = ranks_by_bit_count();

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Wide;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct StoredDirectory {
    directory: Directory,
    blank_home: Cell,
    padding: [u8; 3],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Entry {
    passing: [u16; CELLS],
    lookup: Lookup,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct StoredSlide {
    passes: [Cell; 4],
    toggles: CellSet,
    sign: i16,
    blank: Cell,
    padding: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct StoredPlacement {
    cells: CellSet,
    rank: u32,
}

/// The classes of one set of cells. They lie together, so a look-up misses the cache at most once.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Classes {
    first: u32,
    /// The cells in whose region's number the binary digit for 1, 2 or 4 is set.
    digits: [CellSet; 3],
}

impl Classes {
    fn new(first: u32, regions: impl Iterator<Item = CellSet>) -> Self {
        let mut digits = [CellSet::EMPTY; 3];
        for (number, region) in regions.enumerate() {
            debug_assert!(number < 8, "six tiles leave at most seven regions");
            for (digit, value) in digits.iter_mut().zip([1, 2, 4]) {
                if number & value != 0 {
                    *digit = digit.toggled(region);
                }
            }
        }
        Self { first, digits }
    }

    fn with_blank_in(&self, cell: Cell) -> usize {
        let digit = |place: usize| usize::from(self.digits[place].contains(cell));
        (self.first as usize).wrapping_add(digit(0) + 2 * digit(1) + 4 * digit(2))
    }
}

fn low_and_high(cells: CellSet) -> (usize, usize) {
    (cells.0 as usize % LOW_VALUES, cells.0 as usize / LOW_VALUES)
}

impl Format for Wide {
    const MAGIC: u32 = u32::from_le_bytes(*b"tidx");
    const MOST_CELLS: usize = 25;
    const CELLS: usize = CELLS;
    type PerTile<T: Pod> = [T; CELLS];
    type Directory = StoredDirectory;
    type Entry = Entry;
    type Slide = StoredSlide;
    type Placement = StoredPlacement;
    const NO_SLIDE: &StoredSlide = &StoredSlide {
        passes: [Cell::CORNER; 4],
        toggles: CellSet::EMPTY,
        sign: 0,
        blank: Cell::CORNER,
        padding: 0,
    };

    fn read_directory(stored: &StoredDirectory) -> (Directory, Cell) {
        (stored.directory, stored.blank_home)
    }

    fn write_directory(directory: Directory, blank_home: Cell) -> StoredDirectory {
        StoredDirectory { directory, blank_home, padding: [0; 3] }
    }

    fn lookup(entry: &Entry) -> &Lookup {
        &entry.lookup
    }

    fn passing(entry: &Entry, other: Tile) -> u16 {
        entry.passing[other.index() % CELLS]
    }

    fn write_entry(lookup: Lookup, passing: &[u16; SET_CELLS], _: CellSet) -> Entry {
        Entry { passing: *passing, lookup }
    }

    fn read_slide(StoredSlide { passes, toggles, sign, blank, .. }: &StoredSlide) -> Slide<'_> {
        Slide { passes, blank: *blank, toggles: *toggles, sign: *sign }
    }

    fn write_slide(&Slide { passes, blank, toggles, sign }: &Slide<'_>) -> StoredSlide {
        let passes = core::array::from_fn(|place| passes[place]);
        StoredSlide { passes, toggles, sign, blank, padding: 0 }
    }

    fn pack(Placement { cells, rank }: Placement) -> StoredPlacement {
        StoredPlacement { cells, rank: rank.into() }
    }

    fn unpack(StoredPlacement { cells, rank }: StoredPlacement) -> Placement {
        Placement { cells, rank: rank as u16 }
    }

    fn index_words(shape: Shape, tiles: usize) -> usize {
        HIGH_VALUES + words_in::<Classes>() * shape.sets_of(tiles).count()
    }

    fn write_index(shape: Shape, tiles: usize, out: &mut [u32]) -> usize {
        let words = Self::index_words(shape, tiles);
        let (first_ranks, sets) = out[..words].split_at_mut(HIGH_VALUES);
        let (sets, mut first_class): (&mut [Classes], _) = (bytemuck::cast_slice_mut(sets), 0);
        first_ranks.fill(u32::MAX);
        for (rank, cells) in shape.sets_of(tiles).enumerate() {
            let first = &mut first_ranks[low_and_high(cells).1];
            *first = (rank as u32).min(*first);
            sets[rank] = Classes::new(first_class, regions(shape, cells));
            first_class += parts(shape, cells).count() as u32;
        }
        words
    }

    #[inline(always)]
    fn class(words: &[u32], at: u32, cells: CellSet, blank: Cell) -> Option<usize> {
        const WORDS: usize = words_in::<Classes>();
        let (at, (low, high)) = (at as usize, low_and_high(cells));
        let first = *words.get(at.wrapping_add(high))? as usize;
        let rank = first.wrapping_add(LOW_RANKS[low].into());
        let start = at.wrapping_add(HIGH_VALUES).wrapping_add(rank.wrapping_mul(WORDS));
        let classes: &[u32; WORDS] = words.get(start..start.wrapping_add(WORDS))?.first_chunk()?;
        Some(bytemuck::cast_ref::<_, Classes>(classes).with_blank_in(blank))
    }
}
