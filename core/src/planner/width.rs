//! The small numbers of A*: costs, priorities, moves and links between records.
//!
//! They take 16 bits each for as long as all of them fit, which lets a third more states share a
//! small memory. A search that meets a larger number starts again with 32 bits.

use core::num::NonZeroU32;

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

    /// Reads `words` as an array of numbers.
    #[inline]
    pub fn get(self, words: &[u32], index: usize) -> u32 {
        match self {
            Self::Narrow => bytemuck::cast_slice::<u32, u16>(words)[index].into(),
            Self::Wide => words[index],
        }
    }

    #[inline]
    pub fn set(self, words: &mut [u32], index: usize, number: u32) {
        debug_assert!(number <= self.largest());
        match self {
            Self::Narrow => bytemuck::cast_slice_mut::<u32, u16>(words)[index] = number as u16,
            Self::Wide => words[index] = number,
        }
    }

    #[inline]
    pub fn link(self, words: &[u32], index: usize) -> Option<Id> {
        Id::new(self.get(words, index))
    }

    #[inline]
    pub fn set_link(self, words: &mut [u32], index: usize, link: Option<Id>) {
        self.set(words, index, link.map_or(0, Id::get));
    }
}
