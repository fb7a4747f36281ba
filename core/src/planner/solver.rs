//! The public face of the planner.

use super::{Machine, PlainMove, Puzzle};
use crate::engine::{Fuel, Options, Stats, Status, fuel_for};

/// Finds a cheapest plan for a [`Puzzle`], which has an example, in borrowed memory.
///
/// It searches best-first (A*) while its frontier fits, and forgets old states as it must. After
/// that it goes on depth-first (IDA*) from the bound that it has proven. To cancel it, stop calling
/// [`step`](Self::step): drop it, or [`restart`](Self::restart) it.
///
/// [`Status`] says when it ends with each status. For hints under a deadline, see
/// [`AnytimePlanner`](crate::AnytimePlanner).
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
    /// Set by `next_plan`, so that only a program that calls it links that search.
    step_to_next_plan: Option<Step<P>>,
}

type Step<P> = fn(&mut Machine<<P as Puzzle>::State>, &P, &mut [u32], &mut Fuel);

/// A first move to offer the player, from [`Planner::hint`] or
/// [`AnytimePlanner::hint`](crate::AnytimePlanner::hint).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Hint<M> {
    /// A legal move from the start.
    pub first_move: M,
    /// Whether it is known to begin a cheapest plan.
    pub proven: bool,
    /// Whether it begins a whole plan, cheapest or not, so that it cannot lose the game. Otherwise it
    /// is the best guess so far.
    pub begins_plan: bool,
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
        Self { puzzle, memory, machine, step_to_next_plan: None }
    }

    /// Abandons the search and prepares one from `start`, in constant time.
    pub fn restart(&mut self, start: P::State) {
        self.machine = Machine::new(start, self.memory.len(), self.machine.options());
        self.step_to_next_plan = None;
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
        let fuel = &mut fuel_for(budget);
        match self.step_to_next_plan {
            None => self.machine.step(&self.puzzle, self.memory, fuel),
            Some(step) => step(&mut self.machine, &self.puzzle, self.memory, fuel),
        }
        self.status()
    }

    /// Gives up the plan, so that [`step`](Self::step) looks for the next. It does nothing unless the
    /// search is [`Status::Solved`].
    ///
    /// The other plans come in order of cost, each once, and then [`Status::Unsolvable`] says that
    /// none is left. They are those that visit no state twice, pass no goal, and have no detour that
    /// [`Puzzle::successors`] leaves out. Moves that [commute](Puzzle::commute) come in one order,
    /// though the first plan may have had another.
    ///
    /// This search is depth-first and remembers no states, so it suits short plans and a good
    /// estimate. It needs room for the first plan beside its path, and the first call copies that plan.
    ///
    /// ```
    /// # use tinyida::{Options, Planner, Puzzle, Status};
    /// # struct Reach(u32);
    /// # impl Puzzle for Reach {
    /// #     type State = u32;
    /// #     type Move = char;
    /// #     fn successors(&self, number: u32, _: Option<char>, mut add: impl FnMut(char, u32, u32)) {
    /// #         if number < self.0 {
    /// #             add('+', number + 1, 1);
    /// #             add('*', number * 2, 1);
    /// #         }
    /// #     }
    /// #     fn is_goal(&self, number: u32) -> bool { number == self.0 }
    /// # }
    /// let mut memory = [0; 256];
    /// let mut planner = Planner::new(Reach(6), 2, &mut memory, Options::new());
    /// let mut plans = Vec::new();
    /// while let Status::Solved { .. } = planner.step(10_000) {
    ///     plans.push(planner.plan().collect::<String>());
    ///     planner.next_plan();
    /// }
    /// assert_eq!(plans, ["+*", "*++", "++++"]);
    /// ```
    pub fn next_plan(&mut self) {
        if let Status::Solved { .. } = self.status() {
            self.machine.pass_over_plan(self.memory);
            self.step_to_next_plan = Some(Machine::step_to_next_plan);
        }
    }

    /// Whether the frontier has outgrown the memory, so that the search has gone on depth-first.
    ///
    /// That is quick where plans are short and the estimate is good. Elsewhere it may not end in any
    /// useful time, and this is the moment to give up or to start again in a larger buffer. With a
    /// weight, it is true once neither of the two searches fits.
    pub fn went_depth_first(&self) -> bool {
        self.machine.went_depth_first()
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
        self.machine.plan().words(self.memory).map(P::Move::from_word)
    }

    /// A first move, at any moment: the plan's, or else one towards the most promising state yet.
    ///
    /// A guess takes one call of [`Puzzle::successors`], and is only as good as the estimate.
    /// There is no hint if the start is a goal, or is known to have no plan.
    pub fn hint(&self) -> Option<Hint<P::Move>> {
        let (first_move, proven, begins_plan) = match self.status() {
            Status::Solved { optimal, .. } => (self.plan().next()?, optimal, true),
            Status::Unsolvable => return None,
            _ => (self.machine.provisional_move(&self.puzzle)?, false, false),
        };
        Some(Hint { first_move, proven, begins_plan })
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
