//! Exact distances for two robots alone on the map. More robots can only slow them down, so each
//! is a lower bound; it sees that they must pass one another, which solo distances do not.

use super::graph::Graph;
use crate::engine::{Fuel, fill_sliced};

/// Two cells must pack into a word.
pub(super) const MAX_CELLS: usize = 1 << 16;

/// Fills one table: a byte for each two cells, zero where the distance is not known.
pub(super) struct PairFlood {
    cleared: usize,
    head: usize,
    length: usize,
}

/// The cell itself, for waiting, and then its neighbours; padded with the cell.
#[inline(always)]
fn reachable(graph: &Graph<'_>, cell: u32) -> ([u32; 5], usize) {
    let (mut cells, mut count) = ([cell; 5], 1);
    for (_, next) in graph.neighbours(cell) {
        cells[count.min(4)] = next;
        count += 1;
    }
    (cells, count)
}

impl PairFlood {
    pub const START: Self = Self { cleared: 0, head: 0, length: 0 };

    /// Works as the fuel allows, and says when it is done. If the queue or a byte would overflow,
    /// it stops early with a weaker table.
    pub fn step(
        &mut self,
        graph: &Graph<'_>,
        goals: [u32; 2],
        table: &mut [u8],
        queue: &mut [u32],
        fuel: &mut Fuel,
    ) -> bool {
        if !fill_sliced(table, 0, &mut self.cleared, fuel) {
            return false;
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
            let ((firsts, rows), (seconds, columns)) = (reachable(graph, a), reachable(graph, b));
            let mut tail = self.head + self.length;
            // Every step can be taken backwards, so this finds the distance to the goal.
            for &first in &firsts[..rows.min(5)] {
                let row = &mut table[first as usize * cells..][..cells];
                let mut enter = |second: u32| {
                    if row[second as usize] == 0 && second != first {
                        let (takes_b, takes_a) = (first == b, second == a);
                        if !(takes_a && takes_b) && (graph.following || !(takes_a || takes_b)) {
                            row[second as usize] = farther;
                            queue[tail & mask] = first << 16 | second;
                            tail += 1;
                        }
                    }
                };
                // Most cells are in corridors, so the first three go without a test.
                seconds[..3].iter().for_each(|&second| enter(second));
                if columns > 3 {
                    seconds[3..].iter().for_each(|&second| enter(second));
                }
            }
            self.head += 1;
            self.length = tail - self.head;
        }
        table[index(goal)] = 0;
        true
    }
}
