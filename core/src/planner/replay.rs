//! Rebuilds a plan from its trails, by making its moves again from the start.

use super::trail::Trail;
use super::work::{Outcome, Plan, Work};
use super::{PlainState, Puzzle};

/// The moves grow from the start of the memory, a word each, towards the trails at its end.
///
/// Each trail that is left holds a move, so the two meet only if the plan is longer than the memory.
pub(super) struct Replay<S> {
    plan: Plan,
    /// Where the moves so far lead.
    state: S,
    /// What is left of the trail that is being read.
    trail: Trail,
    /// The word that holds the next trail.
    trails: usize,
}

impl<S: PlainState> Replay<S> {
    pub fn new(start: S, trails: usize) -> Self {
        Self { plan: Plan::EMPTY, state: start, trail: Trail::EMPTY, trails }
    }

    /// Does one piece of work, and says whether that ended the phase.
    pub fn advance<P: Puzzle<State = S>>(
        &mut self,
        memory: &mut [u32],
        work: &mut Work<P>,
    ) -> Option<Outcome> {
        *work.fuel -= 1;
        let Some(ordinal) = self.trail.next() else {
            let Some(&word) = memory.get(self.trails) else {
                work.note_words_in_use(self.plan.moves);
                return Some(Outcome::Solved(self.plan));
            };
            (self.trail, self.trails) = (Trail(word), self.trails + 1);
            return None;
        };
        let previous = memory[..self.plan.moves].last().copied();
        let mut chosen = None;
        work.generate(self.state, previous, |next, _| {
            if next.ordinal == ordinal {
                chosen = Some(next);
            }
        });
        // The successor is missing only if the puzzle has changed its answer since the search.
        let Some(next) = chosen.filter(|_| self.plan.moves < self.trails) else {
            return Some(Outcome::Full);
        };
        memory[self.plan.moves] = next.step;
        self.plan.moves += 1;
        self.plan.cost = self.plan.cost.saturating_add(next.cost);
        self.state = next.state;
        None
    }
}
