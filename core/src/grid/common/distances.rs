//! Each robot's distances to its goal, in one bit a cell.
//!
//! The distances of two neighbours differ by exactly one. So from a cell whose distance is known,
//! a neighbour's is one of two numbers, and those differ in bit 1. A table is a plane of that bit.
//!
//! A table is filled when it is first needed, and only as far from the goal as it is needed. If
//! there are fewer tables than robots, the robots share them in turn.

use bytemuck::{Pod, Zeroable};

use super::index::RobotId;
use super::plane::{Geometry, Spot};

/// The bit of a distance that a table holds.
pub(super) const STORED_BIT: u32 = 2;

/// What a table holds. All zeros is nothing.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Label {
    pub(super) robot: RobotId,
    /// It has the neighbours of every cell that is less far from the goal than this.
    pub(super) radius: u16,
}

pub struct Distances<'a> {
    pub labels: &'a mut [Label],
    pub planes: &'a mut [u32],
}

impl Distances<'_> {
    #[inline]
    pub(super) fn table(&self, robot: RobotId) -> usize {
        if robot.index() < self.labels.len() { robot.index() } else { 0 }
    }

    /// From a cell that is less far from the robot's goal than this, [`beside`](Self::beside) is
    /// right.
    #[inline]
    pub fn radius(&self, robot: RobotId) -> u32 {
        let label = self.labels[self.table(robot)];
        if label.robot == robot { label.radius.into() } else { 0 }
    }

    #[inline]
    pub fn plane(&self, robot: RobotId, geometry: &Geometry) -> &[u32] {
        &self.planes[self.table(robot) * geometry.words..][..geometry.words]
    }

    /// The distance of a free cell in this table, given that of a neighbour.
    #[inline]
    pub fn beside(plane: &[u32], spot: Spot, neighbours: u32) -> u32 {
        let is_farther = spot.is_in(plane) == ((neighbours + 1) & STORED_BIT != 0);
        neighbours + 2 * u32::from(is_farther) - 1
    }

    /// The last two bits of a cell's distance, given any number that is odd if that is.
    #[cfg(feature = "dispatch")]
    pub fn last_bits(plane: &[u32], spot: Spot, parity: u32) -> u32 {
        u32::from(spot.is_in(plane)) * STORED_BIT + parity % 2
    }

    /// Whether the step between two free neighbours leads towards the goal, given any number that is
    /// odd if the distance of the first is.
    #[cfg(feature = "fleets")]
    #[inline]
    pub fn is_nearer(plane: &[u32], from: Spot, to: Spot, parity: u32) -> bool {
        (from.is_in(plane) == to.is_in(plane)) == (parity % 2 == 1)
    }
}
