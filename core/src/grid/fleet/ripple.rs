//! A breadth-first search on bit planes, for one robot alone on the map.

use super::plane::{Floor, Spot};
use crate::engine::Fuel;

/// The distance to a cell that cannot be reached.
pub(super) const NEVER: u32 = u32::MAX;

/// The cells within some number of steps of a start. They alternate between two planes.
pub(super) struct Ripple {
    from: Spot,
    /// A cell that counts as a wall.
    closed: Option<Spot>,
    /// The steps so far; `None` before the start is set.
    pub steps: Option<u32>,
}

impl Ripple {
    pub const PLANES: usize = 2;

    pub fn new(from: Spot, closed: Option<Spot>) -> Self {
        Self { from, closed, steps: None }
    }

    /// Takes one more step, and gives the cells that were reached before it and after it.
    pub fn grow<'p>(
        &mut self,
        floor: &Floor<'_>,
        planes: &'p mut [u32],
        fuel: &mut Fuel,
    ) -> (&'p [u32], &'p [u32]) {
        let steps = self.steps.map_or(0, |steps| steps + 1);
        let (even, odd) =
            planes[..Self::PLANES * floor.geometry.words].split_at_mut(floor.geometry.words);
        let (before, after) = if steps.is_multiple_of(2) { (odd, even) } else { (even, odd) };
        if steps == 0 {
            before.fill(0);
            after.fill(0);
            self.from.add_to(after);
        } else {
            floor.geometry.spread(before, floor.free, after);
        }
        self.closed.inspect(|closed| closed.remove_from(after));
        self.steps = Some(steps);
        *fuel -= floor.geometry.fuel();
        (before, after)
    }

    /// Takes one more step, and gives the distance to `to` once it is known.
    pub fn seek(
        &mut self,
        to: Spot,
        floor: &Floor<'_>,
        planes: &mut [u32],
        fuel: &mut Fuel,
    ) -> Option<u32> {
        let (before, after) = self.grow(floor, planes, fuel);
        if to.is_in(after) { self.steps } else { (before == after).then_some(NEVER) }
    }
}
