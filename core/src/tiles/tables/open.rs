//! Opens stored tables, and finds the part of them that serves a board.

use core::fmt;

use bytemuck::Pod;

use super::format::{Format, Header, Span, VERSION, words_in};
use super::section::Section;
use crate::tiles::position::Position;
use crate::tiles::shape::Cell;

const MAGIC_NUMBERS: &[u32] = &[
    super::Narrow::MAGIC,
    #[cfg(feature = "big-boards")]
    super::Wide::MAGIC,
];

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

/// A generated [`TableSet`](super::TableSet) or `Extension`, ready for a [`Solver`](crate::tiles::Solver).
#[derive(Clone, Copy)]
pub struct Tables<'t> {
    words: &'t [u32],
}

impl<'t> Tables<'t> {
    /// No tables: the estimate is Manhattan distance, with linear conflicts above 16 cells.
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
        if !MAGIC_NUMBERS.contains(&header.magic) {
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

    /// The tables for a position's shape, if they are here in this format and suit its goal.
    pub(crate) fn section<F: Format>(self, position: &Position) -> Option<Section<'t, F>> {
        let (shape, first) = (position.shape, words_in::<Header>() as u32);
        let header: &Header = self.read(Span { at: 0, words: first })?.first()?;
        if header.magic != F::MAGIC || shape.area() > F::MOST_CELLS {
            return None;
        }
        let words = header.sections.checked_mul(words_in::<F::Directory>() as u32)?;
        let listed = self.read::<F::Directory>(Span { at: first, words })?;
        let (directory, blank_home) = listed.iter().map(F::read_directory).find(|(it, home)| {
            (it.width, it.height) == (shape.width.into(), shape.height.into())
                && [position.blank_home, Cell::CORNER].contains(home)
        })?;
        Some(Section {
            shape,
            blank_home,
            entries: self.read(directory.entries)?,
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
