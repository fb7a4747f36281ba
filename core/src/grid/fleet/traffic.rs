//! The routes that a fleet has so far, and where they put each robot at one moment.

use bytemuck::{Pod, Zeroable};

use super::plane::{Geometry, Spot};
use crate::engine::Fuel;
use crate::grid::action::{Action, conflict};
use crate::grid::index::RobotId;
use crate::grid::problem::Task;

/// Looking at this many robots takes about as long as one node.
const ROBOTS_A_UNIT: usize = 8;

/// Whether a robot has a route. No two routes conflict.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Standing(u8);

impl Standing {
    pub const UNROUTED: Self = Self(0);
    pub const ROUTED: Self = Self(1);
    /// It has a route, but the robot that is being routed now may run over it.
    pub const IGNORED: Self = Self(2);
}

/// What is known of one robot.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    /// Where its route has it at the traffic's time.
    pub at: Spot,
    /// The steps that it would need if it were alone.
    pub solo: u16,
    /// How often it has lately had to rip up other routes.
    pub blame: u16,
    /// The robot whose route it ripped up last.
    pub rival: RobotId,
    pub standing: Standing,
    /// Not zero if its route comes from a joint search. Such a route is the last to be ignored.
    pub is_pinned: u8,
}

/// One robot's step, from a spot to the same one or a neighbour.
pub(super) type Step = (Spot, Spot);

pub(super) struct Traffic<'a> {
    pub task: &'a Task<'a>,
    pub geometry: Geometry,
    /// By robot.
    pub entries: &'a mut [Entry],
    /// A row for each step up to the deadline, with an action for each robot. Those of robots
    /// without a route mean nothing.
    pub actions: &'a mut [Action],
    pub deadline: u32,
    pub time: &'a mut u32,
}

impl Traffic<'_> {
    /// What one pass over the robots costs.
    pub fn fuel(&self) -> Fuel {
        1 + (self.entries.len() / ROBOTS_A_UNIT) as Fuel
    }

    pub fn robots(&self) -> impl Iterator<Item = RobotId> + use<> {
        RobotId::all(self.entries.len())
    }

    pub fn start(&self, robot: RobotId) -> Spot {
        self.geometry.spot(self.task.robots[robot].start)
    }

    pub fn goal(&self, robot: RobotId) -> Spot {
        self.geometry.spot(self.task.robots[robot].goal)
    }

    /// Every robot's action in the step that begins at this time.
    pub fn row(&self, time: u32) -> &[Action] {
        &self.actions[time as usize * self.entries.len()..][..self.entries.len()]
    }

    pub fn row_mut(&mut self, time: u32) -> &mut [Action] {
        &mut self.actions[time as usize * self.entries.len()..][..self.entries.len()]
    }

    /// Goes back to time 0.
    pub fn rewind(&mut self) {
        for robot in self.robots() {
            self.entries[robot].at = self.start(robot);
        }
        *self.time = 0;
    }

    /// Goes on by one step, and shows `visit` the step of each robot that must be avoided.
    #[inline]
    pub fn forwards(&mut self, mut visit: impl FnMut(Step)) {
        let row = &self.actions[*self.time as usize * self.entries.len()..];
        for (entry, &action) in self.entries.iter_mut().zip(row) {
            if entry.standing != Standing::UNROUTED {
                let step = (entry.at, self.geometry.after(entry.at, action));
                if entry.standing == Standing::ROUTED {
                    visit(step);
                }
                entry.at = step.1;
            }
        }
        *self.time += 1;
    }

    /// Goes back by one step.
    pub fn backwards(&mut self) {
        *self.time -= 1;
        let row = &self.actions[*self.time as usize * self.entries.len()..];
        for (entry, &action) in self.entries.iter_mut().zip(row) {
            if entry.standing != Standing::UNROUTED {
                entry.at = self.geometry.before(entry.at, action);
            }
        }
    }

    /// The robots whose next steps conflict with this one. No two of them conflict with each other,
    /// so there are at most three.
    pub fn in_the_way(&self, step: Step) -> heapless::Vec<RobotId, 3> {
        let mut found = heapless::Vec::new();
        for (index, (entry, &action)) in self.entries.iter().zip(self.row(*self.time)).enumerate() {
            if entry.standing != Standing::UNROUTED
                && conflict(
                    step,
                    (entry.at, self.geometry.after(entry.at, action)),
                    self.task.following,
                )
            {
                let pushed = found.push(RobotId::new(index));
                debug_assert!(pushed.is_ok());
            }
        }
        found
    }

    /// Takes a robot's route away.
    pub fn rip_up(&mut self, robot: RobotId) {
        (self.entries[robot].standing, self.entries[robot].is_pinned) = (Standing::UNROUTED, 0);
    }

    /// The moves in a robot's route, and the time at which the last one ends.
    pub fn moves_and_arrival(&self, robot: RobotId) -> (u32, u32) {
        let moving = (0..self.deadline).filter(|&time| self.row(time)[robot] != Action::WAIT);
        moving.fold((0, 0), |(moves, _), time| (moves + 1, time + 1))
    }
}
