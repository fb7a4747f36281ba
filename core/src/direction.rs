//! The four directions on a grid, and sets of them. Both built-in problems use these.

use core::ops::{BitAnd, BitOr, BitOrAssign, Not};

/// A direction, in the order in which the neighbours of a cell are read row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Direction {
    Up,
    Left,
    Right,
    Down,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    /// The direction at this place in [`ALL`](Self::ALL), counted modulo four.
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        match index % 4 {
            0 => Self::Up,
            1 => Self::Left,
            2 => Self::Right,
            _ => Self::Down,
        }
    }

    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    #[inline]
    pub const fn opposite(self) -> Self {
        Self::from_index(3 - self.index())
    }
}

/// A set of directions, in which bit `i` stands for `Direction::ALL[i]`. It iterates in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Directions(u8);

impl Directions {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b1111);

    /// The set in the low four bits. The other bits are ignored.
    #[inline]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & Self::ALL.0)
    }

    #[inline]
    pub const fn bits(self) -> u8 {
        self.0
    }

    #[inline]
    pub const fn only(direction: Direction) -> Self {
        Self(1 << direction.index())
    }

    /// The set of the directions whose flag is set, in the order of [`Direction::ALL`].
    #[inline]
    pub const fn from_flags([up, left, right, down]: [bool; 4]) -> Self {
        Self(up as u8 | (left as u8) << 1 | (right as u8) << 2 | (down as u8) << 3)
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub const fn contains(self, direction: Direction) -> bool {
        self.0 & Self::only(direction).0 != 0
    }

    #[inline]
    pub fn first(self) -> Option<Direction> {
        // A Cortex-M0 and most small RISC-V cores have no instruction that counts zeros. They
        // read the answer from this word, which has two bits for each of the 16 sets.
        const FIRST_OF_EACH_SET: u32 = 0x1213_1210;
        let index = if cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) {
            self.0.trailing_zeros()
        } else {
            FIRST_OF_EACH_SET.wrapping_shr(2 * u32::from(self.0))
        };
        (!self.is_empty()).then_some(Direction::from_index(index as usize))
    }
}

impl Iterator for Directions {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let first = self.first()?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

impl BitAnd for Directions {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Directions {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Directions {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Not for Directions {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self::from_bits(!self.0)
    }
}
