//! The crew's plan while it is being made.

use crate::grid::graph::Vertex;
use crate::grid::index::RobotId;

/// Every robot's vertex at each time from 0 to the deadline.
pub(super) struct Paths<'a> {
    pub vertices: &'a mut [Vertex],
    pub robots: usize,
    pub deadline: u16,
}

impl Paths<'_> {
    pub fn at(&self, time: u16) -> &[Vertex] {
        &self.vertices[usize::from(time) * self.robots..][..self.robots]
    }

    pub fn set(&mut self, time: u16, robot: RobotId, vertex: Vertex) {
        self.vertices[usize::from(time) * self.robots + robot.index()] = vertex;
    }
}
