//! Iterative deepening: runs one iteration after another, and decides when the search is over.

use super::bounds::{Bounds, MAX_BOUND};
use super::explorer::{Explore, Explorer};
use super::iteration::{Iteration, Stop};
use super::limit::DEAD_END;
use super::path::{self, Frame};
use super::repeats::{BestCost, Frontier, History, Learned, Overflows, Policy, Share, Unchecked};
use super::table::{Table, entry_words};
use super::{Domain, Fuel, Options, Repeats, Stats, Status, Weight};

/// Keeps the arithmetic on frames within 32 bits.
const MAX_FRAME_WORDS: usize = 1 << 30;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// The state is the root, and an iteration is about to start.
    Start,
    Search,
    /// An iteration has stopped midway, and its moves are being taken back.
    Unwind,
    /// This search has done its share of an iteration, and needs the results of the others.
    Waiting,
    /// It has taken in those results, and its next slice ends the iteration.
    Merged,
    Over(Status),
}

/// A search that borrows nothing between slices, so that its owner can divide the memory again.
///
/// Every call must be given the same domain, working state and memory.
pub(crate) struct Machine {
    options: Options,
    phase: Phase,
    bounds: Bounds,
    /// A lower bound on the cost that does not rest on the weighted bounds.
    proven: u32,
    /// The words at the front of the memory that are frames. The rest is the table.
    frame_words: usize,
    iteration: Iteration,
    /// The least inflated f-value of a node that had no frame in this iteration.
    overflow: Option<u32>,
    history: History,
    /// The counts of the iterations that have ended.
    iterations: u32,
    expanded: u64,
    generated: u64,
}

impl Machine {
    /// `proven` is a lower bound that the caller knows of. Any plan within it is accepted.
    pub fn new<D: Domain>(words: usize, depth: usize, proven: u32, options: Options) -> Self {
        let frames = depth.saturating_add(1).min(words.min(MAX_FRAME_WORDS) / Frame::<D>::WORDS);
        let frame_words = frames * Frame::<D>::WORDS;
        let table_words = if D::REPEATS.uses_table() { words - frame_words } else { 0 };
        Self::with(frame_words, Table::new(table_words, entry_words::<D::Key>()), proven, options)
    }

    /// A machine that has no memory yet, and only keeps a lower bound. It is kept out of line,
    /// since each of its many callers would set every field.
    #[inline(never)]
    pub fn idle(proven: u32) -> Self {
        Self::with(0, Table::new(0, 1), proven, Options::new())
    }

    #[inline]
    fn with(frame_words: usize, table: Table, proven: u32, options: Options) -> Self {
        Self {
            options,
            phase: Phase::Start,
            bounds: Bounds::new(proven),
            proven,
            frame_words,
            iteration: Iteration::new(0, Weight::ONE),
            overflow: None,
            history: History::new(table),
            iterations: 0,
            expanded: 0,
            generated: 0,
        }
    }

    /// For a galloping search that is known to be hard: its first bound overshoots by `stride`.
    pub fn lead_by(&mut self, stride: u32) {
        self.bounds.stride = stride;
    }

    /// Has a new ordered search take only some of the parts of each iteration.
    pub fn share(&mut self, memory: &mut [u32], share: Share) {
        Frontier::prepare(&mut self.history, &mut memory[self.frame_words..], share);
    }

    /// How far an ordered search has come in its iteration. `None` if it waits for the others.
    pub fn progress(&self, memory: &[u32]) -> Option<u32> {
        match self.phase {
            Phase::Waiting => None,
            Phase::Start | Phase::Merged => Some(0),
            _ if self.history.table.words_in_use() == 0 => Some(0),
            _ => Some(Frontier::progress(&memory[self.frame_words..])),
        }
    }

    /// Takes in another share of the iteration, if both have been searched.
    pub fn merge(&mut self, memory: &mut [u32], other: &Self, theirs: &[u32]) {
        if [self.phase, other.phase].iter().all(|it| matches!(it, Phase::Waiting | Phase::Merged)) {
            let nearest_miss = self.iteration.nearest_miss.min(other.iteration.nearest_miss);
            (self.iteration.nearest_miss, self.phase) = (nearest_miss, Phase::Merged);
            self.overflow = self.overflow.into_iter().chain(other.overflow).min();
            Frontier::merge(&mut memory[self.frame_words..], &theirs[other.frame_words..]);
        }
    }

    pub fn status(&self) -> Status {
        match self.phase {
            Phase::Over(status) => status,
            _ => Status::Running,
        }
    }

    /// It is kept out of line, since it has many callers and none of them is hot.
    #[inline(never)]
    pub fn lower_bound(&self) -> u32 {
        self.proven.max(self.options.weight.deflate(self.bounds.lower))
    }

    pub fn stats(&self) -> Stats {
        let table = &self.history.table;
        Stats {
            expanded: self.expanded + self.iteration.expanded,
            generated: self.generated + self.iteration.generated,
            iterations: self.iterations,
            table_hits: table.hits,
            table_evictions: table.evictions,
            memory_bytes: 4 * (self.frame_words + table.words_in_use()) as u64,
        }
    }

    /// The key before each move of the plan, and the cursor that made the move.
    pub fn plan<'a, D: Domain>(
        &self,
        memory: &'a [u32],
    ) -> impl ExactSizeIterator<Item = (D::Key, D::Cursor)> + use<'a, D> {
        path::nodes::<D>(&memory[..self.plan_words::<D>()]).map(|node| (node.key, node.cursor))
    }

    /// One item of [`plan`](Self::plan), and the move's cost, in constant time.
    pub fn plan_move<D: Domain>(
        &self,
        memory: &[u32],
        index: usize,
    ) -> Option<(D::Key, D::Cursor, u32)> {
        let Status::Solved { cost, .. } = self.status() else { return None };
        let frames = memory[..self.plan_words::<D>()].get(index * Frame::<D>::WORDS..)?;
        let mut nodes = path::nodes::<D>(frames);
        let node = nodes.next()?;
        let slack_after = nodes.next().map_or(self.iteration.bound - cost, |next| next.slack);
        Some((node.key, node.cursor, node.slack - slack_after))
    }

    /// The words at the front of the memory that hold the plan.
    pub fn plan_words<D: Domain>(&self) -> usize {
        let is_solved = matches!(self.status(), Status::Solved { .. });
        if is_solved { self.iteration.path_len * Frame::<D>::WORDS } else { 0 }
    }

    /// [`run`](Self::run) for an owner that has several domains. They share one copy of its code,
    /// at the price of an indirect call in each slice.
    pub fn step<D: Domain>(
        &mut self,
        domain: &D,
        state: &mut D::State,
        memory: &mut [u32],
        fuel: &mut Fuel,
    ) {
        match D::REPEATS {
            Repeats::Unchecked => self.step_as::<D, Unchecked>(domain, state, memory, fuel),
            Repeats::Ordered => self.step_as::<D, Frontier>(domain, state, memory, fuel),
            Repeats::BestCost => self.step_as::<D, BestCost>(domain, state, memory, fuel),
            Repeats::Learned => self.step_as::<D, Learned>(domain, state, memory, fuel),
        }
    }

    fn step_as<D: Domain, P: Policy>(
        &mut self,
        domain: &D,
        state: &mut D::State,
        memory: &mut [u32],
        fuel: &mut Fuel,
    ) {
        let explorer: &mut dyn Explore = &mut Explorer::<D, P>::new(domain, state);
        self.run(explorer, memory, fuel);
    }

    /// Works until the fuel is gone or the search is over. It leaves fuel only then, or to pause.
    ///
    /// The policy must be the same in every call.
    pub(super) fn run(
        &mut self,
        explorer: &mut (impl Explore + ?Sized),
        memory: &mut [u32],
        fuel: &mut Fuel,
    ) {
        let (frames, slots) = memory.split_at_mut(self.frame_words);
        let iterations = self.iterations;
        while *fuel > 0 && self.status() == Status::Running {
            if self.options.pauses() && self.iterations != iterations {
                return;
            }
            if !explorer.is_ready(&mut self.history, slots, fuel) {
                return;
            }
            self.phase = match self.phase {
                Phase::Start => {
                    *fuel -= 1;
                    self.start(explorer, frames, slots)
                }
                Phase::Unwind => {
                    *fuel -= 1;
                    if self.unwind(explorer, frames) { Phase::Unwind } else { Phase::Start }
                }
                Phase::Waiting => return,
                Phase::Merged if explorer.is_ordered() => self.exhausted(explorer),
                _ => {
                    let (memory, history) = ((&mut *frames, &mut *slots), &mut self.history);
                    match explorer.search(&mut self.iteration, memory, history, fuel) {
                        Stop::Paused => {
                            self.history.table.grow_if_crowded();
                            Phase::Search
                        }
                        Stop::Exhausted
                            if explorer.next_pass(&mut self.iteration, (frames, slots)) =>
                        {
                            Phase::Search
                        }
                        Stop::Exhausted if explorer.is_ordered() && Frontier::is_shared(slots) => {
                            Phase::Waiting
                        }
                        Stop::Exhausted => self.exhausted(explorer),
                        Stop::Goal { cost } => self.reached_goal(cost),
                        Stop::Overflow { cost } => self.overflowed(explorer, frames, cost),
                    }
                }
            };
        }
    }

    fn start(
        &mut self,
        root: &(impl Explore + ?Sized),
        frames: &mut [u32],
        slots: &mut [u32],
    ) -> Phase {
        if root.is_goal() {
            return Phase::Over(Status::Solved { cost: 0, optimal: true });
        }
        if self.iterations == 0 {
            match root.estimate() {
                DEAD_END => return Phase::Over(Status::Unsolvable),
                estimate => self.proven = self.proven.max(estimate),
            }
            self.bounds.lower = self.options.weight.inflate(self.proven);
        }
        if self.bounds.lower > MAX_BOUND && self.options.weight != Weight::ONE {
            // The weighted costs have outgrown 32 bits, but the real ones may not have.
            self.proven = self.lower_bound();
            (self.options.weight, self.bounds) = (Weight::ONE, Bounds::new(self.proven));
            self.history.table.forget();
        }
        if frames.is_empty() || self.bounds.lower > MAX_BOUND {
            return Phase::Over(Status::OutOfDepth);
        }
        self.expanded += self.iteration.expanded;
        self.generated += self.iteration.generated;
        self.iteration = Iteration::new(self.bounds.current(), self.options.weight);
        root.enter_root(&mut self.iteration, (frames, slots), &mut self.history);
        self.overflow = None;
        Phase::Search
    }

    /// Every plan passes through a refused node or one that had no frame, so the least f-value
    /// of those is the next lower bound.
    fn exhausted(&mut self, explorer: &(impl Explore + ?Sized)) -> Phase {
        self.count_iteration();
        let bound = self.iteration.bound;
        if self.overflow.is_some_and(|f_value| f_value <= bound) {
            match explorer.judge_overflows(&mut self.history) {
                Overflows::Real => return Phase::Over(Status::OutOfDepth),
                Overflows::Excused => self.overflow = None,
                Overflows::Undecided => return Phase::Start,
            }
        }
        let refused = self.iteration.nearest_miss.beyond(bound);
        let Some(lower) = refused.into_iter().chain(self.overflow).min() else {
            return Phase::Over(Status::Unsolvable);
        };
        let failed_cost = self.lower_bound();
        self.bounds.failed(lower, self.iteration.expanded, explorer.gallops());
        if explorer.bound_failed(&mut self.history, failed_cost, self.frame_words) {
            return Phase::Over(Status::OutOfDepth);
        }
        Phase::Start
    }

    fn reached_goal(&mut self, cost: u32) -> Phase {
        self.count_iteration();
        if cost > self.bounds.lower {
            // The bound overshot, so a cheaper plan may exist.
            self.bounds.overshot(cost);
            return Phase::Unwind;
        }
        Phase::Over(Status::Solved { cost, optimal: cost <= self.lower_bound() })
    }

    /// A node with no frame is no dead end. A plan may lie beyond it, so it caps what is proven.
    fn overflowed(
        &mut self,
        explorer: &mut (impl Explore + ?Sized),
        frames: &mut [u32],
        cost: u32,
    ) -> Phase {
        if self.bounds.is_overshooting() {
            self.count_iteration();
            self.bounds.overshot(self.iteration.bound);
            return Phase::Unwind;
        }
        if !explorer.survives_overflow() {
            self.count_iteration();
            return Phase::Over(Status::OutOfDepth);
        }
        let f_value = self.options.weight.inflate(cost.saturating_add(explorer.estimate()));
        self.overflow = Some(self.overflow.map_or(f_value, |least| least.min(f_value)));
        explorer.undo(&self.iteration, frames);
        Phase::Search
    }

    /// Takes back one move of a search that ended midway, and says whether there was one.
    pub(super) fn unwind(
        &mut self,
        explorer: &mut (impl Explore + ?Sized),
        frames: &mut [u32],
    ) -> bool {
        let Some(shorter) = self.iteration.path_len.checked_sub(1) else { return false };
        explorer.undo(&self.iteration, frames);
        self.iteration.path_len = shorter;
        true
    }

    fn count_iteration(&mut self) {
        self.iterations = self.iterations.saturating_add(1);
    }
}
