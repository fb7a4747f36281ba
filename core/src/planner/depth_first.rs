//! IDA* from a proven bound, for when the frontier of A* does not fit.
//!
//! The memory holds the frames of the current path, then the table. Nobody has said how deep the
//! search will go, so the frames start with a small share and take more whenever they run out.
//!
//! Where costs vary, each iteration may add only a few nodes. While the work does not double, the
//! bound therefore overshoots the proven one by a growing stride. A goal above the proven bound is
//! not accepted: it lowers the bound for the rest of the iteration, as in branch and bound.
//!
//! Of two moves that commute, only one order is tried. Among the cheapest plans with the fewest
//! moves, take the first in the order of the moves' words. It has no cycle, no detour and no pair
//! out of order, and it reaches each state at its best cost. So it survives if the table skips only
//! dearer visits, which is the rule from the moment that a move is first left out for its order.

use super::table::Table;
use super::work::{Outcome, Plan, Successor, TOO_DEAR, Work, priority};
use super::{PlainMove, PlainState, Puzzle};
use crate::engine::{DEAD_END, load, store, words_in};

/// The frames start with one part in this many of the memory.
const FIRST_SHARE: usize = 8;
/// Ancestors that one unit of fuel compares with a new node.
const COMPARED_IN_A_UNIT: usize = 32;
/// Stands for the ordinal of the next child when there is none.
const NO_CHILD: u32 = u32::MAX;

/// The most promising node that an iteration left out. The fields are in order of importance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Miss {
    priority: u32,
    estimate: u32,
    /// The ordinal of the first move towards it.
    first: u32,
}

pub(super) struct DepthFirst<S> {
    table: Table<S>,
    frames: usize,
    /// Frames in use. There are none between iterations.
    depth: usize,
    /// Ancestors of the deepest node that have yet to be compared with it.
    unchecked: usize,
    /// The ordinal of the current path's first move.
    first: u32,
    bound: u32,
    stride: u32,
    /// Whether a visit may stand for a later one at the same cost.
    skips_ties: bool,
    nearest_miss: Option<Miss>,
    /// Nodes expanded in this iteration, and in the one before.
    expanded: u64,
    expanded_before: Option<u64>,
}

impl<S: PlainState> DepthFirst<S> {
    // A frame is a state, its cost so far, the move that led to it, and its next child's ordinal.
    const COST: usize = words_in::<S>();
    const STEP: usize = Self::COST + 1;
    const NEXT_CHILD: usize = Self::COST + 2;
    const FRAME_WORDS: usize = Self::COST + 3;

    /// The words for paths of this many moves: a frame for each state, and one to find a cycle in.
    pub const fn words_needed(moves: usize) -> usize {
        moves.saturating_add(2).saturating_mul(Self::FRAME_WORDS)
    }

    pub fn new(words: usize) -> Self {
        Self::with_frames(words, words / Self::FRAME_WORDS / FIRST_SHARE)
    }

    /// A search that meets every plan within its bound, since it has no table. After each plan it
    /// can go on. It must be given only the words that [`exhaustive_words`](Self::exhaustive_words) says.
    pub fn exhaustive(words: usize) -> Self {
        Self { skips_ties: false, ..Self::with_frames(words, words / Self::FRAME_WORDS) }
    }

    pub fn exhaustive_words(words: usize) -> usize {
        words - words % Self::FRAME_WORDS
    }

    /// Keeps the next iteration at the proven bound.
    pub fn cancel_stride(&mut self) {
        self.stride = 0;
    }

    fn with_frames(words: usize, frames: usize) -> Self {
        Self {
            table: Table::new(words - frames * Self::FRAME_WORDS),
            frames,
            depth: 0,
            unchecked: 0,
            first: 0,
            bound: 0,
            stride: 0,
            skips_ties: true,
            nearest_miss: None,
            expanded: 0,
            expanded_before: None,
        }
    }

    /// Does one piece of work, and says whether that ended the phase.
    pub fn advance<P: Puzzle<State = S>>(
        &mut self,
        memory: &mut [u32],
        work: &mut Work<P>,
    ) -> Option<Outcome> {
        let (stack, slots) = memory.split_at_mut(self.frames * Self::FRAME_WORDS);
        if self.depth == 0 {
            let is_ready = self.table.prepare(slots, work.fuel);
            return if is_ready { self.start_iteration(memory, work) } else { None };
        }
        *work.fuel -= 1;
        let (ancestors, frame) = stack.split_at_mut((self.depth - 1) * Self::FRAME_WORDS);
        if self.unchecked > 0 {
            self.look_for_cycle(ancestors, load(frame));
            return None;
        }
        if frame[Self::NEXT_CHILD] == NO_CHILD {
            self.depth -= 1;
            return if self.depth == 0 { self.end_iteration(work) } else { None };
        }
        let child = self.next_child(frame, slots, work)?;
        if self.depth == 1 {
            self.first = child.ordinal;
        }
        let cost = frame[Self::COST].saturating_add(child.cost);
        self.enter(memory, (child.state, cost), child.step, work)
    }

    fn start_iteration<P: Puzzle<State = S>>(
        &mut self,
        memory: &mut [u32],
        work: &mut Work<P>,
    ) -> Option<Outcome> {
        *work.fuel -= 1;
        work.note_words_in_use(memory.len());
        // Nodes that are too dear are searched only once all others have been.
        let lower = work.progress.lower;
        self.bound = lower.saturating_add(self.stride).min(TOO_DEAR - 1).max(lower);
        (self.nearest_miss, self.expanded) = (None, 0);
        self.enter(memory, (work.start, 0), 0, work)
    }

    /// Makes the successors of the deepest node again, and picks the next that is worth a visit.
    ///
    /// It looks ahead for one more, so that a node with no other need not be expanded again.
    fn next_child<P: Puzzle<State = S>>(
        &mut self,
        frame: &mut [u32],
        slots: &[u32],
        work: &mut Work<P>,
    ) -> Option<Successor<S>> {
        let Work { puzzle, weight, .. } = *work;
        let (so_far, from) = (frame[Self::COST], frame[Self::NEXT_CHILD]);
        if from == 0 {
            self.expanded += 1;
            work.progress.stats.expanded += 1;
        }
        let previous = (self.depth > 1).then_some(frame[Self::STEP]);
        let (mut child, mut after, mut keeps_an_order) = (None, NO_CHILD, false);
        work.generate(load(frame), previous, |next, stats| {
            if !(from..after).contains(&next.ordinal) {
                return;
            }
            if previous.is_some_and(|previous| is_out_of_order(puzzle, previous, next.step)) {
                keeps_an_order = true;
                return;
            }
            let (cost, estimate) = (so_far.saturating_add(next.cost), puzzle.estimate(next.state));
            if estimate == DEAD_END {
                return;
            }
            let priority = priority(cost, estimate, weight);
            if priority > self.bound {
                let first = if self.depth == 1 { next.ordinal } else { self.first };
                self.missed(Miss { priority, estimate, first });
            } else if !self.table.covers(slots, puzzle.canonical(next.state), cost, stats) {
                match child {
                    None => child = Some(next),
                    Some(_) => after = next.ordinal,
                }
            }
        });
        if keeps_an_order && self.skips_ties {
            self.skips_ties = false;
            self.repeat_iteration();
            return None;
        }
        frame[Self::NEXT_CHILD] = after;
        child
    }

    fn repeat_iteration(&mut self) {
        self.depth = 0;
        self.table.start_iteration();
    }

    fn missed(&mut self, miss: Miss) {
        self.nearest_miss = Some(self.nearest_miss.map_or(miss, |nearest| nearest.min(miss)));
    }

    /// Gives a node its frame, and tests it for the goal.
    fn enter<P: Puzzle<State = S>>(
        &mut self,
        memory: &mut [u32],
        (state, cost): (S, u32),
        step: u32,
        work: &mut Work<P>,
    ) -> Option<Outcome> {
        if self.depth == self.frames {
            return self.overran(memory.len());
        }
        let (stack, slots) = memory.split_at_mut(self.frames * Self::FRAME_WORDS);
        let frame = &mut stack[self.depth * Self::FRAME_WORDS..];
        store(frame, state);
        (frame[Self::COST], frame[Self::STEP], frame[Self::NEXT_CHILD]) = (cost, step, 0);
        if !work.puzzle.is_goal(state) {
            let threshold = cost.saturating_add((!self.skips_ties).into());
            self.table.visit(
                slots,
                work.puzzle.canonical(state),
                threshold,
                &mut work.progress.stats,
            );
            self.unchecked = self.depth;
            self.depth += 1;
            return None;
        }
        if cost > work.progress.lower {
            self.missed(Miss { priority: cost, estimate: 0, first: self.first });
            work.progress.hint = Some(self.first);
            self.bound = cost - 1;
            return None;
        }
        work.progress.stats.iterations = work.progress.stats.iterations.saturating_add(1);
        let (first, stride) = (Self::FRAME_WORDS + Self::STEP, Self::FRAME_WORDS);
        Some(match cost {
            TOO_DEAR => Outcome::TooDear,
            _ => Outcome::Solved(Plan { cost, moves: self.depth, first, stride }),
        })
    }

    /// Drops the deepest node if it is its own ancestor: some cheapest plan has no cycle.
    fn look_for_cycle(&mut self, ancestors: &[u32], state: S) {
        let left = self.unchecked.saturating_sub(COMPARED_IN_A_UNIT);
        let frames = &ancestors[left * Self::FRAME_WORDS..self.unchecked * Self::FRAME_WORDS];
        self.unchecked = left;
        if frames.chunks_exact(Self::FRAME_WORDS).any(|frame| load::<S>(frame) == state) {
            self.unchecked = 0;
            self.depth -= 1;
        }
    }

    /// A path outgrew the frames. The iteration starts again with no stride, or with more frames.
    fn overran(&mut self, words: usize) -> Option<Outcome> {
        let most = words / Self::FRAME_WORDS;
        if self.stride > 0 {
            self.cancel_stride();
            self.repeat_iteration();
        } else if self.frames < most {
            *self = Self::with_frames(words, most.min(self.frames + self.frames / 2 + 1));
        } else {
            return Some(Outcome::Full);
        }
        None
    }

    /// Every plan passes a node that was left out, so the nearest miss is the next lower bound.
    fn end_iteration<P: Puzzle<State = S>>(&mut self, work: &mut Work<P>) -> Option<Outcome> {
        let progress = &mut *work.progress;
        progress.stats.iterations = progress.stats.iterations.saturating_add(1);
        let Some(miss) = self.nearest_miss else { return Some(Outcome::Unsolvable) };
        debug_assert!(miss.priority > progress.lower);
        let met_a_goal = self.bound < progress.lower.saturating_add(self.stride).min(TOO_DEAR - 1);
        let gain = miss.priority - progress.lower;
        self.stride = match self.expanded_before.replace(self.expanded) {
            _ if met_a_goal => 0,
            Some(before) if self.expanded < 2 * before => gain.saturating_add(self.stride),
            Some(before) if self.expanded > 4 * before => self.stride / 2,
            _ => self.stride,
        };
        (progress.lower, progress.hint) = (miss.priority, Some(miss.first));
        self.table.start_iteration();
        None
    }
}

/// Whether two moves commute, and the search takes them the other way round.
fn is_out_of_order<P: Puzzle>(puzzle: &P, first: u32, second: u32) -> bool {
    second < first && puzzle.commute(P::Move::from_word(first), P::Move::from_word(second))
}
