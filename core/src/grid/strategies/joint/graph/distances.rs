//! Finds each robot's distances, by a breadth-first search from its goal.

use core::task::{Poll, ready};

use super::{Links, UNREACHED, Vertex};
use crate::engine::Fuel;
use crate::grid::common::{fill, spend};

#[derive(Default)]
pub struct DistanceFlood {
    cleared: usize,
    robot: usize,
    /// The queue is `head..tail`.
    head: usize,
    tail: usize,
}

impl DistanceFlood {
    /// `spare` has a word for each vertex.
    pub fn step(
        &mut self,
        links: &[Links],
        goals: &[Vertex],
        distances: &mut [u16],
        spare: &mut [u32],
        fuel: &mut Fuel,
    ) -> Poll<()> {
        ready!(fill(distances, UNREACHED, &mut self.cleared, fuel));
        let queue: &mut [Vertex] = bytemuck::cast_slice_mut(spare);
        while let Some(&goal) = goals.get(self.robot) {
            let distances = &mut distances[self.robot * links.len()..];
            if self.tail == 0 {
                (queue[0], distances[goal], self.tail) = (goal, 0, 1);
            }
            while self.head < self.tail {
                ready!(spend(fuel, 1));
                let here = queue[self.head];
                let farther = (distances[here] + 1).min(UNREACHED - 1);
                for (_, next) in links[here].neighbours(here) {
                    if distances[next] == UNREACHED {
                        (distances[next], queue[self.tail]) = (farther, next);
                        self.tail += 1;
                    }
                }
                self.head += 1;
            }
            (self.robot, self.head, self.tail) = (self.robot + 1, 0, 0);
        }
        Poll::Ready(())
    }
}
