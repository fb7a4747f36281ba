//! Duplicate detection: one [`Policy`] for each variant of [`Repeats`](super::Repeats).

mod best_cost;
mod frontier;
mod learned;
mod unchecked;

pub(super) use best_cost::BestCost;
pub(super) use frontier::Frontier;
pub(crate) use frontier::Share;
pub(super) use learned::Learned;
pub(super) use unchecked::Unchecked;

use super::path::Path;
use super::table::Table;
use super::{Domain, Fuel, Limit};

/// A successor that is within the bound and is no goal.
#[derive(Clone, Copy)]
pub(super) struct Arrival<K> {
    pub key: K,
    pub move_cost: u32,
    /// The cost of the whole path to it.
    pub path_cost: u32,
    pub estimate: u32,
    /// The bound less `path_cost`.
    pub slack: u32,
}

/// Whether nodes that had no frame may hide a plan.
pub(super) enum Overflows {
    Real,
    /// Each of their states was searched by another way.
    Excused,
    /// The iteration must be repeated.
    Undecided,
}

/// What the policies remember between nodes. Each uses the table and its own field.
pub(super) struct History {
    pub table: Table,
    best_cost: BestCost,
    learned: Learned,
}

impl History {
    pub fn new(table: Table) -> Self {
        Self { table, best_cost: BestCost::default(), learned: Learned::default() }
    }
}

/// The points at which the search asks a policy. `slots` is the table's memory, and `expanded` is
/// a wrapping count of the nodes expanded so far.
pub(super) trait Policy {
    const USES_TABLE: bool = true;

    /// Whether an iteration can go on past a node that has no frame.
    const SURVIVES_OVERFLOW: bool = true;

    /// An iteration is about to start.
    fn begin(_: &mut History, _slots: &mut [u32], _bound: u32) {}

    /// Clears what the fuel allows, and says whether the search can go on.
    fn is_ready(history: &mut History, slots: &mut [u32], fuel: &mut Fuel) -> bool {
        !Self::USES_TABLE || history.table.clear(slots, fuel)
    }

    /// The search has come back to the root. Whether it has left subtrees for another pass.
    fn next_pass(_slots: &mut [u32]) -> bool {
        false
    }

    /// Whether the search may skip a successor of the path's last node.
    fn skips<D: Domain>(
        history: &mut History,
        slots: &mut [u32],
        path: &Path<'_, D>,
        arrival: Arrival<D::Key>,
        limit: &mut Limit,
    ) -> bool;

    /// The path has a new last node.
    fn enter<D: Domain>(_: &mut Path<'_, D>, _: &mut Limit, _expanded: u32) {}

    /// The path's last node has been searched in vain, and is about to be popped.
    fn leave<D: Domain>(
        _: &mut History,
        _slots: &mut [u32],
        _: &mut Path<'_, D>,
        _: &mut Limit,
        _expanded: u32,
    ) {
    }

    /// An iteration has found no plan, but some nodes within its bound had no frame.
    fn judge_overflows(_: &mut History) -> Overflows {
        Overflows::Real
    }

    /// The search goes on to another bound.
    fn bound_failed(_: &mut History) {}

    /// Whether a search that has failed at this cost would go on for ever without overflowing.
    fn is_endless(_: &History, _failed_cost: u32, _frames: usize) -> bool {
        false
    }
}

/// Whether the move closes a cycle that costs nothing, which would fill the frames at any bound.
#[inline]
fn closes_free_cycle<D: Domain>(path: &Path<'_, D>, arrival: Arrival<D::Key>) -> bool {
    arrival.move_cost == 0
        && (path.ancestors().take_while(|node| node.slack == arrival.slack))
            .any(|node| node.key == arrival.key)
}
