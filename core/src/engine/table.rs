//! The transposition table: a lossy, set-associative hash table in plain words, at any size.
//!
//! It stores whole keys, so a hit is never false, and forgetting an entry is always safe. A slot
//! is one word for an [`Entry`], followed by the key. The table starts small and is cleared each
//! time that it grows, so an easy problem never pays for clearing a large one.

use super::words::{load, store, words_in};
use super::{Fuel, Key, fill_sliced};

/// Neighbouring slots in which a key may live.
const WAYS: usize = 4;
/// Entries in use at first.
const FIRST_SIZE: usize = 512;
const GROWTH: usize = 8;
const TAG_BITS: u32 = 10;
pub(super) const MAX_TAG: u32 = (1 << TAG_BITS) - 1;
pub(super) const MAX_VALUE: u32 = (u32::MAX >> TAG_BITS) - 1;

const EMPTY: u32 = 0;

/// What is stored beside a key. The meaning of both parts is up to the policy for repeats.
///
/// ```text
/// | bits 31 to 10: value + 1 | bits 9 to 0: tag |
/// ```
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub value: u32,
    pub tag: u32,
}

impl Entry {
    /// The word is never [`EMPTY`], so no key has to be set aside to mark empty slots.
    #[inline]
    fn pack(self) -> u32 {
        debug_assert!(self.value <= MAX_VALUE && self.tag <= MAX_TAG);
        (self.value + 1) << TAG_BITS | self.tag
    }

    #[inline]
    fn unpack(word: u32) -> Self {
        Self { value: (word >> TAG_BITS) - 1, tag: word & MAX_TAG }
    }
}

pub(super) const fn entry_words<K: Key>() -> usize {
    words_in::<K>() + 1
}

/// A multiply and xor-shift mixer. Its arithmetic is 32-bit, which small chips do quickly.
#[inline]
pub(super) fn hash(key: u64) -> u32 {
    let (low, high) = (key as u32, (key >> u32::BITS) as u32);
    let hash = low ^ high.wrapping_mul(0x85eb_ca6b);
    let hash = (hash ^ hash >> 16).wrapping_mul(0x9e37_79b1);
    (hash ^ hash >> 15).wrapping_mul(0x2c1b_3c6d)
}

/// The bookkeeping for one table. Every call is given the same words and key type.
pub(super) struct Table {
    entry_words: usize,
    capacity: usize,
    /// Entries in use; the rest of the memory is not touched yet.
    size: usize,
    cleared_words: usize,
    /// New keys that the table takes before it asks to grow.
    inserts_left: usize,
    pub hits: u64,
    pub evictions: u64,
}

impl Table {
    pub fn new(words: usize, entry_words: usize) -> Self {
        let capacity = (words / entry_words).min(u32::MAX as usize);
        let mut table = Self {
            entry_words,
            capacity,
            size: 0,
            cleared_words: 0,
            inserts_left: 0,
            hits: 0,
            evictions: 0,
        };
        table.resize(FIRST_SIZE);
        table
    }

    /// Forgets everything, which is always safe. `clear` must then run to its end.
    fn resize(&mut self, wanted: usize) {
        self.size = if wanted > self.capacity / 2 { self.capacity } else { wanted };
        self.inserts_left = if self.size == self.capacity { usize::MAX } else { self.size * 3 / 4 };
        self.forget();
    }

    pub fn forget(&mut self) {
        self.cleared_words = 0;
    }

    #[inline]
    pub fn is_crowded(&self) -> bool {
        self.inserts_left == 0
    }

    pub fn grow_if_crowded(&mut self) {
        if self.is_crowded() {
            self.resize(self.size.saturating_mul(GROWTH));
        }
    }

    /// Notes that a policy which has no table uses so many of the words in a way of its own.
    pub fn lend(&mut self, words: usize) {
        (self.size, self.entry_words) = (words.max(self.words_in_use()), 1);
    }

    pub fn words_in_use(&self) -> usize {
        self.size * self.entry_words
    }

    /// Clears what the fuel allows, and says whether the table is ready.
    pub fn clear(&mut self, words: &mut [u32], fuel: &mut Fuel) -> bool {
        fill_sliced(&mut words[..self.words_in_use()], EMPTY, &mut self.cleared_words, fuel)
    }

    /// The slots in which a key may live.
    #[inline]
    fn window<'a, K: Key>(&self, words: &'a mut [u32], key: K) -> &'a mut [u32] {
        let ways = WAYS.min(self.size);
        // The high word of this product is evenly spread over the windows, with no division.
        let first = (u64::from(hash(key.into())) * (self.size - ways + 1) as u64) >> u32::BITS;
        &mut words[first as usize * entry_words::<K>()..][..ways * entry_words::<K>()]
    }

    #[inline]
    pub fn get<K: Key>(&mut self, words: &mut [u32], key: K) -> Option<Entry> {
        for slot in self.window(words, key).chunks_exact(entry_words::<K>()) {
            if slot[0] != EMPTY && load::<K>(&slot[1..]) == key {
                self.hits += 1;
                return Some(Entry::unpack(slot[0]));
            }
        }
        None
    }

    /// Stores an entry over the key's old one, an empty slot, or the entry of least `worth`.
    #[inline]
    pub fn put<K: Key>(
        &mut self,
        words: &mut [u32],
        key: K,
        entry: Entry,
        worth: impl Fn(Entry) -> u32,
    ) {
        let mut victim: Option<(u32, &mut [u32])> = None;
        for slot in self.window(words, key).chunks_exact_mut(entry_words::<K>()) {
            // Slots are never emptied, so the key cannot lie beyond an empty one.
            if slot[0] == EMPTY || load::<K>(&slot[1..]) == key {
                self.inserts_left = self.inserts_left.saturating_sub(usize::from(slot[0] == EMPTY));
                slot[0] = entry.pack();
                return store(&mut slot[1..], key);
            }
            let value = worth(Entry::unpack(slot[0]));
            if victim.as_ref().is_none_or(|(least, _)| value < *least) {
                victim = Some((value, slot));
            }
        }
        if let Some((_, slot)) = victim {
            self.evictions += 1;
            slot[0] = entry.pack();
            store(&mut slot[1..], key);
        }
    }
}
