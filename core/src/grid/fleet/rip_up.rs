//! Fits one robot among the routes that there are, by rip-up and reroute.
//!
//! It looks first for a nearly straight route, and then for any. If there is none, it is routed
//! again while a growing random part of the others is ignored. The ignored routes that it then runs
//! into are ripped up, to be routed again later.

use super::layers::{Layers, Terrain};
use super::plane::Geometry;
use super::random::Random;
use super::route::{Aim, Outcome, Route};
use super::shortest::{FIRST_LEVELS, Shortest};
use super::site::Site;
use super::traffic::{Quality, Standing};
use crate::engine::Fuel;
use crate::grid::index::RobotId;

/// By attempt: the chance, in 64ths, that a route is ignored. The last ignores pinned routes too.
const CHANCES: [u32; 8] = [0, 2, 4, 8, 16, 32, 64, 64];

/// Robots that all hurry can block each other for ever, when one should hang back or stand aside.
/// So one that has ripped up others this often is restless half of the time.
const RESTLESS_BLAME: u16 = 4;

enum Search {
    Straight(Shortest),
    Any { route: Route, attempt: usize },
}

pub(super) struct Fitting {
    pub robot: RobotId,
    search: Search,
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
        let robot = unrouted.max_by_key(|&it| entries[it].solo)?;
        // With no time to spare every route is straight, and for a robot in trouble few are.
        let has_time = u32::from(entries[robot].solo) < site.traffic.deadline;
        let straight = (has_time && entries[robot].blame == 0)
            .then(|| Shortest::new(robot, Aim::Early, FIRST_LEVELS, site))
            .flatten();
        let search = straight.map_or_else(|| attempt(robot, 0, site, random), Search::Straight);
        Some(Self { robot, search })
    }

    pub fn is_struggling(&self) -> bool {
        matches!(self.search, Search::Any { attempt: 1.., .. })
    }

    /// The words of scratch memory that are in use.
    pub fn words_in_use(&self, geometry: &Geometry) -> usize {
        match &self.search {
            Search::Straight(shortest) => shortest.words_in_use(geometry),
            Search::Any { route, .. } => route.layers.words_in_use(geometry),
        }
    }

    /// Does one piece of the work, and gives the result after the last.
    pub fn work(
        &mut self,
        site: &mut Site<'_>,
        random: &mut Random,
        fuel: &mut Fuel,
    ) -> Option<Fit> {
        let (outcome, quality, next) = match &mut self.search {
            Search::Straight(shortest) => (shortest.work(site, random, fuel)?, Quality::BEST, 0),
            Search::Any { route, attempt } => {
                let terrain = Terrain { floor: site.floor, nearer: &[] };
                (
                    route.work(&terrain, &mut site.traffic, site.scratch, random, fuel)?,
                    Quality::ROUGH,
                    *attempt + 1,
                )
            }
        };
        *fuel -= 2 * site.traffic.fuel();
        if outcome != Outcome::Written && next < CHANCES.len() {
            self.search = attempt(self.robot, next, site, random);
            return None;
        }
        site.traffic.ignore(|_| false);
        if outcome != Outcome::Written {
            return Some(Fit::Never);
        }
        site.traffic.admit(self.robot, quality);
        if !self.is_struggling() {
            return Some(Fit::Freely);
        }
        let entry = &mut site.traffic.entries[self.robot];
        entry.blame = entry.blame.saturating_add(1);
        Some(Fit::ByRippingUp)
    }
}

fn attempt(robot: RobotId, attempt: usize, site: &mut Site<'_>, random: &mut Random) -> Search {
    let is_last = attempt + 1 == CHANCES.len();
    site.traffic.ignore(|it| {
        (is_last || it.quality != Quality::PINNED) && random.below(64) < CHANCES[attempt]
    });
    let is_restless = site.traffic.entries[robot].blame >= RESTLESS_BLAME && random.below(2) == 0;
    let aim = if is_restless { Aim::Restless { eighths: 1 + random.below(3) } } else { Aim::Early };
    let layers = Layers::new(robot, 1, &mut site.traffic, site.scratch);
    Search::Any { route: Route::new(robot, aim, layers), attempt }
}
