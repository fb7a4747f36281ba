//! Keeps the robots' tables of distances up to date, one robot after the other.
//!
//! A table that is out of date stays in use until its turn comes. It may lead a robot astray for that
//! long, but never into a blocked cell.

use core::task::{Poll, ready};

use super::errand::Fact;
use super::site::{Site, SiteParts, instance};
use crate::engine::Fuel;
use crate::grid::common::{Flood, Floor, RobotId, spend};

/// Looking at so many robots takes about as long as one node.
const ROBOTS_A_UNIT: usize = 32;

#[derive(Default)]
pub struct Guide {
    /// The robot whose table is being filled, or was last.
    robot: RobotId,
    flood: Option<Flood>,
}

impl Guide {
    /// Drops the work on this robot's table, whose goal has changed.
    pub fn forget(&mut self, robot: RobotId) {
        self.flood.take_if(|_| robot == self.robot);
    }

    /// Works until no table is stale.
    pub fn step(&mut self, site: &mut Site<'_>, fuel: &mut Fuel) -> Poll<()> {
        let SiteParts { ends, errands, flood: scratch, rest, .. } = &mut site.parts;
        let (instance, robots) = (instance(site.map, ends, site.following), ends.len());
        let (mut floor, _) = Floor::new(&instance, robots, rest);
        loop {
            if let Some(flood) = &mut self.flood {
                ready!(flood.step(&instance, &mut floor, scratch, fuel));
                let (at, errand) =
                    (site.geometry.spot(ends[self.robot].start), &mut errands[self.robot]);
                if errand.is(Fact::HasGoal) {
                    let is_cut_off = Flood::has_missed(at, &site.geometry, scratch);
                    errand.set(Fact::CutOff, is_cut_off);
                    errand.set(Fact::Guided, !is_cut_off);
                    errand.set(Fact::Fresh, !is_cut_off);
                }
                self.flood = None;
            }
            ready!(spend(fuel, 1));
            let next = self.robot.index() + 1;
            let mut in_turn = (next..robots).chain(0..next).map(RobotId::new).enumerate();
            let Some((looks, robot)) = in_turn.find(|&(_, it)| errands[it].is(Fact::Stale)) else {
                return Poll::Ready(());
            };
            (self.robot, *fuel) = (robot, *fuel - (looks / ROBOTS_A_UNIT) as Fuel);
            // If the floor changes during the flood, this robot gets another turn.
            errands[robot].set(Fact::Stale, false);
            errands[robot].set(Fact::Guided, false);
            if site.geometry.spot(ends[robot].goal).is_in(floor.free) {
                self.flood = Some(Flood::whole(robot, &floor.distances));
            } else {
                errands[robot].set(Fact::CutOff, true);
            }
        }
    }
}
