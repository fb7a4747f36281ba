//! Whether one robot can reach its goal among others that are all alike.
//!
//! Alike robots can take any places within a branch, so only their number in each matters. And a
//! robot that has just arrived could have spread those ahead of it in any way beforehand. So a
//! state is a cell, the direction that the robot came from, and how many others are that way.

use super::tree::{Branch, Tree};
use crate::bits::members;
use crate::engine::Fuel;

/// Ends the list of cells to work on, in which a cell is its number plus one. Zero is unlisted.
const END: u32 = u32::MAX;
const CELL_COST: Fuel = 2;

pub(super) struct Reach {
    forgotten: usize,
    /// Zero before the first move.
    list: u32,
}

/// The mask of the counts from `least` to `most`.
fn counts(least: u32, most: u32) -> u16 {
    if least > most { 0 } else { ((2u32 << most) - (1 << least)) as u16 }
}

/// How many of the places, other than `cell`, are in the branch there that holds `other`.
fn count_towards(tree: &Tree<'_>, places: &[u32], cell: u32, other: u32) -> u32 {
    let branch = tree.branch(cell, other);
    places.iter().filter(|&&it| it != cell && tree.branch(cell, it) == branch).count() as u32
}

impl Reach {
    pub const START: Self = Self { forgotten: 0, list: 0 };

    /// Works as the fuel allows, and gives the answer once it has it.
    pub fn step(
        &mut self,
        tree: &mut Tree<'_>,
        robot: usize,
        starts: &[u32],
        goals: &[u32],
        fuel: &mut Fuel,
    ) -> Option<bool> {
        let (goal, others) = (goals[robot], goals.len() as u32 - 1);
        let wanted = |tree: &Tree<'_>, next: u32| count_towards(tree, goals, goal, next);
        while *fuel > 0 {
            *fuel -= CELL_COST;
            if self.forgotten < tree.nodes.len() {
                for node in tree.nodes[self.forgotten..].iter_mut().take(32) {
                    (node.counts, node.next) = ([0; 4], 0);
                }
                self.forgotten += 32;
            } else if self.list == 0 {
                self.list = END;
                let (start, mut settled) = (starts[robot], starts[robot] == goal);
                for (direction, next) in tree.graph.neighbours(start) {
                    let ahead = count_towards(tree, starts, start, next);
                    settled = settled && ahead == wanted(tree, next);
                    let branch = tree.branch(start, next);
                    self.cross(tree, (start, direction, next), branch, 1 << ahead, others);
                }
                if settled {
                    return Some(true);
                }
            } else if self.list == END {
                return Some(false);
            } else {
                let cell = self.list - 1;
                self.list = core::mem::take(&mut tree.nodes[cell as usize].next);
                let found = tree.node(cell).counts;
                let mut around = tree.graph.neighbours(cell);
                if cell == goal && around.any(|(way, it)| found[way] >> wanted(tree, it) & 1 != 0) {
                    return Some(true);
                }
                self.leave(tree, cell, others);
            }
        }
        None
    }

    /// Takes every state found on a cell across each of its edges.
    fn leave(&mut self, tree: &mut Tree<'_>, cell: u32, others: u32) {
        let found = tree.node(cell).counts;
        let mut branches = [Branch::default(); 4];
        for (direction, next) in tree.graph.neighbours(cell) {
            branches[direction] = tree.branch(cell, next);
        }
        for (direction, next) in tree.graph.neighbours(cell) {
            let (exit, mut ahead) = (branches[direction], 0);
            for (entry, found) in branches.into_iter().zip(found) {
                if entry == exit {
                    ahead |= found;
                    continue;
                }
                for behind in members(found) {
                    let spread = others - u32::from(behind);
                    let aside = tree.size() - 1 - entry.size - exit.size;
                    ahead |= counts(spread.saturating_sub(aside), spread.min(exit.size));
                }
            }
            self.cross(tree, (cell, direction, next), exit, ahead, others);
        }
    }

    /// Moves the robot along an edge into `branch`, which holds one of the counts in `ahead`.
    fn cross(
        &mut self,
        tree: &mut Tree<'_>,
        (cell, direction, next): (u32, usize, u32),
        branch: Branch,
        ahead: u16,
        others: u32,
    ) {
        // The branch is `next`, the cells beyond it, and those that it leaves behind.
        let beyond = tree.size() - 1 - tree.branch(next, cell).size;
        let passed = branch.size - 1 - beyond;
        // On a cycle, robots that follow one another can turn as one, and need no empty cell.
        let room = passed + u32::from(tree.graph.following && passed > 0);
        let behind = members(ahead).map(u32::from).fold(0, |behind, ahead| {
            behind | counts(others - ahead.min(beyond), others - ahead.saturating_sub(room))
        });
        let node = &mut tree.nodes[next as usize];
        if behind & !node.counts[3 - direction] != 0 {
            node.counts[3 - direction] |= behind;
            if node.next == 0 {
                (node.next, self.list) = (self.list, next + 1);
            }
        }
    }
}
