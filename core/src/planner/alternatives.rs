//! The plans after the first, in order of cost.
//!
//! They come from IDA* with no table, which would hide all ways to a state but one. Each iteration
//! gives the plans that cost just its bound, since the cheaper ones have been given already. The
//! first plan was found in another way, so it is kept at the end of the memory, to be passed over.
//! That happens only once, since other plans may have the same moves, as they do if those are `()`.

use super::depth_first::DepthFirst;
use super::work::{Outcome, Plan, TOO_DEAR, Work};
use super::{PlainState, Puzzle};
use crate::engine::Status;

pub(super) struct Alternatives<S> {
    search: DepthFirst<S>,
    first_moves: usize,
    /// The first plan's cost until it has been passed over, and then one that no plan has.
    first_cost: u32,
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
        Self { search, first_moves: first.moves, first_cost: first.cost, status }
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
        let is_first = |plan: Plan, free| {
            plan.cost == self.first_cost && plan.words(free).eq(first.iter().copied())
        };
        match self.search.advance(&mut free[..words], work)? {
            Outcome::Solved(plan) if plan.cost < work.progress.lower => None,
            Outcome::Solved(plan) if is_first(plan, free) => {
                self.first_cost = TOO_DEAR;
                None
            }
            outcome => Some(outcome),
        }
    }
}
