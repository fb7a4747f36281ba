//! Tidies a whole plan. Each robot that might do better is given its [shortest](super::shortest)
//! route among all the others, until none is left.
//!
//! That ends, because each change saves moves, or saves waits and adds no moves.

use super::random::Random;
use super::route::Aim;
use super::shortest::Shortest;
use super::site::Site;
use super::traffic::{Quality, Standing};
use crate::engine::Fuel;
use crate::grid::index::RobotId;

pub(super) struct Tidy {
    robot: RobotId,
    pub shortest: Option<Shortest>,
}

impl Tidy {
    pub const START: Self = Self { robot: RobotId(0), shortest: None };

    /// Does one piece of the work, and says whether the plan is tidy. A robot is left as it is if
    /// the memory is too small to route it.
    pub fn work(&mut self, site: &mut Site<'_>, random: &mut Random, fuel: &mut Fuel) -> bool {
        if let Some(shortest) = &mut self.shortest {
            if shortest.work(site, random, fuel).is_some() {
                self.shortest = None;
                site.traffic.admit(self.robot, Quality::BEST);
            }
            return false;
        }
        *fuel -= site.traffic.fuel();
        let entries = &*site.traffic.entries;
        let (first, count) = (self.robot.index(), entries.len());
        let mut robots = (first..count).chain(0..first).map(RobotId::new);
        let Some(robot) = robots.find(|&it| entries[it].quality != Quality::BEST) else {
            return true;
        };
        let (entry, score) = (entries[robot], entries[robot].score());
        self.robot = robot;
        if entry.arrival > entry.solo {
            self.shortest = Shortest::new(robot, Aim::Beat(score), score.level + 1, site);
        }
        match self.shortest {
            Some(_) => site.traffic.entries[robot].standing = Standing::UNROUTED,
            None => site.traffic.entries[robot].quality = Quality::BEST,
        }
        false
    }
}
