//! Hints for a player who does not wait: some plan first, then better ones, kept as the player moves.
//!
//! `route` holds the player's moves to come, `schedule` runs the searches that improve them, and
//! `guess` gives a hint until there is a plan.

mod guess;
mod route;
mod schedule;

use self::schedule::Schedule;
use super::{Hint, PlainMove, Puzzle};
use crate::engine::{Options, Stats, Status, fuel_for};

/// Like a [`Planner`](crate::Planner), but it finds some plan first and then better ones, and keeps
/// its work when the player moves.
///
/// Tell it each new state with [`follow`](Self::follow). Once a hint [begins a
/// plan](Hint::begins_plan), so does each later one while the player takes them, and they reach a goal.
/// Until then the search goes on through all moves that one move can take back, and guesses prefer
/// those. So a small budget for each move only delays the first plan.
///
/// It ends with a plan that is proven to be within the [`Weight`](crate::Weight) of its options, or
/// with `optimal` false if the memory allows no better. The moves of a state must all differ.
///
/// ```
/// use tinyida::{AnytimePlanner, Options, Puzzle};
///
/// /// Walk along a line to 50.
/// struct Line;
///
/// impl Puzzle for Line {
///     type State = u32;
///     type Move = i8;
///
///     fn successors(&self, at: u32, _: Option<i8>, mut add: impl FnMut(i8, u32, u32)) {
///         add(-1, at.saturating_sub(1), 1);
///         add(1, at + 1, 1);
///     }
///
///     fn is_goal(&self, at: u32) -> bool {
///         at == 50
///     }
/// }
///
/// let (mut memory, mut at) = ([0; 512], 20);
/// let mut planner = AnytimePlanner::new(Line, at, &mut memory, Options::new());
/// while let Some(hint) = planner.hint() {
///     at = at.saturating_add_signed(hint.first_move.into());
///     planner.follow(at);
///     planner.step(20);
/// }
/// assert_eq!(at, 50);
/// ```
pub struct AnytimePlanner<'m, P: Puzzle> {
    puzzle: P,
    memory: &'m mut [u32],
    schedule: Schedule<P::State>,
}

impl<'m, P: Puzzle> AnytimePlanner<'m, P> {
    /// Prepares a search from `start`, in constant time. `memory` may have any size and contents.
    ///
    /// The searches get what is left after a word for each move of the plan, and about a twelfth at
    /// most for the player's way back.
    pub fn new(puzzle: P, start: P::State, memory: &'m mut [u32], options: Options) -> Self {
        let schedule = Schedule::new(start, memory.len(), options);
        Self { puzzle, memory, schedule }
    }

    /// Abandons all work and prepares a search for other rules, such as a new level, in constant time.
    pub fn restart_with(&mut self, puzzle: P, start: P::State) {
        self.puzzle = puzzle;
        self.schedule = Schedule::new(start, self.memory.len(), self.schedule.options());
    }

    /// Says that the player is now in `state`, by a hint or not. Plans, costs, bounds and hints are
    /// from there, and a search that had ended may be running again.
    ///
    /// The plan and the search are kept if that was the plan's next move, or if one move leads back.
    /// From any other state the search starts afresh. This takes three calls of [`Puzzle::successors`].
    pub fn follow(&mut self, state: P::State) {
        self.schedule.follow(&self.puzzle, self.memory, state);
    }

    /// Does about `budget` units of work, as [`Planner::step`](crate::Planner::step) does. The copying
    /// of a new plan cannot be interrupted either.
    pub fn step(&mut self, budget: u32) -> Status {
        self.schedule.step(&self.puzzle, self.memory, &mut fuel_for(budget));
        self.status()
    }

    /// Where the search stands.
    pub fn status(&self) -> Status {
        self.schedule.status()
    }

    /// Proven: no plan from the player's state costs less.
    pub fn lower_bound(&self) -> u32 {
        self.schedule.lower_bound()
    }

    /// The cost of the best plan so far, if there is one.
    pub fn best_cost(&self) -> Option<u32> {
        let route = &self.schedule.route;
        route.is_whole.then_some(route.player.cost)
    }

    /// The moves of the best plan so far; none until there is one.
    pub fn plan(&self) -> impl ExactSizeIterator<Item = P::Move> {
        let route = &self.schedule.route;
        let words = if route.is_whole { route.words(self.memory) } else { &[] };
        words.iter().map(|&word| P::Move::from_word(word))
    }

    /// A move for the player, at any moment: the first of the best plan, or else a guess.
    ///
    /// A guess usually takes two calls of [`Puzzle::successors`], and at most 16. There is no hint if
    /// the player is at a goal, or is known to have no plan.
    pub fn hint(&self) -> Option<Hint<P::Move>> {
        let route = &self.schedule.route;
        if let Some(cost) = self.best_cost() {
            let proven = cost <= self.lower_bound();
            return Some(Hint { first_move: self.plan().next()?, proven, begins_plan: true });
        }
        if self.status() == Status::Unsolvable || self.puzzle.is_goal(route.player.state) {
            return None;
        }
        let first_move = P::Move::from_word(guess::guess(&self.puzzle, route, self.memory)?);
        Some(Hint { first_move, proven: false, begins_plan: false })
    }

    /// Whether the latest search [went depth-first](crate::Planner::went_depth_first). A better plan,
    /// or a first one, may then be very slow to come.
    pub fn went_depth_first(&self) -> bool {
        self.schedule.went_depth_first()
    }

    /// The work of all its searches so far.
    pub fn stats(&self) -> Stats {
        self.schedule.stats()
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
