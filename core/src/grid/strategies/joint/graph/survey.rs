//! Builds the [`Graph`](super::Graph) in slices.

use core::task::{Poll, ready};

use bytemuck::Zeroable;

use super::{DistanceFlood, Ends, GraphParts, Links, Vertex};
use crate::direction::Direction;
use crate::engine::Fuel;
use crate::grid::Cell;
use crate::grid::common::{Action, spend};
use crate::grid::problem::Instance;

#[derive(Default)]
pub struct Survey {
    /// The map is read row by row, and this cell is next.
    at: Cell,
    /// The free cells before `at`, which is its number if it is free itself.
    before: u32,
    /// The free cells before the cell above `at`.
    before_above: u32,
    /// The next vertex to be asked whether it is near a junction.
    asked: Vertex,
    flood: DistanceFlood,
}

impl Survey {
    /// It needs a spare word for each vertex.
    #[inline(never)]
    pub fn step(
        &mut self,
        instance: &Instance<'_>,
        ends: &mut Ends,
        memory: &mut [u32],
        fuel: &mut Fuel,
    ) -> Poll<()> {
        let robots = instance.robots.len();
        let GraphParts { links, distances, rest: spare } =
            GraphParts::carve(instance.map.free_cells() as usize, robots, memory);
        while self.at.y < instance.map.height() {
            ready!(spend(fuel, 1));
            self.link(instance, ends, links);
        }
        while self.asked.index() < links.len() {
            ready!(spend(fuel, 1));
            if leads_to_junction(links, self.asked, robots - 1) {
                links[self.asked].0 |= Links::NEAR_JUNCTION;
            }
            self.asked.0 += 1;
        }
        self.flood.step(links, &ends.goals[..robots], distances, spare, fuel)
    }

    /// Numbers the cell at hand, joins it to the ones above it and to its left, and goes on.
    fn link(&mut self, instance: &Instance<'_>, ends: &mut Ends, links: &mut [Links]) {
        let (at, here) = (self.at, Vertex(self.before));
        let is_free = |direction: Direction| instance.map.is_free(Action::go(direction).from(at));
        if instance.map.is_free(at) {
            links[here] = Links::zeroed();
            let apart_above = self.before - self.before_above;
            for (direction, apart) in [(Direction::Up, apart_above), (Direction::Left, 1)] {
                if is_free(direction) {
                    links[here].connect(direction, apart);
                    links[Vertex(here.0 - apart)].connect(direction.opposite(), apart);
                }
            }
            for (index, robot) in instance.robots.iter().enumerate() {
                if robot.start == at {
                    ends.starts[index] = here;
                }
                if robot.goal == at {
                    ends.goals[index] = here;
                }
            }
            self.before += 1;
        }
        self.before_above += u32::from(is_free(Direction::Up));
        self.at.x += 1;
        if self.at.x == instance.map.width() {
            self.at = Cell { x: 0, y: at.y + 1 };
        }
    }
}

/// Whether a corridor leads from the vertex to a junction in 1 to `most` steps.
fn leads_to_junction(links: &[Links], from: Vertex, most: usize) -> bool {
    links[from].neighbours(from).any(|(mut heading, mut here)| {
        for _ in 0..most {
            let mut onward = links[here].onward(heading);
            match (onward.next(), onward.next()) {
                (Some(way), None) => (heading, here) = (way, links[here].neighbour(here, way)),
                (_, second_way) => return second_way.is_some(),
            }
        }
        false
    })
}
