//! The map as a graph, which is how the joint search sees it. Its size depends on the free cells alone.

mod distances;
mod survey;

use bytemuck::{Pod, Zeroable};

use crate::direction::{Direction, Directions};
use crate::grid::MAX_ROBOTS;
use crate::grid::common::index::{RobotId, index_type};
use crate::grid::problem::Instance;
use crate::layout::layout;
pub use distances::DistanceFlood;
pub use survey::Survey;

/// The distance from a vertex that cannot reach the goal. Real distances stop one short of it.
pub const UNREACHED: u16 = u16::MAX;

index_type! {
    /// A free cell. They are numbered row by row.
    Vertex(u32)
}

/// The edges of one vertex.
///
/// Its left and right neighbours have the numbers next to its own. For the other two, it stores
/// how far apart the numbers are, which is at most the width of the map.
///
/// ```text
/// | bits 31 to 19: apart below | 18 to 6: apart above | 4: near a junction | 3 to 0: open |
/// ```
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Links(u32);

impl Links {
    const NEAR_JUNCTION: u32 = 1 << 4;
    const ABOVE_SHIFT: u32 = 6;
    const BELOW_SHIFT: u32 = 19;
    const APART_MASK: u32 = (1 << (Self::BELOW_SHIFT - Self::ABOVE_SHIFT)) - 1;

    /// The directions in which there is a free cell.
    pub fn open(self) -> Directions {
        Directions::from_bits(self.0 as u8)
    }

    /// The open directions other than the one back, for a robot that came here on this heading.
    pub fn onward(self, heading: Direction) -> Directions {
        self.open() & !Directions::only(heading.opposite())
    }

    /// Whether a junction, which is a vertex of three or four edges, is 1 to k - 1 steps away
    /// along a corridor, where k is the number of robots.
    pub fn is_near_junction(self) -> bool {
        self.0 & Self::NEAR_JUNCTION != 0
    }

    fn connect(&mut self, direction: Direction, apart: u32) {
        debug_assert!(apart <= Self::APART_MASK);
        self.0 |= u32::from(Directions::only(direction).bits());
        match direction {
            Direction::Up => self.0 |= apart << Self::ABOVE_SHIFT,
            Direction::Down => self.0 |= apart << Self::BELOW_SHIFT,
            Direction::Left | Direction::Right => {}
        }
    }

    /// The vertex in each direction from `here`. Only those of open directions mean anything.
    fn around(self, here: Vertex) -> [Vertex; 4] {
        let above = self.0 >> Self::ABOVE_SHIFT & Self::APART_MASK;
        let below = self.0 >> Self::BELOW_SHIFT;
        [here.0 - above, here.0.wrapping_sub(1), here.0 + 1, here.0 + below].map(Vertex)
    }

    /// The vertex in an open direction from `here`.
    pub fn neighbour(self, here: Vertex, direction: Direction) -> Vertex {
        self.around(here)[direction.index()]
    }

    /// Each open direction from `here`, and the vertex there.
    pub fn neighbours(self, here: Vertex) -> impl Iterator<Item = (Direction, Vertex)> {
        let around = self.around(here);
        self.open().map(move |direction| (direction, around[direction.index()]))
    }

    /// The direction from `here` to `other` if they are neighbours, and otherwise none.
    pub fn towards(self, here: Vertex, other: Vertex) -> Directions {
        Directions::from_flags(self.around(here).map(|next| next == other)) & self.open()
    }
}

/// The robots' starts and goals as vertices.
#[derive(Default)]
pub struct Ends {
    starts: [Vertex; MAX_ROBOTS],
    goals: [Vertex; MAX_ROBOTS],
}

layout! {
    pub struct GraphParts(vertices: usize, robots: usize) {
        links: [Links; vertices],
        distances: [u16; vertices * robots],
    }
}

/// Everything that is known once an instance has been surveyed.
#[derive(Clone, Copy)]
pub struct Graph<'a> {
    pub links: &'a [Links],
    /// By robot, then vertex: the steps to that robot's goal if it were alone.
    pub distances: &'a [u16],
    pub starts: &'a [Vertex],
    pub goals: &'a [Vertex],
    pub following: bool,
}

impl<'a> Graph<'a> {
    /// The graph that a [`Survey`] has built, and the memory after it.
    pub fn new(
        instance: &Instance<'_>,
        ends: &'a Ends,
        memory: &'a mut [u32],
    ) -> (Self, &'a mut [u32]) {
        let GraphParts { links, distances, rest } =
            GraphParts::carve(instance.map.free_cells() as usize, instance.robots.len(), memory);
        let (starts, goals) =
            (&ends.starts[..instance.robots.len()], &ends.goals[..instance.robots.len()]);
        (Self { links, distances, starts, goals, following: instance.following }, rest)
    }

    pub fn vertices(&self) -> usize {
        self.links.len()
    }

    pub fn robots(&self) -> usize {
        self.starts.len()
    }

    pub fn neighbours(&self, here: Vertex) -> impl Iterator<Item = (Direction, Vertex)> + use<> {
        self.links[here].neighbours(here)
    }

    /// By vertex: the steps to the robot's goal if it were alone.
    pub fn distances(&self, robot: RobotId) -> &'a [u16] {
        &self.distances[robot.index() * self.vertices()..][..self.vertices()]
    }

    /// The steps that a robot would need if it were alone.
    pub fn solo(&self, robot: RobotId) -> u16 {
        self.distances(robot)[self.starts[robot]]
    }
}
