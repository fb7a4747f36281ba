//! The order of a tick's work, and how far ahead it looks.

use core::task::{Poll, ready};

use super::draft::{Draft, DraftParts};
use super::guide::Guide;
use super::improve::Improver;
use super::site::{MOST_DEPTH, MOST_STEPS, Site};
use crate::engine::{BYTES_A_UNIT, Fuel, fuel_for, with_at_most};
use crate::grid::common::spend;

/// Before its safe move, a tick spends so many units on tables, and so many more for each robot.
/// That keeps up with the new goals on a small floor, even if no more work is lent.
const GUIDE_WORK: usize = 128;
const GUIDE_WORK_A_ROBOT: usize = 8;

/// How far the work on a tick has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Readiness {
    /// No move is ready yet, so a commit would have to work first.
    Unready,
    /// A safe move is ready. A robot whose way to a new goal is not known yet rests in it.
    Safe,
    /// Every robot's way is known, and more work may improve the move.
    Guided,
    /// It has stopped, because more work is unlikely to help.
    Settled,
}

#[allow(clippy::large_enum_variant, reason = "there is no heap to put the larger ones in")]
enum Phase {
    Begin,
    /// So many units are left for tables.
    FirstTables(Fuel),
    Draft(Draft),
    OtherTables,
    Improve(Improver),
    Settled,
}

pub struct Tick {
    phase: Phase,
    pub guide: Guide,
    /// The depth to which the window is extended.
    horizon: usize,
    /// Whether the window and all the tables have been made for this tick, as things now stand.
    is_guided: bool,
    /// What the last slice did beyond its budget. The next one pays for it.
    debt: Fuel,
    pub work: u64,
}

impl Tick {
    pub fn new() -> Self {
        Self {
            phase: Phase::Begin,
            guide: Guide::default(),
            horizon: 1,
            is_guided: false,
            debt: 0,
            work: 0,
        }
    }

    pub fn safe_work(site: &Site<'_>) -> u32 {
        let (robots, pass) = (site.robots(), 1 + site.robots() / 4);
        let clearing = DraftParts::words(&site.geometry, robots) * size_of::<u32>() / BYTES_A_UNIT;
        // In a step of PIBT, each robot is asked once, and once more for each robot that it fails to push.
        (guide_work(site) + clearing + (MOST_STEPS + 8) * pass + 2 * robots) as u32
    }

    pub fn step(&mut self, site: &mut Site<'_>, budget: u32) -> Readiness {
        let lent = fuel_for(budget) - self.debt;
        let mut fuel = lent;
        let _ = self.advance(site, &mut fuel);
        (self.debt, self.work) = (-fuel.min(0), self.work + (lent - fuel) as u64);
        match &self.phase {
            Phase::Settled => Readiness::Settled,
            _ if self.is_guided => Readiness::Guided,
            Phase::OtherTables => Readiness::Safe,
            Phase::Draft(draft) if draft.is_safe() => Readiness::Safe,
            _ => Readiness::Unready,
        }
    }

    fn advance(&mut self, site: &mut Site<'_>, fuel: &mut Fuel) -> Poll<()> {
        loop {
            self.phase = match &mut self.phase {
                Phase::Begin => {
                    ready!(spend(fuel, 1 + site.robots() as Fuel / 4));
                    site.begin_tick();
                    Phase::FirstTables(guide_work(site) as Fuel)
                }
                Phase::FirstTables(left) => {
                    let before = *fuel;
                    let done = with_at_most(*left as u64, fuel, |fuel| self.guide.step(site, fuel));
                    *left -= before - *fuel;
                    if *left > 0 {
                        ready!(done);
                    }
                    Phase::Draft(Draft::default())
                }
                Phase::Draft(draft) => {
                    ready!(draft.step(site, self.horizon, fuel));
                    draft.publish(site);
                    Phase::OtherTables
                }
                Phase::OtherTables => {
                    ready!(self.guide.step(site, fuel));
                    self.is_guided = true;
                    Phase::Improve(Improver::new(site))
                }
                Phase::Improve(improver) => {
                    ready!(improver.step(site, fuel));
                    if self.horizon == MOST_DEPTH {
                        Phase::Settled
                    } else {
                        self.horizon = MOST_DEPTH.min(2 * self.horizon + 1);
                        Phase::Draft(Draft::default())
                    }
                }
                Phase::Settled => return Poll::Ready(()),
            };
        }
    }

    /// Leaves the window whole, and has the next slice begin the tick's work again.
    pub fn restart(&mut self, site: &mut Site<'_>) {
        if let Phase::Improve(improver) = &mut self.phase {
            improver.stop(site);
        }
        (self.phase, self.is_guided) = (Phase::Begin, false);
    }

    pub fn commit(&mut self, site: &mut Site<'_>) {
        while self.step(site, 0) == Readiness::Unready {
            self.step(site, 1 + self.debt as u32);
        }
        match &self.phase {
            Phase::Draft(draft) if draft.is_safe() => draft.publish(site),
            _ => {}
        }
        // PIBT's steps cannot know of later goals, so a long window pays only if it is repaired.
        // It has its whole depth once each robot gets a repair in each tick.
        let earned = match &self.phase {
            Phase::Settled => MOST_DEPTH,
            Phase::Improve(improver) => 1 + MOST_DEPTH * improver.tries() / site.robots(),
            Phase::Draft(_) if self.is_guided => self.horizon,
            _ => 1,
        };
        self.horizon = earned.clamp(self.horizon - 1, self.horizon + 1).clamp(1, MOST_DEPTH);
        self.restart(site);
        self.debt = 0;
        site.end_tick();
    }
}

fn guide_work(site: &Site<'_>) -> usize {
    GUIDE_WORK + GUIDE_WORK_A_ROBOT * site.robots()
}
