//! The frontier of A*, as a binary heap in plain words.

use super::PlainState;
use super::records::Records;
use super::trail::{Path, Trail};
use super::width::{Id, Width, number_of};

/// What orders the nodes. The records break ties.
#[derive(Clone, Copy)]
pub(super) struct Rank {
    pub priority: u32,
    pub record: Id,
}

impl Rank {
    /// Whether this node leaves the queue before another.
    #[inline(always)]
    pub fn precedes(self, other: Self, records: &Records<impl PlainState>) -> bool {
        if self.priority == other.priority {
            records.wins_tie(self.record, other.record)
        } else {
            self.priority < other.priority
        }
    }
}

/// An open node. Its state and cost are in its record.
#[derive(Clone, Copy)]
pub(super) struct Open {
    pub rank: Rank,
    /// The move that led here, as a word.
    pub step: u32,
    pub path: Path,
}

/// An open node as it is stored: four numbers, and then a word for the trail.
trait Slot: Copy {
    fn join(numbers: [u32; 4], trail: u32) -> Self;
    fn split(&self) -> ([u32; 4], u32);

    /// Copies it word by word. A plain assignment would call `memmove` on a small chip.
    #[inline(always)]
    fn copy(&self) -> Self {
        let (numbers, trail) = self.split();
        Self::join(numbers, trail)
    }

    #[inline(always)]
    fn pack(&Open { rank, step, path }: &Open) -> Self {
        Self::join([rank.priority, rank.record.get(), step, number_of(path.relay)], path.trail.0)
    }

    #[inline(always)]
    fn unpack(&self) -> Open {
        let ([priority, record, step, relay], trail) = self.split();
        let rank = Rank { priority, record: Id::new(record).unwrap_or(Id::MIN) };
        Open { rank, step, path: Path { relay: Id::new(relay), trail: Trail(trail) } }
    }
}

type NarrowSlot = [u32; 3];
type WideSlot = [u32; 5];

impl Slot for NarrowSlot {
    #[inline(always)]
    fn join([a, b, c, d]: [u32; 4], trail: u32) -> Self {
        [a | b << u16::BITS, c | d << u16::BITS, trail]
    }

    #[inline(always)]
    fn split(&self) -> ([u32; 4], u32) {
        let ([ab, cd, trail], low) = (*self, u32::from(u16::MAX));
        ([ab & low, ab >> u16::BITS, cd & low, cd >> u16::BITS], trail)
    }
}

impl Slot for WideSlot {
    #[inline(always)]
    fn join([a, b, c, d]: [u32; 4], trail: u32) -> Self {
        [a, b, c, d, trail]
    }

    #[inline(always)]
    fn split(&self) -> ([u32; 4], u32) {
        let [numbers @ .., trail] = *self;
        (numbers, trail)
    }
}

enum Slots<'m> {
    Narrow(&'m mut [NarrowSlot]),
    Wide(&'m mut [WideSlot]),
}

/// The heap during one slice.
pub(super) struct Queue<'m> {
    slots: Slots<'m>,
    capacity: usize,
    pub length: usize,
    /// The greatest length in this slice.
    pub longest: usize,
}

impl<'m> Queue<'m> {
    pub const fn slot_words(width: Width) -> usize {
        width.words(4) + 1
    }

    pub fn new(words: &'m mut [u32], capacity: usize, width: Width, length: usize) -> Self {
        let slots = match width {
            Width::Narrow => Slots::Narrow(words.as_chunks_mut().0),
            Width::Wide => Slots::Wide(words.as_chunks_mut().0),
        };
        Self { slots, capacity, length, longest: length }
    }

    pub fn is_full(&self) -> bool {
        self.length == self.capacity
    }

    /// Adds a node.
    #[inline]
    pub fn push(&mut self, node: &Open, records: &Records<impl PlainState>) {
        debug_assert!(!self.is_full());
        let hole = self.length;
        self.length += 1;
        self.longest = self.longest.max(self.length);
        match &mut self.slots {
            Slots::Narrow(slots) => sift_up(slots, hole, Slot::pack(node), records),
            Slots::Wide(slots) => sift_up(slots, hole, Slot::pack(node), records),
        }
    }

    /// Takes a node from the bottom of the heap, where the least promising ones lie.
    pub fn take_leaf(&mut self) -> Option<Open> {
        self.length = self.length.checked_sub(1)?;
        Some(match &self.slots {
            Slots::Narrow(slots) => slots[self.length].unpack(),
            Slots::Wide(slots) => slots[self.length].unpack(),
        })
    }

    /// Takes the most promising node.
    #[inline]
    pub fn pop(&mut self, records: &Records<impl PlainState>) -> Option<Open> {
        let length = self.length;
        self.length = length.checked_sub(1)?;
        match &mut self.slots {
            Slots::Narrow(slots) => take_root(&mut slots[..length], records),
            Slots::Wide(slots) => take_root(&mut slots[..length], records),
        }
    }
}

/// Puts a node in the hole, or as far above it as it belongs.
#[inline(never)]
fn sift_up<T: Slot>(heap: &mut [T], mut hole: usize, node: T, records: &Records<impl PlainState>) {
    while hole > 0 {
        let above = (hole - 1) / 2;
        if !node.unpack().rank.precedes(heap[above].unpack().rank, records) {
            break;
        }
        heap[hole] = heap[above].copy();
        hole = above;
    }
    heap[hole] = node;
}

/// Takes the root, and leaves a heap that is shorter by one.
///
/// The last node, which fills the hole, nearly always belongs near the bottom. So the hole sinks
/// all the way first, for one comparison a level in place of two (Floyd).
#[inline(never)]
fn take_root<T: Slot>(heap: &mut [T], records: &Records<impl PlainState>) -> Option<Open> {
    let (root, last, mut hole) = (heap.first()?.unpack(), *heap.last()?, 0);
    while let Some((above, [left, right, ..])) = heap.split_at_mut_checked(2 * hole + 1) {
        let goes_right = right.unpack().rank.precedes(left.unpack().rank, records);
        above[hole] = if goes_right { right } else { left }.copy();
        hole = 2 * hole + 1 + usize::from(goes_right);
    }
    sift_up(heap, hole, last, records);
    Some(root)
}
