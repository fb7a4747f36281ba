//! What a dispatcher keeps from tick to tick, and how a tick begins and ends.

use super::errand::{Errand, Fact};
use crate::grid::common::{
    Action, Distances, Flood, Floor, FloorParts, Geometry, Random, RobotId, Spot,
};
use crate::grid::problem::{Instance, Map, Objective, Robot};
use crate::layout::layout;

/// The window is extended to at most so many steps of PIBT.
pub const MOST_DEPTH: usize = 12;
/// Without following, those can take longer. Moves that would come after so many steps are dropped.
pub const MOST_STEPS: usize = 24;
/// Only differences of distances matter, so each robot's is counted from here. A table has just
/// their last two bits, and no walk within a window gets from here to 0.
const FAR: u32 = 1 << 14;
/// The leader gives up its priority after so many ticks without headway.
const LEADERS_PATIENCE: u16 = 32;

layout! {
    /// The rest is the floor, and then the scratch of the draft or of the repairs.
    pub struct SiteParts(geometry: &Geometry, free_cells: usize, robots: usize) {
        /// Each robot's start is the cell that it is on, or is entering.
        ends: [Robot; robots],
        errands: [Errand; robots],
        /// The robots, from the oldest goal to the newest.
        queue: [RobotId; robots],
        /// The plane of the free cells that are not blocked. The floor's also lacks stalled robots.
        open: [u32; geometry.words],
        /// The plane of the cells that robots are on, or have yet to leave.
        held: [u32; geometry.words],
        window: [Action; robots * MOST_STEPS],
        /// A flood may last for several ticks, so it has a scratch of its own.
        flood: [u32; Flood::scratch_words(geometry, free_cells)],
    }
}

pub struct Site<'a> {
    pub map: Map<'a>,
    pub geometry: Geometry,
    pub following: bool,
    pub parts: SiteParts<'a>,
    /// The rows of the window, and the steps of PIBT that they stand for.
    pub steps: usize,
    pub depth: usize,
    pub is_floor_changed: bool,
    pub random: Random,
    pub lead: Lead,
}

/// How the leader fares: the robot whose goal is the oldest of those that are under way.
#[derive(Default)]
pub struct Lead {
    robot: RobotId,
    /// The ticks since it was last nearer to its goal than ever, and the steps that it is farther now.
    ticks: u16,
    setback: u16,
}

pub fn instance<'a>(map: Map<'a>, robots: &'a [Robot], following: bool) -> Instance<'a> {
    Instance { map, robots, following, objective: Objective::Makespan }
}

/// A robot's distance to its goal, as far as its table tells, or 0 if it rests.
pub fn home(floor: &Floor<'_>, robot: RobotId, ends: Robot, errand: &Errand) -> u16 {
    if !errand.is_under_way() {
        return 0;
    }
    let (plane, at) =
        (floor.distances.plane(robot, &floor.geometry), floor.geometry.spot(ends.start));
    (FAR + Distances::last_bits(plane, at, ends.start.steps_to(ends.goal))) as u16
}

impl Site<'_> {
    pub fn robots(&self) -> usize {
        self.parts.ends.len()
    }

    /// The floor's plane of free cells.
    fn free(&mut self) -> &mut [u32] {
        let robots = self.robots();
        FloorParts::carve(&self.geometry, robots, robots, self.parts.rest).free
    }

    pub fn set_open(&mut self, spot: Spot, is_open: bool) {
        let change = if is_open { Spot::add_to } else { Spot::remove_from };
        change(spot, self.parts.open);
        change(spot, self.free());
        self.is_floor_changed = true;
    }

    /// A robot's cell, and the one from which it was last sent there.
    pub fn cells(&self, robot: RobotId) -> [Spot; 2] {
        let at = self.geometry.spot(self.parts.ends[robot].start);
        [at, self.geometry.after(at, self.parts.errands[robot].last.reversed())]
    }

    /// Takes in what the caller has said. It may be called again in the same tick.
    pub fn begin_tick(&mut self) {
        for robot in RobotId::all(self.robots()) {
            let (cells, errand) = (self.cells(robot), self.parts.errands[robot]);
            let held = &cells[..1 + usize::from(errand.is(Fact::Late))];
            held.iter().for_each(|spot| spot.add_to(self.parts.held));
            if errand.has_stalled() {
                cells.iter().for_each(|spot| spot.remove_from(self.free()));
            } else if errand.is(Fact::Stalled) {
                cells.iter().for_each(|&spot| self.set_open(spot, spot.is_in(self.parts.open)));
            }
            self.is_floor_changed |= errand.has_stalled() != errand.is(Fact::Stalled);
            self.parts.errands[robot].set(Fact::Stalled, errand.has_stalled());
        }
        if core::mem::take(&mut self.is_floor_changed) {
            self.parts.errands.iter_mut().for_each(|it| it.set(Fact::Stale, it.is(Fact::HasGoal)));
        }
    }

    /// Moves the robots by the window's first row.
    pub fn end_tick(&mut self) {
        let (robots, leader) = (self.robots(), self.leader());
        for robot in RobotId::all(robots) {
            self.cells(robot).iter().for_each(|spot| spot.remove_from(self.parts.held));
            let loss = self.advance(robot, self.parts.window[robot]);
            if leader == Some(robot) {
                self.watch_leader(robot, loss);
            }
        }
        self.parts.window.copy_within(robots..self.steps * robots, 0);
        (self.steps, self.depth) = (self.steps - 1, self.depth - 1);
    }

    pub fn leader(&self) -> Option<RobotId> {
        self.parts.queue.iter().copied().find(|&it| self.parts.errands[it].is_under_way())
    }

    /// Gives a robot the lowest priority.
    pub fn send_to_back(&mut self, robot: RobotId) {
        let queue = &mut *self.parts.queue;
        let rank = queue.iter().position(|&it| it == robot).unwrap_or_default();
        queue.copy_within(rank + 1.., rank);
        queue[queue.len() - 1] = robot;
    }

    /// A leader that is stuck among dead ends would hold up all the others for ever, so it gives up
    /// its priority. They then move on, which mostly frees it too.
    fn watch_leader(&mut self, robot: RobotId, loss: u16) {
        let Lead { ticks, setback, .. } = self.lead;
        self.lead = match (setback + loss).checked_sub(1).filter(|_| self.lead.robot == robot) {
            Some(setback) if ticks < LEADERS_PATIENCE => Lead { robot, ticks: ticks + 1, setback },
            Some(_) => {
                self.send_to_back(robot);
                Lead::default()
            }
            None => Lead { robot, ..Lead::default() },
        };
    }

    /// Moves a robot, and gives the steps that it has lost by that.
    fn advance(&mut self, robot: RobotId, action: Action) -> u16 {
        let SiteParts { ends, errands, open, rest, .. } = &mut self.parts;
        let (floor, _) = Floor::new(&instance(self.map, ends, self.following), ends.len(), rest);
        let (ends, errand) = (&mut ends[robot], &mut errands[robot]);
        let (from, home) = (self.geometry.spot(ends.start), home(&floor, robot, *ends, errand));
        let mut loss = 0;
        if errand.is_under_way() {
            loss = floor.home_after(robot, from, action, home.into()) as u16 + 1 - home;
            errand.lost = errand.lost.saturating_add(loss as u8);
            errand.waited = errand.waited.saturating_add(1);
        }
        if errand.is(Fact::Late) {
            errand.late_ticks = errand.late_ticks.saturating_add(1);
        } else {
            (errand.late_ticks, errand.last) = (0, action);
        }
        errand.set(Fact::Late, false);
        errand.pinned = errand.pinned.saturating_sub(1);
        ends.start = action.from(ends.start);
        if ends.start == ends.goal {
            errand.begin(false);
        } else if action != Action::WAIT && !from.is_in(open) {
            // Its table leads through the blocked cell, to which it cannot return.
            errand.set(Fact::Stale, errand.is(Fact::HasGoal));
        }
        loss
    }
}
