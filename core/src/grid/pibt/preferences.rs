//! The order in which a robot tries its actions. Any order gives a legal step, so these rules can
//! only make a plan longer or shorter.

use super::Pibt;
use crate::direction::Direction;
use crate::grid::common::{Action, Distances, Random, RobotId, Spot};

/// What lies beyond a cell of a corridor.
enum Onward {
    DeadEnd,
    Corridor(Spot),
    Junction,
}

/// The robots that are in another's way in a dead end.
#[derive(PartialEq)]
enum Crowd {
    Entering,
    /// At least one of them rests, or wants to get out.
    Leaving,
}

impl Pibt<'_> {
    /// Cells that are nearer to the goal come first. Among equals, those that are on the way of fewer
    /// neighbours do (hindrance; Okumura and Nagai 2025), and then chance decides.
    ///
    /// Where two robots must trade places in a corridor, pushing only drives one into the dead end.
    /// So the other backs away instead, and draws it along to a junction (Okumura 2023).
    /// A dispatcher's robot that is pushed also keeps out of a dead end that its pusher needs.
    pub(super) fn rank_options(&mut self, robot: RobotId, pusher: RobotId, random: &mut Random) {
        let (geometry, at) = (self.floor.geometry, self.parts.agents[robot].at);
        let around = Direction::ALL.map(|way| geometry.beside(at, way));
        let neighbours =
            around.map(|spot| spot.is_in(self.floor.free).then(|| self.occupant(spot))?);
        // Each is its progress, its hindrance and a random number, and then its action.
        let mut ranked = [([1, 0, 0], Action::WAIT); Action::COUNT];
        let mut count = 1;
        for (way, to) in
            Direction::ALL.into_iter().zip(around).filter(|it| it.1.is_in(self.floor.free))
        {
            let others =
                neighbours.iter().flatten().filter(|&&it| Some(it) != neighbours[way.index()]);
            let hindrance = others.filter(|&&other| self.is_nearer(other, 1, at, to)).count() as u8;
            let is_trap = self.is_lifelong()
                && pusher != robot
                && self.dead_end([pusher, robot], 1, at, to).is_some();
            let progress =
                if self.is_nearer(robot, 0, at, to) { 0 } else { 2 } + 3 * u8::from(is_trap);
            let (key, mut place) = ([progress, hindrance, random.below(256) as u8], count);
            while place > 0 && key < ranked[place - 1].0 {
                (ranked[place], place) = (ranked[place - 1], place - 1);
            }
            (ranked[place], count) = ((key, Action::go(way)), count + 1);
        }
        let partner = self.partner(robot, geometry.after(at, ranked[0].1), neighbours);
        if partner.is_some() {
            ranked[..count].reverse();
        }
        let agent = &mut self.parts.agents[robot];
        (agent.options, agent.tried) = (ranked.map(|it| it.1), 0);
        (agent.pusher, agent.partner) = (pusher, partner.unwrap_or(robot));
    }

    /// Whether the step between two neighbouring cells leads towards a robot's goal. The first is so
    /// many moves from the robot, by any way.
    #[inline]
    fn is_nearer(&self, robot: RobotId, moves: u32, from: Spot, to: Spot) -> bool {
        let plane = self.floor.distances.plane(robot, &self.floor.geometry);
        let parity = u32::from(self.parts.agents[robot].home) + moves;
        !self.is_resting(robot) && Distances::is_nearer(plane, from, to, parity)
    }

    /// The robot with which this one must trade places, if it can draw it to a junction: the one on
    /// the cell that it wants, or one that would be stuck behind it after that move.
    fn partner(
        &self,
        robot: RobotId,
        wanted: Spot,
        neighbours: [Option<RobotId>; 4],
    ) -> Option<RobotId> {
        let at = self.parts.agents[robot].at;
        if wanted == at {
            return None;
        }
        let ahead = self.occupant(wanted);
        let blocks = |&other: &RobotId| {
            !self.is_decided(other) && self.must_pass([robot, other], 0, at, wanted)
        };
        let is_blocked = |&other: &RobotId| {
            Some(other) != ahead && self.must_pass([other, robot], 1, at, wanted)
        };
        let partner = if self.is_lifelong() {
            // Robots that all go deeper may yet arrive, and only then must they be let out.
            let is_stuck = |it| self.dead_end([robot, it], 0, at, wanted) == Some(Crowd::Leaving);
            ahead.filter(|&it| !self.is_decided(it) && is_stuck(it))
        } else {
            ahead.filter(blocks).or_else(|| neighbours.into_iter().flatten().find(is_blocked))
        };
        partner.filter(|_| self.leads_to_junction(wanted, at))
    }

    /// Whether pushing fails: with the pusher on `from`, which is so many moves from where it stands,
    /// and the other on `to`, the corridor ends or the pusher is home before the other can step aside.
    fn must_pass(
        &self,
        [pusher, pushed]: [RobotId; 2],
        mut moves: u32,
        mut from: Spot,
        mut to: Spot,
    ) -> bool {
        for _ in 0..self.parts.agents[pusher].home.saturating_add(1) {
            if !self.is_nearer(pusher, moves, from, to) {
                break;
            }
            match self.onward(from, to) {
                Onward::Junction => return false,
                Onward::DeadEnd => return self.is_nearer(pushed, moves, to, from),
                Onward::Corridor(next) => (from, to, moves) = (to, next, moves + 1),
            }
        }
        self.is_goal(pusher, moves, from) && self.is_nearer(pushed, moves, to, from)
    }

    /// Where a robot need only visit its goal, only a dead end stops it: one with more robots in it
    /// than cells beyond that goal. The two robots stand as for [`must_pass`](Self::must_pass).
    fn dead_end(
        &self,
        [pusher, pushed]: [RobotId; 2],
        mut moves: u32,
        mut from: Spot,
        mut to: Spot,
    ) -> Option<Crowd> {
        let first = self.is_nearer(pusher, moves, from, to).then_some(from)?;
        let mut is_leaving = !self.is_nearer(pushed, moves + 1, from, to);
        let (mut robots, mut room) = (1, 0);
        while to != first {
            room += u32::from(!self.is_nearer(pusher, moves, from, to));
            if let Some(other) = self.occupant(to).filter(|&it| it != pushed) {
                (robots, is_leaving) =
                    (robots + 1, is_leaving || !self.is_nearer(other, 1, from, to));
            }
            match self.onward(from, to) {
                Onward::Junction => break,
                Onward::DeadEnd if robots <= room => break,
                Onward::DeadEnd => {
                    // Any way on is a bay in which a robot rests.
                    is_leaving |= self.free_neighbours(to).count() > 1;
                    return Some(if is_leaving { Crowd::Leaving } else { Crowd::Entering });
                }
                Onward::Corridor(next) => (from, to, moves) = (to, next, moves + 1),
            }
        }
        None
    }

    /// Whether no step from a cell, which is so many moves from the robot, leads nearer to its goal.
    fn is_goal(&self, robot: RobotId, moves: u32, spot: Spot) -> bool {
        !self.free_neighbours(spot).any(|next| self.is_nearer(robot, moves, spot, next))
    }

    fn leads_to_junction(&self, mut from: Spot, mut to: Spot) -> bool {
        let first = from;
        while to != first {
            match self.onward(from, to) {
                Onward::Junction => return true,
                Onward::DeadEnd => break,
                Onward::Corridor(next) => (from, to) = (to, next),
            }
        }
        false
    }

    /// A bay in which a robot is home is no place to step aside.
    #[inline]
    fn onward(&self, from: Spot, here: Spot) -> Onward {
        let is_taken_bay = |spot: Spot| {
            self.occupant(spot).is_some_and(|it| self.parts.agents[it].home == 0)
                && self.free_neighbours(spot).count() == 1
        };
        let mut ways =
            self.free_neighbours(here).filter(|&next| next != from && !is_taken_bay(next));
        match (ways.next(), ways.next()) {
            (None, _) => Onward::DeadEnd,
            (Some(next), None) => Onward::Corridor(next),
            _ => Onward::Junction,
        }
    }

    #[inline]
    fn free_neighbours(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        let around =
            Direction::ALL.into_iter().map(move |way| self.floor.geometry.beside(spot, way));
        around.filter(|next| next.is_in(self.floor.free))
    }
}
