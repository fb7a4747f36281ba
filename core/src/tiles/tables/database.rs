//! Fills one pattern's table by breadth-first search, a whole row of tile orders at a time.

use super::index::{FACTORIAL, class, place_in, rank, regions, sets_of, shift, slides, unrank};
use crate::tiles::shape::Shape;

/// A tile passes at most three others, either way.
const PASSES: usize = 7;

/// The bytes of a finished row, which has a bit for each class.
pub(super) fn row_bytes(shape: Shape, tiles: usize) -> usize {
    classes(shape, tiles).div_ceil(8)
}

/// The bytes of a table, with room for it to be built the other way round.
pub(super) fn table_bytes(shape: Shape, tiles: usize) -> usize {
    8 * row_bytes(shape, tiles) * class_bytes(tiles)
}

/// While a table is built it has a row for each class, with a bit for each order.
fn class_bytes(tiles: usize) -> usize {
    usize::from(FACTORIAL[tiles]).div_ceil(8)
}

pub(super) fn classes(shape: Shape, tiles: usize) -> usize {
    sets_of(shape, tiles).map(|cells| regions(shape, cells).count()).sum()
}

/// The scratch bytes of [`fill`]: rank maps, a list of ranks, a row, marks and a second table.
fn scratch_parts(shape: Shape, tiles: usize) -> [usize; 5] {
    let (orders, classes) = (usize::from(FACTORIAL[tiles]), classes(shape, tiles));
    let row = class_bytes(tiles);
    [
        2 * tiles * PASSES * orders,
        2 * orders,
        row.next_multiple_of(8),
        classes,
        table_bytes(shape, tiles),
    ]
}

pub(super) fn scratch_words(shape: Shape, tiles: usize) -> usize {
    scratch_parts(shape, tiles).iter().sum::<usize>().div_ceil(4)
}

/// Writes bit 1 of every distance from `homes` to `bits`, and reports the entries that it settles.
///
/// Until an entry is marked in `settled`, its bit means that the search has reached it.
pub(super) fn fill(
    shape: Shape,
    homes: u16,
    index: &[u32],
    bits: &mut [u8],
    scratch: &mut [u32],
    progress: &mut dyn FnMut(usize),
) {
    let tiles = homes.count_ones() as usize;
    let (orders, row) = (usize::from(FACTORIAL[tiles]), class_bytes(tiles));
    let mut scratch: &mut [u8] = bytemuck::cast_slice_mut(scratch);
    let [maps, ranks, frontier, reached, settled] = scratch_parts(shape, tiles).map(|bytes| {
        let part = scratch.split_off_mut(..bytes).unwrap_or_default();
        part.fill(0);
        part
    });
    let maps: &mut [u16] = bytemuck::cast_slice_mut(maps);
    let ranks: &mut [u16] = bytemuck::cast_slice_mut(ranks);
    fill_maps(tiles, maps);
    let class_of = |cells: u16, blank: u8| class(index, 0, cells, blank).unwrap_or(0);
    bits.fill(0);
    bits[class_of(homes, 0) * row] = 1;
    // A class is reached only on every other level, so the marks of two levels never meet.
    reached[class_of(homes, 0)] = 1;
    for level in 0u8.. {
        let mut found = 0;
        for cells in sets_of(shape, tiles) {
            for region in regions(shape, cells) {
                let class = class_of(cells, region.trailing_zeros() as u8);
                if reached[class] != level + 1 {
                    continue;
                }
                let rows = (&mut bits[class * row..][..row], &mut settled[class * row..][..row]);
                settle(rows, frontier, if level & 2 == 0 { 0 } else { 0xff });
                let ranks = list_ranks(frontier, ranks);
                found += ranks.len();
                for (from, to) in slides(shape, cells, region).take_while(|_| !ranks.is_empty()) {
                    let after = cells ^ 1 << from ^ 1 << to;
                    let target = class_of(after, from);
                    reached[target] = level + 2;
                    let rows = (&mut bits[target * row..][..row], &settled[target * row..][..row]);
                    match (place_in(cells, from), place_in(after, to)) {
                        (old, new) if old == new => reach_same_orders(rows, frontier),
                        (old, new) => reach(rows, ranks, &maps[map_for(old, new) * orders..]),
                    }
                }
            }
        }
        progress(found);
        if found == 0 {
            break;
        }
    }
    let built = &mut bits[..settled.len()];
    settled.copy_from_slice(built);
    transpose(settled, row, built);
}

/// Swaps the rows and columns of a matrix of bits, in blocks of 8 by 8.
fn transpose(from: &[u8], row: usize, to: &mut [u8]) {
    let new_row = from.len() / (8 * row);
    for (band, rows) in from.chunks_exact(8 * row).enumerate() {
        for (column, new_rows) in to.chunks_exact_mut(8 * new_row).enumerate() {
            let mut block =
                (0..8).fold(0, |block, it| block | u64::from(rows[it * row + column]) << (8 * it));
            for (shift, mask) in
                [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)]
            {
                let swapped = (block ^ block >> shift) & mask;
                block ^= swapped | swapped << shift;
            }
            (0..8).for_each(|it| new_rows[it * new_row + band] = (block >> (8 * it)) as u8);
        }
    }
}

fn map_for(old_place: usize, new_place: usize) -> usize {
    old_place * PASSES + new_place + PASSES / 2 - old_place
}

/// For each way in which a tile can pass others: the rank after, by the rank before.
fn fill_maps(tiles: usize, maps: &mut [u16]) {
    let orders = FACTORIAL[tiles];
    for before in 0..orders {
        let order = unrank(before, tiles);
        for old in 0..tiles {
            for new in old.saturating_sub(PASSES / 2)..tiles.min(old + PASSES / 2 + 1) {
                let mut order = order.clone();
                shift(&mut order, old, new);
                maps[map_for(old, new) * usize::from(orders) + usize::from(before)] = rank(&order);
            }
        }
    }
}

/// Moves a row's newly reached entries to `frontier`, and gives them their final bit.
fn settle((bits, settled): (&mut [u8], &mut [u8]), frontier: &mut [u8], value: u8) {
    for ((bits, settled), new) in bits.iter_mut().zip(settled).zip(frontier) {
        *new = *bits & !*settled;
        *settled |= *new;
        *bits &= !*new | value;
    }
}

fn list_ranks<'a>(frontier: &[u8], ranks: &'a mut [u16]) -> &'a [u16] {
    let mut count = 0;
    for (index, chunk) in frontier.as_chunks().0.iter().enumerate() {
        let mut word = u64::from_le_bytes(*chunk);
        while word != 0 {
            ranks[count] = (64 * index) as u16 + word.trailing_zeros() as u16;
            count += 1;
            word &= word - 1;
        }
    }
    &ranks[..count]
}

fn reach_same_orders((bits, settled): (&mut [u8], &[u8]), frontier: &[u8]) {
    for ((bits, settled), new) in bits.iter_mut().zip(settled).zip(frontier) {
        *bits |= new & !settled;
    }
}

fn reach((bits, settled): (&mut [u8], &[u8]), ranks: &[u16], map: &[u16]) {
    for &before in ranks {
        let after = usize::from(map[usize::from(before)]);
        bits[after / 8] |= 1 << (after % 8) & !settled[after / 8];
    }
}
