//! A sweep over routes that are drawn on planes for each step. With those, a layer takes
//! no pass over the robots. In a crowd that is ten times as quick as SIPP, and repairs need that.
//!
//! Three planes hold the action of the robot on each cell: its code's three bits, or zero for none.

use core::ops::Range;
use core::task::{Poll, ready};

use super::traffic::{STRAIGHTNESS, Traffic};
use crate::direction::Direction;
use crate::engine::Fuel;
use crate::grid::common::{Action, Geometry, Random, RobotId, Spot, spend};
use crate::layout::layout;

/// The code of a wait is 1. That of a move is 4 plus its direction.
const PLANES: usize = 3;
const WAITS: usize = 1;
const MOVES: usize = 4;
const WORDS_A_UNIT: usize = 48;

layout! {
    pub struct Drawn(geometry: &Geometry, deadline: usize) {
        /// The planes of each time, up to one past the deadline.
        planes: [u32; (PLANES * geometry.words).saturating_mul(deadline + 2)],
        /// Where the robot that is being routed can be at each time.
        layers: [u32; geometry.words.saturating_mul(deadline + 1)],
    }
}

impl Drawn<'_> {
    /// Draws a robot's route, or rubs it out.
    pub fn toggle(&mut self, traffic: &Traffic<'_>, robot: RobotId) {
        let (words, arrival) =
            (traffic.geometry.words, traffic.entries[robot].score.arrival.into());
        let mut at = traffic.start(robot);
        for (time, planes) in self.planes.chunks_exact_mut(PLANES * words).enumerate() {
            let action = if time < arrival { traffic.action(robot, time) } else { Action::WAIT };
            let (code, (word, mask)) =
                (action.direction().map_or(WAITS, |way| MOVES + way.index()), at.word_and_mask());
            for plane in 0..PLANES {
                planes[plane * words + word] ^= mask * (code >> plane & 1) as u32;
            }
            at = traffic.geometry.after(at, action);
        }
    }

    /// What the robot on a cell does at this time, if one is there.
    #[inline]
    fn action(&self, geometry: &Geometry, spot: Spot, time: usize) -> Option<Action> {
        let bit = |plane| {
            usize::from(spot.is_in(&self.planes[(PLANES * time + plane) * geometry.words..]))
                << plane
        };
        match bit(0) | bit(1) | bit(2) {
            0 => None,
            WAITS => Some(Action::WAIT),
            code => Some(Action::go(Direction::from_index(code))),
        }
    }

    /// The robot on a cell at this time. It is known by the goal that its route leads to.
    pub fn occupant(&self, traffic: &Traffic<'_>, mut spot: Spot, time: usize) -> Option<RobotId> {
        let (geometry, times) =
            (&traffic.geometry, self.planes.len() / (PLANES * traffic.geometry.words));
        for time in time.min(times - 1)..times {
            spot = geometry.after(spot, self.action(geometry, spot, time)?);
        }
        traffic.robots().find(|&robot| traffic.goal(robot) == spot)
    }

    /// Makes these words of the layer after the one for `time`, and says whether it has any cell.
    fn spread(
        &mut self,
        traffic: &Traffic<'_>,
        free: &[u32],
        time: usize,
        words: Range<usize>,
    ) -> bool {
        let geometry = &traffic.geometry;
        let (before, next) =
            self.layers[time * geometry.words..][..2 * geometry.words].split_at_mut(geometry.words);
        next.fill(0);
        let (around, first, count) =
            (geometry.neighbours_in(before, words.clone()), words.start, words.len());
        let plane = |later: usize, plane: usize| {
            &self.planes[(PLANES * (time + later) + plane) * geometry.words + first..][..count]
        };
        let (here, free, next) =
            (&before[first..][..count], &free[first..][..count], &mut next[first..][..count]);
        let (low, high, moves) = (plane(0, 0), plane(0, 1), plane(0, 2));
        let (next_low, next_moves, mut any) = (plane(1, 0), plane(1, 2), 0);
        if traffic.instance.following {
            for word in 0..count {
                // A robot cannot come from the side to which the one on the cell is leaving.
                let ([up, left, right, down], low, high, stays) =
                    (around.of(word), low[word], high[word], !moves[word]);
                let entered = up & (stays | low | high)
                    | left & (stays | !low | high)
                    | right & (stays | low | !high)
                    | down & (stays | !low | !high);
                next[word] =
                    (here[word] | entered) & free[word] & !(next_low[word] | next_moves[word]);
                any |= next[word];
            }
        } else {
            let (last_low, last_moves) = (plane(2, 0), plane(2, 2));
            for word in 0..count {
                let [up, left, right, down] = around.of(word);
                let taken = low[word]
                    | moves[word]
                    | next_low[word]
                    | next_moves[word]
                    | last_low[word]
                    | last_moves[word];
                next[word] = (here[word] | up | left | right | down) & free[word] & !taken;
                any |= next[word];
            }
        }
        any != 0
    }
}

/// Finds the route that arrives first.
#[derive(Default)]
pub struct DrawnSweep {
    /// The time from which the goal is clear for ever, once that is known.
    rest: Option<usize>,
    /// The time of the newest layer.
    time: usize,
}

impl DrawnSweep {
    /// Gives the arrival time, if a robot can be home by `latest`.
    pub fn step(
        &mut self,
        (robot, latest): (RobotId, usize),
        drawn: &mut Drawn<'_>,
        traffic: &Traffic<'_>,
        free: &[u32],
        fuel: &mut Fuel,
    ) -> Poll<Option<usize>> {
        let (geometry, ends) = (&traffic.geometry, traffic.instance.robots[robot]);
        let (start, goal, margin) =
            (traffic.start(robot), traffic.goal(robot), usize::from(!traffic.instance.following));
        let rest = *self.rest.get_or_insert_with(|| {
            drawn.layers[..geometry.words].fill(0);
            if margin == 0 || drawn.action(geometry, start, 1).is_none() {
                start.add_to(drawn.layers);
            }
            let times = 0..drawn.layers.len() / geometry.words;
            times
                .rev()
                .find(|&time| drawn.action(geometry, goal, time).is_some())
                .map_or(0, |last| last + 1 + margin)
        });
        while rest.max(self.time) <= latest {
            if self.time >= rest && goal.is_in(&drawn.layers[self.time * geometry.words..]) {
                return Poll::Ready(Some(self.time));
            }
            // Only the rows that are in reach of both the start and the goal matter.
            let Some(left) = latest.checked_sub(self.time + 1) else { break };
            let [(top, bottom), (first, last)] =
                [(ends.start.y, self.time + 1), (ends.goal.y, left)].map(|(row, steps)| {
                    (usize::from(row).saturating_sub(steps), usize::from(row) + steps)
                });
            let words = geometry.words_of_rows(top.max(first), bottom.min(last));
            ready!(spend(fuel, 1 + (words.len() / WORDS_A_UNIT) as Fuel));
            if !drawn.spread(traffic, free, self.time, words) {
                break;
            }
            self.time += 1;
        }
        Poll::Ready(None)
    }

    /// Reads the route from the layers, backwards. It keeps its heading where it can, and otherwise
    /// leaves much to chance, so that a robot that is routed again tries another way.
    pub fn write(
        &self,
        robot: RobotId,
        drawn: &Drawn<'_>,
        traffic: &Traffic<'_>,
        route: &mut [Action],
        random: &mut Random,
    ) {
        let (geometry, goal) = (&traffic.geometry, traffic.goal(robot));
        let (mut at, mut heading) = (goal, random.below(4) as usize);
        route.fill(Action::WAIT);
        for time in (0..self.time).rev() {
            let (layer, chance) = (
                &drawn.layers[time * geometry.words..],
                random.below(2 * 4 * STRAIGHTNESS) as usize,
            );
            if at != goal && chance % 2 == 0 && at.is_in(layer) {
                continue;
            }
            let first = if chance < 8 { chance / 2 } else { heading };
            let is_open = |&way: &Direction| {
                geometry.beside(at, way).is_in(layer)
                    && drawn.action(geometry, at, time) != Some(Action::go(way))
            };
            if let Some(way) = (first..first + 4).map(Direction::from_index).find(is_open) {
                (route[time], at, heading) =
                    (Action::go(way.opposite()), geometry.beside(at, way), way.index());
            }
        }
    }
}
