//! Typed indexes, so that a cell cannot be taken for a robot.

/// Defines an integer type that indexes slices.
macro_rules! index_type {
    ($(#[$doc:meta])* $name:ident($integer:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(transparent)]
        pub struct $name(pub $integer);

        impl $name {
            #[inline]
            pub const fn new(index: usize) -> Self {
                Self(index as $integer)
            }

            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl<T> core::ops::Index<$name> for [T] {
            type Output = T;

            #[inline]
            fn index(&self, at: $name) -> &T {
                &self[at.index()]
            }
        }

        impl<T> core::ops::IndexMut<$name> for [T] {
            #[inline]
            fn index_mut(&mut self, at: $name) -> &mut T {
                &mut self[at.index()]
            }
        }
    };
}

pub(crate) use index_type;

index_type! {
    /// A robot, by its place in the list of its instance.
    RobotId(u16)
}

impl RobotId {
    /// The first `count` robots.
    pub fn all(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..count).map(Self::new)
    }
}

/// A set of the numbers below 16, in which bit `i` stands for `i`. It iterates from the least.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct SmallSet(u16);

impl SmallSet {
    pub const EMPTY: Self = Self(0);

    pub fn only(number: usize) -> Self {
        Self(1 << number)
    }

    /// The numbers from `least` to `most`, both included.
    pub fn range(least: u32, most: u32) -> Self {
        Self(if least > most { 0 } else { ((2u32 << most) - (1 << least)) as u16 })
    }

    pub fn contains(self, number: usize) -> bool {
        self.0 & Self::only(number).0 != 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Iterator for SmallSet {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let least = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(least)
    }
}

impl FromIterator<usize> for SmallSet {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        numbers.into_iter().map(Self::only).fold(Self::EMPTY, Self::union)
    }
}
