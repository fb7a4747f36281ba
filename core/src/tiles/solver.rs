//! The solver that users see.

#[cfg(feature = "big-boards")]
use super::anytime::Anytime;
use super::position::Position;
use super::prover::Prover;
use super::{Board, Move, Tables};
use crate::direction::Direction;
use crate::engine::{Share, fuel_for};
use crate::{Options, Stats, Status, Weight};

/// A resumable search for the fewest moves. The [crate's first example](crate) runs one.
///
/// To cancel it, stop calling [`step`](Self::step): drop it, or [`restart`](Self::restart) it.
pub struct Solver<'a> {
    board: Board,
    tables: Tables<'a>,
    options: Options,
    /// Parity alone decides this. No search runs if it is false.
    is_solvable: bool,
    prover: Prover<'a>,
    /// If there is one, it runs the prover in turns with its own work, and speaks for both.
    #[cfg(feature = "big-boards")]
    anytime: Option<Anytime>,
    memory: &'a mut [u32],
}

impl<'a> Solver<'a> {
    /// Prepares a search, without touching the memory or reading the tables.
    ///
    /// `memory` may have any size and any contents. It holds a frame for each move and one more:
    /// 36 bytes each, or 16 where `tables` has nothing for the board's shape.
    /// [`words_needed`](super::words_needed) gives the size. Spare memory saves nodes, and an
    /// anytime search puts all that it is given to use.
    pub fn new(board: &Board, tables: Tables<'a>, memory: &'a mut [u32], options: Options) -> Self {
        Self {
            board: *board,
            tables,
            options,
            is_solvable: board.is_solvable(),
            prover: Prover::new(tables, options),
            #[cfg(feature = "big-boards")]
            anytime: Anytime::if_wanted(board, memory.len(), options),
            memory,
        }
    }

    /// Abandons the search and prepares one for another board, of any shape and goal, with the same
    /// tables, memory and options.
    pub fn restart(&mut self, board: &Board) {
        *self = Self::new(board, self.tables, core::mem::take(&mut self.memory), self.options);
    }

    /// Ends the search and gives the memory back.
    pub fn into_memory(self) -> &'a mut [u32] {
        self.memory
    }

    /// Does about `budget` units of work, set-up included. A unit makes at most one node, and the
    /// result does not depend on how the work is sliced.
    pub fn step(&mut self, budget: u32) -> Status {
        if self.status() != Status::Running {
            return self.status();
        }
        let fuel = &mut fuel_for(budget);
        #[cfg(feature = "big-boards")]
        if let Some(anytime) = &mut self.anytime {
            anytime.step(&mut self.prover, &self.board, self.memory, fuel);
            return self.status();
        }
        self.prover.step(&self.board, self.memory, fuel);
        self.status()
    }

    /// Makes this solver number `index`, from 0, of `count` that share one board, each on a core of its
    /// own. It says false, and does nothing, if the search has begun or is not for a shortest plan.
    ///
    /// They must all have the same board, tables, options and size of memory. Each takes some of the
    /// subtrees of each iteration, and then waits. When all do, [`merge`](Self::merge) each into the
    /// first, and then the first into each. The plan is that of the solver which is solved with the
    /// least [`progress`](Self::progress), once each of the others has come as far or waits. It is
    /// the same for any `count`.
    ///
    /// Nothing checks that order, and any other can give a false bound. So this and its two fellows
    /// are for the command's `--jobs`, and may change in any release.
    #[doc(hidden)]
    pub fn share(&mut self, index: u16, count: u16) -> bool {
        let is_plain = self.options.weight == Weight::ONE && !self.options.anytime;
        let can_share = is_plain && index < count && !self.prover.has_begun();
        if can_share {
            self.prover.share = Share { index, count };
        }
        can_share
    }

    /// How far this solver has come through the present iteration of a [shared](Self::share) search.
    /// `None` if it waits for the others, and so [`step`](Self::step) does nothing.
    #[doc(hidden)]
    pub fn progress(&self) -> Option<u32> {
        self.prover.machine.progress(self.memory)
    }

    /// Takes in what another solver of a [shared](Self::share) search has found, if both have done
    /// their share of the iteration.
    #[doc(hidden)]
    pub fn merge(&mut self, other: &Solver<'_>) {
        self.prover.machine.merge(self.memory, &other.prover.machine, other.memory);
    }

    /// Where the search stands.
    pub fn status(&self) -> Status {
        if !self.is_solvable {
            return Status::Unsolvable;
        }
        #[cfg(feature = "big-boards")]
        if let Some(anytime) = &self.anytime {
            return anytime.status();
        }
        self.prover.status()
    }

    /// Proven: no plan is shorter.
    pub fn lower_bound(&self) -> u32 {
        // Before the first node there is no estimate yet.
        match self.prover.lower_bound() {
            0 => (!self.board.is_solved()).into(),
            bound => bound,
        }
    }

    /// The length of [`plan`](Self::plan), if there is one yet.
    ///
    /// There is one once the search is [`Status::Solved`], and with [`Options::anytime`] there is
    /// one much sooner. It never gets longer.
    ///
    /// ```
    /// # #[cfg(feature = "big-boards")] {
    /// use tinyida::Options;
    /// use tinyida::tiles::{Board, Goal, Solver, Tables, anytime_words_needed};
    ///
    /// let reversed: Vec<u8> = (0..25).rev().collect();
    /// let board = Board::new(5, 5, &reversed, Goal::BlankLast)?;
    /// let mut memory = [0; anytime_words_needed(5, 5)];
    /// let mut solver = Solver::new(&board, Tables::NONE, &mut memory, Options::new().anytime(true));
    /// solver.step(100_000);
    /// assert!(solver.best_cost().unwrap() >= solver.lower_bound());
    /// assert!(solver.plan().try_fold(board, Board::after).unwrap().is_solved());
    /// # }
    /// # Ok::<(), tinyida::tiles::BoardError>(())
    /// ```
    pub fn best_cost(&self) -> Option<u32> {
        match self.status() {
            Status::Solved { cost, .. } => Some(cost),
            #[cfg(feature = "big-boards")]
            Status::Running if self.options.anytime => self.anytime.as_ref()?.best_cost(),
            _ => None,
        }
    }

    /// Work done so far.
    pub fn stats(&self) -> Stats {
        #[cfg(feature = "big-boards")]
        if let Some(anytime) = &self.anytime {
            return anytime.stats(self.prover.stats());
        }
        self.prover.stats()
    }

    /// The blank's moves: as many as [`best_cost`](Self::best_cost) says, or none.
    pub fn plan(&self) -> impl ExactSizeIterator<Item = Move> {
        let symmetry = Position::uprighting(&self.board);
        (0..self.best_cost().unwrap_or(0) as usize).map(move |index| {
            let upright = self.direction(index);
            debug_assert!(upright.is_some(), "a plan has as many moves as it costs");
            Move::towards(symmetry.original(upright.unwrap_or(Direction::Up)))
        })
    }

    fn direction(&self, index: usize) -> Option<Direction> {
        #[cfg(feature = "big-boards")]
        if let Some(anytime) = &self.anytime {
            return anytime.direction(&self.prover, self.memory, index);
        }
        self.prover.direction(self.memory, index)
    }
}
