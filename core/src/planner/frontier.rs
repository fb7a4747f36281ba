//! The inner loop of A*: it takes the most promising node, and opens its successors.

use super::Puzzle;
use super::queue::{Open, Queue, Rank};
use super::records::Records;
use super::trail::{Path, Trail};
use super::width::Id;
use super::work::{Successor, Work, priority};
use crate::engine::{DEAD_END, Stats, Weight};

/// Why the search stops taking nodes.
pub(super) enum Stop {
    Goal {
        cost: u32,
        path: Path,
    },
    Exhausted,
    /// The queue or the records have no room for a node.
    Full,
    /// A number does not fit in 16 bits.
    TooNarrow,
}

/// The search during one slice.
pub(super) struct Frontier<'a, P: Puzzle> {
    records: Records<'a, P::State>,
    pub queue: Queue<'a>,
    puzzle: &'a P,
    weight: Weight,
    is_greedy: bool,
}

/// The node that is being expanded.
struct Parent {
    record: Id,
    path: Path,
    cost: u32,
    /// Of its open successors so far, the one that will leave the queue last.
    holder: Option<Rank>,
    /// The relay that stands for its path, once a child's move has not fitted in its trail.
    own_relay: Option<Id>,
    /// Why a successor could not be opened.
    stop: Option<Stop>,
}

impl<'a, P: Puzzle> Frontier<'a, P> {
    pub fn new<'w: 'a>(
        records: Records<'a, P::State>,
        queue: Queue<'a>,
        work: &Work<'w, P>,
    ) -> Self {
        Self { records, queue, puzzle: work.puzzle, weight: work.weight, is_greedy: work.is_greedy }
    }

    pub fn open_start(&mut self, start: P::State) -> Result<(), Stop> {
        let lookup = self.records.find(self.puzzle, start);
        let record = self.records.open(self.puzzle, &lookup, 0).ok_or(Stop::Full)?;
        let rank = Rank { priority: 0, record };
        self.queue.push(&Open { rank, step: 0, path: Path::EMPTY }, &self.records);
        Ok(())
    }

    /// Takes one node, and more while `work` allows.
    pub fn search(&mut self, work: &mut Work<P>) -> Result<(), Stop> {
        loop {
            self.take_node(work)?;
            if work.must_pause() {
                return Ok(());
            }
        }
    }

    /// Closes the most promising node, and expands it unless a cheaper one has superseded it.
    fn take_node(&mut self, work: &mut Work<P>) -> Result<(), Stop> {
        *work.fuel -= 1;
        let node = self.queue.pop(&self.records);
        let Open { rank: Rank { priority, record }, step, path } = node.ok_or(Stop::Exhausted)?;
        let cost = self.records.cost(record);
        let mut parent = Parent { record, path, cost, holder: None, own_relay: None, stop: None };
        if !self.records.is_superseded(record) {
            let (state, progress) = (self.records.state(record), &mut *work.progress);
            progress.lower = progress.lower.max(priority);
            progress.hint = self.records.first_ordinal(path).or(progress.hint);
            if self.puzzle.is_goal(state) {
                return Err(Stop::Goal { cost, path });
            }
            progress.stats.expanded += 1;
            work.generate(state, (path != Path::EMPTY).then_some(step), |next, stats| {
                if parent.stop.is_none()
                    && let Err(stop) = self.open(&mut parent, next, stats)
                {
                    parent.stop = Some(stop);
                }
            });
            parent.stop.map_or(Ok(()), Err)?;
        }
        self.records.close(record, parent.holder.map(|holder| holder.record));
        self.records.release(parent.own_relay);
        self.records.release(path.relay);
        Ok(())
    }

    /// Puts a successor in the queue, unless it is known at no greater cost or is a dead end.
    fn open(
        &mut self,
        parent: &mut Parent,
        next: Successor<P::State>,
        stats: &mut Stats,
    ) -> Result<(), Stop> {
        let cost = if self.is_greedy { 0 } else { parent.cost.saturating_add(next.cost) };
        let lookup = self.records.find(self.puzzle, next.state);
        stats.table_hits += u64::from(lookup.known.is_some());
        if let Some((record, cost)) = lookup.known.filter(|&(_, known)| known <= cost) {
            if self.records.may_forget() && record != parent.record && self.records.is_open(record)
            {
                let estimate = self.puzzle.estimate(self.records.state(record));
                let priority = priority(cost, estimate, self.weight);
                self.offer_holder(parent, Rank { priority, record });
            }
            return Ok(());
        }
        let estimate = self.puzzle.estimate(next.state);
        if estimate == DEAD_END {
            return Ok(());
        }
        let priority = priority(cost, estimate, self.weight);
        if priority.max(next.step) > self.records.largest_number() {
            return Err(Stop::TooNarrow);
        }
        if self.queue.is_full() {
            // A greedy search proves nothing, so it can do without the node.
            return if self.is_greedy { Ok(()) } else { Err(Stop::Full) };
        }
        let record = self.records.open(self.puzzle, &lookup, cost).ok_or(Stop::Full)?;
        let path = self.extend(parent, next.ordinal).ok_or(Stop::Full)?;
        self.records.retain(path.relay);
        let rank = Rank { priority, record };
        self.queue.push(&Open { rank, step: next.step, path }, &self.records);
        self.offer_holder(parent, rank);
        Ok(())
    }

    /// Makes an open successor the parent's holder, if it will leave the queue after the others.
    #[inline(always)]
    fn offer_holder(&self, parent: &mut Parent, successor: Rank) {
        if parent.holder.is_none_or(|holder| holder.precedes(successor, &self.records)) {
            parent.holder = Some(successor);
        }
    }

    /// The parent's path and one more move, if there is room for it.
    fn extend(&mut self, parent: &mut Parent, ordinal: u32) -> Option<Path> {
        if let Some(trail) = parent.path.trail.then(ordinal) {
            return Some(Path { trail, ..parent.path });
        }
        if parent.own_relay.is_none() {
            parent.own_relay = Some(self.records.new_relay(self.puzzle, parent.path)?);
        }
        Some(Path { relay: parent.own_relay, trail: Trail::EMPTY.then(ordinal)? })
    }
}
