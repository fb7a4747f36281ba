//! Where the records lie in memory, and what their numbers mean.
//!
//! The memory holds the head of each bucket, then four numbers for each record, then the words of
//! each record. A record has one role at a time, and each role has its own enum of fields.

use core::marker::PhantomData;

use crate::engine::{load, store, words_in};
use crate::planner::PlainState;
use crate::planner::trail::Trail;
use crate::planner::width::{Id, Rows, Width, number_of};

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

/// The records and the buckets, in the words that are lent for one slice.
pub(super) struct Layout<'m, S> {
    numbers: Rows<'m, [u16; NUMBERS], [u32; NUMBERS]>,
    heads: Rows<'m, u16, u32>,
    words: &'m mut [u32],
    /// The largest number.
    pub largest: u32,
    /// The number of records, and also of buckets. It is even.
    pub capacity: usize,
    state: PhantomData<S>,
}

fn row(id: Id) -> usize {
    id.get() as usize - 1
}

impl<'m, S: PlainState> Layout<'m, S> {
    /// A relay needs one word, even if the state has none.
    const WORDS: usize = if words_in::<S>() == 0 { 1 } else { words_in::<S>() };

    /// The words for this even number of buckets, and this many records.
    pub const fn words(width: Width, buckets: usize, records: usize) -> usize {
        width.words(buckets + NUMBERS * records) + Self::WORDS * records
    }

    pub fn new(words: &'m mut [u32], capacity: usize, width: Width) -> Self {
        let (heads, words) = words.split_at_mut(width.words(capacity));
        let (numbers, words) = words.split_at_mut(width.words(NUMBERS * capacity));
        let (heads, numbers) = (Rows::new(heads, width), Rows::new(numbers, width));
        Self { heads, numbers, words, largest: width.largest(), capacity, state: PhantomData }
    }

    #[inline(always)]
    pub fn head(&self, bucket: usize) -> Option<Id> {
        Id::new(self.heads.get(bucket, 0))
    }

    #[inline(always)]
    pub fn set_head(&mut self, bucket: usize, head: Option<Id>) {
        self.heads.set(bucket, 0, number_of(head));
    }

    #[inline(always)]
    pub fn get(&self, id: Id, field: impl Field) -> u32 {
        self.numbers.get(row(id), field.number())
    }

    #[inline(always)]
    pub fn set(&mut self, id: Id, field: impl Field, value: u32) {
        self.numbers.set(row(id), field.number(), value);
    }

    #[inline(always)]
    pub fn link(&self, id: Id, field: impl Field) -> Option<Id> {
        Id::new(self.get(id, field))
    }

    #[inline(always)]
    pub fn set_link(&mut self, id: Id, field: impl Field, link: Option<Id>) {
        self.set(id, field, number_of(link));
    }

    #[inline(always)]
    pub fn state(&self, id: Id) -> S {
        load(&self.words[Self::WORDS * row(id)..])
    }

    pub fn set_state(&mut self, id: Id, state: S) {
        store(&mut self.words[Self::WORDS * row(id)..], state);
    }

    pub fn trail(&self, id: Id) -> Trail {
        Trail(self.words[Self::WORDS * row(id)])
    }

    pub fn set_trail(&mut self, id: Id, trail: Trail) {
        self.words[Self::WORDS * row(id)] = trail.0;
    }

    #[inline(always)]
    pub fn listing(&self, id: Id) -> Listing {
        match self.get(id, State::NextInBucket) {
            next if next == id.get() => Listing::Superseded,
            next if next == self.largest => Listing::LeftOut,
            next => Listing::Before(Id::new(next)),
        }
    }

    #[inline(always)]
    pub fn set_listing(&mut self, id: Id, listing: Listing) {
        let next = match listing {
            Listing::Before(next) => number_of(next),
            Listing::LeftOut => self.largest,
            Listing::Superseded => id.get(),
        };
        self.set(id, State::NextInBucket, next);
    }

    #[inline(always)]
    pub fn is_open(&self, id: Id) -> bool {
        self.link(id, Open::Held) != Some(id)
    }

    #[inline(always)]
    pub fn set_not_open(&mut self, id: Id) {
        self.set_link(id, Open::Held, Some(id));
    }
}
