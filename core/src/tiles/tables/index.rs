//! How a pattern's tiles and the blank pick one bit of its table.
//!
//! The order of the tiles picks a row. The bit in it is the *class*: the set of occupied cells, and
//! the blank's region among the rest. Most moves keep the order, so stay near in memory.

use bytemuck::{Pod, Zeroable};

use crate::bits::members;
use crate::tiles::shape::Shape;

pub(super) const MAX_TILES: usize = 8;
pub(super) const FACTORIAL: [u16; MAX_TILES + 1] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];

/// A pattern's tiles in cell order. Each is labelled by the place of its home among the homes.
pub(super) type Order = heapless::Vec<u8, MAX_TILES>;

/// Where a pattern's tiles are.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(4))]
pub(in crate::tiles) struct Placement {
    pub cells: u16,
    pub rank: u16,
}

/// Each inversion adds the factorial of its larger label. So when one tile passes another, the
/// rank changes by an amount that depends on those two tiles alone.
pub(super) fn rank(order: &[u8]) -> u16 {
    let weighted = order.iter().enumerate().map(|(place, &label)| {
        let passed = order[place..].iter().filter(|&&later| later < label).count() as u16;
        passed.wrapping_mul(FACTORIAL[usize::from(label) % MAX_TILES])
    });
    weighted.fold(0, u16::wrapping_add)
}

pub(super) fn unrank(rank: u16, tiles: usize) -> Order {
    let mut order = Order::new();
    for (label, weight) in FACTORIAL.into_iter().enumerate().take(tiles) {
        let passed = usize::from(rank / weight) % (label + 1);
        // Cannot fail: a pattern has at most `MAX_TILES` tiles.
        let _ = order.insert(label - passed, label as u8);
    }
    order
}

/// How many members of the set come before the cell.
pub(super) fn place_in(set: u16, cell: u8) -> usize {
    (set & ((1 << cell) - 1)).count_ones() as usize
}

/// Moves the tile at one place of the order to another.
pub(super) fn shift(order: &mut [u8], mut from: usize, to: usize) {
    while from != to {
        let next = if from < to { from + 1 } else { from - 1 };
        order.swap(from, next);
        from = next;
    }
}

/// Every slide of a pattern tile into the blank's region, as (from, to).
pub(super) fn slides(shape: Shape, cells: u16, region: u16) -> impl Iterator<Item = (u8, u8)> {
    members(cells).flat_map(move |from| {
        let targets = (0..4).filter_map(move |direction| shape.neighbour(from, direction));
        targets.filter(move |&to| region >> to & 1 != 0).map(move |to| (from, to))
    })
}

/// Every set of so many cells, in numeric order.
pub(super) fn sets_of(shape: Shape, tiles: usize) -> impl Iterator<Item = u16> {
    (0..=shape.all()).filter(move |set| set.count_ones() as usize == tiles)
}

/// The connected parts of the unoccupied cells: the largest, then the rest by their first cell.
pub(super) fn regions(shape: Shape, cells: u16) -> impl Iterator<Item = u16> {
    let mut left = shape.all() & !cells;
    let parts = core::iter::from_fn(move || {
        let region = shape.region(cells, members(left).next()?);
        left &= !region;
        Some(region)
    });
    let largest = parts.clone().max_by_key(|region| region.count_ones());
    largest.into_iter().chain(parts.filter(move |&region| Some(region) != largest))
}

/// A byte's place among the bytes with as many bits set.
pub(super) static LOW_RANK: [u8; 256] = {
    let (mut ranks, mut seen, mut byte) = ([0; 256], [0; 9], 0usize);
    while byte < 256 {
        ranks[byte] = seen[byte.count_ones() as usize];
        seen[byte.count_ones() as usize] += 1;
        byte += 1;
    }
    ranks
};

/// An index starts with a `u16` for each high byte: the rank of the first set that has it. A word
/// for each set follows: its first class, and above that where in the index its [`layout`] is.
pub(super) const HIGH_RANK_WORDS: usize = 128;

/// Each cell's region number, in four bits. The largest region is 0, so most sets share a layout.
pub(super) fn layout(shape: Shape, cells: u16) -> [u32; 2] {
    let mut words = [0; 2];
    for (number, region) in (0..).zip(regions(shape, cells)) {
        for cell in members(region) {
            words[usize::from(cell / 8)] |= number << (4 * (cell % 8));
        }
    }
    words
}

/// The class of a set and blank, from the index that starts at word `at`.
#[inline(always)]
pub(super) fn class(words: &[u32], at: u32, cells: u16, blank: u8) -> Option<usize> {
    let (at, low, high) = (at as usize, usize::from(cells & 0xff), usize::from(cells >> 8));
    let halves: &[u16] = bytemuck::cast_slice(words);
    let first = halves.get(at.wrapping_mul(2).wrapping_add(high))?;
    let set = usize::from(*first) + usize::from(LOW_RANK[low]);
    let entry = words.get(at.wrapping_add(HIGH_RANK_WORDS + set))?;
    let layout = words.get(at.wrapping_add((entry >> 16) as usize + usize::from(blank / 8)))?;
    Some(((entry & 0xffff) + (layout >> (4 * (blank % 8)) & 15)) as usize)
}
