//! Lower bounds on the steps that are left. Each holds alone, so the largest does.

use super::{Joint, State, Truncate, WAITED};

impl<K: Truncate, const N: usize, const WORDS: usize> Joint<'_, K, N, WORDS> {
    /// A lower bound from one robot alone, and from its pairs with those before it.
    #[inline(always)]
    pub(super) fn partial_estimate(&self, cells: &[u32; N], member: usize) -> u32 {
        let size = self.graph.cells();
        let mut estimate = self.distance(member, cells[member]);
        if !self.pairs.is_empty() {
            for earlier in 0..member {
                let row = (member * (member - 1) / 2 + earlier) * size + cells[earlier] as usize;
                let pair = self.pairs.get(row * size + cells[member] as usize);
                estimate = estimate.max(pair.map_or(0, |&steps| steps.into()));
            }
        }
        estimate
    }

    /// A robot that waits off its goal must be fetched: it moves again only once another has come
    /// next to it (or just left there, without following). Both must still get home after that.
    #[inline(always)]
    fn fetch_estimate(&self, cells: &[u32; N], member: usize) -> u32 {
        let (cell, gap) = (cells[member], 2 - u32::from(self.graph.following));
        let home = self.distance(member, cell);
        if home == 0 {
            return 0;
        }
        let mut least = u32::from(u16::MAX);
        for other in (0..self.count()).filter(|&other| other != member) {
            // Two cells are at least as far apart as their distances to any goal differ.
            let mut apart = gap;
            for goal in 0..self.count() {
                apart = apart
                    .max(self.distance(goal, cell).abs_diff(self.distance(goal, cells[other])));
            }
            least =
                least.min(apart - gap + home.max(self.distance(other, cell).saturating_sub(gap)));
        }
        least
    }

    #[inline(always)]
    pub(super) fn distance_estimate(&self, cells: &[u32; N]) -> u32 {
        let mut estimate = 0;
        for member in 0..self.count() {
            estimate = estimate.max(self.partial_estimate(cells, member));
        }
        estimate
    }

    #[inline(always)]
    pub(super) fn measure(&self, state: &State<N>) -> u32 {
        let mut estimate = self.distance_estimate(&state.cells);
        for member in 0..self.count() {
            if state.last[member] == WAITED {
                estimate = estimate.max(self.fetch_estimate(&state.cells, member));
            }
        }
        estimate
    }
}
