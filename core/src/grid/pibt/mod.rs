//! Priority inheritance with backtracking (PIBT; Okumura et al. 2022): one step for all the robots.
//!
//! In order of priority, each robot claims the best cell that is left. If another stands there, that
//! one must find a cell first, and if it cannot, the first tries its next best. The chain of robots
//! that are pushing one another is kept in their records, so the step can pause at any claim.
//!
//! A robot may always follow here. Where that is forbidden, [`replay`] spaces the moves out.

mod preferences;
mod replay;

use core::task::{Poll, ready};

use bytemuck::{Pod, Zeroable};
pub use replay::{Timetable, TimetableParts};

use super::common::{Action, Distances, Floor, Geometry, Random, RobotId, Spot, spend};
use crate::engine::Fuel;
use crate::layout::layout;

/// A pass over so many robots takes about as long as one node.
const ROBOTS_A_UNIT: usize = 4;

/// One robot, while a step is chosen.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Agent {
    pub at: Spot,
    /// The distance to its goal.
    pub home: u16,
    /// The robot that has claimed its cell, or itself.
    pusher: RobotId,
    /// The robot that it draws after itself to get past it, or itself.
    partner: RobotId,
    /// Its actions, the best first, of which so many have been tried.
    options: [Action; Action::COUNT],
    tried: u8,
    pub next: Action,
    is_decided: u8,
    padding: u16,
}

layout! {
    /// All zeros is an empty floor.
    pub struct PibtParts(geometry: &Geometry, robots: usize) {
        agents: [Agent; robots],
        /// The robots, from the highest priority down.
        order: [RobotId; robots],
        /// By spot: the number of the robot there, plus one.
        occupants: [u16; geometry.spots()],
        /// The plane of the cells that are claimed.
        claimed: [u32; geometry.words],
    }
}

/// How far the choice of a step has come.
#[derive(Default)]
pub struct Choice {
    /// The place in the order of the robot that began the chain.
    rank: usize,
    /// The last robot of the chain.
    last: Option<RobotId>,
}

pub struct Pibt<'a> {
    pub floor: Floor<'a>,
    pub parts: PibtParts<'a>,
    /// Whether the robots on a cycle may all move at once.
    pub allows_rotations: bool,
    /// Whether a robot need only visit its goal. One whose `home` is 0 then rests wherever it is.
    pub is_lifelong: bool,
}

impl Pibt<'_> {
    /// What one pass over the robots costs.
    pub fn fuel(&self) -> Fuel {
        1 + (self.parts.agents.len() / ROBOTS_A_UNIT) as Fuel
    }

    /// Puts a robot on an empty cell.
    pub fn place(&mut self, robot: RobotId, at: Spot, home: u16) {
        self.parts.agents[robot] = Agent { at, home, next: Action::WAIT, ..Agent::zeroed() };
        self.parts.occupants[at] = robot.0 + 1;
    }

    #[inline]
    fn occupant(&self, spot: Spot) -> Option<RobotId> {
        self.parts.occupants[spot].checked_sub(1).map(RobotId)
    }

    #[inline]
    pub fn target(&self, robot: RobotId) -> Spot {
        let agent = &self.parts.agents[robot];
        self.floor.geometry.after(agent.at, agent.next)
    }

    #[inline]
    fn is_decided(&self, robot: RobotId) -> bool {
        self.parts.agents[robot].is_decided != 0
    }

    #[inline]
    fn is_lifelong(&self) -> bool {
        cfg!(feature = "dispatch") && self.is_lifelong
    }

    #[inline]
    fn is_resting(&self, robot: RobotId) -> bool {
        self.is_lifelong() && self.parts.agents[robot].home == 0
    }

    /// The robot that this one has chosen to draw after itself.
    #[cfg(feature = "dispatch")]
    pub fn drawn_by(&self, robot: RobotId) -> Option<RobotId> {
        Some(self.parts.agents[robot].partner).filter(|&partner| partner != robot)
    }

    /// Gives a robot an action and the cell at its end, if the rules leave it that.
    #[inline]
    pub fn claim(&mut self, robot: RobotId, action: Action) -> bool {
        let from = self.parts.agents[robot].at;
        let to = self.floor.geometry.after(from, action);
        let is_open =
            action == Action::WAIT || (to.is_in(self.floor.free) && !self.closes_a_cycle(from, to));
        let is_allowed = is_open && !to.is_in(self.parts.claimed);
        if is_allowed {
            self.decide(robot, action);
        }
        is_allowed
    }

    #[inline]
    fn decide(&mut self, robot: RobotId, action: Action) {
        (self.parts.agents[robot].next, self.parts.agents[robot].is_decided) = (action, 1);
        self.target(robot).add_to(self.parts.claimed);
    }

    /// Whether a move would be a swap, or complete a rotation that is not allowed.
    #[inline]
    fn closes_a_cycle(&self, from: Spot, mut to: Spot) -> bool {
        while let Some(ahead) = self.occupant(to).filter(|&it| self.target(it) != to) {
            to = self.target(ahead);
            if to == from || self.allows_rotations {
                break;
            }
        }
        to == from
    }

    /// Decides for every robot that has claimed nothing yet. It says false if one of them has lost
    /// its cell to an earlier claim, and has nowhere to go.
    pub fn choose(
        &mut self,
        choice: &mut Choice,
        random: &mut Random,
        fuel: &mut Fuel,
    ) -> Poll<bool> {
        loop {
            let Some(robot) = choice.last else {
                let Some(&robot) = self.parts.order.get(choice.rank) else {
                    return Poll::Ready(true);
                };
                if !self.is_decided(robot) {
                    self.rank_options(robot, robot, random);
                    choice.last = Some(robot);
                }
                choice.rank += 1;
                continue;
            };
            ready!(spend(fuel, 1));
            let Agent { options, tried, pusher, .. } = self.parts.agents[robot];
            let Some(index) =
                (tried.into()..Action::COUNT).find(|&it| self.claim(robot, options[it]))
            else {
                // It stays, so its pusher must try another cell.
                self.decide(robot, Action::WAIT);
                choice.last = Some(pusher);
                if pusher == robot {
                    return Poll::Ready(false);
                }
                continue;
            };
            self.parts.agents[robot].tried = index as u8 + 1;
            choice.last = self.occupant(self.target(robot)).filter(|&it| !self.is_decided(it));
            match choice.last {
                Some(pushed) => self.rank_options(pushed, robot, random),
                None => self.draw_partners(robot),
            }
        }
    }

    /// The chain has found room. Each of its robots that backs away as it wished takes its partner along.
    fn draw_partners(&mut self, mut robot: RobotId) {
        loop {
            let Agent { at, tried, pusher, partner, .. } = self.parts.agents[robot];
            let has_backed = tried == 1
                || (self.is_lifelong()
                    && ![at, self.parts.agents[partner].at].contains(&self.target(robot)));
            if has_backed && !self.is_decided(partner) {
                self.claim(partner, self.floor.geometry.action(self.parts.agents[partner].at, at));
            }
            if pusher == robot {
                return;
            }
            robot = pusher;
        }
    }

    /// Takes back all claims.
    pub fn forget_claims(&mut self) {
        for robot in RobotId::all(self.parts.agents.len()) {
            self.target(robot).remove_from(self.parts.claimed);
            let agent = &mut self.parts.agents[robot];
            (agent.next, agent.is_decided, agent.partner) = (Action::WAIT, 0, robot);
        }
    }

    /// Moves every robot by its action in the row.
    pub fn advance(&mut self, row: &[Action]) {
        let is_lifelong = self.is_lifelong();
        let (Floor { geometry, distances, .. }, parts) = (&self.floor, &mut self.parts);
        parts.agents.iter().for_each(|agent| parts.occupants[agent.at] = 0);
        for ((robot, agent), &action) in (0..).map(RobotId).zip(&mut *parts.agents).zip(row) {
            agent.at = geometry.after(agent.at, action);
            if action != Action::WAIT && !(is_lifelong && agent.home == 0) {
                agent.home = Distances::beside(
                    distances.plane(robot, geometry),
                    agent.at,
                    agent.home.into(),
                ) as u16;
            }
            parts.occupants[agent.at] = robot.0 + 1;
        }
        self.demote_those_at_home();
    }

    /// Those that are home drop below all the others, so the one that has been under way for longest
    /// has the highest priority.
    pub fn demote_those_at_home(&mut self) {
        let (parts, mut under_way) = (&mut self.parts, 0);
        for rank in 0..parts.order.len() {
            if parts.agents[parts.order[rank]].home > 0 {
                parts.order.swap(under_way, rank);
                under_way += 1;
            }
        }
    }
}
