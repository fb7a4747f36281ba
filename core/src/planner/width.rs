//! The small numbers of A*: costs, priorities, moves and links between records.
//!
//! They take 16 bits each for as long as all of them fit, which lets a third more states share a
//! small memory. A search that meets a larger number starts again with 32 bits.

use core::num::NonZeroU32;
use core::slice::{from_mut, from_ref};

use bytemuck::{Pod, cast_slice, cast_slice_mut};

/// A record's number. They start at one, so that a stored zero can mean no record.
pub(super) type Id = NonZeroU32;

#[derive(Clone, Copy)]
pub(super) enum Width {
    Narrow,
    Wide,
}

impl Width {
    /// The words that an even count of numbers takes.
    pub const fn words(self, numbers: usize) -> usize {
        match self {
            Self::Narrow => numbers / 2,
            Self::Wide => numbers,
        }
    }

    pub const fn largest(self) -> u32 {
        match self {
            Self::Narrow => u16::MAX as u32,
            Self::Wide => u32::MAX,
        }
    }
}

/// A table of numbers in lent words. A row is a `Narrow` or a `Wide`, by the width.
///
/// The slice of the other width is empty, so the one test that a row is in bounds tells the width too.
pub(super) struct Rows<'m, Narrow, Wide> {
    narrow: &'m mut [Narrow],
    wide: &'m mut [Wide],
}

impl<'m, Narrow: Pod, Wide: Pod> Rows<'m, Narrow, Wide> {
    /// `words` must be a whole number of rows.
    pub fn new(words: &'m mut [u32], width: Width) -> Self {
        match width {
            Width::Narrow => Self { narrow: cast_slice_mut(words), wide: &mut [] },
            Width::Wide => Self { narrow: &mut [], wide: cast_slice_mut(words) },
        }
    }

    #[inline(always)]
    pub fn get(&self, row: usize, column: usize) -> u32 {
        match self.narrow.get(row) {
            Some(row) => cast_slice::<_, u16>(from_ref(row))[column].into(),
            None => cast_slice(from_ref(&self.wide[row]))[column],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, row: usize, column: usize, number: u32) {
        match self.narrow.get_mut(row) {
            Some(row) => {
                debug_assert!(number <= Width::Narrow.largest());
                cast_slice_mut(from_mut(row))[column] = number as u16;
            }
            None => cast_slice_mut(from_mut(&mut self.wide[row]))[column] = number,
        }
    }
}

/// A link as it is stored.
#[inline(always)]
pub(super) fn number_of(link: Option<Id>) -> u32 {
    link.map_or(0, Id::get)
}
