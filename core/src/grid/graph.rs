//! The map as the searches see it: free cells numbered row by row, one word each.
//!
//! Directions are up, left, right and down, so `3 - direction` is the opposite.

use bytemuck::{Pod, Zeroable, cast_slice_mut};

use super::{Following, MAX_ROBOTS, Problem};

/// The distance from a cell that cannot reach the goal. Real distances stop one short of it.
pub(super) const UNREACHED: u16 = u16::MAX;

pub(super) const NO_CORRIDOR: i16 = i16::MIN;

/// A cell's open directions (4 bits), its flag, and how far the numbers of the cells above and
/// below are from its own (13 bits each).
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Links(u32);

impl Links {
    const NEAR_JUNCTION: u32 = 1 << 4;

    #[inline(always)]
    pub fn open(self) -> u32 {
        self.0 & 15
    }

    #[inline(always)]
    pub fn degree(self) -> u8 {
        self.open().count_ones() as u8
    }

    /// Whether a junction is 1 to k - 1 steps away, with k robots.
    #[inline(always)]
    pub fn is_near_junction(self) -> bool {
        self.0 & Self::NEAR_JUNCTION != 0
    }

    /// The mask of the direction that leads from `cell` to `other`; zero if none does.
    #[inline(always)]
    pub fn towards(self, cell: u32, other: u32) -> u32 {
        let [up, left, right, down] = self.around(cell).map(|next| u32::from(next == other));
        (up | left << 1 | right << 2 | down << 3) & self.open()
    }

    pub fn set_near_junction(&mut self) {
        self.0 |= Self::NEAR_JUNCTION;
    }

    pub fn connect(&mut self, direction: usize, apart: u32) {
        self.0 |= 1 << direction | [apart << 6, 0, 0, apart << 19][direction];
    }

    /// The cell in each direction. Only those of open directions mean anything.
    #[inline(always)]
    pub fn around(self, cell: u32) -> [u32; 4] {
        [cell - (self.0 >> 6 & 0x1fff), cell.wrapping_sub(1), cell + 1, cell + (self.0 >> 19)]
    }

    /// The cell in an open direction, or the cell itself for any larger number.
    #[inline(always)]
    pub fn step(self, cell: u32, direction: u8) -> u32 {
        match direction {
            0 => cell - (self.0 >> 6 & 0x1fff),
            1 => cell - 1,
            2 => cell + 1,
            3 => cell + (self.0 >> 19),
            _ => cell,
        }
    }

    /// Each open direction, and the cell there.
    #[inline(always)]
    pub fn neighbours(self, cell: u32) -> impl Iterator<Item = (usize, u32)> {
        let around = self.around(cell);
        crate::bits::directions(self.open()).map(move |direction| (direction, around[direction]))
    }
}

/// The robots' starts and goals as cell numbers.
#[derive(Default)]
pub(super) struct Ends {
    pub starts: [u32; MAX_ROBOTS],
    pub goals: [u32; MAX_ROBOTS],
}

/// Everything that is known once a problem has been surveyed.
#[derive(Clone, Copy)]
pub(super) struct Graph<'a> {
    pub links: &'a [Links],
    /// In a plain corridor, away from junctions: the sum of the two neighbours' offsets from the
    /// cell. Elsewhere `NO_CORRIDOR`.
    bends: &'a [i16],
    /// By robot, then cell: the steps to that robot's goal if it were alone.
    distances: &'a [u16],
    pub starts: &'a [u32],
    pub goals: &'a [u32],
    pub following: bool,
    pub bits_a_cell: u32,
}

impl<'a> Graph<'a> {
    /// The words at the front of the memory that hold the links, bends and distances.
    pub fn words(problem: &Problem<'_>) -> usize {
        let cells = problem.map.free_cells() as usize;
        cells + (cells * (problem.robots.len() + 1)).div_ceil(2)
    }

    /// Splits the memory into links, bends, distances and the rest.
    pub fn carve<'m>(
        problem: &Problem<'_>,
        memory: &'m mut [u32],
    ) -> (&'m mut [Links], &'m mut [i16], &'m mut [u16], &'m mut [u32]) {
        let (own, rest) = memory.split_at_mut(Self::words(problem));
        let (links, halves) = own.split_at_mut(problem.map.free_cells() as usize);
        let (bends, distances) = cast_slice_mut::<_, u16>(halves).split_at_mut(links.len());
        (cast_slice_mut(links), cast_slice_mut(bends), distances, rest)
    }

    /// The graph, and the memory after it.
    pub fn new(
        problem: &Problem<'_>,
        ends: &'a Ends,
        memory: &'a mut [u32],
    ) -> (Self, &'a mut [u32]) {
        let (links, bends, distances, rest) = Self::carve(problem, memory);
        let graph = Self {
            links,
            bends,
            distances,
            starts: &ends.starts[..problem.robots.len()],
            goals: &ends.goals[..problem.robots.len()],
            following: problem.following == Following::Allowed,
            bits_a_cell: problem.map.bits_a_cell(),
        };
        (graph, rest)
    }

    pub fn cells(&self) -> usize {
        self.links.len()
    }

    pub fn robots(&self) -> usize {
        self.starts.len()
    }

    #[inline(always)]
    pub fn neighbours(&self, cell: u32) -> impl Iterator<Item = (usize, u32)> + use<> {
        self.links[cell as usize].neighbours(cell)
    }

    pub fn distances(&self, robot: usize) -> &'a [u16] {
        &self.distances[robot * self.cells()..][..self.cells()]
    }

    #[inline(always)]
    pub fn distance(&self, robot: usize, cell: u32) -> u16 {
        self.distances[robot * self.cells() + cell as usize]
    }

    /// The cell after `before` and `cell`, if that is in a plain corridor.
    #[inline(always)]
    pub fn onward(&self, before: u32, cell: u32) -> Option<u32> {
        let bend = *self.bends.get(cell as usize).filter(|&&bend| bend != NO_CORRIDOR)?;
        Some((2 * cell).wrapping_sub(before).wrapping_add_signed(bend.into()))
    }

    /// The steps that a robot would need if it were alone.
    pub fn solo(&self, robot: usize) -> u16 {
        self.distance(robot, self.starts[robot])
    }
}
