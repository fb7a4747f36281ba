//! The moves that are kept for the player, and a log of the states that the player has been in.
//!
//! The route leads from the player to a goal once there is a plan, and until then back to the state
//! that the search started from. It is a stack that grows down from near the end of the memory, with
//! the player's next move on top. The log lies above it.

use crate::engine::{load, store, words_in};
use crate::planner::work::{Plan, successors};
use crate::planner::{PlainState, Puzzle};

/// The log takes at most one part in this many of the memory.
const LOG_SHARE: usize = 16;
const LONGEST_LOG: usize = 256;
/// Stands for the moves of a logged state that is no longer on the route.
const OFF_ROUTE: u32 = u32::MAX;

/// A state on the route, with the moves and the cost from there to its end.
#[derive(Clone, Copy)]
pub(super) struct Mark<S> {
    pub state: S,
    pub moves: usize,
    pub cost: u32,
}

impl<S> Mark<S> {
    pub fn end(state: S) -> Self {
        Self { state, moves: 0, cost: 0 }
    }
}

/// Every call is given the same memory.
pub(super) struct Route<S> {
    pub player: Mark<S>,
    /// Whether it ends in a goal.
    pub is_whole: bool,
    /// The word after the last move, where the log begins.
    end: usize,
    log_capacity: usize,
    pub logged: usize,
}

impl<S: PlainState> Route<S> {
    // An entry of the log is a mark.
    const MOVES: usize = words_in::<S>();
    const COST: usize = Self::MOVES + 1;
    const ENTRY_WORDS: usize = Self::MOVES + 2;

    pub fn new(start: S, words: usize) -> Self {
        let log_capacity = (words / LOG_SHARE / Self::ENTRY_WORDS).min(LONGEST_LOG);
        let end = words - log_capacity * Self::ENTRY_WORDS;
        Self { player: Mark::end(start), is_whole: false, end, log_capacity, logged: 0 }
    }

    /// The word that holds the player's next move.
    pub fn top(&self) -> usize {
        self.end - self.player.moves
    }

    /// The words that a search may have. They leave the route room to grow as the log fills.
    pub fn free_words(&self) -> usize {
        self.top().saturating_sub(self.log_capacity + 1)
    }

    pub fn words<'m>(&self, memory: &'m [u32]) -> &'m [u32] {
        &memory[self.top()..self.end]
    }

    /// Where the next move from a mark leads, and the successors that it took to find out.
    pub fn after<P: Puzzle<State = S>>(
        &self,
        puzzle: &P,
        memory: &[u32],
        mark: Mark<S>,
    ) -> (Option<Mark<S>>, u32) {
        let Some(moves) = mark.moves.checked_sub(1) else { return (None, 0) };
        let (step, mut after) = (memory[self.end - mark.moves], None);
        let count = successors(puzzle, mark.state, None, &mut |next| {
            if next.step == step {
                let cost = mark.cost.saturating_sub(next.cost);
                after = Some(Mark { state: next.state, moves, cost });
            }
        });
        (after, count)
    }

    /// Moves the player on to a mark.
    pub fn advance(&mut self, memory: &mut [u32], to: Mark<S>) {
        self.player = to;
        for entry in self.log(memory).filter(|entry| entry[Self::MOVES] > to.moves as u32) {
            entry[Self::MOVES] = OFF_ROUTE;
        }
    }

    /// Moves the player off the route, to a state from which `step` leads back. There must be room.
    pub fn stray(&mut self, memory: &mut [u32], state: S, step: u32, cost: u32) {
        if self.logged == 0 {
            self.log_player(memory);
        }
        self.player = Mark { state, moves: self.player.moves + 1, cost: self.player.cost + cost };
        memory[self.top()] = step;
        self.log_player(memory);
    }

    /// Notes the player's state while there is no plan, if the log has room.
    fn log_player(&mut self, memory: &mut [u32]) {
        if !self.is_whole && !self.is_log_full() {
            let entry = &mut memory[self.end + self.logged * Self::ENTRY_WORDS..];
            store(entry, self.player.state);
            (entry[Self::MOVES], entry[Self::COST]) = (self.player.moves as u32, self.player.cost);
            self.logged += 1;
        }
    }

    pub fn is_log_full(&self) -> bool {
        self.logged == self.log_capacity
    }

    fn log<'m>(&self, memory: &'m mut [u32]) -> impl Iterator<Item = &'m mut [u32]> + use<'m, S> {
        memory[self.end..].chunks_exact_mut(Self::ENTRY_WORDS).take(self.logged)
    }

    fn visits<'m>(
        &self,
        memory: &'m [u32],
        state: S,
    ) -> impl DoubleEndedIterator<Item = &'m [u32]> + use<'m, S> {
        let log = &memory[self.end..][..self.logged * Self::ENTRY_WORDS];
        log.chunks_exact(Self::ENTRY_WORDS).filter(move |entry| load::<S>(entry) == state)
    }

    pub fn has_visited(&self, memory: &[u32], state: S) -> bool {
        self.visits(memory, state).next().is_some()
    }

    /// Leaves out the moves between a mark and an earlier one with the same state, if one is logged.
    pub fn cut_loop(&mut self, memory: &mut [u32], later: Mark<S>) {
        let is_earlier = |moves| moves != OFF_ROUTE && moves as usize > later.moves;
        let entry = self.visits(memory, later.state).rfind(|it| is_earlier(it[Self::MOVES]));
        let Some(entry) = entry else { return };
        let earlier = Mark { moves: entry[Self::MOVES] as usize, cost: entry[Self::COST], ..later };
        let before = self.top()..self.end - earlier.moves;
        memory.copy_within(before, self.top() + earlier.moves - later.moves);
        self.rebase(memory, earlier, later);
    }

    /// Puts a plan that lies below the route in place of the moves after a mark. It gives the new mark.
    pub fn adopt(&mut self, memory: &mut [u32], old: Mark<S>, plan: Plan) -> Mark<S> {
        let moves = plan.moves + self.player.moves - old.moves;
        plan.compact(memory);
        memory.copy_within(self.top()..self.end - old.moves, plan.moves);
        // Three reversals exchange the two parts in place, in less code than `rotate_left`.
        let (after, before) = memory[..moves].split_at_mut(plan.moves);
        after.reverse();
        before.reverse();
        memory[..moves].reverse();
        memory.copy_within(..moves, self.end - moves);
        let new = Mark { moves: plan.moves, cost: plan.cost, ..old };
        self.rebase(memory, old, new);
        self.is_whole = true;
        new
    }

    /// Corrects the marks before one whose way to the end has changed. Those after it are gone.
    fn rebase(&mut self, memory: &mut [u32], old: Mark<S>, new: Mark<S>) {
        let rebased = |moves: usize, cost: u32| {
            let cost = cost.saturating_sub(old.cost).saturating_add(new.cost);
            Some((moves.checked_sub(old.moves)? + new.moves, cost))
        };
        for entry in self.log(memory).filter(|entry| entry[Self::MOVES] != OFF_ROUTE) {
            let mark = rebased(entry[Self::MOVES] as usize, entry[Self::COST]);
            (entry[Self::MOVES], entry[Self::COST]) =
                mark.map_or((OFF_ROUTE, 0), |(moves, cost)| (moves as u32, cost));
        }
        if let Some(mark) = rebased(self.player.moves, self.player.cost) {
            (self.player.moves, self.player.cost) = mark;
        }
    }
}
