//! Where one robot can be at each time, among the routes of the others.
//!
//! A *layer* is the answer for one time. The next layer is that one spread by a step, less the
//! cells that others take. A route is then read from the layers backwards.
//!
//! To count moves too, a layer has several *levels*, each a plane. A move on a grid leads either
//! one step farther from the start or one step back, and each step back makes a route two moves
//! longer. Level `k` has the cells that can be reached with at most `k` steps back.

use crate::direction::Direction;
use crate::grid::common::{Action, Geometry, Random, RobotId, Spot, conflict};
use crate::grid::routing::traffic::{Standing, Traffic};

/// A cell on one level.
#[derive(Clone, Copy)]
pub struct Place {
    pub at: Spot,
    pub level: usize,
}

/// What one layer follows from another by. The entries of the traffic are at the earlier one's time.
pub struct Scene<'a, 't> {
    pub robot: RobotId,
    pub deadline: usize,
    pub traffic: &'a mut Traffic<'t>,
    pub free: &'a [u32],
    /// A plane for each direction, with the cells whose neighbour that way is nearer to the start.
    /// If this is empty, moves are not counted.
    pub nearer: &'a [u32],
}

impl Scene<'_, '_> {
    /// The place in the layer `before` from which a robot can come to `to`, out of that direction.
    fn source(&self, before: &[u32], to: Place, way: Direction) -> Option<Place> {
        let geometry = &self.traffic.geometry;
        let is_step_back =
            !self.nearer.is_empty() && !to.at.is_in(&self.nearer[way.index() * geometry.words..]);
        let (at, level) = (geometry.beside(to.at, way), to.level.checked_sub(is_step_back.into())?);
        at.is_in(&before[level * geometry.words..]).then_some(Place { at, level })
    }

    /// Fills `next` with where a robot that is alone can be, one step after the levels in `before`.
    fn spread(&self, before: &[u32], next: &mut [u32]) {
        let geometry = self.traffic.geometry;
        if self.nearer.is_empty() {
            return geometry.spread(before, self.free, next);
        }
        let nearer = [0, 1, 2, 3].map(|way| geometry.inner(&self.nearer[way * geometry.words..]));
        for (level, next) in next.chunks_exact_mut(geometry.words).enumerate() {
            // Any move will do from the level below, but only a move outwards from this one.
            match level.checked_sub(1) {
                Some(below) => geometry.spread(&before[below * geometry.words..], self.free, next),
                None => next.fill(0),
            }
            let plane = &before[level * geometry.words..];
            let (around, here) = (geometry.neighbours(plane), geometry.inner(plane));
            for (word, next) in geometry.inner_mut(next).iter_mut().enumerate() {
                let beside = around.of(word);
                *next |=
                    (0..4).fold(here[word], |cells, way| cells | beside[way] & nearer[way][word]);
            }
        }
    }

    /// Makes the layer after `before`, which is for `time`, and takes the traffic on to it.
    pub fn advance(&mut self, time: usize, before: &[u32], next: &mut [u32]) {
        self.spread(before, next);
        let (geometry, following) = (self.traffic.geometry, self.traffic.instance.following);
        let last = next.len() - geometry.words;
        for other in self.traffic.robots() {
            let (from, standing) =
                (self.traffic.entries[other].at, self.traffic.entries[other].standing);
            if !following && other != self.robot {
                self.traffic
                    .sure_place(other, time + 1, self.deadline)
                    .inspect(|it| it.remove_from(&mut next[last..]));
            }
            if standing == Standing::UNROUTED {
                continue;
            }
            let to = geometry.after(from, self.traffic.action(other, time));
            self.traffic.entries[other].at = to;
            if standing.is_ignored() {
                continue;
            }
            to.remove_from(&mut next[last..]);
            if !following {
                // It keeps others off its cell for a step before and after.
                let onward = if time + 1 < self.deadline {
                    self.traffic.action(other, time + 1)
                } else {
                    Action::WAIT
                };
                from.remove_from(&mut next[last..]);
                geometry.after(to, onward).remove_from(&mut next[last..]);
            } else if from != to && to.is_in(&before[last..]) {
                self.forbid_swap(before, next, to, from);
            }
        }
        // The last level holds all the others, so it was enough to take the cells out of that one.
        let (lower, last) = next.split_at_mut(last);
        for level in lower.chunks_exact_mut(geometry.words) {
            level.iter_mut().zip(&*last).for_each(|(word, allowed)| *word &= allowed);
        }
    }

    /// Another robot makes this step in reverse, so `to` stays only if there is another way to it.
    fn forbid_swap(&self, before: &[u32], next: &mut [u32], from: Spot, to: Spot) {
        let levels = next.chunks_exact_mut(self.traffic.geometry.words).enumerate();
        for (level, plane) in levels.filter(|it| to.is_in(it.1)) {
            let source = |way| self.source(before, Place { at: to, level }, way);
            if Direction::ALL.into_iter().filter_map(source).any(|it| it.at != from) {
                return;
            }
            to.remove_from(plane);
        }
    }

    /// Takes the traffic back to `time`, from the step after it.
    pub fn retreat(&mut self, time: usize) {
        let Traffic { entries, actions, geometry, .. } = self.traffic;
        let row = &actions[time * entries.len()..];
        for (entry, &action) in
            entries.iter_mut().zip(row).filter(|it| it.0.standing != Standing::UNROUTED)
        {
            entry.at = geometry.after(entry.at, action.reversed());
        }
    }

    /// A place in the layer `before`, which is for `time`, from which the robot can come to `to`.
    /// The step runs into the fewest ignored robots, and into no others.
    ///
    /// Waiting comes first, which makes the route early. The directions come in a random order, so
    /// that a robot that is routed again tries another way.
    pub fn step_back(
        &self,
        time: usize,
        before: &[u32],
        to: Place,
        random: &mut Random,
    ) -> Option<Place> {
        let Traffic { entries, actions, geometry, instance, .. } = &*self.traffic;
        let wait = to.at.is_in(&before[to.level * geometry.words..]).then_some(to);
        let first = random.below(4) as usize;
        let moves = (first..first + 4)
            .filter_map(|way| self.source(before, to, Direction::from_index(way)));
        let mut best: Option<(usize, Place)> = None;
        for from in wait.into_iter().chain(moves) {
            let mut hit =
                entries.iter().zip(&actions[time * entries.len()..]).filter(|&(it, &action)| {
                    it.standing != Standing::UNROUTED
                        && conflict(
                            (from.at, to.at),
                            (it.at, geometry.after(it.at, action)),
                            instance.following,
                        )
                });
            match hit.try_fold(0, |hits, (it, _)| it.standing.is_ignored().then_some(hits + 1)) {
                Some(0) => return Some(from),
                Some(hits) if best.is_none_or(|best| hits < best.0) => best = Some((hits, from)),
                _ => {}
            }
        }
        best.map(|best| best.1)
    }
}

/// For the cells that a wavefront has just reached, notes in which directions it came from.
pub fn note_nearer(geometry: &Geometry, before: &[u32], after: &[u32], nearer: &mut [u32]) {
    let (around, before, after) =
        (geometry.neighbours(before), geometry.inner(before), geometry.inner(after));
    for (way, plane) in nearer.chunks_exact_mut(geometry.words).enumerate() {
        for (word, nearer) in geometry.inner_mut(plane).iter_mut().enumerate() {
            *nearer |= after[word] & !before[word] & around.of(word)[way];
        }
    }
}
