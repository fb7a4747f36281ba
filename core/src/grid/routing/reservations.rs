//! The reservation table: for each cell, the visits that routes pay it, in order of time. Its size
//! depends on the moves in the routes, and not on how long they last.

use bytemuck::{Pod, Zeroable};

use super::traffic::Traffic;
use crate::grid::common::index::index_type;
use crate::grid::common::{Action, Geometry, RobotId, Spot};
use crate::layout::{layout, take_all, words_of};

/// The end of a visit to a goal.
pub const FOREVER: u16 = u16::MAX;

index_type! {
    /// A place in the pool of visits. The first is unused, and stands for none.
    Link(u32)
}

const NONE: Link = Link(0);

/// One robot's stay on one cell.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Visit {
    pub from: u16,
    pub until: u16,
    pub robot: RobotId,
    /// The move by which it came.
    pub entry: Action,
    padding: u8,
    later: Link,
}

layout! {
    pub struct Heads(geometry: &Geometry) {
        /// By spot.
        earliest: [Link; geometry.spots()],
    }
}

/// What the table keeps outside the memory.
#[derive(Clone, Copy, Default)]
pub struct Bookings {
    /// The heads that have been cleared, and then the robots whose routes have been entered.
    pub cleared: usize,
    pub robots: usize,
    /// The last place of the pool that has been in use, and the first of a list of spare ones.
    last: Link,
    spare: Link,
    /// Whether a visit has been left out for want of room.
    pub is_full: bool,
}

#[cfg(feature = "dispatch")]
impl Bookings {
    pub const NONE: Self = Self { cleared: 0, robots: 0, last: NONE, spare: NONE, is_full: false };
}

pub struct Reservations<'a> {
    earliest: &'a mut [Link],
    pool: &'a mut [Visit],
}

impl<'a> Reservations<'a> {
    /// The table with all the memory to grow in.
    pub fn growing(geometry: &Geometry, memory: &'a mut [u32]) -> Self {
        let Heads { earliest, rest } = Heads::carve(geometry, memory);
        Self { earliest, pool: take_all(rest) }
    }

    /// The words that the table has now.
    pub fn words(geometry: &Geometry, bookings: &Bookings) -> usize {
        Heads::words(geometry) + words_of::<Visit>(bookings.last.index() + 1)
    }

    #[inline]
    pub fn visits(&self, spot: Spot) -> impl Iterator<Item = &Visit> {
        let mut link = self.earliest[spot];
        core::iter::from_fn(move || {
            let visit = (link != NONE).then(|| &self.pool[link])?;
            link = visit.later;
            Some(visit)
        })
    }

    pub fn first(&self, spot: Spot) -> Link {
        self.earliest[spot]
    }

    /// Moves a link on to the first visit that is wanted, so that a later search can start there.
    #[inline]
    pub fn seek(&self, link: &mut Link, is_wanted: impl Fn(&Visit) -> bool) -> Option<&Visit> {
        while *link != NONE && !is_wanted(&self.pool[*link]) {
            *link = self.pool[*link].later;
        }
        (*link != NONE).then(|| &self.pool[*link])
    }

    /// Enters a robot's route, or takes it out.
    pub fn book(
        &mut self,
        books: &mut Bookings,
        traffic: &Traffic<'_>,
        robot: RobotId,
        is_in: bool,
    ) {
        let arrival = traffic.entries[robot].score.arrival;
        let mut visit = Visit { robot, entry: Action::WAIT, ..Visit::zeroed() };
        let mut at = traffic.start(robot);
        for time in 0..=arrival {
            let action =
                if time < arrival { traffic.action(robot, time.into()) } else { Action::WAIT };
            if books.is_full || (time < arrival && action == Action::WAIT) {
                continue;
            }
            visit.until = if time < arrival { time } else { FOREVER };
            self.splice(books, at, visit, is_in);
            (at, visit.from, visit.entry) = (traffic.geometry.after(at, action), time + 1, action);
        }
    }

    fn splice(&mut self, books: &mut Bookings, spot: Spot, visit: Visit, is_in: bool) {
        let (mut before, mut link) = (NONE, self.earliest[spot]);
        while link != NONE && self.pool[link].from < visit.from {
            (before, link) = (link, self.pool[link].later);
        }
        let next = if is_in {
            let new = if books.spare != NONE {
                let next_spare = self.pool[books.spare].later;
                core::mem::replace(&mut books.spare, next_spare)
            } else if books.last.index() + 1 < self.pool.len() {
                books.last.0 += 1;
                books.last
            } else {
                books.is_full = true;
                return;
            };
            self.pool[new] = Visit { later: link, ..visit };
            new
        } else {
            let spare = core::mem::replace(&mut books.spare, link);
            core::mem::replace(&mut self.pool[link].later, spare)
        };
        *if before == NONE { &mut self.earliest[spot] } else { &mut self.pool[before].later } =
            next;
    }
}
