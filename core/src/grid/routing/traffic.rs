//! The routes that there are so far. No two of them conflict.

use bytemuck::{Pod, Zeroable};

use crate::engine::Fuel;
use crate::grid::common::{Action, Geometry, RobotId, Spot, conflict};
use crate::grid::problem::Instance;

/// Looking at this many robots, or this many steps of one, takes about as long as one node.
const LOOKS_A_UNIT: usize = 16;

/// Where all else is equal, a route leaves its heading to chance at one cell in so many.
pub const STRAIGHTNESS: u32 = 4;

/// Whether a robot has a route.
///
/// ```text
/// | bit 2: ignored | bits 1 to 0: unrouted, routed or pinned |
/// ```
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Standing(u8);

impl Standing {
    pub const UNROUTED: Self = Self(0);
    pub const ROUTED: Self = Self(1);
    /// Its route is part of a group's shortest plan, and so is the last to be ignored.
    pub const PINNED: Self = Self(2);
    const IGNORED: u8 = 1 << 2;

    /// Whether the robot that is being routed now may run over its route.
    #[inline]
    pub fn is_ignored(self) -> bool {
        self.0 & Self::IGNORED != 0
    }

    pub fn ignored(self, is_ignored: bool) -> Self {
        Self(self.0 & !Self::IGNORED | if is_ignored { Self::IGNORED } else { 0 })
    }
}

/// What is known of one robot.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    /// Where its route has it at the time that a sweep has come to.
    pub at: Spot,
    pub score: Score,
    /// One of the robots with which it is planned together, and the same for all of them.
    pub group: RobotId,
    pub standing: Standing,
    /// How often it has had to rip up other routes.
    pub blame: u8,
}

/// How good a route is. Less is better, and moves count first.
#[derive(Clone, Copy, PartialEq, PartialOrd, Pod, Zeroable)]
#[repr(C)]
pub struct Score {
    pub moves: u16,
    /// The time from which the robot stays on its goal.
    pub arrival: u16,
}

pub struct Traffic<'a> {
    pub instance: &'a Instance<'a>,
    pub geometry: Geometry,
    /// By robot.
    pub entries: &'a mut [Entry],
    /// By robot: its latest arrival. It is empty if the deadline is everyone's.
    pub allowances: &'a mut [u16],
    /// A plan up to the deadline. The actions of robots without a route mean nothing.
    pub actions: &'a mut [Action],
    /// For a dispatcher without following: the plane of the cells that robots hold as the plan begins.
    #[cfg(feature = "dispatch")]
    pub held: &'a [u32],
}

impl Traffic<'_> {
    /// What so many looks cost.
    pub fn fuel(looks: usize) -> Fuel {
        1 + (looks / LOOKS_A_UNIT) as Fuel
    }

    pub fn robots(&self) -> impl Iterator<Item = RobotId> + use<> {
        RobotId::all(self.entries.len())
    }

    pub fn start(&self, robot: RobotId) -> Spot {
        self.geometry.spot(self.instance.robots[robot].start)
    }

    pub fn goal(&self, robot: RobotId) -> Spot {
        self.geometry.spot(self.instance.robots[robot].goal)
    }

    /// The robot's action in the step that begins at this time.
    #[inline]
    pub fn action(&self, robot: RobotId, time: usize) -> Action {
        self.actions[time * self.entries.len() + robot.index()]
    }

    /// The changes of direction in a robot's route. Waiting is none.
    pub fn turns(&self, robot: RobotId) -> u16 {
        let (mut heading, mut headings) = (Action::WAIT, 0u16);
        for time in 0..self.entries[robot].score.arrival {
            let action = self.action(robot, time.into());
            if action != Action::WAIT && action != heading {
                (heading, headings) = (action, headings + 1);
            }
        }
        headings.saturating_sub(1)
    }

    /// Without following: a cell on which another robot cannot be at this time, whatever route this
    /// one takes. It is sure to be on its start at first, and on its goal at the deadline.
    #[inline]
    pub fn sure_place(&self, robot: RobotId, time: usize, deadline: usize) -> Option<Spot> {
        match time {
            // A robot's own allowance may be too short to wait for these, and proves nothing then.
            _ if !self.allowances.is_empty() => None,
            1 => Some(self.start(robot)),
            _ => (time + 1 == deadline).then(|| self.goal(robot)),
        }
    }

    /// Whether `route`, which is for `robot`, runs into the route of `other`.
    pub fn collides(&self, robot: RobotId, route: &[Action], other: RobotId) -> bool {
        let (mut own, mut theirs) = (self.start(robot), self.start(other));
        route.iter().enumerate().any(|(time, &action)| {
            let before = (own, theirs);
            own = self.geometry.after(own, action);
            theirs = self.geometry.after(theirs, self.action(other, time));
            conflict((before.0, own), (before.1, theirs), self.instance.following)
        })
    }
}

/// Copies one robot's actions from a plan for so many `robots`, and says whether they all fit.
pub fn read_route(route: &mut [Action], plan: &[Action], robot: usize, robots: usize) -> bool {
    let mut actions = plan.iter().skip(robot).step_by(robots).copied();
    route.fill_with(|| actions.next().unwrap_or(Action::WAIT));
    actions.all(|action| action == Action::WAIT)
}
