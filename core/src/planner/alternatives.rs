//! The plans after the first, in order of cost.
//!
//! They come from IDA* with no table, which would hide all ways to a state but one. Each iteration
//! gives the plans that cost just its bound, since the cheaper ones have been given already. The
//! first plan was found in another way, so it is kept at the end of the memory, to be passed over.

use super::depth_first::DepthFirst;
use super::work::{Outcome, Plan, Work};
use super::{PlainState, Puzzle};
use crate::engine::Status;

pub(super) struct Alternatives<S> {
    search: DepthFirst<S>,
    first_moves: usize,
    pub status: Status,
}

impl<S: PlainState> Alternatives<S> {
    pub fn new(first: Plan, memory: &mut [u32]) -> Self {
        let free = memory.len() - first.moves;
        first.compact(memory);
        memory.copy_within(..first.moves, free);
        let search = DepthFirst::exhaustive(DepthFirst::<S>::exhaustive_words(free));
        // No plan passes a goal, so a solved start has no other.
        let status = if first.moves == 0 { Status::Unsolvable } else { Status::Running };
        Self { search, first_moves: first.moves, status }
    }

    /// Does one piece of work, and says whether that found a plan or showed that none is left.
    pub fn advance<P: Puzzle<State = S>>(
        &mut self,
        memory: &mut [u32],
        work: &mut Work<P>,
    ) -> Option<Outcome> {
        let (free, first) = memory.split_at_mut(memory.len() - self.first_moves);
        let words = DepthFirst::<S>::exhaustive_words(free.len());
        self.search.cancel_stride();
        self.search.advance(&mut free[..words], work).filter(|outcome| match outcome {
            Outcome::Solved(plan) => {
                plan.cost == work.progress.lower && !plan.words(free).eq(first.iter().copied())
            }
            _ => true,
        })
    }
}
