//! How a pattern's tiles and the blank pick one bit of its table.
//!
//! The *rank* of the order in which the tiles lie picks a row. The bit in that row is the *class*:
//! the set of occupied cells, together with the blank's region among the other cells. Most moves
//! keep the order, so they stay near in memory.

use crate::tiles::cell_set::CellSet;
use crate::tiles::shape::{Cell, Shape};

/// The most tiles in a pattern.
pub(super) const MAX_TILES: usize = 8;
pub(super) const FACTORIAL: [u16; MAX_TILES + 1] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];

/// A pattern's tiles in the order of their cells. Each is labelled by the place of its home among
/// the pattern's homes, so the order is sorted in the goal.
pub(super) type Order = heapless::Vec<u8, MAX_TILES>;

/// Where a pattern's tiles are.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub cells: CellSet,
    pub rank: u16,
}

/// Numbers an order by its inversion table: each inversion adds the factorial of its larger label.
/// So when one tile passes another, the rank changes by an amount that depends on those two alone.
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
        let inserted = order.insert(label - passed, label as u8);
        debug_assert!(inserted.is_ok(), "a pattern has at most `MAX_TILES` tiles");
    }
    order
}

/// Moves the tile at one place of the order to another.
pub(super) fn shift(order: &mut [u8], mut from: usize, to: usize) {
    while from != to {
        let next = if from < to { from + 1 } else { from - 1 };
        order.swap(from, next);
        from = next;
    }
}

/// The connected parts of the unoccupied cells, in the order of their first cells.
pub(super) fn parts(shape: Shape, cells: CellSet) -> impl Iterator<Item = CellSet> + Clone {
    let mut left = shape.all().minus(cells);
    core::iter::from_fn(move || {
        let region = shape.region(cells, left.first()?);
        left = left.minus(region);
        Some(region)
    })
}

/// The same parts in the order of their classes, which starts with the largest.
pub(super) fn regions(shape: Shape, cells: CellSet) -> impl Iterator<Item = CellSet> {
    let largest = parts(shape, cells).max_by_key(|region| region.len());
    largest.into_iter().chain(parts(shape, cells).filter(move |&it| Some(it) != largest))
}

/// Each unoccupied cell, with the place of its region in [`regions`].
pub(super) fn region_numbers(shape: Shape, cells: CellSet) -> impl Iterator<Item = (Cell, u32)> {
    let numbered = regions(shape, cells).zip(0..);
    numbered.flat_map(|(region, number)| region.members().map(move |cell| (cell, number)))
}

/// Each number's place among the numbers that have as many bits set.
///
/// An index ranks a set of cells in two halves: this for the low bits, plus the rank of the first
/// set that has the same high bits.
pub(super) const fn ranks_by_bit_count<const N: usize>() -> [u16; N] {
    let (mut ranks, mut seen, mut number) = ([0; N], [0; u16::BITS as usize], 0usize);
    while number < N {
        ranks[number] = seen[number.count_ones() as usize];
        seen[number.count_ones() as usize] += 1;
        number += 1;
    }
    ranks
}
