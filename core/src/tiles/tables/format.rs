//! The records that stored tables are made of.
//!
//! Tables are native-endian words: a [`Header`], a directory for each shape, then the data that the
//! directories point to. There are two formats, which differ only in how many cells their records
//! have room for. [`Format`] hides that from the generator and the search.

use core::fmt::Debug;
use core::hash::Hash;

use bytemuck::{Pod, Zeroable};

use super::placement::Placement;
use crate::tiles::cell_set::{CellSet, SET_CELLS};
use crate::tiles::position::Tile;
use crate::tiles::shape::{Cell, Shape, Symmetry};

/// Each format has its own magic number, and both are in their first version.
pub(super) const VERSION: u32 = 1;
pub(crate) const MAX_VIEWS: usize = 4;
/// The most patterns in one view.
pub(crate) const MAX_PATTERNS: usize = 8;
/// What [`Lookup::pattern`] holds for the blank, and for tiles that the board does not have.
pub(super) const NO_PATTERN: u8 = 0xff;

pub(super) const fn words_in<T>() -> usize {
    size_of::<T>() / 4
}

/// The bit that a table stores for a distance. It tells `distance - 1` from `distance + 1`.
///
/// It is bit 0 of the number. The other bits mean nothing, which spares a mask in every look-up.
#[derive(Clone, Copy)]
pub(crate) struct PhaseBit(u32);

impl PhaseBit {
    pub fn of(distance: u8) -> Self {
        Self(u32::from(distance) / 2)
    }

    pub(super) fn stored_in(byte: u8, bit: usize) -> Self {
        Self(u32::from(byte) >> bit)
    }

    pub fn is_set(self) -> bool {
        !self.0.is_multiple_of(2)
    }

    /// One if the two bits differ, and zero if they are equal.
    pub fn difference(self, other: Self) -> u32 {
        (self.0 ^ other.0) % 2
    }
}

/// The sizes of one format's records, and how to read and write them.
pub(crate) trait Format: Copy + Debug + Eq + Hash + 'static {
    const MAGIC: u32;
    /// The largest board.
    const MOST_CELLS: usize;
    /// How many cells or tiles a list of records has: a power of two.
    const CELLS: usize;
    /// An array of [`CELLS`](Self::CELLS) items.
    type PerTile<T: Pod>: Pod + AsRef<[T]>;
    /// A [`Directory`], and where the blank belongs.
    type Directory: Pod;
    /// A [`Lookup`], and the change of rank when its tile passes each other tile.
    type Entry: Pod;
    /// A [`Slide`].
    type Slide: Pod;
    /// A [`Placement`], as the search keeps it.
    type Placement: Pod + Debug + Eq + Hash;
    /// A slide that changes nothing, for an index that is out of range.
    const NO_SLIDE: &'static Self::Slide;

    fn read_directory(directory: &Self::Directory) -> (Directory, Cell);
    fn write_directory(directory: Directory, blank_home: Cell) -> Self::Directory;
    fn lookup(entry: &Self::Entry) -> &Lookup;
    fn passing(entry: &Self::Entry, other: Tile) -> u16;
    fn write_entry(lookup: Lookup, passing: &[u16; SET_CELLS], homes: CellSet) -> Self::Entry;
    fn read_slide(slide: &Self::Slide) -> Slide<'_>;
    fn write_slide(slide: &Slide<'_>) -> Self::Slide;
    fn pack(placement: Placement) -> Self::Placement;
    fn unpack(placement: Self::Placement) -> Placement;

    /// At least the words that [`write_index`](Self::write_index) uses.
    fn index_words(shape: Shape, tiles: usize) -> usize;
    /// Writes the index that numbers the classes of so many tiles, and returns its words.
    fn write_index(shape: Shape, tiles: usize, out: &mut [u32]) -> usize;
    /// The class of a set of cells and a blank, by the index that starts at word `at`.
    fn class(words: &[u32], at: u32, cells: CellSet, blank: Cell) -> Option<usize>;
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    pub magic: u32,
    pub version: u32,
    /// The length of the whole, this header included.
    pub words: u32,
    /// The number of directories.
    pub sections: u32,
}

/// A run of words.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Span {
    pub at: u32,
    pub words: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Directory {
    pub width: u16,
    pub height: u16,
    /// For each tile, an entry for each view.
    pub entries: Span,
    /// For each symmetry in use and each cell of the blank, a slide for each direction.
    pub slides: Span,
    /// For each state of the automaton, the next one in each direction.
    pub automaton: Span,
}

/// A state of the automaton: how much of a pruned sequence the last moves have spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Progress(pub u16);

impl Progress {
    pub const START: Self = Self(0);
    /// No move leads back to the start, so in a transition that number marks a pruned move.
    pub const PRUNED: Self = Self::START;
}

/// Where one pattern database is. It has a row of bits for each rank, with a bit for each class.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Table {
    pub index_word: u32,
    pub bits_byte: u32,
    pub row_bytes: u16,
    /// In the narrow format, the pattern's homes. The lookups imply them, so this is never read.
    pub homes: u16,
}

/// Where one view looks when one tile moves. The table sees the board through a symmetry.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Lookup {
    pub table: Table,
    /// Which of the view's patterns holds the tile, or [`NO_PATTERN`].
    pub pattern: u8,
    pub symmetry: Symmetry,
    /// Where the slides for that symmetry start.
    pub first_slide: u16,
}

impl Lookup {
    pub fn slot(&self) -> usize {
        usize::from(self.pattern) % MAX_PATTERNS
    }
}

/// One move of the blank, as a table sees it.
pub(crate) struct Slide<'a> {
    /// The board's cells that the tile passes in the table's order of cells. The list is padded
    /// with the blank's cell, which changes no rank.
    pub passes: &'a [Cell],
    /// The table's cell for the blank after the move.
    pub blank: Cell,
    /// The table's two cells that change.
    pub toggles: CellSet,
    /// 1 if the tile goes forward in the order of cells, -1 if back, and 0 if it passes no cell.
    pub sign: i16,
}

impl Slide<'_> {
    /// The placement after the entry's tile has made this slide on a board with these tiles.
    #[inline(always)]
    pub fn apply<F: Format>(
        &self,
        before: Placement,
        entry: &F::Entry,
        tiles: &[Tile; SET_CELLS],
    ) -> Placement {
        let passing = |cell: &Cell| F::passing(entry, tiles[cell.index() % F::CELLS]);
        let change = match self.passes {
            // A desktop loses more to this branch than to the sum; a microcontroller gains by it.
            _ if !cfg!(target_pointer_width = "64") && self.sign == 0 => 0,
            // A build for size would not unroll the narrow format's three.
            [a, b, c] => passing(a).wrapping_add(passing(b)).wrapping_add(passing(c)),
            cells => cells.iter().map(passing).fold(0, u16::wrapping_add),
        };
        Placement {
            cells: before.cells.toggled(self.toggles),
            rank: before.rank.wrapping_add(change.wrapping_mul(self.sign as u16)),
        }
    }
}
