//! Picks the robots to route again. Any choice keeps the plan legal, so this only decides how soon
//! it gets better.

use crate::engine::Fuel;
use crate::grid::common::RobotId;
use crate::grid::routing::{Group, Workspace};

/// The first robot is the costliest of so many.
const DRAWS: usize = 3;

/// A robot that is late, and some that stand in the way of a quicker route for it.
pub fn pick(
    space: &mut Workspace<'_>,
    excess: impl Fn(&Workspace<'_>, RobotId) -> u32,
    fuel: &mut Fuel,
) -> Group {
    let robots = space.traffic.entries.len() as u32;
    let draws = [(); DRAWS].map(|()| RobotId(space.random.below(robots) as u16));
    let first = draws.into_iter().max_by_key(|&robot| excess(space, robot)).unwrap_or_default();
    let arrival = space.traffic.entries[first].score.arrival;
    let time = if space.random.below(2) == 0 { 0 } else { space.random.below(arrival.into()) };
    Group::in_the_way(first, time, space, fuel)
}
