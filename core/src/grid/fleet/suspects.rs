//! Picks the robots that give a fleet the most trouble for a joint search, and takes in their plan.

use core::cmp::Reverse;

use heapless::Vec;

use super::site::Site;
use super::traffic::{Entry, Quality, Standing};
use crate::grid::MAX_ROBOTS;
use crate::grid::action::{Action, plan_in};
use crate::grid::index::RobotId;

pub(in crate::grid) type Suspects = Vec<RobotId, MAX_ROBOTS>;

/// The robot that is blamed most, then each one's rival, or else the next most blamed. The blame
/// then fades, so that it follows where the trouble is.
pub(super) fn pick(entries: &mut [Entry], count: usize) -> Suspects {
    let mut suspects = Suspects::new();
    for _ in 0..count {
        let rival = suspects.last().map(|&last| entries[last].rival);
        let others = RobotId::all(entries.len()).filter(|robot| !suspects.contains(robot));
        suspects.extend(others.min_by_key(|&it| (Some(it) != rival, Reverse(entries[it].blame))));
    }
    entries.iter_mut().for_each(|entry| entry.blame /= 2);
    suspects
}

/// A plan for the suspects alone, which is at the end of the memory.
pub(super) struct Offer {
    pub robots: Suspects,
    pub steps: u32,
}

impl Offer {
    pub fn words(&self) -> usize {
        (self.robots.len() * self.steps as usize).div_ceil(size_of::<u32>())
    }

    /// Gives the suspects their actions at the traffic's time, rips up the routes in their way, and
    /// goes on a step. It says whether that was the last.
    pub fn adopt_step(&self, site: &mut Site<'_>) -> bool {
        let (traffic, count) = (&mut site.traffic, self.robots.len());
        let time = *traffic.time;
        if time == traffic.deadline {
            self.robots.iter().for_each(|&robot| traffic.admit(robot, Quality::PINNED));
            return true;
        }
        let row = plan_in(site.scratch, count, self.steps).chunks_exact(count).nth(time as usize);
        // They are taken out while the others are checked, because their actions are half written.
        self.robots.iter().for_each(|&robot| traffic.rip_up(robot));
        for (member, &robot) in self.robots.iter().enumerate() {
            let (at, action) =
                (traffic.entries[robot].at, row.map_or(Action::WAIT, |it| it[member]));
            traffic.row_mut(time)[robot] = action;
            for other in traffic.in_the_way((at, traffic.geometry.after(at, action))) {
                traffic.rip_up(other);
            }
        }
        self.robots.iter().for_each(|&robot| traffic.entries[robot].standing = Standing::ROUTED);
        traffic.forwards(|_| {});
        false
    }
}
