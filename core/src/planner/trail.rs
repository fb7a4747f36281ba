//! The last few moves of a path, in one word.
//!
//! A move is written as its ordinal among the successors, in Elias's gamma code. That takes one
//! bit for the first successor, three for the next two, five for the next four, and so on.

use super::width::Id;

/// The way to a node: the path that a relay stands for, if there is one, and then a trail.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Path {
    pub relay: Option<Id>,
    pub trail: Trail,
}

impl Path {
    pub const EMPTY: Self = Self { relay: None, trail: Trail::EMPTY };
}

/// From the highest bit down: zeros, a one that marks the beginning, and the code of each move.
///
/// The code of ordinal `k` is `k + 1` in binary, after a zero for each of its digits but one.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Trail(pub u32);

impl Trail {
    pub const EMPTY: Self = Self(1);

    /// This trail and one more move, if they fit. Any ordinal below 65,535 fits an empty trail.
    #[inline]
    pub fn then(self, ordinal: u32) -> Option<Self> {
        let number = u32::from(u16::try_from(ordinal).ok()?.checked_add(1)?);
        // Ordinals are small, and a small chip has no instruction that counts digits.
        let (mut length, mut digits_left) = (1, number >> 1);
        while digits_left != 0 {
            (length, digits_left) = (length + 2, digits_left >> 1);
        }
        (self.0 >> (u32::BITS - length) == 0).then_some(Self(self.0 << length | number))
    }
}

/// The ordinals, from the earliest on.
impl Iterator for Trail {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        let length = self.0.checked_ilog2()?;
        let codes = self.0 ^ 1 << length;
        let zeros = length.checked_sub(1)? - codes.checked_ilog2()?;
        let later_bits = length - (2 * zeros + 1);
        let mark = 1 << later_bits;
        self.0 = mark | codes & (mark - 1);
        Some((codes >> later_bits) - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::Trail;

    #[test]
    fn ordinals_come_back_in_order() {
        for ordinal in 0..65_535 {
            assert!(Trail::EMPTY.then(ordinal).unwrap().eq([ordinal]));
        }
        let ordinals = [0, 5, 1, 0, 2, 30, 3];
        assert!(ordinals.into_iter().try_fold(Trail::EMPTY, Trail::then).unwrap().eq(ordinals));
    }

    #[test]
    fn a_full_trail_refuses_a_move() {
        let full = [0; 31].into_iter().try_fold(Trail::EMPTY, Trail::then).unwrap();
        assert!(full.then(0).is_none());
        assert!(Trail::EMPTY.then(65_535).is_none());
        assert!(Trail::EMPTY.then(u32::MAX).is_none());
    }
}
