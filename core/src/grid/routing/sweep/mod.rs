//! Routing on bit planes: it sweeps [`layers`] on to the deadline, and walks back through them.
//!
//! The layers form a stack, whose times rise from 0 at the bottom. If the memory cannot hold one
//! for each time, only some are kept as checkpoints, and those between them are made again when
//! they are needed. Three layers are enough for any deadline.

mod layers;

use core::task::{Poll, ready};

use layers::{Place, Scene, note_nearer};

use super::traffic::{Score, Traffic};
use super::workspace::{Aim, LEAST_LAYERS, Order, Outcome, Workspace};
use crate::direction::Direction;
use crate::engine::Fuel;
use crate::grid::common::{Action, RobotId, Wavefront, spend};
use crate::layout::layout;

layout! {
    /// The rest is the layers, each of them its time and then its levels.
    struct Scratch(plane_words: usize, counts_moves: bool) {
        nearer: [u32; if counts_moves { Direction::ALL.len() * plane_words } else { 0 }],
    }
}

#[derive(Default)]
pub struct Sweep {
    /// Finds which way the start lies from each cell that a route could visit.
    wave: Option<Wavefront>,
    /// Few robots need more than one step back, so the levels start with two, and double.
    levels: usize,
    top: usize,
    /// The time at which the entries of the traffic have the robots.
    time: u32,
    /// The best way to be on the goal in the newest layer, and since when. While walking back, the
    /// place and time from which the route is known.
    home: Option<(Place, u32)>,
    is_walking: bool,
}

impl Sweep {
    pub fn step(
        &mut self,
        robot: RobotId,
        aim: Aim,
        space: &mut Workspace<'_>,
        fuel: &mut Fuel,
    ) -> Poll<Outcome> {
        let Workspace { floor, traffic, route, .. } = space;
        let (geometry, solo, deadline) = (floor.geometry, floor.solos[robot], route.len());
        let beat = match aim.order {
            Order::Arrival => None,
            Order::Score(score) => Some(score),
            _ => return Poll::Ready(Outcome::NoRoom),
        };
        let front = Scratch::words(geometry.words, beat.is_some());
        let room = (space.scratch.len().saturating_sub(front) / LEAST_LAYERS).saturating_sub(1)
            / geometry.words;
        let most_levels = beat.map_or(1, |old| usize::from(old.moves - solo) / 2 + 1).min(room);
        if most_levels == 0 {
            return Poll::Ready(Outcome::NoRoom);
        }
        let Scratch { nearer, rest: words } =
            Scratch::carve(geometry.words, beat.is_some(), space.scratch);
        let (start, goal) = (traffic.start(robot), traffic.goal(robot));
        let wave = self.wave.get_or_insert_with(|| {
            nearer.fill(0);
            Wavefront::new(start, None)
        });
        // A route with k steps back gets at most k steps farther from the start than its goal is.
        while beat.is_some() && wave.steps < Some(u32::from(solo) + most_levels as u32 - 1) {
            ready!(spend(fuel, 3 * geometry.fuel()));
            let (before, after) = wave.grow(&geometry, floor.free, words);
            note_nearer(&geometry, before, after, nearer);
        }
        let scene = &mut Scene { robot, deadline, traffic, free: floor.free, nearer };
        Poll::Ready(loop {
            ready!(spend(fuel, Traffic::fuel(scene.traffic.entries.len())));
            space.stats.generated += 1;
            let size = 1 + self.levels * geometry.words;
            space.stats.note_words(space.kept_words + front + (self.top + 2) * size);
            let (time, levels) = (words[self.top * size], &words[self.top * size..][1..size]);
            if let Some((place, later)) = self.home.filter(|_| self.is_walking) {
                let Some(earlier) = later.checked_sub(1) else { break Outcome::Found };
                if (time, self.time) != (earlier, earlier) {
                    self.approach(earlier, scene, words, fuel);
                    continue;
                }
                let Some(from) = scene.step_back(earlier as usize, levels, place, space.random)
                else {
                    break Outcome::NoRoute;
                };
                route[earlier as usize] = geometry.action(from.at, place.at);
                self.home = Some((from, earlier));
                continue;
            }
            // While the goal stays in a level, nobody else has come there, so the robot can wait.
            let level = levels.chunks_exact(geometry.words).position(|plane| goal.is_in(plane));
            if level != self.home.map(|home| home.0.level) {
                self.home = level.map(|level| (Place { at: goal, level }, time));
            }
            let is_in_time = time < aim.latest || self.home.is_some();
            if (time as usize) < deadline
                && is_in_time
                && levels.iter().rev().any(|&word| word != 0)
            {
                self.approach(deadline as u32, scene, words, fuel);
            } else if let Some((place, arrival)) = self.home {
                let score = Score { moves: solo + 2 * place.level as u16, arrival: arrival as u16 };
                if arrival > aim.latest || beat.is_some_and(|old| score >= old) {
                    break Outcome::NoRoute;
                }
                route.fill(Action::WAIT);
                self.is_walking = true;
            } else if self.levels < most_levels {
                (self.levels, self.top, self.time) =
                    ((2 * self.levels).max(2).min(most_levels), 0, 0);
                let first = &mut words[..1 + self.levels * geometry.words];
                first.fill(0);
                first[1..].chunks_exact_mut(geometry.words).for_each(|level| start.add_to(level));
                scene
                    .traffic
                    .robots()
                    .for_each(|it| scene.traffic.entries[it].at = scene.traffic.start(it));
            } else {
                break Outcome::NoRoute;
            }
        })
    }

    /// Brings the top layer or the traffic a step nearer to `time`.
    fn approach(
        &mut self,
        time: u32,
        scene: &mut Scene<'_, '_>,
        words: &mut [u32],
        fuel: &mut Fuel,
    ) {
        let size = 1 + self.levels * scene.traffic.geometry.words;
        while words[self.top * size] > time {
            self.top -= 1;
        }
        let top_time = words[self.top * size];
        if self.time > top_time {
            self.time -= 1;
            return scene.retreat(self.time as usize);
        }
        let is_kept = self.is_worth_keeping(time, size, words);
        let (top, next) = words[self.top * size..][..2 * size].split_at_mut(size);
        (next[0], self.time) = (top_time + 1, top_time + 1);
        scene.advance(top_time as usize, &top[1..], &mut next[1..]);
        if is_kept {
            self.top += 1
        } else {
            top.copy_from_slice(next)
        }
        *fuel -= self.levels as Fuel * scene.traffic.geometry.fuel();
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
