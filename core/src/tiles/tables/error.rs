//! Why tables could not be generated.

use core::fmt;

/// A buffer given to [`TableSet::generate`](super::TableSet::generate) is shorter than the set asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct BufferTooSmall;

impl fmt::Display for BufferTooSmall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a buffer is too small for these tables")
    }
}

impl core::error::Error for BufferTooSmall {}
