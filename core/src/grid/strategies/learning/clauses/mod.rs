//! A solver of clauses by conflict-driven clause learning (CDCL). It knows nothing of robots.
//!
//! The problem's own clauses are never stored: a [`Theory`] propagates them, and writes one out
//! only when a conflict needs it. The solver keeps what it learns, and forgets as it must.

mod analysis;
mod order;
mod store;
#[cfg(test)]
mod tests;
mod trail;

use core::task::{Poll, ready};

use analysis::{Analysis, Full, Learned, Mark};
use order::Order;
use store::{FIRST_PLACE, HEADER_WORDS, Store};
pub use trail::{Conflict, Literal, Reason, Trail, Value, Variable};
use trail::{Extent, TrailParts};

use crate::Stats;
use crate::engine::Fuel;
use crate::grid::common::{fill, spend};
use crate::layout::layout;

/// Reading so many literals, or taking back so many, takes about as long as one node.
const READS_A_UNIT: usize = 32;
const UNDOS_A_UNIT: usize = 8;
/// The conflicts between restarts are this times the terms of the Luby sequence.
const RESTART_UNIT: u32 = 256;
/// The conflicts before the first round of forgetting, and how many more before each next one.
const FIRST_ROUND: u32 = 1000;
const ROUND_GROWTH: u32 = 100;
/// It gives up if the arena is full again after fewer conflicts than this.
const LEAST_ROUND: u32 = 4;
/// What a conflict adds to an activity grows by one part in so many. An activity is a sum of such
/// bumps, so it stays below 2^32 if all are scaled down whenever the bump passes the largest.
const BUMP_GROWTH: u32 = 16;
const LEAST_BUMP: u32 = 1 << 12;
const LARGEST_BUMP: u32 = 1 << 24;

/// One of a theory's clauses.
pub type Explanation = heapless::Vec<Literal, 6>;

/// A problem: a set of clauses that need not be written down.
pub trait Theory {
    /// Its clauses of one literal, by number; `None` after the last.
    fn fact(&self, number: usize) -> Option<Literal>;

    /// [Implies](Trail::imply) what follows now that this literal holds. Each reason must contain
    /// the literal's negation. It may miss implications, but no clause that has become false.
    fn propagate(
        &self,
        literal: Literal,
        trail: &mut Trail<'_>,
        fuel: &mut Fuel,
    ) -> Result<(), Conflict>;

    /// The whole clause that it gave this code when it implied this variable.
    fn explain(&self, implied: Variable, code: u32) -> Explanation;

    /// An open literal to try, or `None` if the trail has a solution. It is asked only when no
    /// variable of a recent conflict is open.
    fn decide(&mut self, trail: &Trail<'_>, fuel: &mut Fuel) -> Poll<Option<Literal>>;

    /// Some of the trail has been taken back.
    fn rewind(&mut self);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Satisfiable,
    Unsatisfiable,
    OutOfMemory,
}

layout! {
    /// The parts that start as zeros.
    struct Zeroed(variables: usize) {
        values: [Value; variables],
        marks: [Mark; variables],
        watchers: [u32; variables.saturating_mul(2)],
        activities: [u32; variables],
        peaks: [u32; Order::nodes(variables)],
    }
}

struct Space<'m> {
    trail: Trail<'m>,
    order: Order<'m>,
    store: Store<'m>,
    marks: &'m mut [Mark],
}

impl<'m> Space<'m> {
    fn new(variables: usize, extent: Extent, memory: &'m mut [u32]) -> Self {
        let Zeroed { values, marks, watchers, activities, peaks, rest } =
            Zeroed::carve(variables, memory);
        let TrailParts { origins, literals, rest } = TrailParts::carve(variables, rest);
        let places = rest.len().min(Reason::LIMIT as usize);
        Self {
            trail: Trail { values, origins, literals, extent },
            order: Order { activities, peaks },
            store: Store { watchers, arena: &mut rest[..places] },
            marks,
        }
    }

    /// Takes back all that is above a level.
    fn backjump(&mut self, level: u32, fuel: &mut Fuel) -> Poll<()> {
        while self.trail.extent.level > level {
            ready!(spend(fuel, 1));
            for _ in 0..UNDOS_A_UNIT {
                let Some(variable) = self.trail.pop_above(level) else { break };
                self.order.reopen(variable);
            }
        }
        Poll::Ready(())
    }
}

/// A number in a phase says how much of it is done.
enum Phase {
    Clear(usize),
    Facts(usize),
    Search,
    Analyse(Analysis),
    Assert(Learned),
    Rescale(usize),
    Restart,
    /// These three are a round of forgetting.
    Unmark(usize),
    Unwatch(usize),
    Sift {
        from: usize,
        to: usize,
    },
}

/// Every call must be given the same theory and memory.
pub struct Solver {
    variables: usize,
    phase: Phase,
    extent: Extent,
    /// Where the learned clauses end in the arena, and the furthest that they have.
    end: usize,
    furthest: usize,
    bump: u32,
    /// The conflicts since the last restart, and since the last round of forgetting.
    since_restart: u32,
    since_round: u32,
    round_length: u32,
    /// Knuth's pair for the Luby sequence, whose second is the term.
    luby: (u32, u32),
}

impl Solver {
    pub const fn new(variables: usize) -> Self {
        Self {
            variables,
            phase: Phase::Clear(0),
            extent: Extent { len: 0, propagated: 0, level: 0 },
            end: FIRST_PLACE,
            furthest: FIRST_PLACE,
            bump: LEAST_BUMP,
            since_restart: 0,
            since_round: 0,
            round_length: FIRST_ROUND,
            luby: (1, 1),
        }
    }

    /// The words that it needs before it has learned anything.
    pub const fn least_words(variables: usize) -> usize {
        Zeroed::words(variables)
            .saturating_add(TrailParts::words(variables))
            .saturating_add(FIRST_PLACE)
    }

    /// The most that it has had in use.
    pub fn words_used(&self) -> usize {
        Self::least_words(self.variables) + self.furthest - FIRST_PLACE
    }

    /// It counts each decision as a node expanded, and each literal as one generated.
    pub fn step(
        &mut self,
        theory: &mut impl Theory,
        memory: &mut [u32],
        stats: &mut Stats,
        fuel: &mut Fuel,
    ) -> Poll<Verdict> {
        if memory.len() < Self::least_words(self.variables) {
            return Poll::Ready(Verdict::OutOfMemory);
        }
        if let Phase::Clear(done) = &mut self.phase {
            ready!(fill(&mut memory[..Zeroed::words(self.variables)], 0, done, fuel));
            self.phase = Phase::Facts(0);
        }
        let mut space = Space::new(self.variables, self.extent, memory);
        let verdict = self.run(&mut space, theory, stats, fuel);
        self.extent = space.trail.extent;
        verdict
    }

    fn run(
        &mut self,
        space: &mut Space<'_>,
        theory: &mut impl Theory,
        stats: &mut Stats,
        fuel: &mut Fuel,
    ) -> Poll<Verdict> {
        loop {
            self.phase = match &mut self.phase {
                Phase::Clear(_) => return Poll::Pending,
                Phase::Facts(done) => {
                    ready!(spend(fuel, 1));
                    match theory.fact(*done).map(|fact| space.trail.imply(fact, Reason::NONE)) {
                        Some(Ok(())) => Phase::Facts(*done + 1),
                        Some(Err(_)) => return Poll::Ready(Verdict::Unsatisfiable),
                        None => Phase::Search,
                    }
                }
                Phase::Search => match ready!(propagate(space, theory, stats, fuel)) {
                    Err(_) if space.trail.extent.level == 0 => {
                        return Poll::Ready(Verdict::Unsatisfiable);
                    }
                    Err(conflict) => Phase::Analyse(Analysis::new(conflict, self.end)),
                    Ok(()) if self.since_restart >= RESTART_UNIT.saturating_mul(self.luby.1) => {
                        Phase::Restart
                    }
                    Ok(()) => {
                        let Some(literal) = ready!(decide(space, theory, fuel)) else {
                            return Poll::Ready(Verdict::Satisfiable);
                        };
                        stats.expanded += 1;
                        space.trail.extent.level += 1;
                        space.trail.push(literal, Reason::NONE);
                        continue;
                    }
                },
                Phase::Analyse(analysis) => {
                    match ready!(analysis.step(space, theory, self.bump, fuel)) {
                        Ok(learned) => Phase::Assert(learned),
                        Err(Full) if self.since_round < LEAST_ROUND => {
                            return Poll::Ready(Verdict::OutOfMemory);
                        }
                        Err(Full) => Phase::Unmark(0),
                    }
                }
                Phase::Assert(learned) => {
                    ready!(space.backjump(learned.level, fuel));
                    theory.rewind();
                    let literal = Literal(space.store.arena[self.end + HEADER_WORDS]);
                    if learned.len == 1 {
                        space.trail.push(literal, Reason::NONE);
                    } else {
                        space.trail.push(literal, Reason::learned(self.end));
                        self.end = space.store.attach(self.end, learned.header);
                        self.furthest = self.furthest.max(self.end);
                    }
                    self.since_restart += 1;
                    self.since_round += 1;
                    self.bump += self.bump / BUMP_GROWTH;
                    if self.bump > LARGEST_BUMP { Phase::Rescale(0) } else { Phase::Search }
                }
                Phase::Rescale(done) => {
                    ready!(space.order.scale_down(LARGEST_BUMP / LEAST_BUMP, done, fuel));
                    self.bump = LEAST_BUMP;
                    Phase::Search
                }
                Phase::Restart => {
                    ready!(space.backjump(0, fuel));
                    theory.rewind();
                    let (run, term) = self.luby;
                    let is_last = term == 1 << run.trailing_zeros();
                    self.luby = if is_last { (run + 1, 1) } else { (run, 2 * term) };
                    self.since_restart = 0;
                    if self.since_round < self.round_length {
                        Phase::Search
                    } else {
                        self.round_length += ROUND_GROWTH;
                        Phase::Unwatch(0)
                    }
                }
                Phase::Unmark(done) => {
                    ready!(space.backjump(0, fuel));
                    theory.rewind();
                    ready!(fill(space.marks, Mark::NONE, done, fuel));
                    Phase::Unwatch(0)
                }
                Phase::Unwatch(done) => {
                    ready!(fill(space.store.watchers, 0, done, fuel));
                    Phase::Sift { from: FIRST_PLACE, to: FIRST_PLACE }
                }
                Phase::Sift { from, to } => {
                    let limit = space.store.arena.len() / 2;
                    while *from < self.end {
                        let words = HEADER_WORDS + space.store.literals(*from).len();
                        ready!(spend(fuel, 1 + (2 * words / READS_A_UNIT) as Fuel));
                        space.store.sift(from, to, limit, &space.trail);
                    }
                    (self.end, self.since_round) = (*to, 0);
                    Phase::Search
                }
            };
        }
    }
}

/// Draws the consequences of the trail.
fn propagate(
    Space { trail, store, .. }: &mut Space<'_>,
    theory: &impl Theory,
    stats: &mut Stats,
    fuel: &mut Fuel,
) -> Poll<Result<(), Conflict>> {
    while trail.extent.propagated < trail.extent.len {
        ready!(spend(fuel, 1));
        let (literal, mut reads) = (trail.literals[trail.extent.propagated], 0);
        trail.extent.propagated += 1;
        stats.generated += 1;
        theory.propagate(literal, trail, fuel)?;
        let result = store.propagate(!literal, trail, &mut reads);
        *fuel -= (reads / READS_A_UNIT) as Fuel;
        result?;
    }
    Poll::Ready(Ok(()))
}

/// The most active open variable gets the value that it last had. If none is, the theory chooses.
fn decide(
    Space { trail, order, .. }: &mut Space<'_>,
    theory: &mut impl Theory,
    fuel: &mut Fuel,
) -> Poll<Option<Literal>> {
    while order.has_candidates() {
        ready!(spend(fuel, 1));
        if let Some(variable) = order.try_pick(trail) {
            return Poll::Ready(Some(variable.is(trail.value(variable) == Value::WAS_TRUE)));
        }
    }
    theory.decide(trail, fuel)
}
