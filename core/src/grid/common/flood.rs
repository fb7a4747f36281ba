//! Fills the tables of [distances](super::distances).

use core::task::{Poll, ready};

use bytemuck::Zeroable;

use super::distances::{Distances, Label, STORED_BIT};
use super::floor::Floor;
use super::index::RobotId;
use super::plane::{Geometry, Spot};
use super::spend;
use crate::direction::Direction;
use crate::engine::Fuel;
use crate::grid::problem::Instance;
use crate::layout::layout;

/// Visiting so many cells, or copying so many words, takes about as long as one node.
const CELLS_A_UNIT: usize = 8;
const WORDS_A_UNIT: usize = 128;
/// A first flood goes so far beyond the robot's start, and an eighth of its trip more.
const MARGIN: u32 = 16;

layout! {
    struct Scratch(geometry: &Geometry, free_cells: usize) {
        unvisited: [u32; geometry.words],
        /// A cell is written before it is known to be new, which takes one more place.
        queue: [Spot; free_cells + 1],
    }
}

/// Fills one robot's table, by a breadth-first search from its goal.
pub struct Flood {
    robot: RobotId,
    /// The radius to reach. It is not known until the robot's start has been met.
    radius: Option<u32>,
    solo: Option<u32>,
    copied: usize,
    /// The queue is `head..tail`. The cells before `level_end` are at `distance`.
    head: usize,
    level_end: usize,
    tail: usize,
    distance: u32,
}

impl Flood {
    pub const fn scratch_words(geometry: &Geometry, free_cells: usize) -> usize {
        Scratch::words(geometry, free_cells)
    }

    /// A flood that goes twice as far as the robot's table does, or a little beyond its start.
    pub fn new(robot: RobotId, distances: &Distances<'_>) -> Self {
        let radius = Some(2 * distances.radius(robot)).filter(|&radius| radius > 0);
        Self { robot, radius, solo: None, copied: 0, head: 0, level_end: 0, tail: 0, distance: 0 }
    }

    /// A flood of all the cells from which the goal can be reached.
    #[cfg(feature = "dispatch")]
    pub fn whole(robot: RobotId, distances: &Distances<'_>) -> Self {
        Self { radius: Some(u32::MAX), ..Self::new(robot, distances) }
    }

    /// Whether the flood that last used this scratch has left a free cell unvisited.
    #[cfg(feature = "dispatch")]
    pub fn has_missed(spot: Spot, geometry: &Geometry, scratch: &mut [u32]) -> bool {
        spot.is_in(Scratch::carve(geometry, 0, scratch).unvisited)
    }

    /// Gives the distance from the robot's start, if that was reached.
    pub fn step(
        &mut self,
        instance: &Instance<'_>,
        floor: &mut Floor<'_>,
        scratch: &mut [u32],
        fuel: &mut Fuel,
    ) -> Poll<Option<u32>> {
        let (geometry, table) = (&floor.geometry, floor.distances.table(self.robot));
        let Scratch { unvisited, queue, .. } =
            Scratch::carve(geometry, instance.map.free_cells() as usize, scratch);
        let plane = &mut floor.distances.planes[table * geometry.words..][..geometry.words];
        let label = &mut floor.distances.labels[table];
        *label = Label::zeroed();
        while self.copied < geometry.words {
            ready!(spend(fuel, 1));
            let words = self.copied..geometry.words.min(self.copied + WORDS_A_UNIT);
            unvisited[words.clone()].copy_from_slice(&floor.free[words.clone()]);
            self.copied = words.end;
            plane[words].fill(0);
        }
        let ends = instance.robots[self.robot];
        let (start, goal) = (geometry.spot(ends.start), geometry.spot(ends.goal));
        if self.tail == 0 {
            // A dispatcher's robot may stand on a blocked cell, and leave it to any side.
            #[cfg(feature = "dispatch")]
            start.add_to(unvisited);
            goal.remove_from(unvisited);
            (queue[0], self.level_end, self.tail) = (goal, 1, 1);
        }
        while self.head < self.tail && self.radius.is_none_or(|it| self.distance <= it) {
            ready!(spend(fuel, 1));
            let (end, mut tail) = (self.level_end.min(self.head + CELLS_A_UNIT), self.tail);
            for index in self.head..end {
                let here = queue[index];
                if self.distance & STORED_BIT != 0 {
                    here.add_to(plane);
                }
                if here == start {
                    self.solo = Some(self.distance);
                    self.radius.get_or_insert(self.distance + self.distance / 8 + MARGIN);
                }
                for direction in Direction::ALL {
                    let next = geometry.beside(here, direction);
                    queue[tail] = next;
                    tail += usize::from(next.is_in(unvisited));
                    next.remove_from(unvisited);
                }
            }
            (self.head, self.tail) = (end, tail);
            if end == self.level_end {
                (self.level_end, self.distance) = (tail, self.distance + 1);
            }
        }
        let radius = self.radius.filter(|_| self.head < self.tail).unwrap_or(u32::MAX);
        *label = Label { robot: self.robot, radius: radius.min(u16::MAX.into()) as u16 };
        Poll::Ready(self.solo)
    }
}
