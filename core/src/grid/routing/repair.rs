//! A repair: a few robots are taken out of a whole plan and routed again, in a way that can be undone.

use core::ops::Deref;
use core::task::{Poll, ready};

use super::router::Router;
use super::traffic::{Standing, Traffic};
use super::workspace::{Aim, MOST_REPAIRED, MOST_WIDENED, Outcome, Workspace};
use crate::direction::Direction;
use crate::engine::Fuel;
use crate::grid::common::{Action, Distances, RobotId};

/// The first robot of a group is the worst of so many.
const DRAWS: usize = 3;
/// Visits to a cell are at about the same time if they are at most so many steps apart.
#[cfg(feature = "sums")]
const NEAR: u32 = 3;

/// The robots of a repair, in the order in which they are routed.
pub struct Group(heapless::Vec<RobotId, MOST_WIDENED>);

impl Deref for Group {
    type Target = [RobotId];

    fn deref(&self) -> &[RobotId] {
        &self.0
    }
}

impl Group {
    /// A robot with a large `excess`, and a random number of those that it would meet if it left its
    /// route and went straight for its goal. Any choice keeps the plan legal.
    #[cfg(feature = "sums")]
    pub fn pick(
        space: &mut Workspace<'_>,
        excess: impl Fn(&Workspace<'_>, RobotId) -> u32,
        fuel: &mut Fuel,
    ) -> Self {
        let robot = Self::first_robot(space, excess);
        Self::around(robot, space.traffic.entries[robot].score.arrival.into(), space, fuel)
    }

    /// A random robot, and most likely one with a large `excess`.
    pub fn first_robot(
        space: &mut Workspace<'_>,
        excess: impl Fn(&Workspace<'_>, RobotId) -> u32,
    ) -> RobotId {
        let draws = [(); DRAWS]
            .map(|()| RobotId(space.random.below(space.traffic.entries.len() as u32) as u16));
        draws.into_iter().max_by_key(|&robot| excess(space, robot)).unwrap_or_default()
    }

    /// This robot, and some of those that are in its way before this time.
    pub fn around(robot: RobotId, end: u32, space: &mut Workspace<'_>, fuel: &mut Fuel) -> Self {
        let leaving = space.random.below(2) * space.random.below(end);
        let (geometry, robots) = (space.floor.geometry, space.traffic.entries.len());
        let (size, mut group) =
            (1 + space.random.below(MOST_REPAIRED as u32) as usize, heapless::Vec::new());
        group.extend([robot]);
        let (mut at, mut home) = (space.traffic.start(robot), u32::from(space.floor.solos[robot]));
        let mut time = 0;
        while group.len() < size && time < end {
            let is_booked = space.is_booked();
            let Workspace { floor, traffic, random, .. } = space;
            let chance = random.below(4 * 2 * 3);
            if !is_booked || home >= floor.distances.radius(robot) {
                // With nothing to say who is in the way, any robot will have to do.
                group.extend(
                    Some(RobotId(random.below(robots as u32) as u16))
                        .filter(|it| !group.contains(it)),
                );
                break;
            }
            let plane = floor.distances.plane(robot, &geometry);
            let mut ways =
                (0..4).map(|way| Direction::from_index(chance as usize + way)).filter(|&way| {
                    let next = geometry.beside(at, way);
                    next.is_in(floor.free) && Distances::beside(plane, next, home) < home
                });
            let action = match time < leaving {
                true => traffic.action(robot, time as usize),
                false => ways.next().map_or(Action::WAIT, Action::go),
            };
            if action != Action::WAIT {
                at = geometry.after(at, action);
                home = Distances::beside(plane, at, home);
            }
            time += 1;
            if time > leaving && chance / 4 % 2 == 0 {
                // Without following, a robot is in the way for a step before and after too.
                let when = if traffic.instance.following { time } else { time - 1 + chance / 8 };
                group.extend(space.occupant(at, when).filter(|it| !group.contains(it)));
            }
        }
        *fuel -= Traffic::fuel(4 * time as usize + group.len() * (robots + space.route.len()));
        let random = &mut *space.random;
        if random.below(2) == 0 {
            (1..group.len())
                .for_each(|last| group.swap(last, random.below(last as u32 + 1) as usize));
        }
        Self(group)
    }

    /// Adds robots that use the cells of the members' routes at about the same times, as far as there
    /// is room. Where aisles are narrow, a detour can be given up only if several robots change theirs.
    #[cfg(feature = "sums")]
    pub fn widen(&mut self, space: &mut Workspace<'_>, fuel: &mut Fuel) {
        let mut members = 0;
        while let Some(&member) =
            self.get(members).filter(|_| !self.0.is_full() && space.is_booked())
        {
            let arrival = space.traffic.entries[member].score.arrival.into();
            let (mut at, first) = (space.traffic.start(member), space.random.below(arrival));
            for time in 0..arrival {
                at = space.floor.geometry.after(at, space.traffic.action(member, time as usize));
                if time >= first && !self.0.is_full() {
                    let when = (time + 1 + space.random.below(2 * NEAR + 1)).saturating_sub(NEAR);
                    let other = space.occupant(at, when).filter(|it| !self.contains(it));
                    self.0.extend(other);
                }
            }
            (members, *fuel) = (members + 1, *fuel - Traffic::fuel(4 * arrival as usize));
        }
    }

    #[cfg(feature = "dispatch")]
    pub fn retain(&mut self, is_kept: impl FnMut(&RobotId) -> bool) {
        self.0.retain(is_kept);
    }
}

pub struct Repair {
    group: Group,
    /// The robots that have new routes.
    routed: usize,
    router: Router,
}

impl Repair {
    pub fn new(group: Group, space: &mut Workspace<'_>, fuel: &mut Fuel) -> Self {
        group.iter().for_each(|&robot| space.rip_up(robot, fuel));
        Self { group, routed: 0, router: Router::default() }
    }

    #[cfg(feature = "dispatch")]
    pub fn group(&self) -> &[RobotId] {
        &self.group
    }

    /// The robot to route next; `None` if the plan is whole again.
    pub fn next_robot(&self) -> Option<RobotId> {
        self.group.get(self.routed).copied()
    }

    pub fn route_next(
        &mut self,
        aim: Aim,
        space: &mut Workspace<'_>,
        fuel: &mut Fuel,
    ) -> Poll<Outcome> {
        let (robot, steps) = (self.group[self.routed], space.route.len());
        let outcome = ready!(self.router.step(robot, aim, space, fuel));
        if outcome == Outcome::Found {
            for (time, old) in
                space.old_routes[self.routed * steps..][..steps].iter_mut().enumerate()
            {
                *old = space.traffic.action(robot, time);
            }
            space.adopt(robot, Standing::ROUTED, fuel);
            (self.routed, self.router) = (self.routed + 1, Router::default());
        }
        Poll::Ready(outcome)
    }

    /// Gives every robot its old route back.
    pub fn undo(&self, space: &mut Workspace<'_>, fuel: &mut Fuel) {
        self.group[..self.routed].iter().for_each(|&robot| space.rip_up(robot, fuel));
        let steps = space.route.len();
        for (index, &robot) in self.group.iter().enumerate() {
            if index < self.routed {
                space.route.copy_from_slice(&space.old_routes[index * steps..][..steps]);
                space.adopt(robot, Standing::ROUTED, fuel);
            } else {
                space.restore(robot, Standing::ROUTED, fuel);
            }
        }
    }
}
