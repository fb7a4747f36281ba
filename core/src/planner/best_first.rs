//! A* that forgets closed states when it needs their room.
//!
//! No open node is ever dropped, and a state is opened again when a cheaper way to it is found. So
//! some node of a cheapest plan is always open at its best cost, whatever has been forgotten and
//! however inconsistent the estimate. Hence each priority that is taken from the queue is a lower
//! bound, the first goal taken is good enough, and an empty queue proves that no plan exists.
//!
//! The first try remembers everything. When that no longer fits, the search starts again in a
//! [`Style`] that needs less room, which repeats at most one memory's worth of nodes.
//!
//! Forgotten states can come back without end. Their paths then grow, and so do their chains of
//! relays, until the memory is full. This phase therefore always ends.

use super::queue::{Open, Queue, precedes};
use super::records::{Records, Style};
use super::trail::{Path, Trail};
use super::width::{Id, Width};
use super::work::{Outcome, Successor, TOO_DEAR, Work, priority};
use super::{PlainState, Puzzle};
use crate::engine::{DEAD_END, Stats, Weight};

/// A narrow link can name this many pairs of records.
const NARROW_PAIRS: usize = Width::Narrow.largest() as usize / 2;

/// How A* ends.
pub(super) enum End {
    /// The trails of a plan that costs this much fill the memory from word `trails` to its end.
    Found {
        cost: u32,
        trails: usize,
    },
    Over(Outcome),
}

enum Stage {
    Clearing,
    Searching,
    /// Copying a plan's trails to the end of the memory, from the last one back.
    Gathering {
        cost: u32,
        left: Path,
        trails: usize,
    },
}

/// Why the search stops taking nodes.
enum Stop {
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

/// The memory holds the records, then the queue. The queue has one slot for two records, since
/// a search must remember about as many closed states as open ones to keep from turning back.
pub(super) struct BestFirst<S> {
    stage: Stage,
    width: Width,
    records: Records<S>,
    queue: Queue,
    queue_start: usize,
}

/// The two parts of the memory.
struct Parts<'m> {
    records: &'m mut [u32],
    queue: &'m mut [u32],
}

/// The node that is being expanded.
struct Parent {
    record: Id,
    path: Path,
    cost: u32,
    /// Of its open successors so far, the one that will leave the queue last, and its priority.
    holder: Option<(u32, Id)>,
    /// The relay that stands for its path, once a child's move has not fitted in its trail.
    own_relay: Option<Id>,
}

impl<S: PlainState> BestFirst<S> {
    /// The words for two records and one slot.
    const fn pair_words(width: Width) -> usize {
        Records::<S>::pair_words(width) + Queue::slot_words(width)
    }

    /// The words for this many records, if their numbers are no wider than they must be.
    pub const fn words_needed(records: usize) -> usize {
        let pairs = records.div_ceil(2);
        let width = if pairs <= NARROW_PAIRS { Width::Narrow } else { Width::Wide };
        pairs.saturating_mul(Self::pair_words(width))
    }

    /// Prepares a search from a start with this estimate.
    pub fn new(words: usize, estimate: u32) -> Self {
        // With no estimate the two styles take the same nodes, so an eager try would be wasted.
        let style = if estimate == 0 { Style::Frugal } else { Style::Eager };
        let is_large = words / Self::pair_words(Width::Wide) >= NARROW_PAIRS;
        Self::with(words, if is_large { Width::Wide } else { Width::Narrow }, style)
    }

    fn with(words: usize, width: Width, style: Style) -> Self {
        let pairs = (words / Self::pair_words(width)).min(width.largest() as usize / 2);
        Self {
            stage: Stage::Clearing,
            width,
            records: Records::new(2 * pairs, width, style),
            queue: Queue::new(pairs, width),
            queue_start: pairs * Records::<S>::pair_words(width),
        }
    }

    /// Does one piece of work, and says whether that ended the phase.
    pub fn advance<P: Puzzle<State = S>>(
        &mut self,
        memory: &mut [u32],
        work: &mut Work<P>,
    ) -> Option<End> {
        let (records, queue) = memory.split_at_mut(self.queue_start);
        let parts = &mut Parts { records, queue };
        let forgotten = self.records.forgotten;
        let result = match self.stage {
            Stage::Clearing => self.begin(parts, work),
            Stage::Searching => self.take_node(parts, work),
            Stage::Gathering { cost, left, trails } => {
                *work.fuel -= 1;
                return self.gather(memory, cost, left, trails);
            }
        };
        work.progress.stats.table_evictions += self.records.forgotten - forgotten;
        work.note_words_in_use(self.records.words_in_use() + self.queue.words_in_use());
        match result.err()? {
            Stop::Exhausted => return Some(End::Over(Outcome::Unsolvable)),
            Stop::Full if self.records.style == Style::Eager => {
                *self = Self::with(memory.len(), self.width, Style::Frugal);
            }
            Stop::Full => return Some(End::Over(Outcome::Full)),
            Stop::Goal { cost: TOO_DEAR, .. } => return Some(End::Over(Outcome::TooDear)),
            Stop::Goal { cost, path } => {
                self.stage = Stage::Gathering { cost, left: path, trails: memory.len() };
            }
            Stop::TooNarrow => *self = Self::with(memory.len(), Width::Wide, self.records.style),
        }
        None
    }

    /// Clears the table as the fuel allows, and then opens the start.
    fn begin<P: Puzzle<State = S>>(
        &mut self,
        parts: &mut Parts,
        work: &mut Work<P>,
    ) -> Result<(), Stop> {
        if self.queue.is_full() {
            return Err(Stop::Full);
        }
        if self.records.clear(parts.records, work.fuel) {
            let lookup = self.records.find(parts.records, work.puzzle, work.start);
            let record = self.records.open(parts.records, work.puzzle, &lookup, 0);
            let record = record.ok_or(Stop::Full)?;
            self.push(parts, &Open { priority: 0, step: 0, record, path: Path::EMPTY });
            self.stage = Stage::Searching;
        }
        Ok(())
    }

    /// Closes the most promising node, and expands it unless a cheaper one has superseded it.
    fn take_node<P: Puzzle<State = S>>(
        &mut self,
        parts: &mut Parts,
        work: &mut Work<P>,
    ) -> Result<(), Stop> {
        *work.fuel -= 1;
        let tie_break = |id| self.records.tie_break(parts.records, id);
        let node = self.queue.pop(parts.queue, tie_break).ok_or(Stop::Exhausted)?;
        let (record, path) = (node.record, node.path);
        let cost = self.records.cost(parts.records, record);
        let mut parent = Parent { record, path, cost, holder: None, own_relay: None };
        if !self.records.is_superseded(parts.records, record) {
            let Work { puzzle, weight, .. } = *work;
            let (state, progress) =
                (self.records.state(parts.records, record), &mut *work.progress);
            progress.lower = progress.lower.max(node.priority);
            progress.hint = self.records.first_ordinal(parts.records, path).or(progress.hint);
            if puzzle.is_goal(state) {
                return Err(Stop::Goal { cost, path });
            }
            progress.stats.expanded += 1;
            let mut result = Ok(());
            work.generate(state, (path != Path::EMPTY).then_some(node.step), |next, stats| {
                if result.is_ok() {
                    result = self.open(parts, puzzle, weight, &mut parent, next, stats);
                }
            });
            result?;
        }
        self.records.close(parts.records, record, parent.holder.map(|(_, holder)| holder));
        self.records.release(parts.records, parent.own_relay);
        self.records.release(parts.records, path.relay);
        Ok(())
    }

    /// Puts a successor in the queue, unless it is known at no greater cost or is a dead end.
    fn open(
        &mut self,
        parts: &mut Parts,
        puzzle: &impl Puzzle<State = S>,
        weight: Weight,
        parent: &mut Parent,
        next: Successor<S>,
        stats: &mut Stats,
    ) -> Result<(), Stop> {
        let cost = parent.cost.saturating_add(next.cost);
        let lookup = self.records.find(parts.records, puzzle, next.state);
        stats.table_hits += u64::from(lookup.known.is_some());
        if let Some((known, cost)) = lookup.known.filter(|&(_, known)| known <= cost) {
            if known != parent.record && self.records.is_open(parts.records, known) {
                let estimate = puzzle.estimate(self.records.state(parts.records, known));
                self.offer_holder(parts.records, parent, (priority(cost, estimate, weight), known));
            }
            return Ok(());
        }
        let estimate = puzzle.estimate(next.state);
        if estimate == DEAD_END {
            return Ok(());
        }
        let priority = priority(cost, estimate, weight);
        if priority.max(next.step) > self.width.largest() {
            return Err(Stop::TooNarrow);
        }
        if self.queue.is_full() {
            return Err(Stop::Full);
        }
        let record = self.records.open(parts.records, puzzle, &lookup, cost).ok_or(Stop::Full)?;
        let path = self.extend(parts.records, puzzle, parent, next.ordinal).ok_or(Stop::Full)?;
        self.records.retain(parts.records, path.relay);
        self.push(parts, &Open { priority, step: next.step, record, path });
        self.offer_holder(parts.records, parent, (priority, record));
        Ok(())
    }

    /// Makes an open successor the parent's holder, if it will leave the queue after the others.
    fn offer_holder(&self, words: &[u32], parent: &mut Parent, successor: (u32, Id)) {
        let tie_break = |id| self.records.tie_break(words, id);
        if parent.holder.is_none_or(|holder| precedes(holder, successor, tie_break)) {
            parent.holder = Some(successor);
        }
    }

    /// The parent's path and one more move, if there is room for it.
    fn extend(
        &mut self,
        words: &mut [u32],
        puzzle: &impl Puzzle<State = S>,
        parent: &mut Parent,
        ordinal: u32,
    ) -> Option<Path> {
        if let Some(trail) = parent.path.trail.then(ordinal) {
            return Some(Path { trail, ..parent.path });
        }
        if parent.own_relay.is_none() {
            parent.own_relay = Some(self.records.new_relay(words, puzzle, parent.path)?);
        }
        Some(Path { relay: parent.own_relay, trail: Trail::EMPTY.then(ordinal)? })
    }

    fn push(&mut self, parts: &mut Parts, node: &Open) {
        self.queue.push(parts.queue, node, |id| self.records.tie_break(parts.records, id));
    }

    /// Copies the last trail of `left` over the queue, which is longer than any chain of relays.
    fn gather(&mut self, memory: &mut [u32], cost: u32, left: Path, end: usize) -> Option<End> {
        let trails = end - 1;
        debug_assert!(trails >= self.queue_start);
        memory[trails] = left.trail.0;
        let Some(relay) = left.relay else { return Some(End::Found { cost, trails }) };
        self.stage = Stage::Gathering { cost, left: self.records.path(memory, relay), trails };
        None
    }
}
