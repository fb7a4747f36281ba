//! The sizes of memory that the planner works in.
//!
//! What a search forgets depends on its size, so a smaller one can be lucky where a larger one is
//! not. So all planners use sizes from one fixed series, and one that fails tries each smaller
//! size, though only briefly depth-first. The series has 16 sizes to each doubling, so at most a
//! seventeenth of a buffer goes unused.

/// A size has no more significant bits than this.
const SIGNIFICANT_BITS: u32 = 5;

/// The largest size, 4 GiB. Up to here, every count and offset fits in 32 bits.
const MOST_WORDS: usize = 1 << 30;

/// The distance between the sizes around `words`.
const fn spacing(words: usize) -> usize {
    1 << (usize::BITS - words.leading_zeros()).saturating_sub(SIGNIFICANT_BITS)
}

/// The largest size that is at most `words`.
pub(super) const fn round_down(words: usize) -> usize {
    if words > MOST_WORDS { MOST_WORDS } else { words - words % spacing(words) }
}

/// The smallest size that is at least `words`, if there is one.
pub(super) const fn round_up(words: usize) -> usize {
    if words > MOST_WORDS { words } else { words.next_multiple_of(spacing(words)) }
}
