//! The public face of the planner.

use super::{Machine, Puzzle};
use crate::engine::{Options, Stats, Status, fuel_for};

/// Finds a cheapest plan for a [`Puzzle`], which has an example, in borrowed memory.
///
/// It searches best-first (A*) while its frontier fits, and forgets old states as it must. After
/// that it goes on depth-first (IDA*) from the bound that it has proven. To cancel it, stop calling
/// [`step`](Self::step): drop it, or [`restart`](Self::restart) it.
///
/// [`Status`] says when it ends with each status.
///
/// # More memory, and weights
///
/// What a search forgets depends on its size, so a smaller buffer can be lucky. Before the planner
/// reports [`Status::OutOfMemory`], it therefore tries every smaller size. A larger buffer never
/// fails where a smaller one answers best-first, or within 4,096 nodes of going depth-first. It can
/// fail where the smaller one answers only after longer than that.
///
/// A search with a [`Weight`](crate::Weight) takes turns with one that has none. So it answers
/// whenever that one would, within 8 times its nodes and 8 more for each word of memory.
pub struct Planner<'m, P: Puzzle> {
    puzzle: P,
    memory: &'m mut [u32],
    machine: Machine<P::State>,
}

/// A first move to offer the player, from [`Planner::hint`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Hint<M> {
    /// A legal move from the start.
    pub first_move: M,
    /// Whether it is known to begin a cheapest plan. Otherwise it is the best guess so far.
    pub proven: bool,
}

impl<'m, P: Puzzle> Planner<'m, P> {
    /// The words of memory in which to remember `states` states at once, up to half of them on the
    /// frontier, or else to follow paths of up to `moves` moves depth-first.
    ///
    /// It assumes that costs and moves' words are below 65,536, and a long plan takes the room of a
    /// few states. It is the same on every target. Any other size works too: more memory saves time.
    ///
    /// ```
    /// # use tinyida::{Planner, Puzzle};
    /// const fn fits_in_8_kib<P: Puzzle>() -> bool {
    ///     4 * Planner::<P>::words_needed(300, 60) <= 8 * 1024
    /// }
    /// ```
    pub const fn words_needed(states: usize, moves: usize) -> usize {
        Machine::<P::State>::words_needed(states, moves)
    }

    /// Prepares a search from `start`, in constant time. `memory` may have any size and contents.
    pub fn new(puzzle: P, start: P::State, memory: &'m mut [u32], options: Options) -> Self {
        let machine = Machine::new(start, memory.len(), options);
        Self { puzzle, memory, machine }
    }

    /// Abandons the search and prepares one from `start`, in constant time.
    pub fn restart(&mut self, start: P::State) {
        self.machine = Machine::new(start, self.memory.len(), self.machine.options());
    }

    /// Like [`restart`](Self::restart), for other rules such as a new level.
    pub fn restart_with(&mut self, puzzle: P, start: P::State) {
        self.puzzle = puzzle;
        self.restart(start);
    }

    /// Does about `budget` units of work. The result does not depend on how work is sliced.
    ///
    /// A unit is the handling of one successor, the taking of one node, or a like amount of
    /// housekeeping such as the clearing of 128 bytes. A call of [`Puzzle::successors`] cannot be
    /// interrupted, so the successors of the last one can go over the budget.
    pub fn step(&mut self, budget: u32) -> Status {
        self.machine.step(&self.puzzle, self.memory, &mut fuel_for(budget));
        self.status()
    }

    /// Where the search stands.
    pub fn status(&self) -> Status {
        self.machine.status()
    }

    /// Proven: no plan costs less.
    pub fn lower_bound(&self) -> u32 {
        self.machine.lower_bound()
    }

    /// Work done so far.
    ///
    /// `generated` counts every successor that `step` has asked for, rebuilding the plan included.
    /// `table_evictions` counts forgotten states, and `iterations` those of IDA* alone.
    pub fn stats(&self) -> Stats {
        self.machine.stats()
    }

    /// The moves from the start to the goal; none unless the search is [`Status::Solved`].
    pub fn plan(&self) -> impl ExactSizeIterator<Item = P::Move> {
        self.machine.plan(self.memory)
    }

    /// A first move, at any moment: the plan's, or else one towards the most promising state yet.
    ///
    /// A guess takes one call of [`Puzzle::successors`], and is only as good as the estimate.
    /// There is no hint if the start is a goal, or is known to have no plan.
    pub fn hint(&self) -> Option<Hint<P::Move>> {
        let (first_move, proven) = match self.status() {
            Status::Solved { optimal, .. } => (self.plan().next()?, optimal),
            Status::Unsolvable => return None,
            _ => (self.machine.provisional_move(&self.puzzle)?, false),
        };
        Some(Hint { first_move, proven })
    }

    /// The rules being searched.
    pub fn puzzle(&self) -> &P {
        &self.puzzle
    }

    /// Ends the search and gives the memory back.
    pub fn into_memory(self) -> &'m mut [u32] {
        self.memory
    }
}
