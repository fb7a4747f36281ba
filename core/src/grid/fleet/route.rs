//! Routes one robot of a fleet: it sweeps [`layers`](super::layers) on to the deadline, and walks
//! back through them from the goal.

use super::layers::{Layers, Terrain};
use super::plane::Spot;
use super::random::Random;
use super::traffic::{Score, Standing, Traffic};
use crate::direction::Direction;
use crate::engine::Fuel;
use crate::grid::Cell;
use crate::grid::action::Action;
use crate::grid::index::RobotId;

/// Which of the routes on the lowest level is wanted.
#[derive(Clone, Copy)]
pub(super) enum Aim {
    /// One that is everywhere as early as it can be.
    Early,
    /// The same, but only if it beats the route that the robot has in the traffic.
    Beat(Score),
    /// One that arrives at a random time, and with this chance moves where it could wait.
    Restless { eighths: u32 },
}

/// The route is written from `time` on.
struct Walk {
    time: u32,
    at: Spot,
    /// The level that it is on, and the time from which it waits on the goal.
    score: Score,
    /// Where the route that is being replaced is at `time`.
    old_cell: Cell,
}

enum Phase {
    /// `home` is the best way to be on the goal in the newest layer.
    Sweep {
        home: Option<Score>,
    },
    Walk(Walk),
}

/// The robot must count as unrouted while this runs.
pub(super) struct Route {
    robot: RobotId,
    aim: Aim,
    pub layers: Layers,
    phase: Phase,
}

#[derive(PartialEq)]
pub(super) enum Outcome {
    /// The route is written, and the ignored routes that were in its way are ripped up.
    Written,
    /// There is a route, but it does not beat the old one.
    NoBetter,
    NoRoute,
}

impl Route {
    pub fn new(robot: RobotId, aim: Aim, layers: Layers) -> Self {
        Self { robot, aim, layers, phase: Phase::Sweep { home: None } }
    }

    /// Does one piece of the work, and gives the outcome after the last.
    pub fn work(
        &mut self,
        terrain: &Terrain<'_>,
        traffic: &mut Traffic<'_>,
        words: &mut [u32],
        random: &mut Random,
        fuel: &mut Fuel,
    ) -> Option<Outcome> {
        let Self { robot, aim, layers, phase } = self;
        let (geometry, goal) = (traffic.geometry, traffic.goal(*robot));
        match phase {
            Phase::Sweep { home } => {
                let (time, levels) = layers.top(&geometry, words);
                // While the goal stays in a level, nobody else has come there, so the robot can wait.
                let level = levels.chunks_exact(geometry.words).position(|plane| goal.is_in(plane));
                if level != home.map(|score| score.level) {
                    *home = level.map(|level| Score { level, arrival: time });
                }
                if levels.iter().rev().all(|&word| word == 0) {
                    return Some(Outcome::NoRoute);
                }
                // Nobody comes to the goal after the old route does, so level 0 is then final.
                let is_final =
                    level == Some(0) && matches!(aim, Aim::Beat(old) if time >= old.arrival);
                if !is_final
                    && !layers.approach((*robot, traffic.deadline), terrain, traffic, words, fuel)
                {
                    return None;
                }
                let Some(mut score) = *home else { return Some(Outcome::NoRoute) };
                match *aim {
                    Aim::Beat(old) if score >= old => return Some(Outcome::NoBetter),
                    Aim::Restless { .. } => score.arrival += random.below(time - score.arrival + 1),
                    _ => {}
                }
                let old_cell = traffic.task.robots[*robot].goal;
                *phase = Phase::Walk(Walk { time, at: goal, score, old_cell });
            }
            Phase::Walk(Walk { time: 0, .. }) => return Some(Outcome::Written),
            Phase::Walk(walk) if walk.time > walk.score.arrival => {
                traffic.backwards();
                walk.write(*robot, Action::WAIT, *aim, traffic, fuel);
            }
            Phase::Walk(walk) => {
                if layers.approach((*robot, walk.time - 1), terrain, traffic, words, fuel) {
                    let before = layers.top(&geometry, words).1;
                    let Some((action, level)) = walk.choose(*aim, terrain, traffic, before, random)
                    else {
                        return Some(Outcome::NoRoute);
                    };
                    walk.score.level = level;
                    walk.write(*robot, action, *aim, traffic, fuel);
                }
            }
        }
        None
    }
}

impl Walk {
    /// An action that brings the robot here from the layer `before`, and the level that it starts
    /// on. It is one that hits the fewest ignored robots.
    ///
    /// Waiting comes first, which makes the route early. The directions come in a random order, so
    /// that a robot that is routed again tries another way.
    fn choose(
        &self,
        aim: Aim,
        terrain: &Terrain<'_>,
        traffic: &Traffic<'_>,
        before: &[u32],
        random: &mut Random,
    ) -> Option<(Action, usize)> {
        let (geometry, level, first) =
            (traffic.geometry, self.score.level, random.below(4) as usize);
        let mut wait =
            self.at.is_in(&before[level * geometry.words..]).then_some((Action::WAIT, level));
        let late_wait =
            wait.take_if(|_| matches!(aim, Aim::Restless { eighths } if random.below(8) < eighths));
        let moves = (first..first + 4).map(Direction::from_index).filter_map(|way| {
            Some((Action::go(way.opposite()), terrain.source_level(before, self.at, level, way)?))
        });
        let (mut best, mut fewest_hits) = (None, usize::MAX);
        for (action, level) in wait.into_iter().chain(moves).chain(late_wait) {
            let hit = traffic.in_the_way((geometry.before(self.at, action), self.at));
            let is_legal = hit.iter().all(|&it| traffic.entries[it].standing == Standing::IGNORED);
            if is_legal && hit.len() < fewest_hits {
                (best, fewest_hits) = (Some((action, level)), hit.len());
            }
            if fewest_hits == 0 {
                break;
            }
        }
        best
    }

    /// Writes the action that ends here, and goes back to where it starts. The traffic is there.
    fn write(
        &mut self,
        robot: RobotId,
        action: Action,
        aim: Aim,
        traffic: &mut Traffic<'_>,
        fuel: &mut Fuel,
    ) {
        let (step, time) = ((traffic.geometry.before(self.at, action), self.at), self.time - 1);
        if *traffic.is_ignoring {
            for other in traffic.in_the_way(step) {
                debug_assert!(traffic.entries[other].standing == Standing::IGNORED);
                traffic.rip_up(other);
                traffic.entries[robot].rival = other;
            }
        }
        let old_action = core::mem::replace(&mut traffic.row_mut(time)[robot], action);
        if let Aim::Beat(_) = aim {
            let old_from = old_action.reversed().from(self.old_cell);
            if (old_action, traffic.geometry.spot(self.old_cell)) != (action, self.at) {
                traffic.vacate(self.old_cell, self.time);
            }
            self.old_cell = old_from;
        }
        (self.time, self.at) = (time, step.0);
        *fuel -= 2 * traffic.fuel();
    }
}
