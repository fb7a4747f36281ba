//! The layout of a table set, and reading from it.
//!
//! A set is native-endian words: a [`Header`], a [`Directory`] for each shape, then the data that
//! they point to. Every read is checked, so damage can mislead a search but never crash it.

use core::fmt;

use bytemuck::{Pod, Zeroable};

use super::index::{Placement, class};
use crate::tiles::shape::Shape;

pub(super) const MAGIC: u32 = u32::from_le_bytes(*b"tida");
pub(super) const VERSION: u32 = 1;
pub(in crate::tiles) const MAX_PATTERNS: usize = 4;
pub(super) const NO_PATTERN: u8 = 0xff;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    pub magic: u32,
    pub version: u32,
    pub words: u32,
    pub sections: u32,
}

/// A run of words.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Span {
    pub at: u32,
    pub words: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Directory {
    pub width: u16,
    pub height: u16,
    /// A [`Lookup`] for each of 16 tiles and each view.
    pub lookups: Span,
    /// For each symmetry in use, a [`Slide`] for each of 16 blanks and 4 directions.
    pub slides: Span,
    /// For each state, the next one in each direction; 0 is the start, and marks a pruned move.
    pub automaton: Span,
}

/// One pattern's table: bit 1 of its distance for every placement and blank region.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::tiles) struct Table {
    pub index_word: u32,
    pub bits_byte: u32,
    pub row_bytes: u16,
    /// The cells in which the pattern's tiles belong.
    pub homes: u16,
}

/// What one view does when one tile moves. The table sees the board through a symmetry.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::tiles) struct Lookup {
    /// The change of rank when this tile passes another in cell order.
    pub passing: [u16; 16],
    pub table: Table,
    /// Which of the view's patterns holds the tile, or `NO_PATTERN`.
    pub pattern: u8,
    pub symmetry: u8,
    pub first_slide: u16,
}

/// One move of the blank, as a table sees it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::tiles) struct Slide {
    /// The board's cells that the tile passes, padded with the blank's.
    pub passes: [u8; 3],
    /// The table's cell for the blank after the move.
    pub blank: u8,
    /// The table's two cells that change.
    pub toggles: u16,
    /// 1 if the tile goes forward in cell order, -1 if back, 0 if it passes no cell.
    pub sign: u16,
}

impl Lookup {
    #[inline(always)]
    pub fn slot(&self) -> usize {
        usize::from(self.pattern) % MAX_PATTERNS
    }

    #[inline(always)]
    pub fn moved(&self, before: Placement, slide: &Slide, cells: &[u8; 16]) -> Placement {
        let mut change = 0u16;
        // A desktop loses more to this branch than to the sum; a microcontroller gains by it.
        if cfg!(target_pointer_width = "64") || slide.sign != 0 {
            for cell in slide.passes {
                change = change
                    .wrapping_add(self.passing[usize::from(cells[usize::from(cell & 15)] & 15)]);
            }
        }
        Placement {
            cells: before.cells ^ slide.toggles,
            rank: before.rank.wrapping_add(change.wrapping_mul(slide.sign)),
        }
    }
}

/// The tables for one shape.
#[derive(Clone, Copy)]
pub(in crate::tiles) struct Section<'t> {
    pub shape: Shape,
    /// The key of the solved board.
    pub goal: u64,
    pub lookups: &'t [Lookup],
    slides: &'t [Slide],
    automaton: &'t [[u16; 4]],
    words: &'t [u32],
}

impl Section<'_> {
    #[inline(always)]
    pub fn slide(&self, lookup: &Lookup, blank: usize, direction: usize) -> &Slide {
        let index = usize::from(lookup.first_slide) + 4 * blank + direction;
        self.slides.get(index).unwrap_or(&Slide { passes: [0; 3], blank: 0, toggles: 0, sign: 0 })
    }

    /// The table's bit, in bit 0 of the result.
    #[inline(always)]
    pub fn bit(&self, table: &Table, placement: Placement, blank: u8) -> u8 {
        let Some(class) = class(self.words, table.index_word, placement.cells, blank) else {
            return 0;
        };
        let row = usize::from(placement.rank) * usize::from(table.row_bytes);
        let bytes: &[u8] = bytemuck::cast_slice(self.words);
        let byte = bytes.get(row.wrapping_add(table.bits_byte as usize).wrapping_add(class / 8));
        byte.map_or(0, |byte| byte >> (class % 8))
    }

    #[inline(always)]
    pub fn transitions(&self, state: u16) -> &[u16; 4] {
        self.automaton.get(usize::from(state)).unwrap_or(&[0; 4])
    }

    /// The mask of directions that the automaton allows.
    #[inline(always)]
    pub fn onward(&self, state: u16) -> u32 {
        let &[up, left, right, down] = self.transitions(state);
        u32::from(up != 0)
            | u32::from(left != 0) << 1
            | u32::from(right != 0) << 2
            | u32::from(down != 0) << 3
    }
}

/// Why some bytes are not a table set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum TablesError {
    /// They do not start at a multiple of four bytes.
    Misaligned,
    /// They are something else, or were made on a machine of the other byte order.
    NotTables,
    /// They are in this format version, which is newer than this library.
    Version(u32),
    /// They are cut short, or have something added.
    Length,
}

impl fmt::Display for TablesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Misaligned => write!(f, "the tables are not aligned to four bytes"),
            Self::NotTables => write!(f, "these are not tinyida tables"),
            Self::Version(version) => write!(f, "the tables are in unknown format {version}"),
            Self::Length => write!(f, "the tables have the wrong length"),
        }
    }
}

impl core::error::Error for TablesError {}

/// A generated [`TableSet`](super::TableSet), ready for a [`Solver`](crate::tiles::Solver).
#[derive(Clone, Copy)]
pub struct Tables<'t> {
    words: &'t [u32],
}

impl<'t> Tables<'t> {
    /// No tables: the estimate is Manhattan distance.
    pub const NONE: Self = Self { words: &[] };

    /// Opens what [`TableSet::generate`](super::TableSet::generate) wrote, in constant time.
    ///
    /// This does not read the contents, and damaged tables can give a plan that is not shortest.
    /// Keep a checksum beside tables that are stored where they could be damaged.
    ///
    /// # Errors
    /// If the bytes are not an aligned, whole table set in a known format.
    pub fn new(bytes: &'t [u8]) -> Result<Self, TablesError> {
        let header = bytes.get(..size_of::<Header>()).ok_or(TablesError::Length)?;
        let header: &Header =
            bytemuck::try_from_bytes(header).map_err(|_| TablesError::Misaligned)?;
        if header.magic != MAGIC {
            return Err(TablesError::NotTables);
        }
        if header.version != VERSION {
            return Err(TablesError::Version(header.version));
        }
        match bytemuck::try_cast_slice(bytes) {
            Ok(words) if words.len() == header.words as usize => Ok(Self { words }),
            _ => Err(TablesError::Length),
        }
    }

    fn read<T: Pod>(self, span: Span) -> Option<&'t [T]> {
        let words = self.words.get(span.at as usize..)?.get(..span.words as usize)?;
        bytemuck::try_cast_slice(words).ok()
    }

    pub(in crate::tiles) fn section(self, shape: Shape) -> Option<Section<'t>> {
        let at = size_of::<Header>() as u32 / 4;
        let header: &Header = self.read(Span { at: 0, words: at })?.first()?;
        let words = header.sections.checked_mul(size_of::<Directory>() as u32 / 4)?;
        let directory = self.read::<Directory>(Span { at, words })?.iter().find(|directory| {
            (directory.width, directory.height) == (shape.width.into(), shape.height.into())
        })?;
        Some(Section {
            shape,
            goal: 0xfedc_ba98_7654_3210 & u64::MAX >> (64 - 4 * shape.cells()),
            lookups: self
                .read(directory.lookups)
                .filter(|it| [2 * 16, 4 * 16].contains(&it.len()))?,
            slides: self.read(directory.slides)?,
            automaton: self.read(directory.automaton)?,
            words: self.words,
        })
    }
}

impl fmt::Debug for Tables<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tables({} bytes)", size_of_val(self.words))
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Tables<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Tables({} bytes)", size_of_val(self.words));
    }
}

/// Like `include_bytes!`, but aligned as [`Tables::new`](crate::tiles::Tables::new) needs.
///
/// ```
/// let bytes: &'static [u8] = tinyida::include_tables!(env!("CARGO_MANIFEST_PATH"));
/// assert_eq!(bytes.as_ptr() as usize % 4, 0);
/// ```
#[macro_export]
macro_rules! include_tables {
    ($path:expr) => {{
        #[repr(C, align(4))]
        struct Aligned<Bytes: ?Sized>(Bytes);
        static ALIGNED: &Aligned<[u8]> = &Aligned(*include_bytes!($path));
        &ALIGNED.0
    }};
}
