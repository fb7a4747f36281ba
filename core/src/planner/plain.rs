//! States and moves as the planner keeps them: in the caller's words.

use core::fmt::Debug;
use core::hash::Hash;

mod sealed {
    pub trait Sealed: bytemuck::Pod {}
}

/// A state of a [`Puzzle`](crate::Puzzle): `u32`, `u64`, `u128` or `[u32; N]`.
#[diagnostic::on_unimplemented(note = "pack the state into a `u32`, `u64`, `u128` or `[u32; N]`")]
pub trait PlainState: sealed::Sealed + Copy + Ord + Hash + Debug {}

impl sealed::Sealed for u32 {}
impl sealed::Sealed for u64 {}
impl sealed::Sealed for u128 {}
impl<const N: usize> sealed::Sealed for [u32; N] {}
impl<S: sealed::Sealed + Ord + Hash + Debug> PlainState for S {}

/// A move of a [`Puzzle`](crate::Puzzle): any value that fits in 32 bits.
///
/// Integers of up to 32 bits, `char`, `bool`, `()`, pairs of `u16`, and pairs or triples of `u8`
/// are moves already. An enum of your own takes a few lines:
///
/// ```
/// #[derive(Clone, Copy)]
/// enum Drive { Forward, Left, Right }
///
/// impl tinyida::PlainMove for Drive {
///     fn to_word(self) -> u32 { self as u32 }
///     fn from_word(word: u32) -> Self { [Self::Forward, Self::Left, Self::Right][word as usize] }
/// }
/// ```
#[diagnostic::on_unimplemented(
    note = "use a small integer, a `char` or a pair of `u8`, or implement `PlainMove`"
)]
pub trait PlainMove: Copy {
    /// Packs the move. Words below 65,536 save memory.
    fn to_word(self) -> u32;

    /// Unpacks a move. It is given only words that came from [`to_word`](Self::to_word).
    fn from_word(word: u32) -> Self;
}

macro_rules! integer_moves {
    ($($integer:ty as $unsigned:ty),*) => {$(
        impl PlainMove for $integer {
            fn to_word(self) -> u32 {
                (self as $unsigned).into()
            }

            fn from_word(word: u32) -> Self {
                word as Self
            }
        }
    )*};
}

integer_moves!(u8 as u8, u16 as u16, u32 as u32, i8 as u8, i16 as u16, i32 as u32);

impl PlainMove for char {
    fn to_word(self) -> u32 {
        self.into()
    }

    fn from_word(word: u32) -> Self {
        Self::from_u32(word).unwrap_or_default()
    }
}

impl PlainMove for bool {
    fn to_word(self) -> u32 {
        self.into()
    }

    fn from_word(word: u32) -> Self {
        word != 0
    }
}

impl PlainMove for () {
    fn to_word(self) -> u32 {
        0
    }

    fn from_word(_: u32) {}
}

impl PlainMove for (u16, u16) {
    fn to_word(self) -> u32 {
        let ([a, b], [c, d]) = (self.0.to_le_bytes(), self.1.to_le_bytes());
        u32::from_le_bytes([a, b, c, d])
    }

    fn from_word(word: u32) -> Self {
        let [a, b, c, d] = word.to_le_bytes();
        (u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d]))
    }
}

impl PlainMove for (u8, u8) {
    fn to_word(self) -> u32 {
        u16::from_le_bytes(self.into()).into()
    }

    fn from_word(word: u32) -> Self {
        (word as u16).to_le_bytes().into()
    }
}

impl PlainMove for (u8, u8, u8) {
    fn to_word(self) -> u32 {
        u32::from_le_bytes([self.0, self.1, self.2, 0])
    }

    fn from_word(word: u32) -> Self {
        let [first, second, third, _] = word.to_le_bytes();
        (first, second, third)
    }
}

/// Picks one of `places` for a state, by multiplicative hashing in 32 bits on every target.
pub(super) fn hash<S: PlainState>(state: S, places: usize) -> usize {
    /// 2^32 divided by the golden ratio.
    const MULTIPLIER: u32 = 0x9e37_79b1;
    // A product mixes only upwards, so the high half is folded down before each one.
    let mix = |hash: u32| (hash ^ hash >> u16::BITS).wrapping_mul(MULTIPLIER);
    let state = [state];
    let words: &[u32] = bytemuck::cast_slice(&state);
    let hash = mix(words.iter().fold(0, |hash, word| mix(hash ^ word)));
    // This is the high word of `hash * places`. A small chip is slow to multiply in 64 bits.
    match u16::try_from(places).map(u32::from) {
        Ok(places) => {
            let (high, low) = (hash >> u16::BITS, u32::from(hash as u16));
            ((high * places + ((low * places) >> u16::BITS)) >> u16::BITS) as usize
        }
        Err(_) => ((u64::from(hash) * places as u64) >> u32::BITS) as usize,
    }
}
