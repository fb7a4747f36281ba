//! The layout of the caller's memory: frames first, then the table.

use core::marker::PhantomData;

use super::table::entry_words;
use super::words::{load, store, words_in};
use super::{Domain, Repeats};

pub(super) const MAX_STACK_WORDS: usize = 1 << 30;

/// The words of memory for plans of up to `depth` moves and a table of `table_entries` states.
///
/// It is the same on every target. See [`Domain`] for an example.
pub const fn words_needed<D: Domain>(depth: usize, table_entries: usize) -> usize {
    let frames = depth.saturating_add(1).saturating_mul(Frame::<D>::WORDS);
    match D::REPEATS {
        Repeats::Unchecked => frames,
        _ => frames.saturating_add(table_entries.saturating_mul(entry_words::<D::Key>())),
    }
}

/// [`words_needed`] in bytes, to assert a budget at compile time.
///
/// ```
/// # use tinyida::{Domain, bytes_needed};
/// const fn fits_in_8_kib<D: Domain>() -> bool {
///     bytes_needed::<D>(64, 500) <= 8 * 1024
/// }
/// ```
pub const fn bytes_needed<D: Domain>(depth: usize, table_entries: usize) -> usize {
    words_needed::<D>(depth, table_entries).saturating_mul(4)
}

/// One node of the current path: key, room, cursor and, when learning, two more words.
pub(super) struct Frame<'a, D>(&'a mut [u32], PhantomData<D>);

impl<'a, D: Domain> Frame<'a, D> {
    const ROOM: usize = words_in::<D::Key>();
    const CURSOR: usize = Self::ROOM + 1;
    const LEARNING: usize = Self::CURSOR + words_in::<D::Cursor>();
    pub const WORDS: usize =
        Self::LEARNING + if matches!(D::REPEATS, Repeats::Learned) { 2 } else { 0 };

    /// The frame that starts at this word, if the stack is long enough.
    #[inline(always)]
    pub fn at(stack: &'a mut [u32], word: usize) -> Option<Self> {
        // A stack is at most `MAX_STACK_WORDS`. Saying so spares a 64-bit machine one comparison.
        let word = word as u32 as usize;
        Some(Self(stack.get_mut(word..word.wrapping_add(Self::WORDS))?, PhantomData))
    }

    /// The key, room and cursor of each frame, from the root down.
    pub fn all(
        stack: &[u32],
    ) -> impl DoubleEndedIterator<Item = (D::Key, u32, D::Cursor)> + ExactSizeIterator {
        stack
            .chunks_exact(Self::WORDS)
            .map(|words| (load(words), words[Self::ROOM], load(&words[Self::CURSOR..])))
    }

    #[inline(always)]
    pub fn open(&mut self, key: D::Key, room: u32) {
        store(self.0, key);
        self.0[Self::ROOM] = room;
        self.0[Self::CURSOR..Self::LEARNING].fill(0);
    }

    #[inline(always)]
    pub fn key(&self) -> D::Key {
        load(self.0)
    }

    /// The bound less the cost of the path to this node.
    #[inline(always)]
    pub fn room(&self) -> u32 {
        self.0[Self::ROOM]
    }

    #[inline(always)]
    pub fn cursor(&mut self) -> &mut D::Cursor {
        &mut bytemuck::cast_slice_mut(&mut self.0[Self::CURSOR..Self::LEARNING])[0]
    }

    /// The nearest miss outside this node's subtree, and the node count when it was entered.
    #[inline(always)]
    pub fn learning(&self) -> [u32; 2] {
        load(&self.0[Self::LEARNING..])
    }

    #[inline(always)]
    pub fn set_learning(&mut self, words: [u32; 2]) {
        store(&mut self.0[Self::LEARNING..], words);
    }
}
