//! What is known of the map before any robot is routed. It stays at the front of the memory from
//! one strategy's turn to the next.

use super::distances::{Distances, Label};
use super::plane::Geometry;
use crate::grid::problem::Instance;
use crate::layout::layout;

layout! {
    pub struct FloorParts(geometry: &Geometry, robots: usize, tables: usize) {
        free: [u32; geometry.words],
        solos: [u16; robots],
        labels: [Label; tables],
        planes: [u32; tables.saturating_mul(geometry.words)],
    }
}

pub struct Floor<'a> {
    pub geometry: Geometry,
    /// The plane of free cells.
    pub free: &'a [u32],
    /// By robot: the steps that it would need if it were alone.
    pub solos: &'a mut [u16],
    pub distances: Distances<'a>,
}

impl<'a> Floor<'a> {
    /// The floor with so many tables of distances, and the memory after it.
    pub fn new(
        instance: &Instance<'_>,
        tables: usize,
        memory: &'a mut [u32],
    ) -> (Self, &'a mut [u32]) {
        let geometry = Geometry::of(&instance.map);
        let FloorParts { free, solos, labels, planes, rest } =
            FloorParts::carve(&geometry, instance.robots.len(), tables, memory);
        (Self { geometry, free, solos, distances: Distances { labels, planes } }, rest)
    }

    /// A robot's distance to its goal after an action, given the cell and the distance before it.
    #[cfg(feature = "dispatch")]
    #[inline]
    pub fn home_after(
        &self,
        robot: super::RobotId,
        from: super::Spot,
        action: super::Action,
        home: u32,
    ) -> u32 {
        let (plane, to) =
            (self.distances.plane(robot, &self.geometry), self.geometry.after(from, action));
        if to == from { home } else { Distances::beside(plane, to, home) }
    }
}
