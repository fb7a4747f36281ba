//! A lossy hash table of the scores of one iteration's top and frontier.

use core::ops::Range;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use crate::engine::table::hash;
use crate::engine::{Fuel, fill_sliced};

/// Higher estimates count alike.
pub const MAX_SCORE: u8 = u8::MAX - 1;

/// Of two for one place, the lesser stays, in whichever order they come.
///
/// ```text
/// | bits 15 to 8: score | bits 7 to 0: a tag from the key's hash, which tells most keys apart |
/// ```
type Slot = u16;

const EMPTY: Slot = Slot::MAX;
const SLOTS_A_WORD: u32 = 2;
/// The high half of a hash picks a slot.
const MOST_SLOTS: usize = 1 << u16::BITS;
/// A top's frontier has several times its nodes, and so has the next iteration's tree. A table gets
/// so many times the slots that the last one used, and the top grows only if half of them are to be had.
const GROWTH: u32 = 32;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Scores {
    /// The top is the nodes that have no greater f-value on their path.
    pub cut: u32,
    /// The first so many nodes of the current path are in the top.
    pub top_len: u32,
    first_word: u32,
    /// A power of two, or none.
    slots: u32,
    used: u32,
    cleared_words: u32,
}

impl Scores {
    /// The table after this one, in the other half of so many words. Its top has this cut if that fits.
    pub fn next(&self, cut: u32, words: usize) -> Self {
        let most = words.min(MOST_SLOTS).checked_ilog2().map_or(0, |bits| 1 << bits);
        Self {
            cut: if self.used * GROWTH / 2 < most { cut } else { self.cut },
            first_word: if self.first_word == 0 { most / SLOTS_A_WORD } else { 0 },
            slots: ((self.used + 2) * GROWTH).next_power_of_two().min(most),
            ..Self::zeroed()
        }
    }

    pub fn len(&self) -> usize {
        (self.slots / SLOTS_A_WORD) as usize
    }

    fn words(&self) -> Range<usize> {
        self.first_word as usize..self.first_word as usize + self.len()
    }

    /// Clears what the fuel allows, and says whether the table is ready.
    pub fn clear(&mut self, tables: &mut [u32], fuel: &mut Fuel) -> bool {
        let mut done = self.cleared_words as usize;
        let is_ready = fill_sliced(&mut tables[self.words()], u32::MAX, &mut done, fuel);
        self.cleared_words = done as u32;
        is_ready
    }

    /// A key's slot, and its tag.
    fn find<'a>(&self, tables: &'a mut [u32], key: u64) -> Option<(&'a mut Slot, u8)> {
        let (hash, slots) = (hash(key), cast_slice_mut(&mut tables[self.words()]));
        let index = (hash >> u16::BITS) & self.slots.wrapping_sub(1);
        Some((slots.get_mut(index as usize)?, (hash >> u8::BITS) as u8))
    }

    pub fn get(&self, tables: &mut [u32], key: u64) -> Option<u8> {
        let (slot, wanted) = self.find(tables, key)?;
        let [score, tag] = slot.to_be_bytes();
        (tag == wanted && score <= MAX_SCORE).then_some(score)
    }

    pub fn lower(&mut self, tables: &mut [u32], key: u64, score: u8) {
        if let Some((slot, tag)) = self.find(tables, key) {
            self.used += u32::from(*slot == EMPTY);
            *slot = Slot::from_be_bytes([score, tag]).min(*slot);
        }
    }

    pub fn merge(&mut self, tables: &mut [u32], theirs: &[u32]) {
        let ours: &mut [Slot] = cast_slice_mut(&mut tables[self.words()]);
        let theirs: &[Slot] = cast_slice(theirs.get(self.words()).unwrap_or_default());
        ours.iter_mut().zip(theirs).for_each(|(ours, &theirs)| *ours = theirs.min(*ours));
        self.used = ours.iter().filter(|&&slot| slot != EMPTY).count() as u32;
    }
}
