//! Replays steps in which robots follow one another, so that none does.
//!
//! Each cell keeps its order of visits, and each move comes as early as that order allows. That
//! is always possible if the steps have no rotation, since every chain of movers then has a head.

use core::mem::replace;

use super::Pibt;
use crate::grid::common::{Action, Geometry, RobotId};
use crate::grid::problem::MAX_STEPS;
use crate::layout::layout;

layout! {
    /// All zeros is a timetable in which nothing has happened yet.
    pub struct TimetableParts(geometry: &Geometry, robots: usize) {
        /// By spot: the first step in which a robot may enter it.
        open_from: [u16; geometry.spots()],
        /// By robot: the first step in which it may move.
        ready_from: [u16; robots],
    }
}

pub struct Timetable<'a> {
    pub parts: TimetableParts<'a>,
    /// The plan that is being written, and the steps that it has so far.
    pub plan: &'a mut [Action],
    pub steps: &'a mut usize,
}

impl Timetable<'_> {
    /// Adds the moves of one step, from where the robots stand, and says whether the plan had room
    /// for them all. What it holds is legal in any case, since no move depends on a later one.
    pub fn replay(&mut self, pibt: &mut Pibt<'_>, row: &[Action]) -> bool {
        let (robots, mut has_room) = (row.len(), true);
        let most_steps = (self.plan.len() / robots).min(MAX_STEPS as usize) as u16;
        pibt.parts.agents.iter_mut().zip(row).for_each(|(agent, &action)| agent.next = action);
        let is_to_move =
            |pibt: &Pibt<'_>, robot: RobotId| pibt.parts.agents[robot].next != Action::WAIT;
        for last in RobotId::all(robots) {
            // Go up to the head of the chain, leaving the way back in the records.
            let mut robot = last;
            while let Some(ahead) =
                pibt.occupant(pibt.target(robot)).filter(|&it| is_to_move(pibt, it))
            {
                (pibt.parts.agents[ahead].pusher, robot) = (robot, ahead);
            }
            while is_to_move(pibt, robot) {
                let (to, agent) = (pibt.target(robot), &mut pibt.parts.agents[robot]);
                let step = self.parts.ready_from[robot].max(self.parts.open_from[to]);
                let (step, action) = (step.min(most_steps), replace(&mut agent.next, Action::WAIT));
                has_room &= step < most_steps;
                if step < most_steps {
                    let steps = (*self.steps).max(usize::from(step) + 1);
                    self.plan[replace(self.steps, steps) * robots..steps * robots]
                        .fill(Action::WAIT);
                    self.plan[usize::from(step) * robots + robot.index()] = action;
                }
                (self.parts.ready_from[robot], self.parts.open_from[agent.at]) =
                    (step + 1, step + 1);
                if robot != last {
                    robot = agent.pusher;
                }
            }
        }
        has_room
    }
}
