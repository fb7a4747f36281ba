//! Fits one robot among the routes that there are, by rip-up and reroute.
//!
//! It looks first for a nearly straight route, and then for any. If there is none, it is routed
//! again while a growing random part of the others is ignored. The ignored routes that it then runs
//! into are ripped up, to be routed again later.

use core::task::{Poll, ready};

use super::router::Router;
use super::traffic::{Score, Standing, Traffic};
use super::workspace::{Aim, Order, Outcome, Workspace};
use crate::engine::Fuel;
use crate::grid::common::{RobotId, spend};

/// By attempt: the chance, in 64ths, that a route is ignored. The last ignores pinned routes too.
const CHANCES: [u8; 9] = [0, 0, 2, 4, 8, 16, 32, 64, 64];
const LAST_ATTEMPT: usize = CHANCES.len() - 1;

pub struct Fitting {
    robot: RobotId,
    standing: Standing,
    attempt: usize,
    /// It is `None` once the route is found.
    router: Option<Router>,
    /// The robots that have been checked against the route.
    checked: usize,
    /// A robot whose route has been ripped up, and whether that was pinned.
    victim: Option<(RobotId, bool)>,
}

/// A robot has been fitted by ripping up its victim's route, and perhaps others.
#[derive(Clone, Copy)]
pub struct RipUp {
    pub robot: RobotId,
    pub blame: u8,
    /// It is a pinned one, if any was.
    pub victim: RobotId,
    pub was_pinned: bool,
}

pub enum Fit {
    Freely,
    Over(RipUp),
    /// The robot would be late even if no other had a route.
    Never,
    NoRoom,
}

impl Fitting {
    /// Starts on the robot with the longest trip among those without a route, and counts those.
    /// Long trips have the least time to spare, so they choose first.
    pub fn next(space: &mut Workspace<'_>, fuel: &mut Fuel) -> Option<(Self, usize)> {
        let (entries, solos, mut count) = (&*space.traffic.entries, &*space.floor.solos, 0);
        let unrouted =
            space.traffic.robots().filter(|&it| entries[it].standing == Standing::UNROUTED);
        let robot = unrouted.inspect(|_| count += 1).max_by_key(|&it| solos[it])?;
        *fuel -= Traffic::fuel(entries.len());
        // With no time to spare every route is straight, and for a robot in trouble few are.
        let has_time = u32::from(solos[robot]) < space.latest(robot);
        let is_straight = has_time && entries[robot].blame == 0;
        let router = Some(Router::default());
        let (attempt, standing) = (usize::from(!is_straight), Standing::ROUTED);
        Some((Self { robot, standing, attempt, router, checked: 0, victim: None }, count))
    }

    /// Pins the route that is in [`Workspace::route`], over all the others.
    pub fn impose(robot: RobotId, space: &mut Workspace<'_>) -> Self {
        let (attempt, standing) = (LAST_ATTEMPT, Standing::PINNED);
        ignore(space, attempt);
        Self { robot, standing, attempt, router: None, checked: 0, victim: None }
    }

    pub fn step(&mut self, space: &mut Workspace<'_>, fuel: &mut Fuel) -> Poll<Fit> {
        let (robot, robots) = (self.robot, space.traffic.entries.len());
        while let Some(router) = &mut self.router {
            let straight = Score { moves: space.floor.solos[robot] + 2, arrival: u16::MAX };
            let order = if self.attempt == 0 { Order::Score(straight) } else { Order::Arrival };
            let aim = Aim { order, latest: space.latest(robot) };
            match ready!(router.step(robot, aim, space, fuel)) {
                Outcome::Found => self.router = None,
                Outcome::NoRoom if self.attempt > 0 => return Poll::Ready(Fit::NoRoom),
                _ if self.attempt == LAST_ATTEMPT => {
                    ignore(space, 0);
                    return Poll::Ready(Fit::Never);
                }
                _ => {
                    self.attempt += 1;
                    ignore(space, self.attempt);
                    *fuel -= Traffic::fuel(robots);
                    *router = Router::default();
                }
            }
        }
        while CHANCES[self.attempt] > 0 && self.checked < robots {
            let other = RobotId::new(self.checked);
            let standing = space.traffic.entries[other].standing;
            if standing.is_ignored() {
                ready!(spend(fuel, Traffic::fuel(space.route.len())));
                space.traffic.entries[other].standing = standing.ignored(false);
                if space.traffic.collides(robot, space.route, other) {
                    space.rip_up(other, fuel);
                    let was_pinned = standing.ignored(false) == Standing::PINNED;
                    self.victim = self.victim.filter(|it| it.1).or(Some((other, was_pinned)));
                }
            }
            self.checked += 1;
        }
        space.adopt(robot, self.standing, fuel);
        let Some((victim, was_pinned)) = self.victim else { return Poll::Ready(Fit::Freely) };
        let blame = &mut space.traffic.entries[robot].blame;
        *blame = blame.saturating_add(1);
        Poll::Ready(Fit::Over(RipUp { robot, blame: *blame, victim, was_pinned }))
    }
}

/// Chooses which routes this attempt may run over.
fn ignore(space: &mut Workspace<'_>, attempt: usize) {
    for entry in space.traffic.entries.iter_mut() {
        let standing = entry.standing.ignored(false);
        let may_be = standing == Standing::ROUTED
            || (standing == Standing::PINNED && attempt == LAST_ATTEMPT);
        entry.standing =
            standing.ignored(may_be && space.random.below(64) < CHANCES[attempt].into());
    }
}
