//! Fits one robot among the routes that there are, by rip-up and reroute.
//!
//! If it does not fit among all of them, it is routed again while a growing random part of them is
//! ignored. The ignored routes that it then runs into are ripped up, to be routed again later.

use super::layers::{Layers, Terrain};
use super::random::Random;
use super::route::{Outcome, Route};
use super::site::Site;
use super::traffic::Standing;
use crate::engine::Fuel;
use crate::grid::index::RobotId;

/// By attempt: the chance, in 64ths, that a route is ignored. The last ignores pinned routes too.
const CHANCES: [u32; 8] = [0, 2, 4, 8, 16, 32, 64, 64];

const RESTLESS_BLAME: u16 = 4;

pub(super) struct Fitting {
    pub route: Route,
    attempt: usize,
}

pub(super) enum Fit {
    Freely,
    ByRippingUp,
    /// The robot would be late even if no other had a route.
    Never,
}

impl Fitting {
    /// Starts on the robot with the longest trip among those without a route; `None` if there is
    /// none. Long trips have the least time to spare, so they choose first.
    pub fn next(site: &mut Site<'_>, random: &mut Random) -> Option<Self> {
        let entries = &*site.traffic.entries;
        let unrouted =
            site.traffic.robots().filter(|&it| entries[it].standing == Standing::UNROUTED);
        Self::attempt(unrouted.max_by_key(|&it| entries[it].solo)?, 0, site, random)
    }

    fn attempt(
        robot: RobotId,
        attempt: usize,
        site: &mut Site<'_>,
        random: &mut Random,
    ) -> Option<Self> {
        let layers = Layers::new(robot, 1, &mut site.traffic, site.scratch);
        debug_assert!(layers.is_some(), "the deadline leaves room for the layers");
        let mut route = Route::new(robot, layers?, None);
        // Robots that all hurry can block each other for ever, when one should hang back or stand
        // aside. So one that keeps ripping others up is made restless half of the time.
        if site.traffic.entries[robot].blame >= RESTLESS_BLAME {
            route.restlessness = random.below(6).saturating_sub(2);
        }
        Some(Self { route, attempt })
    }

    pub fn is_struggling(&self) -> bool {
        self.attempt > 0
    }

    /// Does one piece of the work, and gives the result after the last.
    pub fn work(
        &mut self,
        site: &mut Site<'_>,
        random: &mut Random,
        fuel: &mut Fuel,
    ) -> Option<Fit> {
        let (robot, terrain) = (self.route.robot, Terrain { floor: site.floor, nearer: &[] });
        let outcome = self.route.work(&terrain, &mut site.traffic, site.scratch, random, fuel)?;
        let is_written = matches!(outcome, Outcome::Written);
        let next_attempt = Some(self.attempt + 1).filter(|&it| !is_written && it < CHANCES.len());
        for entry in site.traffic.entries.iter_mut().filter(|it| it.standing != Standing::UNROUTED)
        {
            let is_ignored = next_attempt.is_some_and(|attempt| {
                (entry.is_pinned == 0 || attempt + 1 == CHANCES.len())
                    && random.below(64) < CHANCES[attempt]
            });
            entry.standing = if is_ignored { Standing::IGNORED } else { Standing::ROUTED };
        }
        *fuel -= 2 * site.traffic.fuel();
        if let Some(attempt) = next_attempt {
            *self = Self::attempt(robot, attempt, site, random)?;
            return None;
        }
        if !is_written {
            return Some(Fit::Never);
        }
        let entry = &mut site.traffic.entries[robot];
        entry.standing = Standing::ROUTED;
        entry.blame = entry.blame.saturating_add(self.is_struggling().into());
        Some(if self.is_struggling() { Fit::ByRippingUp } else { Fit::Freely })
    }
}
