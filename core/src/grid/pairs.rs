//! Exact distances for two robots alone on the map. More robots can only slow them down, so each
//! is a lower bound; it sees that they must pass one another, which solo distances do not.

use super::graph::Graph;
use crate::engine::{Fuel, fill_sliced};

/// Two cells must pack into a word.
pub(super) const MAX_CELLS: usize = 1 << 16;

/// Fills one table: a byte for each two cells, zero where the distance is not known.
pub(super) struct PairFlood {
    cleared: usize,
    listed: usize,
    head: usize,
    length: usize,
}

impl PairFlood {
    pub const START: Self = Self { cleared: 0, listed: 0, head: 0, length: 0 };

    /// Works as the fuel allows, and says when it is done. If the queue or a byte would overflow,
    /// it stops early with a weaker table.
    pub fn step(
        &mut self,
        graph: &Graph<'_>,
        goals: [u32; 2],
        table: &mut [u8],
        scratch: &mut [u32],
        fuel: &mut Fuel,
    ) -> bool {
        if !fill_sliced(table, 0, &mut self.cleared, fuel) {
            return false;
        }
        let Some((lists, queue)) = scratch.split_at_mut_checked(2 * graph.cells()) else {
            return true;
        };
        // Each cell's neighbours, padded with the cell itself.
        let lists: &mut [[u16; 4]] = bytemuck::cast_slice_mut(lists);
        while let Some(list) = lists.get_mut(self.listed) {
            if *fuel <= 0 {
                return false;
            }
            *list = [self.listed as u16; 4];
            list.iter_mut()
                .zip(graph.neighbours(self.listed as u32))
                .for_each(|(slot, (_, next))| *slot = next as u16);
            (self.listed, *fuel) = (self.listed + 1, *fuel - 1);
        }
        let (cells, goal) = (graph.cells(), goals[0] << 16 | goals[1]);
        let index = |pair: u32| (pair >> 16) as usize * cells + (pair & 0xffff) as usize;
        let mask = (1 << queue.len().max(1).ilog2()) - 1;
        if self.head == 0 && mask > 0 {
            // The goal's own entry marks it as seen until the end.
            (queue[0], table[index(goal)], self.length) = (goal, 1, 1);
        }
        while self.length > 0 && self.length + 25 <= mask {
            if *fuel <= 0 {
                return false;
            }
            *fuel -= 1;
            let pair = queue[self.head & mask];
            let distance = if pair == goal { 0 } else { table[index(pair)] };
            let Some(farther) = distance.checked_add(1) else { break };
            let (a, b) = (pair >> 16, pair & 0xffff);
            let (firsts, seconds) =
                (lists[a as usize].map(u32::from), lists[b as usize].map(u32::from));
            let mut tail = self.head + self.length;
            // Every step can be taken backwards, so this finds the distance to the goal.
            let mut enter = |first: u32, second: u32| {
                let entry = &mut table[first as usize * cells + second as usize];
                if *entry == 0 && second != first {
                    let (takes_b, takes_a) = (first == b, second == a);
                    if !(takes_a && takes_b) && (graph.following || !(takes_a || takes_b)) {
                        *entry = farther;
                        queue[tail & mask] = first << 16 | second;
                        tail += 1;
                    }
                }
            };
            // Most cells are in corridors, where loops of a fixed three unroll.
            if firsts[2] == a && seconds[2] == b {
                for first in [a, firsts[0], firsts[1]] {
                    enter(first, b);
                    enter(first, seconds[0]);
                    enter(first, seconds[1]);
                }
            } else {
                for &first in firsts.iter().take_while(|&&it| it != a).chain([&a]) {
                    enter(first, b);
                    seconds.iter().for_each(|&second| enter(first, second));
                }
            }
            self.head += 1;
            self.length = tail - self.head;
        }
        table[index(goal)] = 0;
        true
    }
}
