//! The one interface for routing a robot.

use core::task::{Poll, ready};

use super::sipp::Sipp;
use super::workspace::{Aim, Order, Outcome, Workspace};
use crate::engine::Fuel;
use crate::grid::common::RobotId;

/// Finds a route that is home by the deadline, and leaves it in [`Workspace::route`]. The robot
/// must count as unrouted meanwhile.
#[derive(Default)]
pub struct Router {
    sipp: Sipp,
    #[cfg(feature = "sums")]
    drawn: super::drawn::DrawnSweep,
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
        #[cfg(feature = "sums")]
        if let Some(words) = space.drawn_words() {
            while !ready!(space.book_next(fuel)) {}
            space.stats.note_words(space.kept_words + words);
            let Workspace { floor, traffic, route, scratch, random, stats, .. } = space;
            let (drawn, fuel_before) =
                (&mut super::drawn::Drawn::carve(&floor.geometry, route.len(), scratch), *fuel);
            let arrival = self.drawn.step(
                (robot, route.len().min(aim.latest as usize)),
                drawn,
                traffic,
                floor.free,
                fuel,
            );
            stats.generated += (fuel_before - *fuel) as u64;
            let Some(arrival) = ready!(arrival) else { return Poll::Ready(Outcome::NoRoute) };
            self.drawn.write(robot, drawn, traffic, route, random);
            (stats.expanded, *fuel) = (stats.expanded + 1, *fuel - arrival as Fuel / 4);
            return Poll::Ready(Outcome::Found);
        }
        if !space.ledger.is_sweeping {
            let outcome = ready!(self.sipp.step(robot, aim, space, fuel));
            // A sweep cannot count turns, and must end on the goal.
            let can_sweep = matches!(aim.order, Order::Arrival | Order::Score(_));
            if outcome != Outcome::NoRoom || !space.options.has_fleets() || !can_sweep {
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
