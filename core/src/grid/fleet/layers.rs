//! Where one robot can be at each time, among the routes of the others.
//!
//! A *layer* is the answer for one time. The next layer is that one spread by a step, less the
//! cells that others take. A route is then read from the layers backwards.
//!
//! To count moves too, a layer has several *levels*, each a plane. A move on a grid leads either
//! one step farther from the start or one step back, and each step back makes a route two moves
//! longer. Level `k` has the cells that can be reached with at most `k` steps back.
//!
//! If the memory cannot hold a layer for each time, only some are kept as checkpoints, and those
//! between them are made again when they are needed. Three layers are enough for any deadline.

use super::plane::{Floor, Geometry, Spot};
use super::traffic::{Standing, Step, Traffic};
use crate::direction::Direction;
use crate::engine::Fuel;
use crate::grid::index::RobotId;

/// A start, a layer that is being made, and the one that it is made from.
pub(super) const LEAST_LAYERS: usize = 3;

/// The words of a layer: its time, and then its levels.
pub(super) const fn layer_words(geometry: &Geometry, levels: usize) -> usize {
    1 + levels * geometry.words
}

/// What spreading depends on, beside the traffic.
pub(super) struct Terrain<'a> {
    pub floor: Floor<'a>,
    /// A plane for each direction, with the cells whose neighbour that way is nearer to the start.
    /// If this is empty, moves are not counted.
    pub nearer: &'a [u32],
}

impl Terrain<'_> {
    #[inline]
    fn nearer(&self, direction: Direction) -> &[u32] {
        &self.nearer[direction.index() * self.floor.geometry.words..]
    }

    /// The level from which a robot can come to `to` on `level`, out of the neighbour in that
    /// direction in the layer before.
    pub fn source_level(
        &self,
        before: &[u32],
        to: Spot,
        level: usize,
        direction: Direction,
    ) -> Option<usize> {
        let is_step_back = !self.nearer.is_empty() && !to.is_in(self.nearer(direction));
        let source = level.checked_sub(is_step_back.into())?;
        let from = self.floor.geometry.beside(to, direction);
        from.is_in(&before[source * self.floor.geometry.words..]).then_some(source)
    }

    /// Fills `next` with where a robot that is alone can be, one step after the levels in `before`.
    fn spread(&self, before: &[u32], next: &mut [u32]) {
        let Floor { geometry, free } = self.floor;
        if self.nearer.is_empty() {
            return geometry.spread(before, free, next);
        }
        let nearer = Direction::ALL.map(|direction| geometry.inner(self.nearer(direction)));
        for (level, next) in next.chunks_exact_mut(geometry.words).enumerate() {
            // Any move will do from the level below, but only a move outwards from this one.
            match level.checked_sub(1) {
                Some(below) => geometry.spread(&before[below * geometry.words..], free, next),
                None => next.fill(0),
            }
            let plane = &before[level * geometry.words..];
            let (around, here, next) =
                (geometry.neighbours(plane), geometry.inner(plane), geometry.inner_mut(next));
            for word in 0..next.len() {
                let [up, left, right, down] = around.of(word);
                let outwards = up & nearer[0][word]
                    | left & nearer[1][word]
                    | right & nearer[2][word]
                    | down & nearer[3][word];
                next[word] |= here[word] | outwards;
            }
        }
    }

    /// Makes the layer after `before`, and takes the traffic on to its time.
    fn advance(&self, robot: RobotId, before: &[u32], next: &mut [u32], traffic: &mut Traffic<'_>) {
        let words = self.floor.geometry.words;
        self.spread(before, next);
        let last = next.len() - words;
        if traffic.task.following {
            traffic.forwards(|(from, to)| {
                to.remove_from(&mut next[last..]);
                if from != to && to.is_in(&before[last..]) {
                    self.forbid_swap(before, next, (to, from));
                }
            });
        } else {
            keep_distance(robot, &mut next[last..], traffic);
        }
        // The last level holds all the others, so it was enough to take the cells out of that one.
        let (lower, last) = next.split_at_mut(last);
        for level in lower.chunks_exact_mut(words) {
            level.iter_mut().zip(&*last).for_each(|(word, allowed)| *word &= allowed);
        }
    }

    /// Another robot makes this step in reverse, so `to` stays only if there is another way to it.
    fn forbid_swap(&self, before: &[u32], next: &mut [u32], (from, to): Step) {
        let geometry = &self.floor.geometry;
        for (level, plane) in
            next.chunks_exact_mut(geometry.words).enumerate().filter(|it| to.is_in(it.1))
        {
            let mut ways =
                Direction::ALL.into_iter().filter(|&way| geometry.beside(to, way) != from);
            if ways.any(|way| self.source_level(before, to, level, way).is_some()) {
                return;
            }
            to.remove_from(plane);
        }
    }
}

/// Takes the traffic on by a step, and closes the cells that it takes where following is forbidden.
///
/// A robot then keeps others off its cell for a step before and after. Even one with no route yet
/// is sure to be on its start at first and on its goal at last.
fn keep_distance(robot: RobotId, plane: &mut [u32], traffic: &mut Traffic<'_>) {
    traffic.forwards(|(from, to)| [from, to].into_iter().for_each(|it| it.remove_from(plane)));
    let (time, deadline) = (*traffic.time, traffic.deadline);
    for other in traffic.robots().filter(|&other| other != robot) {
        let entry = traffic.entries[other];
        if time < deadline && entry.standing == Standing::ROUTED {
            traffic.geometry.after(entry.at, traffic.row(time)[other]).remove_from(plane);
        }
        if time == 1 {
            traffic.start(other).remove_from(plane);
        }
        if time + 1 == deadline {
            traffic.goal(other).remove_from(plane);
        }
    }
}

/// A stack of layers, whose times rise from 0 at the bottom.
pub(super) struct Layers {
    pub levels: usize,
    top: usize,
}

impl Layers {
    /// Starts with the robot on its start at time 0. `words` has room for the least layers.
    pub fn new(
        robot: RobotId,
        levels: usize,
        traffic: &mut Traffic<'_>,
        words: &mut [u32],
    ) -> Self {
        let size = layer_words(&traffic.geometry, levels);
        debug_assert!(words.len() >= LEAST_LAYERS * size);
        let first = &mut words[..size];
        first.fill(0);
        first[1..]
            .chunks_exact_mut(traffic.geometry.words)
            .for_each(|level| traffic.start(robot).add_to(level));
        traffic.rewind();
        Self { levels, top: 0 }
    }

    /// The time and the levels of the newest layer.
    pub fn top<'w>(&self, geometry: &Geometry, words: &'w [u32]) -> (u32, &'w [u32]) {
        let size = layer_words(geometry, self.levels);
        (words[self.top * size], &words[self.top * size..][1..size])
    }

    /// The words up to the end of the layer after the newest.
    pub fn words_in_use(&self, geometry: &Geometry) -> usize {
        (self.top + 2) * layer_words(geometry, self.levels)
    }

    /// Does one piece of the work of bringing the top layer and the traffic to this time. It says
    /// true, and does nothing, if they are there.
    pub fn approach(
        &mut self,
        (robot, time): (RobotId, u32),
        terrain: &Terrain<'_>,
        traffic: &mut Traffic<'_>,
        words: &mut [u32],
        fuel: &mut Fuel,
    ) -> bool {
        let geometry = terrain.floor.geometry;
        while self.top(&geometry, words).0 > time {
            self.top -= 1;
        }
        let top_time = self.top(&geometry, words).0;
        if *traffic.time > top_time {
            traffic.backwards();
            *fuel -= traffic.fuel();
            return false;
        }
        if top_time == time {
            return true;
        }
        let size = layer_words(&geometry, self.levels);
        let is_kept = self.is_worth_keeping(time, size, words);
        let (top, next) = words[self.top * size..][..2 * size].split_at_mut(size);
        next[0] = top_time + 1;
        terrain.advance(robot, &top[1..], &mut next[1..], traffic);
        if is_kept {
            self.top += 1;
        } else {
            top.copy_from_slice(next);
        }
        *fuel -= traffic.fuel() + self.levels as Fuel * geometry.fuel();
        false
    }

    /// Whether the top layer stays, on the way to `time`. If not all can, the gaps between the
    /// checkpoints shrink by even amounts, so that each gap just fits in the room that is above it.
    fn is_worth_keeping(&self, time: u32, size: usize, words: &[u32]) -> bool {
        let Some(below) = self.top.checked_sub(1) else { return true };
        let [below_time, top_time, time] =
            [words[below * size], words[self.top * size], time].map(u64::from);
        let room = (words.len() / size - 1 - self.top) as u64;
        time - top_time <= room || (top_time - below_time) * (room + 1) >= 2 * (time - below_time)
    }
}
