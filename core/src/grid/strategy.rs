//! What a strategy is: a search that may offer a plan or a bound, and knows of no other.

use core::task::Poll;

use super::common::{Action, Random};
use super::incumbent::{Candidate, Incumbent};
use super::problem::Instance;
use crate::engine::Fuel;
use crate::{Options, Stats, Status};

/// One turn of a search. It starts afresh, in memory of any contents, and may be dropped between
/// any two steps.
pub trait Strategy {
    /// Works until the fuel is gone or it has something to tell. Nothing may depend on where the
    /// fuel ran out.
    fn step(&mut self, context: &mut Context<'_>, fuel: &mut Fuel) -> Poll<Event>;
}

/// All that a strategy may use.
pub struct Context<'a> {
    pub instance: Instance<'a>,
    pub options: Options,
    pub incumbent: Incumbent,
    /// The incumbent's plan.
    pub plan: &'a mut [Action],
    /// It is the same throughout a turn. If the strategy's row asks for the
    /// [`Floor`](super::common::Floor), that is at its front, with so many `tables` of distances.
    pub memory: &'a mut [u32],
    pub tables: usize,
    /// The work of the strategy's turns so far.
    pub spent: u64,
    pub random: &'a mut Random,
    pub stats: &'a mut Stats,
}

/// What a strategy has to tell. Any but the first four ends its turn.
pub enum Event {
    /// No plan costs less than this.
    Bound(u32),
    /// Some plan exists.
    Solvable,
    /// It is nearer to a result than it has been, which earns it a longer turn.
    Headway,
    /// It has changed the incumbent's plan in place, which now costs so much less.
    Saved(u32),
    Plan(Candidate),
    /// No plan exists.
    Unsolvable,
    /// It has given up for this turn.
    Stuck,
    /// It has no more to give.
    Finished,
    /// It cannot work in this memory, for this reason.
    Failed(Status),
}

impl Event {
    pub const NOTHING_NEW: Self = Self::Bound(0);
    pub const OUT_OF_MEMORY: Poll<Self> = Poll::Ready(Self::Failed(Status::OutOfMemory));
}

impl Stats {
    /// Notes that so many words of the memory are in use.
    pub(super) fn note_words(&mut self, words: usize) {
        self.memory_bytes = self.memory_bytes.max(size_of::<u32>() as u64 * words as u64);
    }
}
