//! A* that forgets closed states when it needs their room.
//!
//! No open node is ever dropped, and a state is opened again when a cheaper way to it is found. So
//! some node of a cheapest plan is always open at its best cost, whatever has been forgotten and
//! however inconsistent the estimate. Hence each priority that is taken from the queue is a lower
//! bound, the first goal taken is good enough, and an empty queue proves that no plan exists.
//!
//! A greedy search is the exception. It drops nodes to fit, and is used only for its plan.
//!
//! The first try remembers everything. When that no longer fits, the search starts again in a
//! [`Style`] that needs less room, which repeats at most one memory's worth of nodes.
//!
//! Forgotten states can come back without end. Their paths then grow, and so do their chains of
//! relays, until the memory is full. This phase therefore always ends.

use core::marker::PhantomData;

use super::frontier::{Frontier, Stop};
use super::queue::Queue;
use super::records::{Ledger, Records, Style};
use super::trail::Path;
use super::width::Width;
use super::work::{Outcome, TOO_DEAR, Work};
use super::{PlainState, Puzzle};
use crate::engine::fill_sliced;

/// A narrow link can name this many pairs of records.
const NARROW_PAIRS: usize = Width::Narrow.largest() as usize / 2;

/// How A* ends.
pub(super) enum End {
    /// The trails of a plan fill the memory from this word to its end.
    Found {
        trails: usize,
    },
    Over(Outcome),
}

enum Stage {
    /// Emptying the buckets.
    Clearing {
        done: usize,
    },
    Searching,
    /// Copying a plan's trails to the end of the memory, from the last one back.
    Gathering {
        left: Path,
        trails: usize,
    },
}

/// The memory holds the records, then the queue. The queue has one slot for two records, since
/// a search must remember about as many closed states as open ones to keep from turning back.
pub(super) struct BestFirst<S> {
    stage: Stage,
    width: Width,
    pairs: usize,
    ledger: Ledger,
    /// The nodes in the queue, and the most that it has had.
    queued: usize,
    most_queued: usize,
    state: PhantomData<S>,
}

impl<S: PlainState> BestFirst<S> {
    /// The words for two records, two buckets and one slot.
    const fn pair_words(width: Width) -> usize {
        Records::<S>::words(width, 2, 2) + Queue::slot_words(width)
    }

    /// The words for this many records, if their numbers are no wider than they must be.
    pub const fn words_needed(records: usize) -> usize {
        let pairs = records.div_ceil(2);
        let width = if pairs <= NARROW_PAIRS { Width::Narrow } else { Width::Wide };
        pairs.saturating_mul(Self::pair_words(width))
    }

    pub fn new(words: usize, begins_eagerly: bool) -> Self {
        let style = if begins_eagerly { Style::Eager } else { Style::Frugal };
        let is_large = words >= NARROW_PAIRS.saturating_mul(Self::pair_words(Width::Wide));
        Self::with(words, if is_large { Width::Wide } else { Width::Narrow }, style)
    }

    fn with(words: usize, width: Width, style: Style) -> Self {
        Self {
            stage: Stage::Clearing { done: 0 },
            width,
            pairs: (words / Self::pair_words(width)).min(width.largest() as usize / 2),
            ledger: Ledger::new(style),
            queued: 0,
            most_queued: 0,
            state: PhantomData,
        }
    }

    /// Works for a while, and says whether that ended the phase.
    pub fn advance<P: Puzzle<State = S>>(
        &mut self,
        memory: &mut [u32],
        work: &mut Work<P>,
    ) -> Option<End> {
        let stop = match &mut self.stage {
            Stage::Clearing { .. } if self.pairs == 0 => Stop::Full,
            Stage::Clearing { done } => {
                let buckets = &mut memory[..self.width.words(2 * self.pairs)];
                if fill_sliced(buckets, 0, done, work.fuel) {
                    self.stage = Stage::Searching;
                }
                return None;
            }
            Stage::Searching => self.search(memory, work).err()?,
            &mut Stage::Gathering { left, trails } => {
                *work.fuel -= 1;
                return self.gather(memory, left, trails);
            }
        };
        let (width, style) = match stop {
            Stop::Exhausted => return Some(End::Over(Outcome::Unsolvable)),
            Stop::Full if self.ledger.style == Style::Eager => (self.width, Style::Frugal),
            Stop::Full => return Some(End::Over(Outcome::Full)),
            Stop::Goal { cost: TOO_DEAR, .. } => return Some(End::Over(Outcome::TooDear)),
            Stop::Goal { path, .. } => {
                self.stage = Stage::Gathering { left: path, trails: memory.len() };
                return None;
            }
            Stop::TooNarrow => (Width::Wide, self.ledger.style),
        };
        *self = Self::with(memory.len(), width, style);
        None
    }

    fn queue_start(&self) -> usize {
        self.pairs * Records::<S>::words(self.width, 2, 2)
    }

    /// Takes nodes until the fuel is gone, the turn is up, or the search must stop.
    fn search<P: Puzzle<State = S>>(
        &mut self,
        memory: &mut [u32],
        work: &mut Work<P>,
    ) -> Result<(), Stop> {
        let (is_new, forgotten) = (self.ledger.used == 0, self.ledger.forgotten);
        let (records, queue) = memory.split_at_mut(self.queue_start());
        let records = Records::new(records, 2 * self.pairs, self.width, &mut self.ledger);
        let queue = Queue::new(queue, self.pairs, self.width, self.queued);
        let frontier = &mut Frontier::new(records, queue, work);
        let result = if is_new { frontier.open_start(work.start) } else { frontier.search(work) };
        self.queued = frontier.queue.length;
        self.most_queued = self.most_queued.max(frontier.queue.longest);
        work.progress.stats.table_evictions += self.ledger.forgotten - forgotten;
        let records = Records::<S>::words(self.width, 2 * self.pairs, self.ledger.used);
        work.note_words_in_use(records + self.most_queued * Queue::slot_words(self.width));
        result
    }

    /// Drops a poor node if the queue is nearly full, and says whether it did. After that the search
    /// is a beam, and proves nothing.
    pub fn shed(&mut self, memory: &mut [u32]) -> bool {
        if !matches!(self.stage, Stage::Searching) || self.queued <= self.pairs - self.pairs / 8 {
            return false;
        }
        let (records, queue) = memory.split_at_mut(self.queue_start());
        let mut records = Records::<S>::new(records, 2 * self.pairs, self.width, &mut self.ledger);
        let leaf = Queue::new(queue, self.pairs, self.width, self.queued).take_leaf();
        let Some(node) = leaf else { return false };
        records.close(node.rank.record, None);
        records.release(node.path.relay);
        self.queued -= 1;
        true
    }

    /// Copies the last trail of `left` over the queue, which is longer than any chain of relays.
    fn gather(&mut self, memory: &mut [u32], left: Path, end: usize) -> Option<End> {
        let trails = end - 1;
        debug_assert!(trails >= self.queue_start());
        memory[trails] = left.trail.0;
        let Some(relay) = left.relay else { return Some(End::Found { trails }) };
        let records = Records::<S>::new(memory, 2 * self.pairs, self.width, &mut self.ledger);
        self.stage = Stage::Gathering { left: records.path(relay), trails };
        None
    }
}
