//! The planner's state machine. It borrows its puzzle and memory for one slice at a time.

use super::best_first::{BestFirst, End};
use super::depth_first::DepthFirst;
use super::replay::Replay;
use super::turns::Turns;
use super::work::{Outcome, Plan, Progress, Work, priority, successors};
use super::{PlainMove, PlainState, Puzzle, sizes};
use crate::engine::{DEAD_END, Fuel, Options, Stats, Status};

/// The nodes that IDA* may make in each smaller size, once it has failed in the whole memory. It
/// has fewer frames there, so only luck with its table can help, and its work is exponential.
/// With no limit, a search that has run out of memory might never say so. `Planner`'s
/// documentation states this number.
const NODES_IN_A_RETRY: u64 = 4096;

enum Phase<S> {
    Start,
    BestFirst(BestFirst<S>),
    Replay(Replay<S>),
    DepthFirst { search: DepthFirst<S>, node_limit: u64 },
    Over(Status),
}

/// Every call must be given the same puzzle and memory.
pub(super) struct Machine<S> {
    start: S,
    options: Options,
    phase: Phase<S>,
    /// The words that the first attempt of each turn uses.
    most_words: usize,
    /// The words that this attempt uses.
    words: usize,
    turns: Turns,
    progress: Progress,
    /// A lower bound on the cost, from the start's estimate and from earlier attempts.
    known: u32,
    plan: Plan,
}

impl<S: PlainState> Machine<S> {
    /// See [`Planner::words_needed`](super::Planner::words_needed).
    pub const fn words_needed(states: usize, moves: usize) -> usize {
        let best_first = BestFirst::<S>::words_needed(states);
        let depth_first = DepthFirst::<S>::words_needed(moves);
        sizes::round_up(if best_first > depth_first { best_first } else { depth_first })
    }

    /// Prepares a search in a memory of `words` words, in constant time.
    pub fn new(start: S, words: usize, options: Options) -> Self {
        let words = sizes::round_down(words);
        Self {
            start,
            options,
            phase: Phase::Start,
            most_words: words,
            words,
            turns: Turns::new(options.weight, words),
            progress: Progress::default(),
            known: 0,
            plan: Plan::EMPTY,
        }
    }

    pub fn options(&self) -> Options {
        self.options
    }

    pub fn status(&self) -> Status {
        match self.phase {
            Phase::Over(status) => status,
            _ => Status::Running,
        }
    }

    pub fn lower_bound(&self) -> u32 {
        self.known.max(self.turns.weight.deflate(self.progress.lower))
    }

    pub fn stats(&self) -> Stats {
        self.progress.stats
    }

    /// The moves of the plan; none unless the search is solved.
    pub fn plan<'m, M: PlainMove>(
        &self,
        memory: &'m [u32],
    ) -> impl ExactSizeIterator<Item = M> + use<'m, M, S> {
        let Plan { moves, first, stride, .. } = self.plan;
        (0..moves).map(move |index| M::from_word(memory[first + index * stride]))
    }

    /// The first move towards the most promising node so far.
    ///
    /// Until the search has such a node, the start's successors are judged by their estimates.
    pub fn provisional_move<P: Puzzle<State = S>>(&self, puzzle: &P) -> Option<P::Move> {
        if puzzle.is_goal(self.start) {
            return None;
        }
        let mut best: Option<(u32, u32)> = None;
        successors(puzzle, self.start, None, &mut |next| {
            let estimate = puzzle.estimate(next.state);
            let priority = priority(next.cost, estimate, self.turns.weight);
            let is_best = match self.progress.hint {
                Some(ordinal) => next.ordinal == ordinal,
                None => estimate != DEAD_END && best.is_none_or(|(least, _)| priority < least),
            };
            if is_best {
                best = Some((priority, next.step));
            }
        });
        best.map(|(_, step)| P::Move::from_word(step))
    }

    /// Works until the fuel is gone or the search is over. It leaves fuel only then, or to pause.
    pub fn step<P: Puzzle<State = S>>(&mut self, puzzle: &P, memory: &mut [u32], fuel: &mut Fuel) {
        let iterations = self.progress.stats.iterations;
        while *fuel > 0 && self.status() == Status::Running {
            self.advance(puzzle, &mut memory[..self.words], fuel);
            if self.options.pauses() && self.progress.stats.iterations != iterations {
                return;
            }
        }
    }

    fn advance<P: Puzzle<State = S>>(&mut self, puzzle: &P, memory: &mut [u32], fuel: &mut Fuel) {
        let (start, weight, turn_end) = (self.start, self.turns.weight, self.turns.end());
        let work =
            &mut Work { puzzle, start, weight, progress: &mut self.progress, fuel, turn_end };
        let outcome = match &mut self.phase {
            Phase::Start => {
                *fuel -= 1;
                self.begin(puzzle)
            }
            Phase::BestFirst(search) => match search.advance(memory, work) {
                None => None,
                Some(End::Found { trails }) => {
                    self.phase = Phase::Replay(Replay::new(start, trails));
                    None
                }
                Some(End::Over(Outcome::Full)) => {
                    self.hand_over();
                    None
                }
                Some(End::Over(outcome)) => Some(outcome),
            },
            Phase::Replay(replay) => replay.advance(memory, work),
            Phase::DepthFirst { search, node_limit } => {
                search
                    .advance(memory, work)
                    .or((self.progress.stats.generated >= *node_limit).then_some(Outcome::Full))
            }
            Phase::Over(_) => None,
        };
        let has_a_plan = matches!(self.phase, Phase::Replay(_));
        if let Some(outcome) = outcome {
            self.end_attempt(outcome);
        } else if self.progress.stats.generated >= turn_end && !has_a_plan {
            self.pass_turn(false);
        }
    }

    fn pass_turn(&mut self, given_up: bool) {
        (self.known, self.progress.lower) = (self.lower_bound(), 0);
        self.turns.pass(self.progress.stats.generated, given_up);
        (self.words, self.phase) = (self.most_words, Phase::Start);
    }

    fn begin<P: Puzzle<State = S>>(&mut self, puzzle: &P) -> Option<Outcome> {
        if puzzle.is_goal(self.start) {
            return Some(Outcome::Solved(Plan::EMPTY));
        }
        let estimate = puzzle.estimate(self.start);
        if estimate == DEAD_END {
            return Some(Outcome::Unsolvable);
        }
        // An attempt must not lean on an earlier one's bound, or it would search differently from
        // a planner that has only this much memory.
        self.known = self.lower_bound().max(estimate);
        self.progress.lower = priority(0, estimate, self.turns.weight);
        self.phase = Phase::BestFirst(BestFirst::new(self.words, estimate));
        None
    }

    fn hand_over(&mut self) {
        let generated = self.progress.stats.generated;
        let is_retry = self.words < self.most_words;
        let node_limit = if is_retry { generated + NODES_IN_A_RETRY } else { u64::MAX };
        self.phase = Phase::DepthFirst { search: DepthFirst::new(self.words), node_limit };
    }

    fn end_attempt(&mut self, outcome: Outcome) {
        self.phase = match outcome {
            Outcome::Solved(plan) => {
                self.plan = plan;
                let Plan { cost, .. } = plan;
                Phase::Over(Status::Solved { cost, optimal: cost <= self.lower_bound() })
            }
            Outcome::Unsolvable => Phase::Over(Status::Unsolvable),
            Outcome::TooDear => Phase::Over(Status::OutOfDepth),
            Outcome::Full if self.words > 0 => {
                self.words = sizes::round_down(self.words - 1);
                Phase::Start
            }
            Outcome::Full if self.turns.has_waiting() => return self.pass_turn(true),
            Outcome::Full => Phase::Over(Status::OutOfMemory),
        };
    }
}
