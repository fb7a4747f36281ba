//! The transposition table of the planner's IDA*.
//!
//! An entry is a canonical state and a threshold: a visit at that cost or more is skipped. A visit
//! sets the threshold to its own cost, because it covers any later one in the same iteration. A
//! new iteration must repeat that visit, but still none that is dearer, so each threshold then
//! goes up by one. Where moves commute, a visit covers only dearer ones from the first.

use core::marker::PhantomData;

use super::PlainState;
use super::plain::hash;
use crate::engine::{Fuel, Stats, fill_sliced, load, store, words_in};

/// Neighbouring entries in which a state may live.
const WAYS: usize = 4;
/// The threshold of an empty entry.
const EMPTY: u32 = u32::MAX;
/// Thresholds that one unit of fuel raises.
const AGED_IN_A_UNIT: usize = 16;

/// The bookkeeping for the table. Every call is given the same words.
pub(super) struct Table<S> {
    entries: usize,
    cleared_words: usize,
    aged_entries: usize,
    state: PhantomData<S>,
}

impl<S: PlainState> Table<S> {
    const THRESHOLD: usize = words_in::<S>();
    const ENTRY_WORDS: usize = Self::THRESHOLD + 1;

    pub fn new(words: usize) -> Self {
        let entries = words / Self::ENTRY_WORDS;
        Self { entries, cleared_words: 0, aged_entries: entries, state: PhantomData }
    }

    /// Asks for the thresholds to be raised. `prepare` must then run to its end.
    pub fn start_iteration(&mut self) {
        self.aged_entries = 0;
    }

    /// Clears or ages some more of the table, and says whether it is ready.
    pub fn prepare(&mut self, words: &mut [u32], fuel: &mut Fuel) -> bool {
        if self.aged_entries == self.entries {
            return fill_sliced(words, EMPTY, &mut self.cleared_words, fuel);
        }
        *fuel -= 1;
        let left = &mut words[self.aged_entries * Self::ENTRY_WORDS..];
        for entry in left.chunks_exact_mut(Self::ENTRY_WORDS).take(AGED_IN_A_UNIT) {
            entry[Self::THRESHOLD] = entry[Self::THRESHOLD].saturating_add(1);
            self.aged_entries += 1;
        }
        false
    }

    /// The first word of each entry in which a state may live.
    fn window(&self, key: S) -> impl Iterator<Item = usize> + Clone + use<S> {
        let ways = WAYS.min(self.entries);
        let first = hash(key, self.entries - ways + 1);
        (first..first + ways).map(|entry| entry * Self::ENTRY_WORDS)
    }

    fn holds(entry: &[u32], key: S) -> bool {
        entry[Self::THRESHOLD] != EMPTY && load::<S>(entry) == key
    }

    /// Whether another visit makes one at this cost needless.
    pub fn covers(&self, words: &[u32], key: S, cost: u32, stats: &mut Stats) -> bool {
        let entry = self.window(key).find(|&entry| Self::holds(&words[entry..], key));
        stats.table_hits += u64::from(entry.is_some());
        entry.is_some_and(|entry| words[entry + Self::THRESHOLD] <= cost)
    }

    /// Notes a visit over the state's own entry, or else an empty one, or else the dearest.
    /// States near the start head the largest subtrees, so they are the ones to keep.
    pub fn visit(&self, words: &mut [u32], key: S, threshold: u32, stats: &mut Stats) {
        let window = self.window(key);
        let own = window.clone().find(|&entry| Self::holds(&words[entry..], key));
        let dearest = || window.max_by_key(|&entry| words[entry + Self::THRESHOLD]);
        let Some(entry) = own.or_else(dearest) else { return };
        let entry = &mut words[entry..];
        stats.table_evictions += u64::from(own.is_none() && entry[Self::THRESHOLD] != EMPTY);
        store(entry, key);
        entry[Self::THRESHOLD] = threshold;
    }
}
