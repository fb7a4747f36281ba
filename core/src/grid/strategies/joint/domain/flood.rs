//! Fills one table of [`pairs`](super::pairs), by a breadth-first search from the two goals. Every
//! step can be taken backwards, so that finds the distances to them.

use core::task::{Poll, ready};

use bytemuck::{Pod, Zeroable, cast_slice_mut};

use super::corridors::{Corridors, Place};
use super::pairs::Shape;
use crate::engine::{BYTES_A_UNIT, Fuel};
use crate::grid::common::{conflict, fill, spend};
use crate::grid::strategies::joint::graph::{Graph, Vertex};
use crate::layout::layout;

type Pair = [Place; 2];

/// Each of two robots has up to five actions.
const MOST_SUCCESSORS: usize = 25;

/// Where one robot can be after a step from some place.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Around {
    /// The first `count` of these, of which the first `far` are not beside it on the line.
    places: [Place; 5],
    count: u8,
    far: u8,
    /// The others. Bits 0, 1 and 2 stand for one place down the line, itself, and one place up.
    near: u16,
}

impl Around {
    fn new(graph: &Graph<'_>, corridors: &Corridors<'_>, from: Place) -> Self {
        let mut around = Self::zeroed();
        let neighbours = graph.neighbours(corridors.vertex(from)).map(|it| corridors.place(it.1));
        for next in neighbours.chain([from]) {
            around.places[usize::from(around.count)] = next;
            if next.0.abs_diff(from.0) <= 1 {
                around.near |= 1 << (next.index() + 1 - from.index());
            } else {
                around.places.swap(around.far.into(), around.count.into());
                around.far += 1;
            }
            around.count += 1;
        }
        around
    }

    fn all(&self) -> &[Place] {
        &self.places[..self.count.into()]
    }
}

layout! {
    /// The memory that a flood works in. The queue is the rest.
    struct Scratch(places: usize) {
        arounds: [Around; places],
        /// A row for each place of the first robot. In it, bit `p + 1` is for the second on place
        /// `p`, so that the bit below is always there too.
        seen: [u8; places * row_bytes(places)],
    }
}

/// A row of `seen` has a spare byte, so that a 16-bit read at any place stays inside it.
const fn row_bytes(places: usize) -> usize {
    places.div_ceil(8) + 1
}

/// The least memory for a flood. A queue of four pairs a place holds the frontier on most maps.
pub fn scratch_words(places: usize) -> usize {
    Scratch::words(places) + 4 * places + 2 * MOST_SUCCESSORS
}

#[derive(Default)]
pub struct Flood {
    /// How much of the table, `seen` and `arounds` is set up, and how much of the table is capped.
    filled: usize,
    cleared: usize,
    listed: usize,
    capped: usize,
    /// The queue is `head..tail`. The pairs before `level_end` are at `distance`, and the rest one more.
    head: usize,
    level_end: usize,
    tail: usize,
    distance: u8,
}

impl Flood {
    /// `words` has [`scratch_words`] or more.
    #[inline(never)]
    pub fn step(
        &mut self,
        (graph, corridors): (&Graph<'_>, &Corridors<'_>),
        goals: [Vertex; 2],
        (shape, table): (Shape, &mut [u8]),
        words: &mut [u32],
        fuel: &mut Fuel,
    ) -> Poll<()> {
        let Scratch { arounds, seen, rest } = Scratch::carve(graph.vertices(), words);
        let queue: &mut [Pair] = cast_slice_mut(rest);
        ready!(fill(table, u8::MAX, &mut self.filled, fuel));
        ready!(fill(seen, 0, &mut self.cleared, fuel));
        while self.listed < arounds.len() {
            ready!(spend(fuel, 1));
            let place = Place::new(self.listed);
            arounds[place] = Around::new(graph, corridors, place);
            // Two robots on one place count as seen, so that they are never entered.
            let (byte, mask) = seen_bit([place; 2], row_bytes(arounds.len()));
            seen[byte] |= mask;
            self.listed += 1;
        }
        if self.tail == 0 {
            // The goals are not marked as seen. They come round once more, to no effect.
            (queue[0], self.level_end, self.tail) = (goals.map(|it| corridors.place(it)), 1, 1);
        }
        while self.head < self.tail && self.distance < u8::MAX {
            if *fuel <= 0 {
                return Poll::Pending;
            } else if self.tail + MOST_SUCCESSORS <= queue.len() {
                self.search(graph.following, (shape, table), (arounds, seen, queue), fuel);
            } else if !self.make_room(queue, fuel) {
                return self.cap(table, fuel);
            }
        }
        Poll::Ready(())
    }

    /// The queue has overflowed. What has not been reached is at least as far as its head.
    fn cap(&mut self, table: &mut [u8], fuel: &mut Fuel) -> Poll<()> {
        for entries in table[self.capped..].chunks_mut(BYTES_A_UNIT) {
            ready!(spend(fuel, 1));
            entries.iter_mut().for_each(|entry| *entry = self.distance.min(*entry));
            self.capped += entries.len();
        }
        Poll::Ready(())
    }

    /// Moves the queue to the front of its memory. It refuses if that frees under a sixteenth, as
    /// the moving would then take longer than the search.
    fn make_room(&mut self, queue: &mut [Pair], fuel: &mut Fuel) -> bool {
        let freed = self.head;
        if freed < MOST_SUCCESSORS.max(queue.len() / 16) {
            return false;
        }
        *fuel -= (size_of_val(&queue[self.head..self.tail]) / BYTES_A_UNIT) as Fuel;
        (self.head..self.tail).for_each(|index| queue.swap(index - freed, index));
        (self.head, self.level_end, self.tail) = (0, self.level_end - freed, self.tail - freed);
        true
    }

    /// Expands the pairs of one level, for a unit of fuel each, as far as fuel and room allow.
    fn search(
        &mut self,
        following: bool,
        (shape, table): (Shape, &mut [u8]),
        (arounds, seen, queue): (&[Around], &mut [u8], &mut [Pair]),
        fuel: &mut Fuel,
    ) {
        // So many pairs cannot overflow the queue, so the loop need not check.
        let count = (self.level_end - self.head)
            .min(*fuel as usize)
            .min((queue.len() - self.tail) / MOST_SUCCESSORS);
        let (old, new) = queue.split_at_mut(self.tail);
        let pairs = &old[self.head..][..count];
        for &pair in pairs {
            let entry = &mut table[shape.entry(pair)];
            *entry = (*entry).min(self.distance);
        }
        self.tail += expand(pairs, following, arounds, seen, new);
        self.head += count;
        *fuel -= count as Fuel;
        if self.head == self.level_end {
            (self.level_end, self.distance) = (self.tail, self.distance + 1);
        }
    }
}

/// Marks the successors of some pairs that have not been seen, lists them in `new`, and counts them.
#[inline(never)]
fn expand(
    pairs: &[Pair],
    following: bool,
    arounds: &[Around],
    seen: &mut [u8],
    new: &mut [Pair],
) -> usize {
    let (row_bytes, mut count) = (row_bytes(arounds.len()), 0);
    for &[first, second] in pairs {
        let (rows, columns) = (arounds[first].all(), &arounds[second]);
        let mut left = columns.all();
        // Robots that are not neighbours can only collide on the diagonal, which counts as seen. One
        // read of a row then covers the three places that are nearest to the second.
        if first.0.abs_diff(second.0) > 1 && (columns.far == 0 || !rows.contains(&second)) {
            left = &columns.places[..columns.far.into()];
            let (byte, shift) = (second.index() / 8, second.index() % 8);
            let near = columns.near << shift;
            for &row in rows {
                let Some(bytes) = seen
                    .get_mut(row.index() * row_bytes + byte..)
                    .and_then(<[u8]>::first_chunk_mut)
                else {
                    continue;
                };
                let window = u16::from_le_bytes(*bytes);
                let mut fresh = near & !window;
                *bytes = (window | near).to_le_bytes();
                while fresh != 0 {
                    new[count] = [row, Place::new(8 * byte + fresh.trailing_zeros() as usize - 1)];
                    (count, fresh) = (count + 1, fresh & (fresh - 1));
                }
            }
        }
        for &column in left {
            for &row in rows {
                let (byte, mask) = seen_bit([row, column], row_bytes);
                if seen[byte] & mask == 0 && !conflict((first, row), (second, column), following) {
                    (seen[byte], new[count]) = (seen[byte] | mask, [row, column]);
                    count += 1;
                }
            }
        }
    }
    count
}

/// The byte of `seen` that has a pair's bit, and its mask.
fn seen_bit([row, column]: Pair, row_bytes: usize) -> (usize, u8) {
    let bit = column.index() + 1;
    (row.index() * row_bytes + bit / 8, 1 << (bit % 8))
}
