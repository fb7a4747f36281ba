//! The passes over the top: which subtrees each searches, and the scores that it records.

use bytemuck::{Pod, Zeroable, cast_mut, cast_ref};

use super::Share;
use super::scores::{MAX_SCORE, Scores};

/// No node of the frontier is deeper.
const MOST_DEPTH: u32 = 63;
/// Each pass takes one more score than the one before, and the last takes all the rest. More passes
/// save no nodes on the 15-puzzle.
const MOST_PASSES: u8 = 6;
const NO_DEPTH: u32 = u32::MAX;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Walk {
    /// The last iteration's scores order this one, which records its own for a larger top.
    pub old: Scores,
    pub new: Scores,
    /// The least estimate since the last node of the new top or frontier was entered.
    pub least: u32,
    bound: u32,
    /// The depth of the first node on the path whose score belongs to this pass.
    due_at: u32,
    /// The parts that this iteration has met, and whether the path is in the last of them.
    parts: u32,
    is_in_part: u16,
    /// The first part that this search takes.
    first: u16,
    /// This search takes a part, and then leaves so many to others. It has `wait` more to leave.
    others: u16,
    wait: u16,
    /// The passes so far. This one takes the scores from `from` to `to`, and `next` is the least
    /// that it has left for later.
    passes: u8,
    from: u8,
    to: u8,
    next: u8,
    /// By depth: the least score of the successors that the path's node has had so far.
    leasts: [u8; MOST_DEPTH as usize + 1],
}

impl Walk {
    pub const WORDS: usize = size_of::<Self>() / size_of::<u32>();

    /// The walk at the front of a memory, and the words for its tables.
    #[inline(always)]
    pub fn split(memory: &mut [u32]) -> Option<(&mut Self, &mut [u32])> {
        let (words, tables) = memory.split_first_chunk_mut::<{ Self::WORDS }>()?;
        Some((cast_mut(words), tables))
    }

    pub fn read(memory: &[u32]) -> Option<&Self> {
        memory.first_chunk::<{ Self::WORDS }>().map(cast_ref)
    }

    pub fn reset(&mut self, Share { index, count }: Share) {
        *self = Self { first: index, others: count.saturating_sub(1), ..Self::zeroed() };
    }

    pub fn is_shared(&self) -> bool {
        self.others > 0
    }

    /// Begins an iteration, with so many words for the tables.
    pub fn begin(&mut self, bound: u32, words: usize) {
        (self.old, self.new) = (self.new, self.new.next(self.bound, words));
        (self.bound, self.parts, self.passes, self.wait) = (bound, 0, 0, self.first);
        self.begin_pass(0, 0);
    }

    fn begin_pass(&mut self, from: u8, to: u8) {
        (self.from, self.to, self.next, self.passes) = (from, to, u8::MAX, self.passes + 1);
        (self.old.top_len, self.new.top_len, self.due_at, self.is_in_part) = (1, 1, NO_DEPTH, 0);
    }

    /// Begins another pass if the last has left anything, and says whether it has.
    pub fn next_pass(&mut self) -> bool {
        let has_more = self.next <= MAX_SCORE;
        if has_more {
            let width = if self.passes + 1 < MOST_PASSES { self.passes - 1 } else { u8::MAX };
            self.begin_pass(self.to + 1, self.next.saturating_add(width));
        }
        has_more
    }

    pub fn progress(&self) -> u32 {
        self.parts.wrapping_mul(2).wrapping_sub(self.is_in_part.into())
    }

    /// Whether to search a successor of the new top, at this depth.
    #[inline(never)]
    pub fn enter(&mut self, tables: &mut [u32], depth: u32, key: u64, f_value: u32) -> bool {
        let is_within = |cut| f_value <= cut && depth < MOST_DEPTH;
        if depth <= self.old.top_len {
            let score = self.old.get(tables, key).unwrap_or(0);
            if score > self.to {
                self.next = self.next.min(score);
                return false;
            }
            if self.due_at >= depth {
                self.due_at = if score >= self.from { depth } else { NO_DEPTH };
            }
            if is_within(self.old.cut.min(self.new.cut)) {
                self.old.top_len = depth + 1;
            } else if self.due_at == NO_DEPTH || !self.takes_part() {
                return false;
            }
        }
        if is_within(self.new.cut) {
            self.new.top_len = depth + 1;
        }
        self.leasts[depth as usize] = self.least.min(MAX_SCORE.into()) as u8;
        true
    }

    fn takes_part(&mut self) -> bool {
        (self.parts, self.is_in_part) = (self.parts.wrapping_add(1), (self.wait == 0).into());
        self.wait = self.wait.checked_sub(1).unwrap_or(self.others);
        self.is_in_part != 0
    }

    /// Records the score of a node of the new top or frontier, which has been searched in vain.
    #[inline(never)]
    pub fn leave(&mut self, tables: &mut [u32], depth: u32, key: u64) {
        let Some(parent) = (depth as usize).checked_sub(1) else { return };
        let is_frontier = depth == self.new.top_len;
        let beneath = if is_frontier { self.least } else { u32::MAX };
        let score = beneath.min(self.leasts[parent + 1].into()) as u8;
        self.leasts[parent] = self.leasts[parent].min(score);
        self.new.lower(tables, key, score);
        self.is_in_part &= u16::from(depth > self.old.top_len);
        self.old.top_len = self.old.top_len.min(depth);
        self.new.top_len = depth;
    }
}
