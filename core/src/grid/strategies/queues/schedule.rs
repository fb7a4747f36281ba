//! How long robots take that must all go through one [passage](super).
//!
//! They enter one at a time, so no plan for any set of them is shorter than
//!
//! ```text
//! the first one's way there + the gaps between them + the passage + the last one's way home
//! ```
//!
//! Where the direction changes, one must be out before the next goes in (Li et al. 2020), so the
//! passage counts once more. This is scheduling on one machine, in which the way there is called a
//! job's release time and the way home its tail.

use bytemuck::{Pod, Zeroable};

/// The way of one robot that cannot avoid the passage.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Trip {
    pub release: u16,
    pub tail: u16,
    /// The steps that it would need without the passage.
    pub detour: u16,
    /// The end at which it enters: 0 or 1.
    pub entry: u16,
}

pub struct Queue {
    /// The steps from one end of the passage to the other.
    pub length: u32,
    /// The least steps from one robot on a cell to the next: 1, or 2 without following.
    pub gap: u32,
}

/// What the bound needs to know of a set of trips.
#[derive(Clone, Copy)]
struct Set {
    count: u32,
    /// By entry: the least release and the least tail, if any trip enters there.
    least: [Option<(u16, u16)>; 2],
    least_detour: u16,
}

impl Set {
    const EMPTY: Self = Self { count: 0, least: [None; 2], least_detour: u16::MAX };

    fn with(mut self, trip: &Trip) -> Self {
        let least = &mut self.least[usize::from(trip.entry)];
        let (release, tail) = least.unwrap_or((u16::MAX, u16::MAX));
        *least = Some((release.min(trip.release), tail.min(trip.tail)));
        Self { count: self.count + 1, least_detour: self.least_detour.min(trip.detour), ..self }
    }
}

impl Queue {
    /// The best bound that one of the trips gives. They are in order of falling tails. It tries that
    /// trip paired with each earlier one, and each prefix of the trips that are released no sooner.
    pub fn bound(&self, trips: &[Trip], index: usize) -> u32 {
        let (own, mut set, mut best) = (&trips[index], Set::EMPTY, 0);
        for trip in trips.iter().filter(|trip| trip.release >= own.release) {
            set = set.with(trip);
            best = best.max(self.set_bound(&set));
        }
        trips[..index].iter().map(|other| self.pair_bound(own, other)).fold(best, u32::max)
    }

    /// One of the two goes first.
    fn pair_bound(&self, a: &Trip, b: &Trip) -> u32 {
        let crossings = if a.entry == b.entry { 1 } else { 2 };
        let ways =
            self.steps(a.release, crossings, b.tail).min(self.steps(b.release, crossings, a.tail));
        unless_avoided(ways + self.gap, a.detour.min(b.detour))
    }

    fn set_bound(&self, set: &Set) -> u32 {
        let ways = match set.least {
            [None, None] => return 0,
            [Some((release, tail)), None] | [None, Some((release, tail))] => {
                self.steps(release, 1, tail)
            }
            // If the first and the last go the same way, the direction changes twice.
            [Some(a), Some(b)] => [(a, 2, b), (b, 2, a), (a, 3, a), (b, 3, b)]
                .map(|((release, _), crossings, (_, tail))| self.steps(release, crossings, tail))
                .into_iter()
                .fold(u32::MAX, u32::min),
        };
        unless_avoided(ways + (set.count - 1) * self.gap, set.least_detour)
    }

    fn steps(&self, release: u16, crossings: u32, tail: u16) -> u32 {
        u32::from(release) + crossings * self.length + u32::from(tail)
    }
}

/// In a plan that is as long as one of the detours, that robot need not queue.
fn unless_avoided(steps: u32, least_detour: u16) -> u32 {
    steps.min(least_detour.into())
}
