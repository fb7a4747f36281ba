//! The states that A* remembers, in a chained hash table that forgets closed ones.
//!
//! A forgotten state that is met again gets searched again, with all that lies behind it. Where
//! moves can be taken back, only its own successors can meet it. So each closed record is *held* by
//! the successor that will be expanded last, and is forgotten after that if at all possible. What
//! stays is the boundary of the searched region, as in Zhou and Hansen's sparse-memory search.
//!
//! A record may also be a *relay*, which keeps a full trail for all the nodes that descend from it.
//! Paths back from a frontier soon merge, so few relays stay alive.

mod layout;

use core::cmp::Reverse;

use self::layout::{Closed, Free, Layout, Listing, Open, Relay, State};
use super::plain::hash;
use super::trail::Path;
use super::width::{Id, Width};
use super::{PlainState, Puzzle};
use crate::engine::Fuel;

/// No bucket grows longer, which bounds a look-up. To leave a state out is to forget it: safe.
const LONGEST_CHAIN: usize = 16;

/// The records that are looked at for one that holds others, when no other can be forgotten.
const LONGEST_SWEEP: usize = 64;

/// A circular list of closed records, named by its newest one, which links to its oldest.
type Ring = Option<Id>;

/// How the search chooses among nodes of one priority, and whether it forgets.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// The node that has come furthest goes first, so a good estimate leads straight to the goal.
    /// That leaves a long, ragged frontier behind, so it is of use only while everything fits.
    Eager,
    /// The node nearest the start goes first, as in Zhou and Hansen's breadth-first heuristic
    /// search. The frontier stays short, and closed states are forgotten.
    Frugal,
}

/// What a look-up found.
pub(super) struct Lookup<S> {
    state: S,
    bucket: usize,
    bucket_is_full: bool,
    /// The state's record and cost.
    pub known: Option<(Id, u32)>,
}

/// The bookkeeping for the records. Every call is given the same words.
pub(super) struct Records<S> {
    layout: Layout<S>,
    pub style: Style,
    cleared_words: usize,
    /// Records beyond this many have never been used.
    used: usize,
    free: Option<Id>,
    /// The closed records that no open one holds.
    unheld: Ring,
    /// The record at which the last sweep for a held one stopped.
    swept: Id,
    /// A closed record that is spared, as in Brent's cycle detection.
    landmark: Option<Id>,
    openings: u32,
    /// How many states have been forgotten.
    pub forgotten: u64,
}

impl<S: PlainState> Records<S> {
    /// The words for two records and two buckets.
    pub const fn pair_words(width: Width) -> usize {
        Layout::<S>::words(width, 2, 2)
    }

    pub fn new(capacity: usize, width: Width, style: Style) -> Self {
        Self {
            layout: Layout::new(capacity, width),
            style,
            cleared_words: 0,
            used: 0,
            free: None,
            unheld: None,
            swept: Id::MIN,
            landmark: None,
            openings: 0,
            forgotten: 0,
        }
    }

    /// Empties the buckets as far as the fuel allows, and says whether the table is ready.
    pub fn clear(&mut self, words: &mut [u32], fuel: &mut Fuel) -> bool {
        self.layout.clear(words, &mut self.cleared_words, fuel)
    }

    pub fn words_in_use(&self) -> usize {
        Layout::<S>::words(self.layout.width, self.layout.capacity, self.used)
    }

    pub fn state(&self, words: &[u32], id: Id) -> S {
        self.layout.state(words, id)
    }

    pub fn cost(&self, words: &[u32], id: Id) -> u32 {
        self.layout.get(words, id, State::Cost)
    }

    /// Orders open records of one priority, least first. At one cost the older goes first:
    /// neighbours then close at about the same time, so that each can be forgotten sooner.
    pub fn tie_break(&self, words: &[u32], id: Id) -> impl Ord + use<S> {
        let serial = self.layout.get(words, id, Open::Serial);
        let age = self.openings.wrapping_sub(serial) & self.layout.width.largest();
        let depth = match self.style {
            Style::Eager => u32::MAX - self.cost(words, id),
            Style::Frugal => self.cost(words, id),
        };
        (depth, Reverse(age))
    }

    /// Looks for a state, or one that is symmetric to it.
    pub fn find(&self, words: &[u32], puzzle: &impl Puzzle<State = S>, state: S) -> Lookup<S> {
        let canonical = puzzle.canonical(state);
        let bucket = hash(canonical, self.layout.capacity);
        let (mut next, mut length) = (self.layout.width.link(words, bucket), 0);
        while let Some(id) = next {
            let other = self.state(words, id);
            if other == state || puzzle.canonical(other) == canonical {
                let known = Some((id, self.cost(words, id)));
                return Lookup { state, bucket, bucket_is_full: false, known };
            }
            (next, length) = (self.layout.link(words, id, State::NextInBucket), length + 1);
        }
        Lookup { state, bucket, bucket_is_full: length == LONGEST_CHAIN, known: None }
    }

    /// Makes an open record for a state that was just looked up. It supersedes any known one.
    pub fn open(
        &mut self,
        words: &mut [u32],
        puzzle: &impl Puzzle<State = S>,
        lookup: &Lookup<S>,
        cost: u32,
    ) -> Option<Id> {
        if let Some((old, _)) = lookup.known {
            self.unlink(words, lookup.bucket, old);
            self.layout.set_listing(words, old, Listing::Superseded);
        }
        let id = self.allocate(words, puzzle)?;
        self.layout.set_state(words, id, lookup.state);
        self.openings = self.openings.wrapping_add(1);
        self.layout.set(words, id, Open::Serial, self.openings & self.layout.width.largest());
        self.layout.set(words, id, State::Cost, cost);
        self.layout.set_link(words, id, Open::Held, None);
        if lookup.bucket_is_full {
            self.layout.set_listing(words, id, Listing::LeftOut);
        } else {
            let head = self.layout.width.link(words, lookup.bucket);
            self.layout.set_listing(words, id, Listing::Before(head));
            self.layout.width.set_link(words, lookup.bucket, Some(id));
        }
        Some(id)
    }

    /// Whether a cheaper way to the state has been found.
    pub fn is_superseded(&self, words: &[u32], id: Id) -> bool {
        self.layout.listing(words, id) == Listing::Superseded
    }

    /// Takes a record out of a bucket, and says whether it was there.
    fn unlink(&self, words: &mut [u32], bucket: usize, id: Id) -> bool {
        let mut place = bucket;
        while let Some(other) = self.layout.width.link(words, place) {
            if other == id {
                let next = self.layout.link(words, id, State::NextInBucket);
                self.layout.width.set_link(words, place, next);
                return true;
            }
            place = self.layout.place(other, State::NextInBucket);
        }
        false
    }

    pub fn is_open(&self, words: &[u32], id: Id) -> bool {
        self.layout.is_open(words, id)
    }

    /// Closes a record, which lets go of those that it holds. `holder` is an open successor.
    pub fn close(&mut self, words: &mut [u32], id: Id, holder: Option<Id>) {
        self.unheld = self.join(words, self.unheld, self.layout.link(words, id, Open::Held));
        self.layout.set_not_open(words, id);
        if self.is_superseded(words, id) {
            return self.set_free(words, id, None);
        }
        self.layout.set_link(words, id, Closed::NextInRing, Some(id));
        match holder {
            Some(holder) => {
                let held = self.join(words, self.layout.link(words, holder, Open::Held), Some(id));
                self.layout.set_link(words, holder, Open::Held, held);
            }
            None => self.unheld = self.join(words, self.unheld, Some(id)),
        }
    }

    /// Makes one ring of two.
    fn join(&self, words: &mut [u32], older: Ring, newer: Ring) -> Ring {
        if let Some((older, newer)) = older.zip(newer) {
            let oldest = self.layout.get(words, older, Closed::NextInRing);
            let oldest_of_newer = self.layout.get(words, newer, Closed::NextInRing);
            self.layout.set(words, older, Closed::NextInRing, oldest_of_newer);
            self.layout.set(words, newer, Closed::NextInRing, oldest);
        }
        newer.or(older)
    }

    /// Takes the record that has been unheld longest, or else a held one.
    fn take_closed(&mut self, words: &mut [u32]) -> Option<Id> {
        let newest = self.unheld.or_else(|| self.take_held_ring(words))?;
        let oldest = self.layout.link(words, newest, Closed::NextInRing)?;
        let second = self.layout.get(words, oldest, Closed::NextInRing);
        self.layout.set(words, newest, Closed::NextInRing, second);
        self.unheld = (oldest != newest).then_some(newest);
        Some(oldest)
    }

    /// The boundary does not fit. To forget a part of it costs time, but often less than IDA* would.
    fn take_held_ring(&mut self, words: &mut [u32]) -> Ring {
        (0..LONGEST_SWEEP).find_map(|_| {
            let is_last = self.swept.get() as usize == self.layout.capacity;
            self.swept = if is_last { Id::MIN } else { self.swept.saturating_add(1) };
            let is_open = self.is_open(words, self.swept);
            let ring = self.layout.link(words, self.swept, Open::Held).filter(|_| is_open)?;
            self.layout.set_link(words, self.swept, Open::Held, None);
            Some(ring)
        })
    }

    fn set_free(&mut self, words: &mut [u32], id: Id, owed: Option<Id>) {
        self.layout.set_link(words, id, Free::Owed, owed);
        self.layout.set_link(words, id, Free::Next, self.free);
        self.free = Some(id);
    }

    /// A free record, a new one, or else a closed one, which is forgotten.
    fn allocate(&mut self, words: &mut [u32], puzzle: &impl Puzzle<State = S>) -> Option<Id> {
        if let Some(id) = self.free {
            self.free = self.layout.link(words, id, Free::Next);
            // A dead relay lets go of the one before only now, so a long chain dies in small steps.
            self.release(words, self.layout.link(words, id, Free::Owed));
            return Some(id);
        }
        if self.used < self.layout.capacity {
            self.used += 1;
            return Id::new(self.used as u32);
        }
        if self.style == Style::Eager {
            return None;
        }
        let mut id = self.take_closed(words)?;
        // A search could run round a long cycle for as long as it forgets what lies behind it.
        // One record is kept for ever longer, so that the search meets it again and stops.
        if (self.forgotten + 1).is_power_of_two() {
            id = self.landmark.replace(id).or_else(|| self.take_closed(words))?;
        }
        if let Listing::Before(_) = self.layout.listing(words, id) {
            let bucket = hash(puzzle.canonical(self.state(words, id)), self.layout.capacity);
            // It is missing only if `canonical` has changed its answer. The record then stays where
            // it is, since to use it again would join two buckets, perhaps in a loop.
            if !self.unlink(words, bucket, id) {
                return None;
            }
        }
        self.forgotten += 1;
        Some(id)
    }

    /// Makes a relay that stands for a path. The caller holds one reference to it.
    pub fn new_relay(
        &mut self,
        words: &mut [u32],
        puzzle: &impl Puzzle<State = S>,
        path: Path,
    ) -> Option<Id> {
        let id = self.allocate(words, puzzle)?;
        self.layout.set_trail(words, id, path.trail);
        let first = self.first_ordinal(words, path).unwrap_or(0);
        self.layout.set(words, id, Relay::FirstOrdinal, first);
        self.layout.set(words, id, Relay::References, 1);
        self.layout.set_not_open(words, id);
        self.layout.set_link(words, id, Relay::Before, path.relay);
        self.retain(words, path.relay);
        Some(id)
    }

    /// The path that a relay stands for.
    pub fn path(&self, words: &[u32], relay: Id) -> Path {
        let trail = self.layout.trail(words, relay);
        Path { relay: self.layout.link(words, relay, Relay::Before), trail }
    }

    /// The ordinal of a path's first move, if it has one.
    pub fn first_ordinal(&self, words: &[u32], mut path: Path) -> Option<u32> {
        let relayed = path.relay.map(|id| self.layout.get(words, id, Relay::FirstOrdinal));
        relayed.or_else(|| path.trail.next())
    }

    pub fn retain(&self, words: &mut [u32], relay: Option<Id>) {
        let Some(id) = relay else { return };
        let references = self.layout.get(words, id, Relay::References);
        self.layout.set(words, id, Relay::References, references + 1);
    }

    pub fn release(&mut self, words: &mut [u32], relay: Option<Id>) {
        let Some(id) = relay else { return };
        match self.layout.get(words, id, Relay::References) - 1 {
            0 => self.set_free(words, id, self.layout.link(words, id, Relay::Before)),
            left => self.layout.set(words, id, Relay::References, left),
        }
    }
}
