//! [`Repeats::Learned`](crate::Repeats::Learned): heuristic backup (Reinefeld and Marsland 1994).
//!
//! When a node has been searched in vain, every plan from it passes through a move that was
//! refused beneath it. So the nearest miss in its subtree is a better estimate than the domain's,
//! and the table keeps it. A state that is met again is skipped unless there is slack for that.

use super::{Arrival, History, Policy, closes_free_cycle};
use crate::engine::limit::NearestMiss;
use crate::engine::path::Path;
use crate::engine::table::{Entry, MAX_TAG, MAX_VALUE};
use crate::{Domain, Limit};

/// The learned estimate of a state beneath which nothing was refused.
const NO_PLAN: u32 = MAX_VALUE;

/// An entry's value is a learned estimate. Its tag is the nodes that were expanded to learn it.
#[derive(Default)]
pub(in crate::engine) struct Learned {
    /// The first so many nodes of the path have had a cycle of free moves cut off beneath them.
    tainted: usize,
    dearest_move: u32,
    highest_estimate: u32,
}

impl Policy for Learned {
    // Nothing could be learned above a node that has no frame, and the search might then not end.
    const SURVIVES_OVERFLOW: bool = false;

    fn begin(history: &mut History, _: &mut [u32], _: u32) {
        history.learned.tainted = 0;
    }

    #[inline]
    fn skips<D: Domain>(
        History { table, learned, .. }: &mut History,
        slots: &mut [u32],
        path: &Path<'_, D>,
        arrival: Arrival<D::Key>,
        limit: &mut Limit,
    ) -> bool {
        match table.get(slots, arrival.key) {
            Some(Entry { value: NO_PLAN, .. }) => return true,
            Some(Entry { value, .. }) if value > arrival.slack => {
                limit.miss(arrival.move_cost.saturating_add(value));
                return true;
            }
            _ => {}
        }
        if closes_free_cycle(path, arrival) {
            learned.tainted = path.len();
            return true;
        }
        learned.dearest_move = learned.dearest_move.max(arrival.move_cost);
        learned.highest_estimate = learned.highest_estimate.max(arrival.estimate);
        false
    }

    /// Sets the nearest miss so far aside in the frame, so that the limit sees the subtree's own.
    #[inline]
    fn enter<D: Domain>(path: &mut Path<'_, D>, limit: &mut Limit, expanded: u32) {
        let outside = core::mem::replace(&mut limit.nearest_miss, NearestMiss::NONE);
        path.last().set_note([outside.0, expanded]);
    }

    #[inline]
    fn leave<D: Domain>(
        History { table, learned, .. }: &mut History,
        slots: &mut [u32],
        path: &mut Path<'_, D>,
        limit: &mut Limit,
        expanded: u32,
    ) {
        let depth = path.len() - 1;
        if depth == 0 {
            return;
        }
        let [outside, expanded_before] = path.last().note();
        // A cycle that was cut may lead back above this node, if the move to it was free too. The
        // subtree then depends on the path to it, and proves nothing about the state.
        let was_free = || path.ancestors().nth(1).is_some_and(|it| it.slack == limit.slack);
        if depth >= learned.tainted || !was_free() {
            let value = limit.least_refused().map_or(NO_PLAN, |least| least.min(NO_PLAN - 1));
            let tag = expanded.wrapping_sub(expanded_before).min(MAX_TAG);
            // The entries that took the most work to learn are the ones to keep.
            table.put(slots, path.last().key(), Entry { value, tag }, |entry| entry.tag);
        }
        learned.tainted = learned.tainted.min(depth);
        limit.nearest_miss = limit.nearest_miss.min(NearestMiss(outside));
    }

    /// Round a cycle with no way out, learned estimates raise one another for ever, and the path
    /// never grows. That shows when the bound passes every f-value that the frames could hold.
    fn is_endless(History { learned, .. }: &History, failed_cost: u32, frames: usize) -> bool {
        let longest_path = learned.dearest_move.saturating_mul(frames as u32);
        learned.dearest_move > 0
            && failed_cost > longest_path.saturating_add(learned.highest_estimate)
    }
}
