//! One iteration of IDA*: a depth-first search within a bound, which can pause at any node.

use super::limit::NearestMiss;
use super::path::Path;
use super::repeats::{Arrival, History, Policy};
use super::{Domain, Fuel, Limit, Next, Weight};

/// Why the depth-first search has stopped.
pub(super) enum Stop {
    /// The fuel is gone, or the table must grow.
    Paused,
    /// Every node within the bound has been searched.
    Exhausted,
    /// The last move reached a goal, by a path of this cost.
    Goal { cost: u32 },
    /// The last move reached a node for which there is no frame, by a path of this cost.
    Overflow { cost: u32 },
}

/// What an iteration keeps between slices.
pub(super) struct Iteration {
    pub bound: u32,
    weight: Weight,
    /// The nodes on the current path.
    pub path_len: usize,
    pub nearest_miss: NearestMiss,
    pub expanded: u64,
    pub generated: u64,
}

impl Iteration {
    /// An iteration that has no nodes yet.
    pub const fn new(bound: u32, weight: Weight) -> Self {
        let nearest_miss = NearestMiss::NONE;
        Self { bound, weight, path_len: 0, nearest_miss, expanded: 0, generated: 0 }
    }

    pub fn enter_root<D: Domain>(&mut self, key: D::Key, frames: &mut [u32]) {
        Path::<D>::new(frames, 0).push(key, self.bound);
        (self.path_len, self.expanded) = (1, self.expanded + 1);
    }

    /// Searches on from the last node of the path, which `state` must be.
    ///
    /// A unit of fuel pays for one generated node, or for a call of `advance` that makes no move.
    #[inline(never)]
    pub fn search<D: Domain, P: Policy>(
        &mut self,
        domain: &D,
        state: &mut D::State,
        (frames, slots): (&mut [u32], &mut [u32]),
        history: &mut History,
        fuel: &mut Fuel,
    ) -> Stop {
        let mut path = Path::<D>::new(frames, self.path_len);
        let mut frame = path.last();
        let (slack, nearest_miss) = (frame.slack(), self.nearest_miss);
        let mut limit = Limit { slack, nearest_miss, weight: self.weight, generated: 0 };
        let mut fuel_for_nodes = *fuel;
        // Only the low word of the count changes in one slice's time.
        let mut expanded = self.expanded as u32;
        let stop = loop {
            if limit.generated >= fuel_for_nodes || (P::USES_TABLE && history.table.is_crowded()) {
                break Stop::Paused;
            }

            // 1. Make the node's next move. If it has none left, backtrack to its parent.
            let cursor = frame.cursor();
            let cost = match next_move(domain, state, cursor, &mut limit, &mut fuel_for_nodes) {
                Next::Moved { cost } => cost,
                Next::Skip => break Stop::Paused,
                Next::Done => {
                    fuel_for_nodes -= 1;
                    P::leave(history, slots, &mut path, &mut limit, expanded);
                    path.pop();
                    if path.is_empty() {
                        break Stop::Exhausted;
                    }
                    frame = path.last();
                    limit.slack = frame.slack();
                    frame.undo(domain, state);
                    continue;
                }
            };

            // 2. Refuse a successor whose f-value is above the bound. The limit counts those.
            let estimate = domain.estimate(state);
            if !limit.admits(cost, estimate) {
                frame.undo(domain, state);
                continue;
            }
            limit.generated += 1;
            let slack = limit.slack - cost;
            let path_cost = self.bound - slack;

            // 3. Stop at a goal.
            if domain.is_goal(state) {
                break Stop::Goal { cost: path_cost };
            }

            // 4. Skip a state that need not be searched again.
            let key = domain.key(state);
            let arrival = Arrival { key, move_cost: cost, path_cost, estimate, slack };
            if P::skips(history, slots, &path, arrival, &mut limit) {
                frame = path.last();
                frame.undo(domain, state);
                continue;
            }

            // 5. Descend into the successor.
            if path.is_full() {
                break Stop::Overflow { cost: path_cost };
            }
            path.push(key, slack);
            limit.slack = slack;
            P::enter(&mut path, &mut limit, expanded);
            frame = path.last();
            expanded = expanded.wrapping_add(1);
        };
        self.expanded += u64::from(expanded.wrapping_sub(self.expanded as u32));
        self.generated += limit.generated as u64;
        (self.path_len, self.nearest_miss) = (path.len(), limit.nearest_miss);
        *fuel = fuel_for_nodes - limit.generated;
        stop
    }
}

/// Calls `advance` until it moves or is done. It gives [`Next::Skip`] only if the fuel runs out.
#[inline]
fn next_move<D: Domain>(
    domain: &D,
    state: &mut D::State,
    cursor: &mut D::Cursor,
    limit: &mut Limit,
    fuel: &mut Fuel,
) -> Next {
    loop {
        let next = domain.advance(state, cursor, limit);
        if next != Next::Skip {
            return next;
        }
        *fuel -= 1;
        if limit.generated >= *fuel {
            return next;
        }
    }
}
