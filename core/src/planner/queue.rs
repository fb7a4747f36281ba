//! The frontier of A*, as a binary heap in plain words.

use super::trail::{Path, Trail};
use super::width::{Id, Width};

/// An open node. Its state and cost are in its record.
#[derive(Clone, Copy)]
pub(super) struct Open {
    pub priority: u32,
    /// The move that led here, as a word.
    pub step: u32,
    pub record: Id,
    pub path: Path,
}

// A slot is four numbers, and then a word for the trail.
const PRIORITY: usize = 0;
const STEP: usize = 1;
const RECORD: usize = 2;
const RELAY: usize = 3;
const NUMBERS: usize = 4;

/// The bookkeeping for the heap. Every call is given the same words.
pub(super) struct Queue {
    width: Width,
    capacity: usize,
    length: usize,
    longest: usize,
}

impl Queue {
    pub const fn slot_words(width: Width) -> usize {
        width.words(NUMBERS) + 1
    }

    pub fn new(capacity: usize, width: Width) -> Self {
        Self { width, capacity, length: 0, longest: 0 }
    }

    pub fn is_full(&self) -> bool {
        self.length == self.capacity
    }

    pub fn words_in_use(&self) -> usize {
        self.first_word(self.longest)
    }

    fn first_word(&self, slot: usize) -> usize {
        slot * Self::slot_words(self.width)
    }

    /// What a slot is ordered by.
    #[inline]
    fn key(&self, words: &[u32], slot: usize) -> (u32, Id) {
        let slot = &words[self.first_word(slot)..];
        (self.width.get(slot, PRIORITY), self.width.link(slot, RECORD).unwrap_or(Id::MIN))
    }

    fn read(&self, words: &[u32], slot: usize) -> Open {
        let (priority, record) = self.key(words, slot);
        let slot = &words[self.first_word(slot)..];
        let trail = Trail(slot[self.width.words(NUMBERS)]);
        let path = Path { relay: self.width.link(slot, RELAY), trail };
        Open { priority, step: self.width.get(slot, STEP), record, path }
    }

    fn write(&self, words: &mut [u32], slot: usize, node: &Open) {
        let slot = &mut words[self.first_word(slot)..];
        self.width.set(slot, PRIORITY, node.priority);
        self.width.set(slot, STEP, node.step);
        self.width.set_link(slot, RECORD, Some(node.record));
        self.width.set_link(slot, RELAY, node.path.relay);
        slot[self.width.words(NUMBERS)] = node.path.trail.0;
    }

    #[inline]
    fn copy(&self, words: &mut [u32], from: usize, to: usize) {
        let (from, to) = (self.first_word(from), self.first_word(to));
        for word in 0..Self::slot_words(self.width) {
            words[to + word] = words[from + word];
        }
    }

    /// Adds a node. Of nodes with one priority, the one whose record's `tie_break` is least leads.
    pub fn push<T: Ord>(&mut self, words: &mut [u32], node: &Open, tie_break: impl Fn(Id) -> T) {
        debug_assert!(!self.is_full());
        let mut hole = self.length;
        self.length += 1;
        self.longest = self.longest.max(self.length);
        while let Some(above) = hole.checked_sub(1).map(|before| before / 2) {
            if !precedes((node.priority, node.record), self.key(words, above), &tie_break) {
                break;
            }
            self.copy(words, above, hole);
            hole = above;
        }
        self.write(words, hole, node);
    }

    /// Takes the most promising node.
    pub fn pop<T: Ord>(&mut self, words: &mut [u32], tie_break: impl Fn(Id) -> T) -> Option<Open> {
        self.length = self.length.checked_sub(1)?;
        let (best, last) = (self.read(words, 0), self.key(words, self.length));
        let mut hole = 0;
        while 2 * hole + 1 < self.length {
            let (left, right) = (2 * hole + 1, 2 * hole + 2);
            let goes_right = right < self.length
                && precedes(self.key(words, right), self.key(words, left), &tie_break);
            let below = if goes_right { right } else { left };
            if !precedes(self.key(words, below), last, &tie_break) {
                break;
            }
            self.copy(words, below, hole);
            hole = below;
        }
        self.copy(words, self.length, hole);
        Some(best)
    }
}

/// Whether one node leaves the queue before another. Each is a priority and a record.
#[inline]
pub(super) fn precedes<T: Ord>(
    one: (u32, Id),
    other: (u32, Id),
    tie_break: impl Fn(Id) -> T,
) -> bool {
    one.0.cmp(&other.0).then_with(|| tie_break(one.1).cmp(&tie_break(other.1))).is_lt()
}
