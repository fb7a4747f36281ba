//! What the planner's phases share: the puzzle, the fuel, and what has been found out so far.

use super::{PlainMove, Puzzle};
use crate::engine::{Fuel, Stats, Weight};

/// Costs and priorities saturate at this value, so a plan must cost less.
pub(super) const TOO_DEAR: u32 = u32::MAX;

/// One result of [`Puzzle::successors`].
#[derive(Clone, Copy)]
pub(super) struct Successor<S> {
    /// How many successors came before it.
    pub ordinal: u32,
    /// The move, as a word.
    pub step: u32,
    pub state: S,
    pub cost: u32,
}

/// Visits the successors of a state, and counts them.
///
/// The visitor is a trait object so that firmware holds only one copy of the puzzle's rules.
#[inline(never)]
pub(super) fn successors<P: Puzzle>(
    puzzle: &P,
    state: P::State,
    previous: Option<u32>,
    visit: &mut dyn FnMut(Successor<P::State>),
) -> u32 {
    let mut ordinal = 0;
    puzzle.successors(state, previous.map(P::Move::from_word), |step, state, cost| {
        visit(Successor { ordinal, step: step.to_word(), state, cost });
        ordinal = ordinal.saturating_add(1);
    });
    ordinal
}

/// The f-value of a node: the cost so far, plus the estimate times the weight.
///
/// Only a node that is too dear even without the weight gets `TOO_DEAR`. Such nodes come after all
/// others, so a weight never hides a plan that could be counted.
pub(super) fn priority(cost: u32, estimate: u32, weight: Weight) -> u32 {
    match cost.saturating_add(estimate) {
        TOO_DEAR => TOO_DEAR,
        _ => cost.saturating_add(weight.inflate(estimate)).min(TOO_DEAR - 1),
    }
}

/// What outlasts a phase.
#[derive(Default)]
pub(super) struct Progress {
    /// A priority that every plan must reach, so at most the weight times the optimum.
    pub lower: u32,
    /// The ordinal of the first move towards the most promising node.
    pub hint: Option<u32>,
    pub stats: Stats,
}

/// All that a phase needs during one slice, but for its memory.
pub(super) struct Work<'a, P: Puzzle> {
    pub puzzle: &'a P,
    pub start: P::State,
    pub weight: Weight,
    /// Whether A* takes every move to be free, and so goes by the estimate alone.
    pub is_greedy: bool,
    pub progress: &'a mut Progress,
    pub fuel: &'a mut Fuel,
    /// The count of generated nodes at which the turn ends.
    pub turn_end: u64,
}

impl<P: Puzzle> Work<'_, P> {
    /// Visits the successors of a state, and charges a unit for each.
    pub fn generate(
        &mut self,
        state: P::State,
        previous: Option<u32>,
        mut visit: impl FnMut(Successor<P::State>, &mut Stats),
    ) {
        let stats = &mut self.progress.stats;
        let count = successors(self.puzzle, state, previous, &mut |next| visit(next, stats));
        stats.generated += u64::from(count);
        *self.fuel = self.fuel.saturating_sub_unsigned(count);
    }

    /// Whether the fuel is gone or the turn is up.
    pub fn must_pause(&self) -> bool {
        *self.fuel <= 0 || self.progress.stats.generated >= self.turn_end
    }

    pub fn note_words_in_use(&mut self, words: usize) {
        let most = &mut self.progress.stats.memory_bytes;
        *most = (4 * words as u64).max(*most);
    }
}

/// Where the moves of a plan lie in memory.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub cost: u32,
    pub moves: usize,
    /// The word that holds the first move.
    pub first: usize,
    /// The words from one move to the next.
    pub stride: usize,
}

impl Plan {
    pub const EMPTY: Self = Self { cost: 0, moves: 0, first: 0, stride: 1 };

    pub fn words(self, memory: &[u32]) -> impl ExactSizeIterator<Item = u32> {
        (0..self.moves).map(move |index| memory[self.first + index * self.stride])
    }

    /// Puts the moves side by side at the start of the memory.
    pub fn compact(self, memory: &mut [u32]) {
        (0..self.moves).for_each(|index| memory[index] = memory[self.first + index * self.stride]);
    }
}

/// How a phase ends.
pub(super) enum Outcome {
    Solved(Plan),
    /// Every state that can be reached was searched, and none is a goal.
    Unsolvable,
    /// A plan exists, but each one costs `TOO_DEAR` or more.
    TooDear,
    /// The phase needs more memory than it has.
    Full,
}
