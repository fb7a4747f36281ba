//! Which variable to decide next: the open one that was most in recent conflicts (VSIDS).
//!
//! A tournament tree over blocks of variables takes the place of the usual heap. It needs half a
//! byte for each variable instead of eight, and skips a whole block of assigned ones at once.

use core::task::{Poll, ready};

use super::trail::{Trail, Variable};
use crate::engine::Fuel;
use crate::grid::common::spend;

const BLOCK: usize = 16;
const SCALINGS_A_UNIT: usize = 128;

pub struct Order<'m> {
    /// By variable. It is zero if the variable has not been in a conflict for long.
    pub activities: &'m mut [u32],
    /// Node 1 is the root, each node is the greater of its two children, and the second half are
    /// the blocks. No open variable is more active than its block.
    pub peaks: &'m mut [u32],
}

impl Order<'_> {
    pub const fn nodes(variables: usize) -> usize {
        2 * (variables / BLOCK + 1)
    }

    #[inline]
    pub fn reopen(&mut self, variable: Variable) {
        let activity = self.activities[variable];
        let mut node = self.peaks.len() / 2 + variable.index() / BLOCK;
        while node > 0 && self.peaks[node] < activity {
            self.peaks[node] = activity;
            node /= 2;
        }
    }

    /// Divides all the activities by a power of two, which keeps the tree in order. So many parts
    /// of the work are done.
    pub fn scale_down(&mut self, divisor: u32, done: &mut usize, fuel: &mut Fuel) -> Poll<()> {
        let first_parts = self.activities.len().div_ceil(SCALINGS_A_UNIT);
        while let Some(part) = match done.checked_sub(first_parts) {
            None => self.activities.chunks_mut(SCALINGS_A_UNIT).nth(*done),
            Some(done) => self.peaks.chunks_mut(SCALINGS_A_UNIT).nth(done),
        } {
            ready!(spend(fuel, 1));
            part.iter_mut().for_each(|it| *it >>= divisor.ilog2());
            *done += 1;
        }
        Poll::Ready(())
    }

    /// Whether an open variable may be active.
    pub fn has_candidates(&self) -> bool {
        self.peaks[1] > 0
    }

    /// Gives the most active open variable, or else corrects the block that promised it.
    pub fn try_pick(&mut self, trail: &Trail<'_>) -> Option<Variable> {
        let (blocks, mut node) = (self.peaks.len() / 2, 1);
        while node < blocks {
            node = 2 * node + usize::from(self.peaks[2 * node + 1] > self.peaks[2 * node]);
        }
        let first = (node - blocks) * BLOCK;
        let block = (first..self.activities.len().min(first + BLOCK)).map(Variable::new);
        let activity = |it| if trail.value(it).is_open() { self.activities[it] } else { 0 };
        let peak = block.clone().map(activity).max().unwrap_or(0);
        if peak == self.peaks[node] {
            return block.into_iter().find(|&it| activity(it) == peak);
        }
        self.peaks[node] = peak;
        while node > 1 {
            self.peaks[node / 2] = self.peaks[node].max(self.peaks[node ^ 1]);
            node /= 2;
        }
        None
    }
}
