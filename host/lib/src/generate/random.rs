//! Random choices that are the same on every target.
//!
//! The generator's own `usize` and `shuffle` draw as many bits as a pointer has.

use fastrand::Rng;

/// A number from 0 to one less than `count`.
pub fn below(count: usize, random: &mut Rng) -> usize {
    random.u64(..count as u64) as usize
}

/// The Fisher-Yates shuffle.
pub fn shuffle<T>(items: &mut [T], random: &mut Rng) {
    (1..items.len()).for_each(|last| items.swap(last, below(last + 1, random)));
}
