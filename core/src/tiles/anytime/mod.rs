//! Some plan at once, and better ones while time lasts.
//!
//! Two searches take turns. The [`Improver`] finds plans but proves nothing. The [`Prover`], which
//! is IDA*, raises the lower bound until that meets the best plan or it finds a shortest one itself.
//!
//! | Memory | Holds |
//! |---|---|
//! | First | The prover's frames |
//! | Next | The best plan and a trial plan |
//! | The rest | The beam |

mod area;
mod beam;
mod builder;
mod heap;
mod improver;
mod moves;
mod score;
mod work;

use self::improver::Improver;
use self::moves::Moves;
use self::work::Work;
use super::Board;
use super::manhattan::MOST_CELLS;
use super::position::Position;
use super::prover::{Prover, words_needed};
use super::shape::Shape;
use crate::direction::Direction;
use crate::engine::Fuel;
use crate::{Options, Stats, Status, Weight};

/// The prover gets frames for this many moves with tables, or for over twice as many without, since
/// those are smaller. A longer plan is beyond proof anyway.
const PROVABLE_MOVES: usize = 255;
/// The width of beam for which [`anytime_words_needed`] allows.
const USEFUL_WIDTH: usize = 64;
/// Turns are counted in fuel, so they end at the same places however the work is sliced.
const SHORT_TURN: Fuel = 1024;
const LONG_TURN: Fuel = 3 * SHORT_TURN;

/// The words of memory in which an anytime [`Solver`](super::Solver) works well on this shape.
///
/// More memory usually gives shorter plans, and less longer ones: 3,000 words hold a first plan for
/// any board. See [`Solver::best_cost`](super::Solver::best_cost) for an example.
pub const fn anytime_words_needed(width: u8, height: u8) -> usize {
    let shape = Shape { width, height };
    words_needed(PROVABLE_MOVES) + 2 * plan_words(shape) + beam::words_for(shape, USEFUL_WIDTH)
}

/// Room for any plan of the builder's. It takes a tile one cell in about five moves, and fetches
/// the blank for it in at most one move for each row and column.
const fn plan_words(shape: Shape) -> usize {
    Moves::words_for(shape.area() * 6 * (shape.width as usize + shape.height as usize))
}

#[derive(Clone, Copy, PartialEq)]
enum Turn {
    Prover,
    Improver,
}

/// Every call must be given the same prover, board and memory.
pub(super) struct Anytime {
    improver: Improver,
    frame_words: usize,
    options: Options,
    turn: Turn,
    /// The fuel that is left for this turn.
    allowance: Fuel,
    status: Status,
}

impl Anytime {
    /// A weighted search of a large board is also made this way, and ends at the first plan that is
    /// within its weight. Weighted IDA* alone would seldom finish there.
    pub fn if_wanted(board: &Board, words: usize, options: Options) -> Option<Self> {
        let shape = board.shape();
        let is_weighted_and_large = options.weight > Weight::ONE && shape.area() > MOST_CELLS;
        if !(options.anytime || is_weighted_and_large) {
            return None;
        }
        // An anytime search must have room for a plan, so its plans come first. Otherwise the frames
        // do, so that a weight takes none away. The frames never shrink as the memory grows.
        let plans_share = (2 * plan_words(shape)).min(words / 2);
        let rest = words - plans_share;
        let frames_share = if options.anytime { rest - rest / 4 } else { words };
        let frame_words = frames_share.min(words_needed(PROVABLE_MOVES));
        let words_a_plan = plans_share.min(words - frame_words) / 2;
        let beam_words = words - frame_words - 2 * words_a_plan;
        Some(Self {
            improver: Improver::new(Position::new(board), words_a_plan, beam_words),
            frame_words,
            options,
            turn: Turn::Prover,
            allowance: SHORT_TURN,
            status: Status::Running,
        })
    }

    pub fn step(
        &mut self,
        prover: &mut Prover,
        board: &Board,
        memory: &mut [u32],
        fuel: &mut Fuel,
    ) {
        let (frames, rest) = memory.split_at_mut(self.frame_words);
        while *fuel > 0 && self.status == Status::Running {
            let granted = self.allowance.min(*fuel);
            let (mut left, iterations) = (granted, prover.stats().iterations);
            let is_over = if self.turn == Turn::Prover {
                prover.step(board, frames, &mut left);
                prover.status() != Status::Running
            } else {
                self.improver.step(rest, &mut left);
                self.improver.is_spent()
            };
            *fuel -= granted - left;
            self.allowance -= granted - left;
            if is_over || self.allowance <= 0 {
                self.status = self.verdict(prover);
                self.change_turn(prover, board.shape());
            }
            if self.options.pauses() && prover.stats().iterations != iterations {
                return;
            }
        }
    }

    /// The prover has the longer turns on a small board, where the proof is likely to come, and
    /// while the improver gains nothing.
    fn change_turn(&mut self, prover: &Prover, shape: Shape) {
        let can_prove = self.status_of(prover) == Status::Running;
        self.turn = match self.turn {
            Turn::Improver if can_prove => Turn::Prover,
            _ => Turn::Improver,
        };
        let favours_prover = shape.area() <= MOST_CELLS || self.improver.is_stale();
        let favourite = if favours_prover { Turn::Prover } else { Turn::Improver };
        self.allowance = if self.turn == favourite { LONG_TURN } else { SHORT_TURN };
    }

    /// IDA* itself gives up only when a path fills its frames, which on a large board may be never.
    fn status_of(&self, prover: &Prover) -> Status {
        match prover.status() {
            Status::Running if prover.has_outgrown(self.frame_words) => Status::OutOfDepth,
            status => status,
        }
    }

    fn verdict(&self, prover: &Prover) -> Status {
        let (best, lower_bound) = (self.best_cost(), prover.lower_bound());
        let solved = |cost: u32| Status::Solved { cost, optimal: cost <= lower_bound };
        match (self.status_of(prover), best) {
            (Status::Solved { cost, .. }, _) => solved(best.map_or(cost, |best| best.min(cost))),
            (_, Some(best)) if best <= self.options.weight.inflate(lower_bound) => solved(best),
            (Status::Running, _) => Status::Running,
            _ if !self.improver.is_stale() => Status::Running,
            (_, Some(best)) if self.options.anytime => solved(best),
            (failure, _) => failure,
        }
    }

    pub fn status(&self) -> Status {
        self.status
    }

    /// The length of the improver's best plan.
    pub fn best_cost(&self) -> Option<u32> {
        self.improver.best().map(|plan| plan.len() as u32)
    }

    /// The prover's counts with the improver's added.
    pub fn stats(&self, prover: Stats) -> Stats {
        let Work { expanded, generated } = self.improver.work();
        Stats {
            expanded: prover.expanded + expanded,
            generated: prover.generated + generated,
            memory_bytes: prover.memory_bytes + 4 * self.improver.words_used() as u64,
            ..prover
        }
    }

    /// One move of the shorter of the two searches' plans.
    pub fn direction(&self, prover: &Prover, memory: &[u32], index: usize) -> Option<Direction> {
        let (frames, rest) = memory.split_at(self.frame_words);
        match (prover.status(), self.improver.best()) {
            (Status::Solved { cost, .. }, Some(best)) if cost as usize <= best.len() => {
                prover.direction(frames, index)
            }
            (_, Some(best)) => best.get(rest, index),
            (_, None) => prover.direction(frames, index),
        }
    }
}
