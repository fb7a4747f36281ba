//! The IDA* state machine. It borrows its domain and memory for one slice at a time.

use super::bounds::Bounds;
use super::frame::{Frame, MAX_STACK_WORDS};
use super::limit::NO_EXCESS;
use super::table::{Entry, MAX_TAG, MAX_VALUE, Table, entry_words};
use super::{Domain, Fuel, Key, Limit, Next, Options, Repeats, Stats, Status, words_needed};

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Start,
    Search,
    /// Taking moves back, to start again from the root.
    Unwind,
    Over(Status),
}

/// Why the depth-first loop stopped.
enum Event {
    Paused,
    Exhausted,
    /// The last move reached a goal, with this much of the bound to spare.
    Goal(u32),
    /// The last move reached a node for which there is no frame, with this much to spare.
    Full(u32),
}

const fn learns<D: Domain>() -> bool {
    matches!(D::REPEATS, Repeats::Learned)
}

const fn uses_table<D: Domain>() -> bool {
    !matches!(D::REPEATS, Repeats::Unchecked)
}

/// Every call must be given the same domain, working state and memory.
pub(crate) struct Machine {
    options: Options,
    phase: Phase,
    bounds: Bounds,
    /// A lower bound on the cost that does not rest on the weighted bounds.
    known: u32,
    stack_words: usize,
    /// The word at which the deepest frame starts.
    top: usize,
    /// The word after the last frame of the plan.
    plan_end: usize,
    /// Frames that start below this word have a cycle cut off beneath them, so must not learn.
    tainted: usize,
    excess: u32,
    /// The least inflated cost of a plan through a node that had no frame.
    cut_short: Option<u32>,
    /// Tells this iteration's best costs from earlier ones.
    stamp: u32,
    table: Table,
    stats: Stats,
    expanded_at_start: u64,
}

impl Machine {
    /// `known` is a lower bound that the caller has proven; any plan within it is accepted.
    pub fn new<D: Domain>(words: usize, depth: usize, known: u32, options: Options) -> Self {
        let most = words.min(MAX_STACK_WORDS);
        let stack_words = words_needed::<D>(depth, 0).min(most - most % Frame::<D>::WORDS);
        Self {
            options,
            phase: Phase::Start,
            bounds: Bounds::new(known),
            known,
            stack_words,
            top: 0,
            plan_end: 0,
            tainted: 0,
            excess: NO_EXCESS,
            cut_short: None,
            stamp: 0,
            table: Table::new(
                if uses_table::<D>() { words - stack_words } else { 0 },
                entry_words::<D::Key>(),
            ),
            stats: Stats::default(),
            expanded_at_start: 0,
        }
    }

    /// For a galloping search that is known to be hard: its first bound overshoots by `stride`.
    pub fn lead_by(&mut self, stride: u32) {
        self.bounds.stride = stride;
    }

    pub fn status(&self) -> Status {
        match self.phase {
            Phase::Over(status) => status,
            _ => Status::Running,
        }
    }

    pub fn lower_bound(&self) -> u32 {
        self.known.max(self.options.weight.deflate(self.bounds.lower))
    }

    pub fn stats(&self) -> Stats {
        Stats {
            table_hits: self.table.hits,
            table_evictions: self.table.evictions,
            memory_bytes: 4 * (self.stack_words + self.table.words_in_use()) as u64,
            ..self.stats
        }
    }

    /// The key before each move of the plan, and the cursor that made the move.
    pub fn plan<'a, D: Domain>(
        &self,
        memory: &'a [u32],
    ) -> impl ExactSizeIterator<Item = (D::Key, D::Cursor)> + use<'a, D> {
        Frame::<D>::all(&memory[..self.plan_end]).map(|(key, _, cursor)| (key, cursor))
    }

    pub fn plan_words(&self) -> usize {
        self.plan_end
    }

    /// Works until the fuel is gone or the search is over. It leaves fuel only then, or to pause.
    pub fn step<D: Domain>(
        &mut self,
        domain: &D,
        state: &mut D::State,
        memory: &mut [u32],
        fuel: &mut Fuel,
    ) {
        let (stack, slots) = memory.split_at_mut(self.stack_words);
        while *fuel > 0 && self.status() == Status::Running && self.table.clear(slots, fuel) {
            let iterations = self.stats.iterations;
            match self.phase {
                Phase::Start => self.start(domain, state, stack, fuel),
                Phase::Unwind => self.unwind(domain, state, stack, fuel),
                _ => match self.descend(domain, state, stack, slots, fuel) {
                    Event::Paused if self.table.is_crowded() => self.table.grow(),
                    Event::Paused => {}
                    Event::Exhausted => self.exhausted(D::GALLOP),
                    Event::Goal(room) => self.reached_goal::<D>(self.bounds.probe - room),
                    Event::Full(room) => self.overran(domain, state, stack, room),
                },
            }
            if self.options.pause && self.stats.iterations != iterations {
                return;
            }
        }
    }

    fn start<D: Domain>(
        &mut self,
        domain: &D,
        state: &D::State,
        stack: &mut [u32],
        fuel: &mut Fuel,
    ) {
        *fuel -= 1;
        if domain.is_goal(state) {
            return self.finish(Status::Solved { cost: 0, optimal: true });
        }
        if self.stats.iterations == 0 {
            self.known = self.known.max(domain.estimate(state));
            self.bounds.begin(self.options.weight.inflate(self.known));
        }
        let root = Frame::<D>::at(stack, 0).filter(|_| self.bounds.lower <= Bounds::MAX);
        let Some(mut root) = root else {
            return self.finish(Status::OutOfDepth);
        };
        root.open(domain.key(state), self.bounds.probe);
        self.stamp = (self.stamp + 1) & MAX_TAG;
        if self.stamp == 0 && !learns::<D>() {
            // An old entry could now pass for one of this iteration.
            self.table.forget();
        }
        (self.top, self.tainted, self.excess, self.cut_short) = (0, 0, NO_EXCESS, None);
        self.expanded_at_start = self.stats.expanded;
        self.stats.expanded += 1;
        self.phase = Phase::Search;
    }

    /// The depth-first loop. One unit of fuel is one call of `advance`, or one refused move.
    #[inline(never)]
    fn descend<D: Domain>(
        &mut self,
        domain: &D,
        state: &mut D::State,
        stack: &mut [u32],
        slots: &mut [u32],
        fuel: &mut Fuel,
    ) -> Event {
        let mut top = self.top;
        let Some(mut frame) = Frame::<D>::at(stack, top) else { return Event::Exhausted };
        let weight = self.options.weight;
        let mut limit = Limit { room: frame.room(), excess: self.excess, weight, fuel: *fuel };
        let (mut pushed, mut skipped): (u32, u32) = (0, 0);
        let event = loop {
            if limit.fuel <= 0 || (uses_table::<D>() && self.table.is_crowded()) {
                break Event::Paused;
            }
            match domain.advance(state, frame.cursor(), &mut limit) {
                Next::Moved { cost } => {
                    if !limit.admits(cost, domain.estimate(state)) {
                        domain.undo(state, frame.key(), frame.cursor());
                        continue;
                    }
                    let room = limit.room - cost;
                    if domain.is_goal(state) {
                        limit.fuel -= 1;
                        break Event::Goal(room);
                    }
                    let key = domain.key(state);
                    let may_repeat = uses_table::<D>() || cost == 0;
                    let end = top + Frame::<D>::WORDS;
                    if may_repeat
                        && self.is_repeat::<D>(key, cost, &stack[..end], slots, &mut limit)
                    {
                        let Some(parent) = Frame::<D>::at(stack, top) else {
                            break Event::Exhausted;
                        };
                        frame = parent;
                        domain.undo(state, frame.key(), frame.cursor());
                        continue;
                    }
                    limit.fuel -= 1;
                    let Some(child) = Frame::<D>::at(stack, end) else {
                        break Event::Full(room);
                    };
                    (frame, limit.room) = (child, room);
                    top = end;
                    frame.open(key, room);
                    if learns::<D>() {
                        let count = (self.stats.expanded as u32).wrapping_add(pushed);
                        frame.set_learning([limit.excess, count]);
                        limit.excess = NO_EXCESS;
                    }
                    pushed += 1;
                }
                Next::Skip => {
                    limit.fuel -= 1;
                    skipped += 1;
                }
                Next::Done => {
                    limit.fuel -= 1;
                    if learns::<D>() && top > 0 {
                        let [outer_excess, count] = frame.learning();
                        if top >= self.tainted {
                            let now = (self.stats.expanded as u32).wrapping_add(pushed);
                            self.learn(slots, frame.key(), &limit, now.wrapping_sub(count));
                        }
                        self.tainted = self.tainted.min(top);
                        limit.excess = limit.excess.min(outer_excess);
                    }
                    let Some(parent) = Frame::<D>::at(stack, top.wrapping_sub(Frame::<D>::WORDS))
                    else {
                        break Event::Exhausted;
                    };
                    frame = parent;
                    top -= Frame::<D>::WORDS;
                    limit.room = frame.room();
                    domain.undo(state, frame.key(), frame.cursor());
                }
            }
        };
        self.stats.expanded += u64::from(pushed);
        // All fuel but that of skips and pops made a node. Working this out keeps it off the loop.
        let [before, after] = [self.top, top].map(|word| (word / Frame::<D>::WORDS) as u32);
        let popped = pushed + before - after + u32::from(matches!(event, Event::Exhausted));
        let spent = fuel.wrapping_sub(limit.fuel) as u32;
        self.stats.generated += u64::from(spent.wrapping_sub(skipped + popped));
        (self.top, self.excess, *fuel) = (top, limit.excess, limit.fuel);
        event
    }

    /// Whether the state just reached can be skipped; if so, this charges for it.
    #[inline(always)]
    fn is_repeat<D: Domain>(
        &mut self,
        key: D::Key,
        cost: u32,
        path: &[u32],
        slots: &mut [u32],
        limit: &mut Limit,
    ) -> bool {
        let room = limit.room - cost;
        let entry = if uses_table::<D>() { self.table.get(slots, key) } else { None };
        let mut ancestors = Frame::<D>::all(path).rev();
        let repeat = if matches!(D::REPEATS, Repeats::BestCost) {
            let so_far = self.bounds.probe - room;
            // No shortest plan reaches a state at more than its best cost. At an equal cost it is
            // searched elsewhere only if that visit was in this iteration.
            let beaten = entry.is_some_and(|best| {
                best.value < so_far || (best.value == so_far && best.tag == self.stamp)
            });
            // Some shortest plan has no cycle.
            let repeat = beaten || ancestors.any(|(ancestor, ..)| ancestor == key);
            if !repeat && so_far <= MAX_VALUE {
                // States near the root head the largest subtrees.
                let best = Entry { value: so_far, tag: self.stamp };
                self.table.put(slots, key, best, |entry| MAX_VALUE - entry.value);
            }
            repeat
        } else if entry.is_some_and(|learned| !limit.fits(cost.saturating_add(learned.value))) {
            return true;
        } else {
            // A cycle that costs nothing would fill the stack under any bound.
            let repeat = cost == 0
                && ancestors.take_while(|frame| frame.1 == room).any(|frame| frame.0 == key);
            if repeat {
                self.tainted = path.len();
            }
            repeat
        };
        limit.fuel -= Fuel::from(repeat);
        repeat
    }

    /// Every plan from this state passes a refused move, so costs at least the nearest miss.
    #[inline(always)]
    fn learn(&mut self, slots: &mut [u32], key: impl Key, limit: &Limit, work: u32) {
        let value = limit.least_refused().unwrap_or(MAX_VALUE).min(MAX_VALUE);
        let learned = Entry { value, tag: work.min(MAX_TAG) };
        self.table.put(slots, key, learned, |entry| entry.tag);
    }

    fn exhausted(&mut self, gallop: bool) {
        self.end_iteration();
        let probe = self.bounds.probe;
        let missed = Limit { excess: self.excess, ..Limit::new(probe) }.least_refused();
        let Some(lower) = missed.into_iter().chain(self.cut_short).min() else {
            return self.finish(Status::Unsolvable);
        };
        if lower <= probe {
            return self.finish(Status::OutOfDepth);
        }
        self.bounds.failed(lower, self.stats.expanded - self.expanded_at_start, gallop);
        self.phase = Phase::Start;
    }

    fn reached_goal<D: Domain>(&mut self, cost: u32) {
        self.end_iteration();
        if cost > self.bounds.lower {
            // The probe overshot, so a cheaper plan may exist.
            self.bounds.overshot(cost);
            self.phase = Phase::Unwind;
        } else {
            self.plan_end = self.top + Frame::<D>::WORDS;
            self.finish(Status::Solved { cost, optimal: cost <= self.lower_bound() });
        }
    }

    /// A full stack is no dead end: a plan may lie beyond it, so it caps what can be proven.
    fn overran<D: Domain>(
        &mut self,
        domain: &D,
        state: &mut D::State,
        stack: &mut [u32],
        room: u32,
    ) {
        if self.bounds.is_overshooting() {
            self.end_iteration();
            self.bounds.overshot(self.bounds.probe);
            self.phase = Phase::Unwind;
        } else if learns::<D>() {
            // Nothing could be learned above this node, and without that the search may not end.
            self.end_iteration();
            self.finish(Status::OutOfDepth);
        } else {
            let through = (self.bounds.probe - room).saturating_add(domain.estimate(state));
            let through = self.options.weight.inflate(through);
            self.cut_short = Some(self.cut_short.map_or(through, |least| least.min(through)));
            self.take_back(domain, state, stack);
        }
    }

    fn unwind<D: Domain>(
        &mut self,
        domain: &D,
        state: &mut D::State,
        stack: &mut [u32],
        fuel: &mut Fuel,
    ) {
        *fuel -= 1;
        self.take_back(domain, state, stack);
        match self.top.checked_sub(Frame::<D>::WORDS) {
            Some(parent) => self.top = parent,
            None => self.phase = Phase::Start,
        }
    }

    fn take_back<D: Domain>(&self, domain: &D, state: &mut D::State, stack: &mut [u32]) {
        if let Some(mut frame) = Frame::<D>::at(stack, self.top) {
            domain.undo(state, frame.key(), frame.cursor());
        }
    }

    fn end_iteration(&mut self) {
        self.stats.iterations = self.stats.iterations.saturating_add(1);
    }

    fn finish(&mut self, status: Status) {
        self.phase = Phase::Over(status);
    }
}
