//! Routes one robot of a fleet: it sweeps [`layers`](super::layers) on to the deadline, and walks
//! back through them from the goal.

use super::layers::{Layers, Terrain};
use super::plane::Spot;
use super::random::Random;
use super::traffic::{Standing, Traffic};
use crate::direction::Direction;
use crate::engine::Fuel;
use crate::grid::action::Action;
use crate::grid::index::RobotId;

/// How good a route is. Less is better, and the level counts first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Score {
    pub level: usize,
    /// The time from which the robot stays on its goal.
    pub arrival: u32,
}

enum Phase {
    /// `home` is the best way to be on the goal in the newest layer.
    Sweep { home: Option<Score> },
    /// The route is written from `time` on, when the robot is on `at`.
    Walk { time: u32, at: Spot, score: Score },
}

/// The robot must count as unrouted while this runs.
pub(super) struct Route {
    pub robot: RobotId,
    pub layers: Layers,
    /// Only a better route than this is written.
    to_beat: Option<Score>,
    /// The chance, in eighths, that the robot moves where it could wait. If this is not zero, it
    /// also arrives at a random time.
    pub restlessness: u32,
    phase: Phase,
}

pub(super) enum Outcome {
    /// The route is written, and the ignored routes that were in its way are ripped up.
    Written,
    /// There is a route, but it is no better.
    NoBetter,
    NoRoute,
}

impl Route {
    pub fn new(robot: RobotId, layers: Layers, to_beat: Option<Score>) -> Self {
        Self { robot, layers, to_beat, restlessness: 0, phase: Phase::Sweep { home: None } }
    }

    pub fn is_sweeping(&self) -> bool {
        matches!(self.phase, Phase::Sweep { .. })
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
        let (robot, geometry, goal) = (self.robot, traffic.geometry, traffic.goal(self.robot));
        match &mut self.phase {
            Phase::Sweep { home } => {
                let (time, levels) = self.layers.top(&geometry, words);
                // While the goal stays in a level, nobody else has come there, so the robot can wait.
                let level = levels.chunks_exact(geometry.words).position(|plane| goal.is_in(plane));
                if level != home.map(|score| score.level) {
                    *home = level.map(|level| Score { level, arrival: time });
                }
                if levels.iter().all(|&word| word == 0) {
                    return Some(Outcome::NoRoute);
                }
                // Nobody comes to the goal after the present route does, so level 0 is then final.
                let is_final =
                    level == Some(0) && self.to_beat.is_some_and(|it| time >= it.arrival);
                if is_final
                    || self.layers.approach(
                        (robot, traffic.deadline),
                        terrain,
                        traffic,
                        words,
                        fuel,
                    )
                {
                    let Some(score) = *home else { return Some(Outcome::NoRoute) };
                    if self.to_beat.is_some_and(|to_beat| score >= to_beat) {
                        return Some(Outcome::NoBetter);
                    }
                    let delay = if self.restlessness > 0 {
                        random.below(time - score.arrival + 1)
                    } else {
                        0
                    };
                    self.phase = Phase::Walk {
                        time,
                        at: goal,
                        score: Score { arrival: score.arrival + delay, ..score },
                    };
                }
            }
            Phase::Walk { time: 0, .. } => return Some(Outcome::Written),
            Phase::Walk { time, at, score } => {
                let action = if *time > score.arrival {
                    traffic.backwards();
                    Action::WAIT
                } else {
                    self.layers
                        .approach((robot, *time - 1), terrain, traffic, words, fuel)
                        .then_some(())?;
                    let before = self.layers.top(&geometry, words).1;
                    let waits_first =
                        self.restlessness == 0 || random.below(8) >= self.restlessness;
                    let Some((action, level)) = last_action(
                        terrain,
                        traffic,
                        before,
                        (*at, score.level),
                        waits_first,
                        random,
                    ) else {
                        return Some(Outcome::NoRoute);
                    };
                    score.level = level;
                    action
                };
                let from = geometry.before(*at, action);
                for other in traffic.in_the_way((from, *at)) {
                    debug_assert!(traffic.entries[other].standing == Standing::IGNORED);
                    traffic.rip_up(other);
                    traffic.entries[robot].rival = other;
                }
                (*time, *at) = (*time - 1, from);
                traffic.row_mut(*time)[robot] = action;
                *fuel -= 2 * traffic.fuel();
            }
        }
        None
    }
}

/// An action that brings the robot from the layer `before` to a spot and level, and the level that
/// it starts on. It is one that hits the fewest ignored robots.
///
/// If waiting comes first, the robot is everywhere as early as it can be. The directions come in a
/// random order, so that a robot that is routed again tries another way.
fn last_action(
    terrain: &Terrain<'_>,
    traffic: &Traffic<'_>,
    before: &[u32],
    (to, level): (Spot, usize),
    waits_first: bool,
    random: &mut Random,
) -> Option<(Action, usize)> {
    let (geometry, first) = (traffic.geometry, random.below(4) as usize);
    let wait = to.is_in(&before[level * geometry.words..]).then_some((Action::WAIT, level));
    let moves = (first..first + 4).map(Direction::from_index).filter_map(|way| {
        Some((Action::go(way.opposite()), terrain.source_level(before, to, level, way)?))
    });
    let (mut best, mut fewest_hits) = (None, usize::MAX);
    for (action, level) in
        wait.filter(|_| waits_first).into_iter().chain(moves).chain(wait.filter(|_| !waits_first))
    {
        let hit = traffic.in_the_way((geometry.before(to, action), to));
        if hit.len() < fewest_hits
            && hit.iter().all(|&it| traffic.entries[it].standing == Standing::IGNORED)
        {
            (best, fewest_hits) = (Some((action, level)), hit.len());
        }
        if fewest_hits == 0 {
            break;
        }
    }
    best
}
