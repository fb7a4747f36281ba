//! The planner's state machine. It borrows its puzzle and memory for one slice at a time.

use super::alternatives::Alternatives;
use super::best_first::{BestFirst, End};
use super::depth_first::DepthFirst;
use super::replay::Replay;
use super::turns::Turns;
use super::work::{Outcome, Plan, Progress, Work, priority, successors};
use super::{PlainMove, PlainState, Puzzle, sizes};
use crate::engine::{DEAD_END, Fuel, Options, Stats, Status, Weight};

/// The nodes that IDA* may make in each smaller size, once it has failed in the whole memory. It
/// has fewer frames there, so only luck with its table can help, and its work is exponential.
/// With no limit, a search that has run out of memory might never say so. `Planner`'s
/// documentation states this number.
const NODES_IN_A_RETRY: u64 = 4096;

enum Phase<S> {
    Start,
    BestFirst(BestFirst<S>),
    Replay(Replay<S>),
    DepthFirst {
        search: DepthFirst<S>,
        node_limit: u64,
    },
    Over(Status),
    /// Only [`Machine::step_to_next_plan`] works on this, so that other programs do not link it.
    Alternatives(Alternatives<S>),
}

/// Every call must be given the same puzzle and memory.
pub(super) struct Machine<S> {
    start: S,
    options: Options,
    is_greedy: bool,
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
            is_greedy: false,
            phase: Phase::Start,
            most_words: words,
            words,
            turns: Turns::new(options.weight, words),
            progress: Progress::default(),
            known: 0,
            plan: Plan::EMPTY,
        }
    }

    /// Prepares a search for any plan, by the estimate alone. Its bound and its failure prove nothing.
    pub fn greedy(start: S, words: usize) -> Self {
        Self { is_greedy: true, ..Self::new(start, words, Options::new()) }
    }

    /// Drops a node of a greedy search whose frontier is nearly full, and says whether it did.
    pub fn shed(&mut self, memory: &mut [u32]) -> bool {
        let Phase::BestFirst(search) = &mut self.phase else { return false };
        search.shed(memory)
    }

    /// The words at the start of the memory that it may use.
    pub fn most_words(&self) -> usize {
        self.most_words
    }

    pub fn went_depth_first(&self) -> bool {
        self.turns.have_all_outgrown()
    }

    pub fn options(&self) -> Options {
        self.options
    }

    pub fn status(&self) -> Status {
        match self.phase {
            Phase::Over(status) | Phase::Alternatives(Alternatives { status, .. }) => status,
            _ => Status::Running,
        }
    }

    pub fn lower_bound(&self) -> u32 {
        match self.phase {
            Phase::Alternatives(_) => self.known,
            _ => self.known.max(self.turns.weight.deflate(self.progress.lower)),
        }
    }

    pub fn stats(&self) -> Stats {
        self.progress.stats
    }

    /// It has no moves unless the search is solved.
    pub fn plan(&self) -> Plan {
        self.plan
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
        let (is_greedy, progress) = (self.is_greedy, &mut self.progress);
        let work = &mut Work { puzzle, start, weight, is_greedy, progress, fuel, turn_end };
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
            Phase::Over(_) | Phase::Alternatives(_) => None,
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
        // With no estimate the two styles take the same nodes, so an eager try would be wasted.
        let begins_eagerly = estimate > 0 && !self.is_greedy;
        self.phase = Phase::BestFirst(BestFirst::new(self.words, begins_eagerly));
        None
    }

    fn hand_over(&mut self) {
        let generated = self.progress.stats.generated;
        self.turns.note_outgrown();
        let is_retry = self.words < self.most_words;
        let node_limit = if is_retry { generated + NODES_IN_A_RETRY } else { u64::MAX };
        self.phase = Phase::DepthFirst { search: DepthFirst::new(self.words), node_limit };
    }

    fn end_attempt(&mut self, outcome: Outcome) {
        self.phase = match outcome {
            Outcome::Full if self.words > 0 => {
                self.words = sizes::round_down(self.words - 1);
                Phase::Start
            }
            Outcome::Full if self.turns.has_waiting() => return self.pass_turn(true),
            _ => Phase::Over(self.conclude(outcome)),
        };
    }

    fn conclude(&mut self, outcome: Outcome) -> Status {
        match outcome {
            Outcome::Solved(plan) => {
                self.plan = plan;
                Status::Solved { cost: plan.cost, optimal: plan.cost <= self.lower_bound() }
            }
            Outcome::Unsolvable => Status::Unsolvable,
            Outcome::TooDear => Status::OutOfDepth,
            Outcome::Full => Status::OutOfMemory,
        }
    }

    /// Gives up the plan of a solved search, so that `step_to_next_plan` can look for another.
    pub fn pass_over_plan(&mut self, memory: &mut [u32]) {
        let plan = core::mem::replace(&mut self.plan, Plan::EMPTY);
        if let Phase::Alternatives(alternatives) = &mut self.phase {
            alternatives.status = Status::Running;
        } else {
            self.known = self.lower_bound();
            self.progress.lower = self.known;
            self.phase = Phase::Alternatives(Alternatives::new(plan, memory));
        }
    }

    /// Like [`step`](Self::step), after [`pass_over_plan`](Self::pass_over_plan).
    pub fn step_to_next_plan<P: Puzzle<State = S>>(
        &mut self,
        puzzle: &P,
        memory: &mut [u32],
        fuel: &mut Fuel,
    ) {
        let (start, weight, turn_end) = (self.start, Weight::ONE, u64::MAX);
        let (bound, progress) = (self.progress.lower, &mut self.progress);
        let work = &mut Work { puzzle, start, weight, is_greedy: false, progress, fuel, turn_end };
        let Phase::Alternatives(alternatives) = &mut self.phase else { return };
        let mut outcome = None;
        while outcome.is_none() && *work.fuel > 0 && alternatives.status == Status::Running {
            outcome = alternatives.advance(memory, work);
            if self.options.pauses() && work.progress.lower != bound {
                break;
            }
        }
        let status = outcome.map(|outcome| self.conclude(outcome));
        if let (Some(status), Phase::Alternatives(alternatives)) = (status, &mut self.phase) {
            alternatives.status = status;
        }
    }
}
