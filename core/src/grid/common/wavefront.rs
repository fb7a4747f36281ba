//! A breadth-first search on bit planes, for one robot alone on the map. It is slower than a
//! [`Flood`](super::Flood) on a large map, but it needs only two planes.

use core::task::{Poll, ready};

use super::plane::{Geometry, Spot};
use super::spend;
use crate::engine::Fuel;

/// The cells within some number of steps of a start. They alternate between two planes.
pub struct Wavefront {
    from: Spot,
    /// A cell that counts as a wall.
    closed: Option<Spot>,
    /// The steps so far; `None` before the start is set.
    pub steps: Option<u32>,
}

impl Wavefront {
    pub const PLANES: usize = 2;

    pub fn new(from: Spot, closed: Option<Spot>) -> Self {
        Self { from, closed, steps: None }
    }

    /// Takes one more step, and gives the cells that were reached before it and after it.
    pub fn grow<'p>(
        &mut self,
        geometry: &Geometry,
        free: &[u32],
        planes: &'p mut [u32],
    ) -> (&'p [u32], &'p [u32]) {
        let steps = self.steps.map_or(0, |steps| steps + 1);
        let (even, odd) = planes[..Self::PLANES * geometry.words].split_at_mut(geometry.words);
        let (before, after) = if steps.is_multiple_of(2) { (odd, even) } else { (even, odd) };
        if steps == 0 {
            before.fill(0);
            after.fill(0);
            self.from.add_to(after);
        } else {
            geometry.spread(before, free, after);
        }
        self.closed.inspect(|closed| closed.remove_from(after));
        self.steps = Some(steps);
        (before, after)
    }

    /// Gives the distance to `to`, if it can be reached.
    pub fn step(
        &mut self,
        to: Spot,
        (geometry, free): (&Geometry, &[u32]),
        planes: &mut [u32],
        fuel: &mut Fuel,
    ) -> Poll<Option<u32>> {
        loop {
            ready!(spend(fuel, geometry.fuel()));
            let (before, after) = self.grow(geometry, free, planes);
            if to.is_in(after) || before == after {
                return Poll::Ready(self.steps.filter(|_| to.is_in(after)));
            }
        }
    }
}
