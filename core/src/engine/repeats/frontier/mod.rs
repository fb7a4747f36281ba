//! [`Repeats::Ordered`](crate::Repeats::Ordered): tree search that takes the most promising subtrees
//! first (compare Bu and Korf 2019).
//!
//! Most nodes are in the last iteration, which ends at its first goal. The tree of an earlier
//! iteration serves as the *top* of this one, and its successors are the *frontier*. Each of those
//! nodes has a *score*: the least estimate that the last iteration saw beneath it. The top is walked
//! in a few *passes*, each of which searches the subtrees with the next higher scores.
//!
//! A subtree belongs to the pass of the highest score on its path. The scores stay as they are
//! during an iteration, so each is searched in exactly one pass, even if a score is lost or wrong.
//!
//! The subtrees are also *parts* that several searches can share. Scores only ever merge by their
//! minimum, so the order is the same however the parts are shared.

mod scores;
mod walk;

use self::walk::Walk;
use super::{Arrival, History, Policy, closes_free_cycle};
use crate::engine::Fuel;
use crate::engine::path::{ORDERING_WORDS, Path};
use crate::{Domain, Limit};

const _: () = assert!(Walk::WORDS == ORDERING_WORDS);

/// Which parts a search takes: one of every `count`, from the one with this index.
#[derive(Clone, Copy, Default)]
pub(crate) struct Share {
    pub index: u16,
    pub count: u16,
}

/// Its [`Walk`] is in the memory, so that other policies do not pay for that. With no room for one,
/// this is plain tree search.
pub(in crate::engine) struct Frontier;

impl Frontier {
    /// Makes a new walk, which takes this share of the parts.
    pub fn prepare(History { table, .. }: &mut History, memory: &mut [u32], share: Share) {
        if let Some((walk, _)) = Walk::split(memory) {
            walk.reset(share);
            table.lend(Walk::WORDS);
        }
    }

    pub fn is_shared(memory: &[u32]) -> bool {
        Walk::read(memory).is_some_and(Walk::is_shared)
    }

    /// How far the iteration has come, in an order that does not depend on the sharing.
    pub fn progress(memory: &[u32]) -> u32 {
        Walk::read(memory).map_or(0, Walk::progress)
    }

    /// Takes in the scores of another search of the same iteration.
    pub fn merge(memory: &mut [u32], theirs: &[u32]) {
        if let Some((walk, tables)) = Walk::split(memory) {
            walk.new.merge(tables, theirs.get(Walk::WORDS..).unwrap_or_default());
        }
    }
}

impl Policy for Frontier {
    const USES_TABLE: bool = false;

    fn begin(history: &mut History, memory: &mut [u32], bound: u32) {
        if history.table.words_in_use() == 0 {
            Self::prepare(history, memory, Share::default());
        }
        if let Some((walk, tables)) = Walk::split(memory) {
            walk.begin(bound, tables.len());
            history.table.lend(Walk::WORDS + walk.old.len() + walk.new.len());
        }
    }

    fn is_ready(history: &mut History, memory: &mut [u32], fuel: &mut Fuel) -> bool {
        let begun = Walk::split(memory).filter(|_| history.table.words_in_use() > 0);
        begun.is_none_or(|(walk, tables)| walk.new.clear(tables, fuel))
    }

    #[inline(always)]
    fn skips<D: Domain>(
        _: &mut History,
        memory: &mut [u32],
        path: &Path<'_, D>,
        arrival: Arrival<D::Key>,
        limit: &mut Limit,
    ) -> bool {
        if closes_free_cycle(path, arrival) {
            return true;
        }
        let Some((walk, tables)) = Walk::split(memory) else { return false };
        if path.len() > walk.new.top_len as usize {
            walk.least = walk.least.min(arrival.estimate);
            return false;
        }
        let f_value = arrival.path_cost.saturating_add(limit.weight.inflate(arrival.estimate));
        walk.least = arrival.estimate;
        !walk.enter(tables, path.len() as u32, arrival.key.into(), f_value)
    }

    #[inline(always)]
    fn leave<D: Domain>(
        _: &mut History,
        memory: &mut [u32],
        path: &mut Path<'_, D>,
        _: &mut Limit,
        _: u32,
    ) {
        let depth = (path.len() - 1) as u32;
        if let Some((walk, tables)) = Walk::split(memory).filter(|it| depth <= it.0.new.top_len) {
            walk.leave(tables, depth, path.last().key().into());
        }
    }

    fn next_pass(memory: &mut [u32]) -> bool {
        Walk::split(memory).is_some_and(|(walk, _)| walk.next_pass())
    }
}
