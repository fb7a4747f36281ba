//! The types that the engine keeps in the caller's words.

use bytemuck::Pod;

mod sealed {
    pub trait Sealed: bytemuck::Pod + Eq + core::fmt::Debug {}
}

/// A packed state: `u32` or `u64`.
pub trait Key: sealed::Sealed + Into<u64> {}

/// How far a node has got through its moves: `u32` or `[u32; N]`.
pub trait Cursor: sealed::Sealed {
    /// All zeros: no move has been tried yet.
    const START: Self;
}

impl sealed::Sealed for u32 {}
impl sealed::Sealed for u64 {}
impl<const N: usize> sealed::Sealed for [u32; N] {}
impl Key for u32 {}
impl Key for u64 {}

impl Cursor for u32 {
    const START: Self = 0;
}

impl<const N: usize> Cursor for [u32; N] {
    const START: Self = [0; N];
}

/// Keys, cursors and states are made of whole words, so this is the same on every target.
pub(crate) const fn words_in<T: Pod>() -> usize {
    size_of::<T>() / 4
}

#[inline]
pub(crate) fn load<T: Pod>(words: &[u32]) -> T {
    let mut value = T::zeroed();
    as_words(&mut value).copy_from_slice(&words[..words_in::<T>()]);
    value
}

#[inline]
pub(crate) fn store<T: Pod>(words: &mut [u32], mut value: T) {
    words[..words_in::<T>()].copy_from_slice(as_words(&mut value));
}

#[inline]
fn as_words<T: Pod>(value: &mut T) -> &mut [u32] {
    bytemuck::cast_slice_mut(core::slice::from_mut(value))
}
