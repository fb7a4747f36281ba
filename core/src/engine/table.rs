//! The transposition table: whole keys in plain words, at any size.

use super::words::{load, store, words_in};
use super::{Fuel, Key, fill_sliced};

/// Neighbouring slots in which a key may live.
const WAYS: usize = 4;
/// Entries in use at first. An easy problem should not pay for clearing a large table.
const FIRST_SIZE: usize = 512;
const GROWTH: usize = 8;
const TAG_BITS: u32 = 10;
pub(super) const MAX_TAG: u32 = (1 << TAG_BITS) - 1;
pub(super) const MAX_VALUE: u32 = (u32::MAX >> TAG_BITS) - 1;

/// What is stored beside a key. The meaning of both parts is up to the search.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub value: u32,
    pub tag: u32,
}

impl Entry {
    /// Never zero, which marks an empty slot; so every key, zero too, can be stored.
    #[inline(always)]
    fn pack(self) -> u32 {
        (self.value + 1) << TAG_BITS | self.tag
    }

    #[inline(always)]
    fn unpack(word: u32) -> Self {
        Self { value: (word >> TAG_BITS) - 1, tag: word & MAX_TAG }
    }
}

pub(super) const fn entry_words<K: Key>() -> usize {
    words_in::<K>() + 1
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

    #[inline(always)]
    pub fn is_crowded(&self) -> bool {
        self.inserts_left == 0
    }

    pub fn grow(&mut self) {
        self.resize(self.size.saturating_mul(GROWTH));
    }

    pub fn words_in_use(&self) -> usize {
        self.size * self.entry_words
    }

    /// Clears what the fuel allows, and says whether the table is ready.
    pub fn clear(&mut self, words: &mut [u32], fuel: &mut Fuel) -> bool {
        fill_sliced(&mut words[..self.words_in_use()], 0, &mut self.cleared_words, fuel)
    }

    /// The slots for a key. The hash uses 32-bit arithmetic only, to be alike on every target.
    #[inline(always)]
    fn window<'a, K: Key>(&self, words: &'a mut [u32], key: K) -> &'a mut [u32] {
        let wide: u64 = key.into();
        let mut hash = wide as u32 ^ ((wide >> 32) as u32).wrapping_mul(0x85eb_ca6b);
        hash = (hash ^ hash >> 16).wrapping_mul(0x9e37_79b1);
        hash = (hash ^ hash >> 15).wrapping_mul(0x2c1b_3c6d);
        let ways = WAYS.min(self.size);
        let first = (u64::from(hash) * (self.size - ways + 1) as u64) >> 32;
        &mut words[first as usize * entry_words::<K>()..][..ways * entry_words::<K>()]
    }

    #[inline]
    pub fn get<K: Key>(&mut self, words: &mut [u32], key: K) -> Option<Entry> {
        for slot in self.window(words, key).chunks_exact(entry_words::<K>()) {
            if slot[0] != 0 && load::<K>(&slot[1..]) == key {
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
            if slot[0] == 0 || load::<K>(&slot[1..]) == key {
                self.inserts_left = self.inserts_left.saturating_sub(usize::from(slot[0] == 0));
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
