//! The states that A* remembers, in a chained hash table that forgets closed ones.
//!
//! A forgotten state that is met again gets searched again, with all that lies behind it. Where
//! moves can be taken back, only its own successors can meet it. So each closed record is *held* by
//! the successor that will be expanded last, and is forgotten after that if at all possible. What
//! stays is the boundary of the searched region, as in Zhou and Hansen's sparse-memory search.
//!
//! The memory holds the head of each bucket, then four numbers for each record, then the words of
//! each record. These mean different things in a record's different roles:
//!
//! | Role | Words | First number | Second number | Third number | Fourth number |
//! |---|---|---|---|---|---|
//! | Open | The state | Its cost | Next in the bucket | When it was opened | The ring that it holds |
//! | Closed | The state | Its cost | Next in the bucket | Next in its ring | Itself |
//! | Relay | A trail | The path's first move | How many refer to it | The relay before | Itself |
//! | Free | | | Next free record | The relay before | Itself |
//!
//! A relay keeps a full [`Trail`] for all the nodes that descend from it. Paths back from a
//! frontier soon merge, so few relays stay alive.

use core::cmp::Reverse;
use core::marker::PhantomData;

use super::plain::hash;
use super::trail::{Path, Trail};
use super::width::{Id, Width};
use super::{PlainState, Puzzle};
use crate::engine::{Fuel, fill_sliced, load, store, words_in};

/// No bucket grows longer, which bounds a look-up. To leave a state out is to forget it: safe.
const LONGEST_CHAIN: usize = 16;

/// The records that are looked at for one that holds others, when no other can be forgotten.
const LONGEST_SWEEP: usize = 64;

const NUMBERS: usize = 4;
const COST: usize = 0;
const FIRST_ORDINAL: usize = 0;
const NEXT_IN_BUCKET: usize = 1;
const REFERENCES: usize = 1;
const NEXT_FREE: usize = 1;
const OPENED: usize = 2;
const NEXT_IN_RING: usize = 2;
const RELAY_BEFORE: usize = 2;
const HELD: usize = 3;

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
    width: Width,
    pub style: Style,
    /// The number of records, and also of buckets. It is even.
    capacity: usize,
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
    state: PhantomData<S>,
}

impl<S: PlainState> Records<S> {
    /// A relay needs one word, even if the state has none.
    const WORDS: usize = if words_in::<S>() == 0 { 1 } else { words_in::<S>() };

    /// The words for two records and two buckets.
    pub const fn pair_words(width: Width) -> usize {
        2 * Self::WORDS + width.words(2 * (NUMBERS + 1))
    }

    pub fn new(capacity: usize, width: Width, style: Style) -> Self {
        Self {
            width,
            style,
            capacity,
            cleared_words: 0,
            used: 0,
            free: None,
            unheld: None,
            swept: Id::MIN,
            landmark: None,
            openings: 0,
            forgotten: 0,
            state: PhantomData,
        }
    }

    /// Empties the buckets as far as the fuel allows, and says whether the table is ready.
    pub fn clear(&mut self, words: &mut [u32], fuel: &mut Fuel) -> bool {
        let heads = &mut words[..self.width.words(self.capacity)];
        fill_sliced(heads, 0, &mut self.cleared_words, fuel)
    }

    pub fn words_in_use(&self) -> usize {
        self.width.words(self.capacity + NUMBERS * self.used) + Self::WORDS * self.used
    }

    fn first_word(&self, id: Id) -> usize {
        self.width.words((1 + NUMBERS) * self.capacity) + Self::WORDS * (id.get() as usize - 1)
    }

    /// The place of one of a record's numbers, among the heads and all the numbers.
    fn place(&self, id: Id, number: usize) -> usize {
        self.capacity + NUMBERS * (id.get() as usize - 1) + number
    }

    fn get(&self, words: &[u32], id: Id, number: usize) -> u32 {
        self.width.get(words, self.place(id, number))
    }

    fn set(&self, words: &mut [u32], id: Id, number: usize, value: u32) {
        self.width.set(words, self.place(id, number), value);
    }

    fn link(&self, words: &[u32], id: Id, number: usize) -> Option<Id> {
        Id::new(self.get(words, id, number))
    }

    fn set_link(&self, words: &mut [u32], id: Id, number: usize, link: Option<Id>) {
        self.set(words, id, number, link.map_or(0, Id::get));
    }

    pub fn state(&self, words: &[u32], id: Id) -> S {
        load(&words[self.first_word(id)..])
    }

    pub fn cost(&self, words: &[u32], id: Id) -> u32 {
        self.get(words, id, COST)
    }

    /// Orders open records of one priority, least first. At one cost the older goes first:
    /// neighbours then close at about the same time, so that each can be forgotten sooner.
    pub fn tie_break(&self, words: &[u32], id: Id) -> impl Ord + use<S> {
        let age = self.openings.wrapping_sub(self.get(words, id, OPENED)) & self.width.largest();
        let depth = match self.style {
            Style::Eager => u32::MAX - self.cost(words, id),
            Style::Frugal => self.cost(words, id),
        };
        (depth, Reverse(age))
    }

    /// Looks for a state, or one that is symmetric to it.
    pub fn find(&self, words: &[u32], puzzle: &impl Puzzle<State = S>, state: S) -> Lookup<S> {
        let canonical = puzzle.canonical(state);
        let bucket = hash(canonical, self.capacity);
        let (mut next, mut length) = (self.width.link(words, bucket), 0);
        while let Some(id) = next {
            let other = self.state(words, id);
            if other == state || puzzle.canonical(other) == canonical {
                let known = Some((id, self.cost(words, id)));
                return Lookup { state, bucket, bucket_is_full: false, known };
            }
            (next, length) = (self.link(words, id, NEXT_IN_BUCKET), length + 1);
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
            self.set_link(words, old, NEXT_IN_BUCKET, Some(old));
        }
        let id = self.allocate(words, puzzle)?;
        store(&mut words[self.first_word(id)..], lookup.state);
        self.openings = self.openings.wrapping_add(1);
        self.set(words, id, OPENED, self.openings & self.width.largest());
        self.set(words, id, COST, cost);
        self.set_link(words, id, HELD, None);
        self.set_link(words, id, NEXT_IN_BUCKET, self.width.link(words, lookup.bucket));
        if !lookup.bucket_is_full {
            self.width.set_link(words, lookup.bucket, Some(id));
        }
        Some(id)
    }

    /// Whether a cheaper way to the state has been found. Such a record links to itself.
    pub fn is_superseded(&self, words: &[u32], id: Id) -> bool {
        self.link(words, id, NEXT_IN_BUCKET) == Some(id)
    }

    /// Takes a record out of its bucket, if it is there.
    fn unlink(&self, words: &mut [u32], bucket: usize, id: Id) {
        let mut place = bucket;
        while let Some(other) = self.width.link(words, place) {
            if other == id {
                return self.width.set(words, place, self.get(words, id, NEXT_IN_BUCKET));
            }
            place = self.place(other, NEXT_IN_BUCKET);
        }
    }

    pub fn is_open(&self, words: &[u32], id: Id) -> bool {
        self.link(words, id, HELD) != Some(id)
    }

    /// Closes a record, which lets go of those that it holds. `holder` is an open successor.
    pub fn close(&mut self, words: &mut [u32], id: Id, holder: Option<Id>) {
        self.unheld = self.join(words, self.unheld, self.link(words, id, HELD));
        self.set_link(words, id, HELD, Some(id));
        if self.is_superseded(words, id) {
            self.set_link(words, id, RELAY_BEFORE, None);
            return self.set_free(words, id);
        }
        self.set_link(words, id, NEXT_IN_RING, Some(id));
        match holder {
            Some(holder) => {
                let held = self.join(words, self.link(words, holder, HELD), Some(id));
                self.set_link(words, holder, HELD, held);
            }
            None => self.unheld = self.join(words, self.unheld, Some(id)),
        }
    }

    /// Makes one ring of two.
    fn join(&self, words: &mut [u32], older: Ring, newer: Ring) -> Ring {
        if let Some((older, newer)) = older.zip(newer) {
            let oldest = self.get(words, older, NEXT_IN_RING);
            self.set(words, older, NEXT_IN_RING, self.get(words, newer, NEXT_IN_RING));
            self.set(words, newer, NEXT_IN_RING, oldest);
        }
        newer.or(older)
    }

    /// Takes the record that has been unheld longest, or else a held one.
    fn take_closed(&mut self, words: &mut [u32]) -> Option<Id> {
        let newest = self.unheld.or_else(|| self.take_held_ring(words))?;
        let oldest = self.link(words, newest, NEXT_IN_RING)?;
        self.set(words, newest, NEXT_IN_RING, self.get(words, oldest, NEXT_IN_RING));
        self.unheld = (oldest != newest).then_some(newest);
        Some(oldest)
    }

    /// The boundary does not fit. To forget a part of it costs time, but often less than IDA* would.
    fn take_held_ring(&mut self, words: &mut [u32]) -> Ring {
        (0..LONGEST_SWEEP).find_map(|_| {
            let is_last = self.swept.get() as usize == self.capacity;
            self.swept = if is_last { Id::MIN } else { self.swept.saturating_add(1) };
            let ring = self.link(words, self.swept, HELD).filter(|&ring| ring != self.swept)?;
            self.set_link(words, self.swept, HELD, None);
            Some(ring)
        })
    }

    fn set_free(&mut self, words: &mut [u32], id: Id) {
        self.set_link(words, id, NEXT_FREE, self.free);
        self.free = Some(id);
    }

    /// A free record, a new one, or else a closed one, which is forgotten.
    fn allocate(&mut self, words: &mut [u32], puzzle: &impl Puzzle<State = S>) -> Option<Id> {
        if let Some(id) = self.free {
            self.free = self.link(words, id, NEXT_FREE);
            // A dead relay lets go of the one before only now, so a long chain dies in small steps.
            self.release(words, self.link(words, id, RELAY_BEFORE));
            return Some(id);
        }
        if self.used < self.capacity {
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
        let bucket = hash(puzzle.canonical(self.state(words, id)), self.capacity);
        self.unlink(words, bucket, id);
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
        words[self.first_word(id)] = path.trail.0;
        self.set(words, id, FIRST_ORDINAL, self.first_ordinal(words, path).unwrap_or(0));
        self.set(words, id, REFERENCES, 1);
        self.set_link(words, id, HELD, Some(id));
        self.set_link(words, id, RELAY_BEFORE, path.relay);
        self.retain(words, path.relay);
        Some(id)
    }

    /// The path that a relay stands for.
    pub fn path(&self, words: &[u32], relay: Id) -> Path {
        let trail = Trail(words[self.first_word(relay)]);
        Path { relay: self.link(words, relay, RELAY_BEFORE), trail }
    }

    /// The ordinal of a path's first move, if it has one.
    pub fn first_ordinal(&self, words: &[u32], mut path: Path) -> Option<u32> {
        path.relay.map(|id| self.get(words, id, FIRST_ORDINAL)).or_else(|| path.trail.next())
    }

    pub fn retain(&self, words: &mut [u32], relay: Option<Id>) {
        let Some(id) = relay else { return };
        self.set(words, id, REFERENCES, self.get(words, id, REFERENCES) + 1);
    }

    pub fn release(&mut self, words: &mut [u32], relay: Option<Id>) {
        let Some(id) = relay else { return };
        match self.get(words, id, REFERENCES) - 1 {
            0 => self.set_free(words, id),
            left => self.set(words, id, REFERENCES, left),
        }
    }
}
