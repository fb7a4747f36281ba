//! Keeps a weight from losing an answer, by giving turns to the search without it.
//!
//! A weight usually saves work. But it leaves a ragged frontier and tries longer paths, so in a
//! small memory it can fail, or wander, where the search without it is quick. The two therefore
//! take turns, each from its very beginning, and each round is four times as long as the last
//! (iterative restarts, as in a portfolio of algorithms). If one runs out of memory, the other has
//! all the time from then on.
//!
//! Say that the search without the weight needs `n` nodes. It ends in the first round whose turns
//! have that many, which is the very first or else has fewer than `4n`. The rounds before that one
//! add up to less than `8n / 3`, so in all it takes less than `8n` nodes and the first turn.

use crate::engine::Weight;

/// The nodes of the first turn, for each word of memory. A* that forgets nothing seldom makes more.
const FIRST_NODES_A_WORD: u64 = 8;
const GROWTH: u64 = 4;

pub(super) struct Turns {
    /// The weight of the search whose turn it is.
    pub weight: Weight,
    /// The weight of the other search, unless that has given up.
    waiting: Option<Weight>,
    /// Whether the frontier has outgrown the memory, in this search and in the other.
    outgrown: (bool, bool),
    nodes_a_turn: u64,
    end: u64,
}

impl Turns {
    pub fn new(weight: Weight, words: usize) -> Self {
        let nodes_a_turn = FIRST_NODES_A_WORD * (words as u64).max(1);
        let waiting = (weight != Weight::ONE).then_some(Weight::ONE);
        Self { weight, waiting, outgrown: (false, false), nodes_a_turn, end: nodes_a_turn }
    }

    pub fn has_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    pub fn note_outgrown(&mut self) {
        self.outgrown.0 = true;
    }

    /// Whether each search that still takes turns has a frontier that does not fit.
    pub fn have_all_outgrown(&self) -> bool {
        self.outgrown.0 && (self.outgrown.1 || !self.has_waiting())
    }

    /// The count of generated nodes at which this turn ends.
    pub fn end(&self) -> u64 {
        if self.has_waiting() { self.end } else { u64::MAX }
    }

    /// Gives the turn to the search that waits. The present one has no more if it has `given_up`.
    pub fn pass(&mut self, generated: u64, given_up: bool) {
        let Some(next) = self.waiting else { return };
        (self.weight, self.waiting) = (next, (!given_up).then_some(self.weight));
        self.outgrown = (self.outgrown.1, self.outgrown.0);
        if next != Weight::ONE {
            self.nodes_a_turn *= GROWTH;
        }
        self.end = generated + self.nodes_a_turn;
    }
}
