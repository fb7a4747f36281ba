//! The routes that a fleet has so far, and where they put each robot at one moment.

use bytemuck::{Pod, Zeroable};

use super::plane::{Geometry, Spot};
use crate::engine::Fuel;
use crate::grid::action::{Action, conflict};
use crate::grid::index::RobotId;
use crate::grid::problem::Task;
use crate::grid::{Cell, Robot};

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

/// What is known of a route.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Quality(u8);

impl Quality {
    /// The robot may have a better one.
    pub const ROUGH: Self = Self(0);
    /// It has none while the others keep to theirs.
    pub const BEST: Self = Self(1);
    /// It comes from a joint search, and so is the last to be ignored.
    pub const PINNED: Self = Self(2);
}

/// What is known of one robot.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    /// Where its route has it at the traffic's time.
    pub at: Spot,
    /// The steps that it would need if it were alone.
    pub solo: u16,
    /// The moves in its route, and the time at which the last one ends.
    pub moves: u16,
    pub arrival: u16,
    /// How often it has lately had to rip up other routes.
    pub blame: u16,
    /// The robot whose route it ripped up last.
    pub rival: RobotId,
    pub standing: Standing,
    pub quality: Quality,
}

impl Entry {
    pub fn score(&self) -> Score {
        Score { level: usize::from(self.moves - self.solo) / 2, arrival: self.arrival.into() }
    }
}

/// How good a route is. Less is better, and the level counts first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Score {
    /// Its steps back, each of which makes it two moves longer.
    pub level: usize,
    /// The time from which the robot stays on its goal.
    pub arrival: u32,
}

/// What a [`Traffic`] keeps between slices, outside the memory.
#[derive(Default)]
pub(super) struct Clock {
    pub time: u32,
    pub is_ignoring: bool,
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
    /// Whether any route is ignored.
    pub is_ignoring: &'a mut bool,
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

    /// Gives a robot the route that has been written for it.
    pub fn admit(&mut self, robot: RobotId, quality: Quality) {
        let moving = (0..self.deadline).filter(|&time| self.row(time)[robot] != Action::WAIT);
        let (moves, arrival) = moving.fold((0, 0), |(moves, _), time| (moves + 1, time as u16 + 1));
        let entry = &mut self.entries[robot];
        *entry = Entry { moves, arrival, standing: Standing::ROUTED, quality, ..*entry };
    }

    /// The time at which the last move ends. Every robot must have a route.
    pub fn makespan(&self) -> u32 {
        self.entries.iter().map(|entry| entry.arrival).max().unwrap_or(0).into()
    }

    /// Takes a robot's route away.
    pub fn rip_up(&mut self, robot: RobotId) {
        self.entries[robot].standing = Standing::UNROUTED;
        self.doubt(|_, _| true);
    }

    /// Chooses which routes the next robot may run over.
    pub fn ignore(&mut self, mut is_ignored: impl FnMut(&Entry) -> bool) {
        *self.is_ignoring = false;
        for entry in self.entries.iter_mut().filter(|it| it.standing != Standing::UNROUTED) {
            entry.standing = if is_ignored(entry) { Standing::IGNORED } else { Standing::ROUTED };
            *self.is_ignoring |= entry.standing == Standing::IGNORED;
        }
    }

    /// Fills the row before the deadline, which is new. With more time, a robot may save moves.
    pub fn add_last_step(&mut self) {
        self.row_mut(self.deadline - 1).fill(Action::WAIT);
        self.doubt(|_, _| true);
    }

    /// Rips up the routes that need the row before the deadline.
    pub fn drop_last_step(&mut self) {
        for robot in self.robots() {
            if self.row(self.deadline - 1)[robot] != Action::WAIT {
                self.entries[robot].standing = Standing::UNROUTED;
            }
        }
        self.doubt(|_, _| true);
    }

    /// Notes that a route no longer makes the step that ended on this cell at this time.
    ///
    /// That can help another robot only if a better route of its could come near then. No route is
    /// shorter than the Manhattan distance, which rules most robots out.
    pub fn vacate(&mut self, cell: Cell, time: u32) {
        // The step began beside the cell and a step earlier, and kept others away for a step more.
        let near = |end: Cell| {
            (u32::from(end.x.abs_diff(cell.x)) + u32::from(end.y.abs_diff(cell.y)))
                .saturating_sub(1)
        };
        let (earliest, latest) = (time.saturating_sub(2), time + 1);
        self.doubt(|entry, robot| {
            let (there, home, moves) = (near(robot.start), near(robot.goal), entry.moves.into());
            let saves_moves = entry.moves > entry.solo && there + home < moves;
            let saves_waits = there + home <= moves && earliest + home < entry.arrival.into();
            there <= latest && (saves_moves || saves_waits)
        });
    }

    /// No longer counts the routes that are picked as the best.
    fn doubt(&mut self, is_picked: impl Fn(&Entry, &Robot) -> bool) {
        for (entry, robot) in self.entries.iter_mut().zip(self.task.robots) {
            if entry.quality == Quality::BEST
                && entry.arrival > entry.solo
                && is_picked(entry, robot)
            {
                entry.quality = Quality::ROUGH;
            }
        }
    }
}
