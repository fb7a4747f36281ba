//! What a dispatcher knows of one robot.

use bytemuck::{Pod, Zeroable};

use crate::grid::common::Action;

/// A robot that has been late for so many ticks counts as a wall, so that the others go round it.
const STALL_TICKS: u8 = 16;

/// One fact about a robot. Each has a bit of its own.
#[derive(Clone, Copy)]
pub enum Fact {
    HasGoal,
    /// Its goal was blocked or cut off when that was last looked at.
    CutOff,
    /// Its table of distances is whole, and is for its goal.
    Guided,
    /// It has no table yet, or the floor has changed since that was made.
    Stale,
    /// No repair has tried its route since its table was made.
    Fresh,
    /// It has been called late in this tick.
    Late,
    /// Its cells have been taken out of the floor.
    Stalled,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Errand {
    /// The ticks for which it has been on its way.
    pub waited: u16,
    /// What its route in the window costs, while that is being repaired.
    pub cost: u16,
    /// The steps that it has lost on this trip by waits and detours.
    pub lost: u8,
    /// The ticks for which no repair may change its route.
    pub pinned: u8,
    /// The ticks in a row, before this one, in which it was late.
    pub late_ticks: u8,
    /// What it was last told to do when it was not late.
    pub last: Action,
    facts: u8,
    padding: u8,
}

impl Errand {
    pub fn new() -> Self {
        Self { last: Action::WAIT, ..Self::zeroed() }
    }

    #[inline]
    pub fn is(&self, fact: Fact) -> bool {
        self.facts >> fact as u8 & 1 != 0
    }

    #[inline]
    pub fn set(&mut self, fact: Fact, is_true: bool) {
        self.facts = self.facts & !(1 << fact as u8) | u8::from(is_true) << fact as u8;
    }

    /// Ends its trip, and begins another if it has a new goal.
    pub fn begin(&mut self, has_goal: bool) {
        (self.waited, self.lost) = (0, 0);
        self.pinned *= u8::from(!has_goal);
        [Fact::CutOff, Fact::Guided, Fact::Fresh].into_iter().for_each(|it| self.set(it, false));
        [Fact::HasGoal, Fact::Stale].into_iter().for_each(|it| self.set(it, has_goal));
    }

    pub fn has_stalled(&self) -> bool {
        self.is(Fact::Late) && self.late_ticks >= STALL_TICKS
    }

    /// Whether it makes for its goal. Any other robot rests.
    #[inline]
    pub fn is_under_way(&self) -> bool {
        self.is(Fact::Guided) && !self.is(Fact::Stalled)
    }
}
