//! What SIPP does otherwise for a route in a dispatcher's window, which need only visit the goal.
//!
//! Only differences of `home` matter here, so it may be the distance plus any multiple of 4. It is 0
//! for a robot that has no goal or has visited it, and that one rests on any cell.

use super::super::reservations::{FOREVER, Heads, Visit};
use super::{Node, Scratch, Search, Sipp, TURN};
use crate::grid::common::{Geometry, Spot};
use crate::layout::words_of;

impl Sipp {
    /// The scratch that has room for so many visits and nodes.
    pub const fn words(geometry: &Geometry, visits: usize, nodes: usize) -> usize {
        Heads::words(geometry) + words_of::<Visit>(visits + 1) + Scratch::words(geometry, nodes)
    }
}

/// The halves of a new node's priority. First is the earliest time at which it can be home, which
/// stays as it is from the visit on. From then, fewer moves are better.
pub fn rank(node: &mut Node, goal: Spot) -> (u16, u16) {
    let arrival =
        if node.home == 0 { (node.priority / TURN) as u16 } else { node.time + node.home };
    if node.at == goal {
        node.home = 0;
    }
    (arrival, if node.home == 0 { node.moves } else { node.home })
}

impl Search<'_> {
    /// Takes note of the node that is to be expanded, and gives the last node of the best route once
    /// no open node can lead to a better.
    pub fn best_end(&mut self, popped: Option<usize>) -> Option<usize> {
        let best = &mut self.counts.best;
        let Some(index) = popped else { return best.map(|(_, last)| last) };
        let Node { priority, until, home, .. } = self.scratch.nodes[index];
        // A robot that is not home yet loses each step for which it stays.
        let staying = match u32::from(home) {
            0 => priority,
            home => (self.deadline + home) * TURN + home,
        };
        if until == FOREVER && best.is_none_or(|(least, _)| staying < least) {
            *best = Some((staying, index));
        }
        best.filter(|&(least, _)| least <= priority).map(|(_, last)| last)
    }
}
