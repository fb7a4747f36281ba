//! Where the records lie in memory, and what their numbers mean.
//!
//! The memory holds the head of each bucket, then four numbers for each record, then the words of
//! each record. A record has one role at a time, and each role has its own enum of fields.

use core::marker::PhantomData;

use crate::engine::{Fuel, fill_sliced, load, store, words_in};
use crate::planner::PlainState;
use crate::planner::trail::Trail;
use crate::planner::width::{Id, Width};

const NUMBERS: usize = 4;

/// The fields of a record whose words are a state, be it open or closed.
#[derive(Clone, Copy)]
pub(super) enum State {
    Cost = 0,
    /// The next record, or one of the marks of a [`Listing`].
    NextInBucket = 1,
}

/// The other fields of an open state.
#[derive(Clone, Copy)]
pub(super) enum Open {
    /// How many records had been opened before it.
    Serial = 2,
    /// The ring of closed records that it holds. In every other role the record's own id stands
    /// here, which is how [`Layout::is_open`] can tell.
    Held = 3,
}

/// The other field of a closed state.
#[derive(Clone, Copy)]
pub(super) enum Closed {
    NextInRing = 2,
}

/// The fields of a record whose word is a trail.
#[derive(Clone, Copy)]
pub(super) enum Relay {
    /// The ordinal of the first move of the whole path.
    FirstOrdinal = 0,
    /// The nodes and relays that refer to it.
    References = 1,
    Before = 2,
}

/// The fields of a record that is not in use.
#[derive(Clone, Copy)]
pub(super) enum Free {
    Next = 1,
    /// A relay that it has yet to release.
    Owed = 2,
}

/// One of a record's numbers.
pub(super) trait Field: Copy {
    fn number(self) -> usize;
}

macro_rules! fields {
    ($($role:ty),*) => {$(
        impl Field for $role {
            fn number(self) -> usize {
                self as usize
            }
        }
    )*};
}

fields!(State, Open, Closed, Relay, Free);

/// Whether a look-up can find a state.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Listing {
    /// It is in a bucket, before this record.
    Before(Option<Id>),
    /// Its bucket was full. This is stored as the largest number, which is no record's id.
    LeftOut,
    /// A cheaper way to it has been found. This is stored as the record's own id.
    Superseded,
}

/// Every call is given the same words.
pub(super) struct Layout<S> {
    pub width: Width,
    /// The number of records, and also of buckets. It is even.
    pub capacity: usize,
    state: PhantomData<S>,
}

impl<S: PlainState> Layout<S> {
    /// A relay needs one word, even if the state has none.
    const WORDS: usize = if words_in::<S>() == 0 { 1 } else { words_in::<S>() };

    /// The words for this even number of buckets, and this many records.
    pub const fn words(width: Width, buckets: usize, records: usize) -> usize {
        width.words(buckets + NUMBERS * records) + Self::WORDS * records
    }

    pub fn new(capacity: usize, width: Width) -> Self {
        Self { width, capacity, state: PhantomData }
    }

    /// Empties the buckets from word `done` on, and says whether the fuel was enough.
    pub fn clear(&self, words: &mut [u32], done: &mut usize, fuel: &mut Fuel) -> bool {
        fill_sliced(&mut words[..self.width.words(self.capacity)], 0, done, fuel)
    }

    fn first_word(&self, id: Id) -> usize {
        self.width.words((1 + NUMBERS) * self.capacity) + Self::WORDS * (id.get() as usize - 1)
    }

    /// The place of a field among all the numbers. A bucket's number is the place of its head.
    pub fn place(&self, id: Id, field: impl Field) -> usize {
        self.capacity + NUMBERS * (id.get() as usize - 1) + field.number()
    }

    pub fn get(&self, words: &[u32], id: Id, field: impl Field) -> u32 {
        self.width.get(words, self.place(id, field))
    }

    pub fn set(&self, words: &mut [u32], id: Id, field: impl Field, value: u32) {
        self.width.set(words, self.place(id, field), value);
    }

    pub fn link(&self, words: &[u32], id: Id, field: impl Field) -> Option<Id> {
        self.width.link(words, self.place(id, field))
    }

    pub fn set_link(&self, words: &mut [u32], id: Id, field: impl Field, link: Option<Id>) {
        self.width.set_link(words, self.place(id, field), link);
    }

    pub fn state(&self, words: &[u32], id: Id) -> S {
        load(&words[self.first_word(id)..])
    }

    pub fn set_state(&self, words: &mut [u32], id: Id, state: S) {
        store(&mut words[self.first_word(id)..], state);
    }

    pub fn trail(&self, words: &[u32], id: Id) -> Trail {
        Trail(words[self.first_word(id)])
    }

    pub fn set_trail(&self, words: &mut [u32], id: Id, trail: Trail) {
        words[self.first_word(id)] = trail.0;
    }

    pub fn listing(&self, words: &[u32], id: Id) -> Listing {
        match self.get(words, id, State::NextInBucket) {
            next if next == id.get() => Listing::Superseded,
            next if next == self.width.largest() => Listing::LeftOut,
            next => Listing::Before(Id::new(next)),
        }
    }

    pub fn set_listing(&self, words: &mut [u32], id: Id, listing: Listing) {
        let next = match listing {
            Listing::Before(next) => next.map_or(0, Id::get),
            Listing::LeftOut => self.width.largest(),
            Listing::Superseded => id.get(),
        };
        self.set(words, id, State::NextInBucket, next);
    }

    pub fn is_open(&self, words: &[u32], id: Id) -> bool {
        self.link(words, id, Open::Held) != Some(id)
    }

    pub fn set_not_open(&self, words: &mut [u32], id: Id) {
        self.set_link(words, id, Open::Held, Some(id));
    }
}
