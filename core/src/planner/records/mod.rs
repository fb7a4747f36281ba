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

use self::layout::{Closed, Free, Layout, Listing, Open, Relay, State};
use super::plain::hash;
use super::trail::Path;
use super::width::{Id, Width};
use super::{PlainState, Puzzle};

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

/// What is known of the records between slices.
pub(super) struct Ledger {
    pub style: Style,
    /// Records beyond this many have never been used.
    pub used: usize,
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

impl Ledger {
    pub fn new(style: Style) -> Self {
        Self {
            style,
            used: 0,
            free: None,
            unheld: None,
            swept: Id::MIN,
            landmark: None,
            openings: 0,
            forgotten: 0,
        }
    }
}

/// The records during one slice. Their words begin with the buckets, which must start as zeros.
pub(super) struct Records<'m, S> {
    layout: Layout<'m, S>,
    ledger: &'m mut Ledger,
}

impl<'m, S: PlainState> Records<'m, S> {
    /// The words for this even number of buckets, and this many records.
    pub const fn words(width: Width, buckets: usize, records: usize) -> usize {
        Layout::<S>::words(width, buckets, records)
    }

    pub fn new(
        words: &'m mut [u32],
        capacity: usize,
        width: Width,
        ledger: &'m mut Ledger,
    ) -> Self {
        Self { layout: Layout::new(words, capacity, width), ledger }
    }

    pub fn largest_number(&self) -> u32 {
        self.layout.largest
    }

    pub fn may_forget(&self) -> bool {
        self.ledger.style == Style::Frugal
    }

    #[inline(always)]
    pub fn state(&self, id: Id) -> S {
        self.layout.state(id)
    }

    #[inline(always)]
    pub fn cost(&self, id: Id) -> u32 {
        self.layout.get(id, State::Cost)
    }

    /// Whether one open record goes before another of the same priority. At one cost the older
    /// does: neighbours then close at about the same time, so that each can be forgotten sooner.
    #[inline(never)]
    pub fn wins_tie(&self, one: Id, other: Id) -> bool {
        let read = |id| (self.cost(id), self.layout.get(id, Open::Serial));
        let ((cost, serial), (other_cost, other_serial)) = (read(one), read(other));
        if cost != other_cost {
            return (cost < other_cost) == (self.ledger.style == Style::Frugal);
        }
        // Serial numbers wrap, so the older is the one that is behind by less than half a round.
        serial.wrapping_sub(other_serial) & self.layout.largest > self.layout.largest / 2
    }

    /// Looks for a state, or one that is symmetric to it.
    pub fn find(&self, puzzle: &impl Puzzle<State = S>, state: S) -> Lookup<S> {
        let canonical = puzzle.canonical(state);
        let bucket = hash(canonical, self.layout.capacity);
        let (mut next, mut length) = (self.layout.head(bucket), 0);
        while let Some(id) = next {
            let other = self.state(id);
            if other == state || puzzle.canonical(other) == canonical {
                let known = Some((id, self.cost(id)));
                return Lookup { state, bucket, bucket_is_full: false, known };
            }
            (next, length) = (self.layout.link(id, State::NextInBucket), length + 1);
        }
        Lookup { state, bucket, bucket_is_full: length == LONGEST_CHAIN, known: None }
    }

    /// Makes an open record for a state that was just looked up. It supersedes any known one.
    pub fn open(
        &mut self,
        puzzle: &impl Puzzle<State = S>,
        lookup: &Lookup<S>,
        cost: u32,
    ) -> Option<Id> {
        if let Some((old, _)) = lookup.known {
            self.unlink(lookup.bucket, old);
            self.layout.set_listing(old, Listing::Superseded);
        }
        let id = self.allocate(puzzle)?;
        self.layout.set_state(id, lookup.state);
        self.ledger.openings = self.ledger.openings.wrapping_add(1);
        self.layout.set(id, Open::Serial, self.ledger.openings & self.layout.largest);
        self.layout.set(id, State::Cost, cost);
        self.layout.set_link(id, Open::Held, None);
        if lookup.bucket_is_full {
            self.layout.set_listing(id, Listing::LeftOut);
        } else {
            let head = self.layout.head(lookup.bucket);
            self.layout.set_listing(id, Listing::Before(head));
            self.layout.set_head(lookup.bucket, Some(id));
        }
        Some(id)
    }

    /// Whether a cheaper way to the state has been found.
    #[inline(always)]
    pub fn is_superseded(&self, id: Id) -> bool {
        self.layout.listing(id) == Listing::Superseded
    }

    /// Takes a record out of a bucket, and says whether it was there.
    fn unlink(&mut self, bucket: usize, id: Id) -> bool {
        let (mut before, mut next) = (None, self.layout.head(bucket));
        while let Some(other) = next {
            next = self.layout.link(other, State::NextInBucket);
            if other == id {
                match before {
                    Some(before) => self.layout.set_link(before, State::NextInBucket, next),
                    None => self.layout.set_head(bucket, next),
                }
                return true;
            }
            before = Some(other);
        }
        false
    }

    #[inline(always)]
    pub fn is_open(&self, id: Id) -> bool {
        self.layout.is_open(id)
    }

    /// Closes a record, which lets go of those that it holds. `holder` is an open successor.
    pub fn close(&mut self, id: Id, holder: Option<Id>) {
        self.ledger.unheld = self.join(self.ledger.unheld, self.layout.link(id, Open::Held));
        self.layout.set_not_open(id);
        if self.is_superseded(id) {
            return self.set_free(id, None);
        }
        self.layout.set_link(id, Closed::NextInRing, Some(id));
        match holder {
            Some(holder) => {
                let held = self.join(self.layout.link(holder, Open::Held), Some(id));
                self.layout.set_link(holder, Open::Held, held);
            }
            None => self.ledger.unheld = self.join(self.ledger.unheld, Some(id)),
        }
    }

    /// Makes one ring of two.
    #[inline(always)]
    fn join(&mut self, older: Ring, newer: Ring) -> Ring {
        if let Some((older, newer)) = older.zip(newer) {
            self.splice(older, newer);
        }
        newer.or(older)
    }

    fn splice(&mut self, older: Id, newer: Id) {
        let oldest = self.layout.get(older, Closed::NextInRing);
        let oldest_of_newer = self.layout.get(newer, Closed::NextInRing);
        self.layout.set(older, Closed::NextInRing, oldest_of_newer);
        self.layout.set(newer, Closed::NextInRing, oldest);
    }

    /// Takes the record that has been unheld longest, or else a held one.
    fn take_closed(&mut self) -> Option<Id> {
        let newest = self.ledger.unheld.or_else(|| self.take_held_ring())?;
        let oldest = self.layout.link(newest, Closed::NextInRing)?;
        let second = self.layout.get(oldest, Closed::NextInRing);
        self.layout.set(newest, Closed::NextInRing, second);
        self.ledger.unheld = (oldest != newest).then_some(newest);
        Some(oldest)
    }

    /// The boundary does not fit. To forget a part of it costs time, but often less than IDA* would.
    fn take_held_ring(&mut self) -> Ring {
        (0..LONGEST_SWEEP).find_map(|_| {
            let is_last = self.ledger.swept.get() as usize == self.layout.capacity;
            self.ledger.swept = if is_last { Id::MIN } else { self.ledger.swept.saturating_add(1) };
            let is_open = self.is_open(self.ledger.swept);
            let ring = self.layout.link(self.ledger.swept, Open::Held).filter(|_| is_open)?;
            self.layout.set_link(self.ledger.swept, Open::Held, None);
            Some(ring)
        })
    }

    fn set_free(&mut self, id: Id, owed: Option<Id>) {
        self.layout.set_link(id, Free::Owed, owed);
        self.layout.set_link(id, Free::Next, self.ledger.free);
        self.ledger.free = Some(id);
    }

    /// A free record, a new one, or else a closed one, which is forgotten.
    fn allocate(&mut self, puzzle: &impl Puzzle<State = S>) -> Option<Id> {
        if let Some(id) = self.ledger.free {
            self.ledger.free = self.layout.link(id, Free::Next);
            // A dead relay lets go of the one before only now, so a long chain dies in small steps.
            self.release(self.layout.link(id, Free::Owed));
            return Some(id);
        }
        if self.ledger.used < self.layout.capacity {
            self.ledger.used += 1;
            return Id::new(self.ledger.used as u32);
        }
        if !self.may_forget() {
            return None;
        }
        let mut id = self.take_closed()?;
        // A search could run round a long cycle for as long as it forgets what lies behind it.
        // One record is kept for ever longer, so that the search meets it again and stops.
        if (self.ledger.forgotten + 1).is_power_of_two() {
            id = self.ledger.landmark.replace(id).or_else(|| self.take_closed())?;
        }
        if let Listing::Before(_) = self.layout.listing(id) {
            let bucket = hash(puzzle.canonical(self.state(id)), self.layout.capacity);
            // It is missing only if `canonical` has changed its answer. The record then stays where
            // it is, since to use it again would join two buckets, perhaps in a loop.
            if !self.unlink(bucket, id) {
                return None;
            }
        }
        self.ledger.forgotten += 1;
        Some(id)
    }

    /// Makes a relay that stands for a path. The caller holds one reference to it.
    pub fn new_relay(&mut self, puzzle: &impl Puzzle<State = S>, path: Path) -> Option<Id> {
        let id = self.allocate(puzzle)?;
        self.layout.set_trail(id, path.trail);
        let first = self.first_ordinal(path).unwrap_or(0);
        self.layout.set(id, Relay::FirstOrdinal, first);
        self.layout.set(id, Relay::References, 1);
        self.layout.set_not_open(id);
        self.layout.set_link(id, Relay::Before, path.relay);
        self.retain(path.relay);
        Some(id)
    }

    /// The path that a relay stands for.
    pub fn path(&self, relay: Id) -> Path {
        let trail = self.layout.trail(relay);
        Path { relay: self.layout.link(relay, Relay::Before), trail }
    }

    /// The ordinal of a path's first move, if it has one.
    #[inline(always)]
    pub fn first_ordinal(&self, mut path: Path) -> Option<u32> {
        let relayed = path.relay.map(|id| self.layout.get(id, Relay::FirstOrdinal));
        relayed.or_else(|| path.trail.next())
    }

    #[inline(always)]
    pub fn retain(&mut self, relay: Option<Id>) {
        let Some(id) = relay else { return };
        let references = self.layout.get(id, Relay::References);
        self.layout.set(id, Relay::References, references + 1);
    }

    pub fn release(&mut self, relay: Option<Id>) {
        let Some(id) = relay else { return };
        match self.layout.get(id, Relay::References) - 1 {
            0 => self.set_free(id, self.layout.link(id, Relay::Before)),
            left => self.layout.set(id, Relay::References, left),
        }
    }
}
