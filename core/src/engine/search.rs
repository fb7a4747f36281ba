//! A search of a user's own puzzle.

use super::explorer::Explorer;
use super::repeats::{BestCost, Frontier, Learned, Policy, Unchecked};
use super::{Domain, Fuel, Machine, Options, Repeats, Stats, Status, fuel_for, with_at_most};

/// A second opinion may take this many times the nodes of the first search, plus so many more.
const SECOND_OPINION_FACTOR: u64 = 4;
const SECOND_OPINION_NODES: u64 = 1 << 16;

/// [`Repeats::Learned`] lets paths run round cycles, so it can run out of frames where no plan
/// exists at all, or even where one fits. [`Repeats::BestCost`] then searches again from the
/// start. It may be exponentially slower, so its nodes are limited.
struct SecondOpinion {
    first_stats: Stats,
    first_bound: u32,
    most_nodes: u64,
}

/// A resumable IDA* in borrowed memory. See [`Domain`] for an example.
///
/// To cancel it, stop calling [`step`](Self::step): drop it, or [`restart`](Self::restart) it.
pub struct Search<'m, D: Domain> {
    domain: D,
    state: D::State,
    memory: &'m mut [u32],
    depth: usize,
    options: Options,
    machine: Machine,
    second_opinion: Option<SecondOpinion>,
}

impl<'m, D: Domain> Search<'m, D> {
    /// Prepares a search from `start`, in constant time.
    ///
    /// `memory` may have any size and any contents. It holds frames for plans of up to `depth`
    /// moves, or as many as fit; the rest is the table. [`words_needed`](crate::words_needed)
    /// gives the size.
    pub fn new(
        domain: D,
        start: D::State,
        memory: &'m mut [u32],
        depth: usize,
        options: Options,
    ) -> Self {
        let machine = Machine::new::<D>(memory.len(), depth, 0, options);
        Self { domain, state: start, memory, depth, options, machine, second_opinion: None }
    }

    /// Abandons the search and prepares one from `start`, in constant time.
    pub fn restart(&mut self, start: D::State) {
        self.state = start;
        self.machine = Machine::new::<D>(self.memory.len(), self.depth, 0, self.options);
        self.second_opinion = None;
    }

    /// Like [`restart`](Self::restart), with other rules: another level or map, say.
    pub fn restart_with(&mut self, domain: D, start: D::State) {
        self.domain = domain;
        self.restart(start);
    }

    /// Ends the search, and gives its memory back.
    pub fn into_memory(self) -> &'m mut [u32] {
        self.memory
    }

    /// Does at most `budget` units of work. The result does not depend on how work is sliced.
    ///
    /// A unit is one call of [`Domain::advance`] and the handling of its move, one move refused by
    /// the [`Limit`](crate::Limit), or the clearing of 128 bytes. Only the refusals within the
    /// last call of `advance` can go over the budget.
    pub fn step(&mut self, budget: u32) -> Status {
        let fuel = &mut fuel_for(budget);
        if self.second_opinion.is_none() {
            match D::REPEATS {
                Repeats::Unchecked => self.run::<Unchecked>(fuel),
                Repeats::Ordered => self.run::<Frontier>(fuel),
                Repeats::BestCost => self.run::<BestCost>(fuel),
                Repeats::Learned => self.run::<Learned>(fuel),
            }
        }
        if D::REPEATS == Repeats::Learned {
            self.seek_second_opinion(fuel);
        }
        self.status()
    }

    fn run<P: Policy>(&mut self, fuel: &mut Fuel) {
        let explorer = &mut Explorer::<D, P>::new(&self.domain, &mut self.state);
        self.machine.run(explorer, self.memory, fuel);
    }

    fn seek_second_opinion(&mut self, fuel: &mut Fuel) {
        let Self { domain, state, memory, machine, second_opinion, .. } = self;
        while *fuel > 0 && second_opinion.is_none() && machine.status() == Status::OutOfDepth {
            *fuel -= 1;
            if !machine.unwind(&mut Explorer::<D, Learned>::new(domain, state), memory) {
                let (first_stats, first_bound) = (machine.stats(), machine.lower_bound());
                let most_nodes =
                    SECOND_OPINION_NODES + SECOND_OPINION_FACTOR * first_stats.generated;
                *second_opinion = Some(SecondOpinion { first_stats, first_bound, most_nodes });
                *machine = Machine::new::<D>(memory.len(), self.depth, 0, self.options);
                if self.options.pauses() {
                    return;
                }
            }
        }
        if let Some(SecondOpinion { most_nodes, .. }) = second_opinion {
            let nodes_left = most_nodes.saturating_sub(machine.stats().generated);
            with_at_most(nodes_left, fuel, |fuel| self.run::<BestCost>(fuel));
        }
    }

    /// Where the search stands.
    pub fn status(&self) -> Status {
        match (self.machine.status(), &self.second_opinion) {
            (Status::OutOfDepth, None) if D::REPEATS == Repeats::Learned => Status::Running,
            (Status::Running, Some(it)) if self.machine.stats().generated >= it.most_nodes => {
                Status::OutOfDepth
            }
            (Status::Solved { cost, .. }, _) => {
                Status::Solved { cost, optimal: cost <= self.lower_bound() }
            }
            (status, _) => status,
        }
    }

    /// Proven: no plan costs less.
    pub fn lower_bound(&self) -> u32 {
        let first_bound = self.second_opinion.as_ref().map_or(0, |it| it.first_bound);
        self.machine.lower_bound().max(first_bound)
    }

    /// Work done so far.
    pub fn stats(&self) -> Stats {
        let stats = self.machine.stats();
        self.second_opinion.as_ref().map_or(stats, |it| it.first_stats.then(stats))
    }

    /// The moves from the start to the goal; none unless the search is [`Status::Solved`].
    pub fn plan(&self) -> impl ExactSizeIterator<Item = D::Move> {
        self.machine.plan::<D>(self.memory).map(|(key, cursor)| self.domain.describe(key, &cursor))
    }

    /// The rules being searched.
    pub fn domain(&self) -> &D {
        &self.domain
    }
}
