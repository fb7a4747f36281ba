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

/// From the lowest bit up: the code of each move in order, a one that marks the end, then zeros.
///
/// The code of ordinal `k` is `n` zeros, a one, and the low `n` bits of `k + 1`, where `n` is the
/// place of the highest bit of `k + 1`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Trail(pub u32);

impl Trail {
    pub const EMPTY: Self = Self(1);

    /// This trail and one more move, if they fit. Any ordinal below 65,535 fits an empty trail.
    pub fn then(self, ordinal: u32) -> Option<Self> {
        let number = ordinal.checked_add(1)?;
        let (used, zeros) = (self.0.checked_ilog2()?, number.ilog2());
        let length = used + 2 * zeros + 1;
        let end_mark = 1u32.checked_shl(length)?;
        let earlier = self.0 ^ 1 << used;
        let low_bits = number ^ 1 << zeros;
        let code = (low_bits << 1 | 1) << zeros;
        Some(Self(end_mark | code << used | earlier))
    }
}

/// The ordinals, from the earliest on.
impl Iterator for Trail {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        if *self == Self::EMPTY {
            return None;
        }
        let zeros = self.0.trailing_zeros();
        let after_the_one = self.0 >> (zeros + 1);
        let highest_bit = 1 << zeros;
        let number = highest_bit | after_the_one & (highest_bit - 1);
        self.0 = after_the_one >> zeros;
        Some(number - 1)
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
