//! The one interface for routing a robot.

use core::task::{Poll, ready};

use super::sipp::Sipp;
use super::workspace::{Aim, Outcome, Workspace};
use crate::engine::Fuel;
use crate::grid::common::RobotId;

/// Finds a route that is home by the deadline, and leaves it in [`Workspace::route`]. The robot
/// must count as unrouted meanwhile.
#[derive(Default)]
pub struct Router {
    sipp: Sipp,
    #[cfg(feature = "fleets")]
    sweep: super::sweep::Sweep,
}

impl Router {
    /// Every call must be given the same robot and aim.
    pub fn step(
        &mut self,
        robot: RobotId,
        aim: Aim,
        space: &mut Workspace<'_>,
        fuel: &mut Fuel,
    ) -> Poll<Outcome> {
        if !space.ledger.is_sweeping {
            let outcome = ready!(self.sipp.step(robot, aim, space, fuel));
            if outcome != Outcome::NoRoom || !space.options.has_fleets() {
                return Poll::Ready(outcome);
            }
            space.ledger.is_sweeping = true;
            space.ledger.forget_scratch();
        }
        #[cfg(feature = "fleets")]
        return self.sweep.step(robot, aim, space, fuel);
        #[cfg(not(feature = "fleets"))]
        Poll::Ready(Outcome::NoRoom)
    }
}
