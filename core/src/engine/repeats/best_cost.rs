//! [`Repeats::BestCost`](crate::Repeats::BestCost): the table holds the least cost at which each
//! state has been reached (its g-value), and dearer ways to it are skipped.
//!
//! When frames are too few, that alone would leave the result to what the table happens to hold.
//! So an iteration that overflows its frames is repeated, with two changes:
//!
//! - Moves are counted too, and a way is skipped only for one that is no worse in either respect.
//!   The table then hides no plan that fits the frames.
//! - An overflow is excused if its state is also reached within the frames, at no more cost. With
//!   no memory for a list, each repetition follows one overflow, in the order of their keys.

use super::{Arrival, History, Overflows, Policy};
use crate::engine::path::Path;
use crate::engine::table::{Entry, MAX_TAG, MAX_VALUE};
use crate::{Domain, Limit};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Overflow {
    key: u64,
    cost: u32,
}

/// An entry's value is a cost. Its tag is `stamp`, or the number of moves if those are counted.
#[derive(Default)]
pub(in crate::engine) struct BestCost {
    /// Tells this iteration's entries from earlier ones.
    stamp: u32,
    counts_moves: bool,
    /// The overflow that this repetition follows, and the least one after it.
    followed: Option<Overflow>,
    next: Option<Overflow>,
    is_excused: bool,
}

impl BestCost {
    fn follow_overflows(&mut self, here: Overflow, has_frame: bool) {
        if has_frame {
            let excuses = |it: Overflow| it.key == here.key && here.cost <= it.cost;
            self.is_excused |= self.followed.is_some_and(excuses);
        } else if Some(here) > self.followed {
            self.next = Some(self.next.map_or(here, |next| next.min(here)));
        }
    }
}

impl Policy for BestCost {
    fn begin(History { table, best_cost, .. }: &mut History, _: &mut [u32], _: u32) {
        best_cost.stamp = (best_cost.stamp + 1) % (MAX_TAG + 1);
        (best_cost.next, best_cost.is_excused) = (None, false);
        // In either case an old entry could now pass for one of this iteration.
        if best_cost.stamp == 0 || best_cost.counts_moves {
            table.forget();
        }
    }

    #[inline]
    fn skips<D: Domain>(
        History { table, best_cost, .. }: &mut History,
        slots: &mut [u32],
        path: &Path<'_, D>,
        Arrival { key, path_cost, .. }: Arrival<D::Key>,
        _: &mut Limit,
    ) -> bool {
        let tag = if best_cost.counts_moves { path.len() as u32 } else { best_cost.stamp };
        let is_beaten = table.get(slots, key).is_some_and(|best| {
            if best_cost.counts_moves {
                best.value <= path_cost && best.tag <= tag
            } else {
                // No shortest plan reaches a state at more than its best cost. At an equal cost,
                // it is searched elsewhere only if that visit was in this iteration.
                best.value < path_cost || (best.value == path_cost && best.tag == tag)
            }
        });
        // Some shortest plan has no cycle.
        if is_beaten || path.ancestors().any(|node| node.key == key) {
            return true;
        }
        if best_cost.counts_moves {
            let here = Overflow { key: key.into(), cost: path_cost };
            best_cost.follow_overflows(here, !path.is_full());
        }
        if path_cost <= MAX_VALUE && tag <= MAX_TAG {
            // States near the root head the largest subtrees, so they are the ones to keep.
            table.put(slots, key, Entry { value: path_cost, tag }, |entry| MAX_VALUE - entry.value);
        }
        false
    }

    fn judge_overflows(History { best_cost, .. }: &mut History) -> Overflows {
        if !core::mem::replace(&mut best_cost.counts_moves, true) {
            return Overflows::Undecided;
        }
        if best_cost.followed.is_some() && !best_cost.is_excused {
            return Overflows::Real;
        }
        best_cost.followed = best_cost.next;
        if best_cost.followed.is_some() { Overflows::Undecided } else { Overflows::Excused }
    }

    fn bound_failed(history: &mut History) {
        history.best_cost.followed = None;
    }
}
