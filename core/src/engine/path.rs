//! The current path, which is the stack that a recursive search would have.
//!
//! The caller's memory holds a frame for each node of the path, and after those the table.

use core::marker::PhantomData;

use super::table::entry_words;
use super::words::{load, store, words_in};
use super::{Domain, Repeats};

/// What [`Repeats::Ordered`] keeps before its entries.
pub(super) const ORDERING_WORDS: usize = 35;

/// The words of memory for plans of up to `depth` moves and a table of `table_entries` states.
///
/// It is the same on every target. See [`Domain`] for an example.
pub const fn words_needed<D: Domain>(depth: usize, table_entries: usize) -> usize {
    let frames = depth.saturating_add(1).saturating_mul(Frame::<D>::WORDS);
    match D::REPEATS {
        Repeats::Unchecked => frames,
        Repeats::Ordered => frames.saturating_add(table_entries).saturating_add(ORDERING_WORDS),
        _ => frames.saturating_add(table_entries.saturating_mul(entry_words::<D::Key>())),
    }
}

pub(crate) const fn frame_words<D: Domain>() -> usize {
    Frame::<D>::WORDS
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

/// The words that the policy for repeats may keep with each node.
pub(super) type Note = [u32; 2];

/// One node of the path.
///
/// ```text
/// | key: 1 or 2 words | slack: 1 | cursor: the domain's | note: 2, only for Repeats::Learned |
/// ```
pub(super) struct Frame<'a, D>(&'a mut [u32], PhantomData<D>);

impl<D: Domain> Frame<'_, D> {
    const SLACK: usize = words_in::<D::Key>();
    const CURSOR: usize = Self::SLACK + 1;
    const NOTE: usize = Self::CURSOR + words_in::<D::Cursor>();
    pub const WORDS: usize =
        Self::NOTE + if matches!(D::REPEATS, Repeats::Learned) { words_in::<Note>() } else { 0 };

    #[inline]
    pub fn key(&self) -> D::Key {
        load(self.0)
    }

    /// The bound less the cost of the path to this node.
    #[inline]
    pub fn slack(&self) -> u32 {
        self.0[Self::SLACK]
    }

    #[inline]
    pub fn cursor(&mut self) -> &mut D::Cursor {
        &mut bytemuck::cast_slice_mut(&mut self.0[Self::CURSOR..Self::NOTE])[0]
    }

    /// Takes back the move that was made from this node. It is inlined as [`Path`]'s methods are.
    #[inline(always)]
    pub fn undo(&mut self, domain: &D, state: &mut D::State) {
        domain.undo(state, self.key(), self.cursor());
    }

    #[inline]
    pub fn note(&self) -> Note {
        load(&self.0[Self::NOTE..])
    }

    #[inline]
    pub fn set_note(&mut self, note: Note) {
        store(&mut self.0[Self::NOTE..], note);
    }
}

/// What a frame holds, for reading.
pub(super) struct Node<D: Domain> {
    pub key: D::Key,
    pub slack: u32,
    pub cursor: D::Cursor,
}

impl<D: Domain> Node<D> {
    #[inline]
    fn read(frame: &[u32]) -> Self {
        let cursor = load(&frame[Frame::<D>::CURSOR..]);
        Self { key: load(frame), slack: frame[Frame::<D>::SLACK], cursor }
    }
}

/// The nodes of a path that fills `words`, from the root down.
pub(super) fn nodes<D: Domain>(words: &[u32]) -> impl ExactSizeIterator<Item = Node<D>> {
    words.chunks_exact(Frame::<D>::WORDS).map(Node::read)
}

/// The frames, of which the first `len` are in use.
///
/// Nothing here divides by the size of a frame, since a small processor does that in software. A
/// build for size would call the methods that every node needs, so those are always inlined.
pub(super) struct Path<'a, D> {
    words: &'a mut [u32],
    len: usize,
    domain: PhantomData<D>,
}

impl<'a, D: Domain> Path<'a, D> {
    pub fn new(words: &'a mut [u32], len: usize) -> Self {
        Self { words, len, domain: PhantomData }
    }

    /// The number of nodes, which is one more than the depth of the last.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.end() == self.words.len()
    }

    /// The word after the last frame that is in use.
    #[inline]
    fn end(&self) -> usize {
        self.len * Frame::<D>::WORDS
    }

    /// The nodes from the last back to the root.
    #[inline]
    pub fn ancestors(&self) -> impl Iterator<Item = Node<D>> {
        let mut words = &self.words[..self.end()];
        core::iter::from_fn(move || {
            let frame;
            (words, frame) = words.split_at(words.len().checked_sub(Frame::<D>::WORDS)?);
            Some(Node::read(frame))
        })
    }

    /// The last node. The path must not be empty.
    #[inline(always)]
    pub fn last(&mut self) -> Frame<'_, D> {
        let end = self.end();
        Frame(&mut self.words[end.wrapping_sub(Frame::<D>::WORDS)..end], PhantomData)
    }

    /// Adds a node that has tried none of its moves. The path must not be full.
    #[inline(always)]
    pub fn push(&mut self, key: D::Key, slack: u32) {
        self.len += 1;
        let Frame(words, _) = self.last();
        store(words, key);
        words[Frame::<D>::SLACK] = slack;
        words[Frame::<D>::CURSOR..Frame::<D>::NOTE].fill(0);
    }

    #[inline]
    pub fn pop(&mut self) {
        self.len -= 1;
    }
}
