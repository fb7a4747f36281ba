//! A search of a user's own puzzle.

use super::{Domain, Machine, Options, Stats, Status, fuel_for};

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
        Self { domain, state: start, memory, depth, options, machine }
    }

    /// Abandons the search and prepares one from `start`, in constant time.
    pub fn restart(&mut self, start: D::State) {
        self.state = start;
        self.machine = Machine::new::<D>(self.memory.len(), self.depth, 0, self.options);
    }

    /// Does at most `budget` units of work. The result does not depend on how work is sliced.
    ///
    /// A unit is one call of [`Domain::advance`] and the handling of its move, one move refused by
    /// the [`Limit`](crate::Limit), or the clearing of 128 bytes. Only the refusals within the
    /// last call of `advance` can go over the budget.
    pub fn step(&mut self, budget: u32) -> Status {
        self.machine.step(&self.domain, &mut self.state, self.memory, &mut fuel_for(budget));
        self.status()
    }

    /// Where the search stands.
    pub fn status(&self) -> Status {
        self.machine.status()
    }

    /// Proven: no plan costs less.
    pub fn lower_bound(&self) -> u32 {
        self.machine.lower_bound()
    }

    /// Work done so far.
    pub fn stats(&self) -> Stats {
        self.machine.stats()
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
