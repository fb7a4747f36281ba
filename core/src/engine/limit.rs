//! The bound of the current iteration, as a node sees it.

use super::{Fuel, Weight};

/// The estimate of a state from which no plan exists.
pub(crate) const DEAD_END: u32 = u32::MAX;

/// The least amount by which a refused f-value was over the bound.
///
/// It is relative to the bound, so it means the same at every depth. It is stored less one, which
/// leaves the largest value to say that nothing has been refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct NearestMiss(pub u32);

impl NearestMiss {
    pub const NONE: Self = Self(u32::MAX);

    /// The least refused value, for a node that had `slack` to spend.
    pub fn beyond(self, slack: u32) -> Option<u32> {
        (self != Self::NONE).then(|| slack.saturating_add(self.0).saturating_add(1))
    }
}

/// How much cost is left for the rest of a plan in this iteration.
///
/// It remembers the nearest miss, from which the engine picks the next bound.
///
/// ```
/// let mut limit = tinyida::Limit::new(10);
/// assert!(limit.admits(1, 9));
/// assert!(!limit.admits(1, 12));
/// assert_eq!(limit.least_refused(), Some(13));
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Limit {
    /// The bound less the cost of the path to the node.
    pub(super) slack: u32,
    pub(super) nearest_miss: NearestMiss,
    pub(super) weight: Weight,
    /// The successors looked at in this slice, admitted or not.
    pub(super) generated: Fuel,
}

impl Limit {
    /// A limit with `slack` cost left, for testing a [`Domain`](crate::Domain) by hand.
    pub const fn new(slack: u32) -> Self {
        Self { slack, nearest_miss: NearestMiss::NONE, weight: Weight::ONE, generated: 0 }
    }

    /// Whether a move of this cost, to a state with this estimate, fits.
    ///
    /// To judge a family of moves at once, pass values that none of them is below.
    /// A refusal counts as one generated node.
    #[inline]
    pub fn admits(&mut self, cost: u32, estimate: u32) -> bool {
        let need = cost.saturating_add(self.weight.inflate(estimate));
        if need <= self.slack {
            return true;
        }
        self.generated = self.generated.wrapping_add(1);
        // No bound would ever admit a dead end, so it is no reason for another iteration.
        if estimate != DEAD_END {
            self.miss(need);
        }
        false
    }

    /// [`admits`](Self::admits) without a branch, for an estimate that is still on its way from
    /// a large table: the processor can then start the next look-up instead of guessing.
    #[inline]
    pub fn admits_branchless(&mut self, cost: u32, estimate: u32) -> bool {
        let need = cost.saturating_add(self.weight.inflate(estimate));
        let fits = need <= self.slack;
        let all_ones_if_no_miss = u32::from(fits | (estimate == DEAD_END)).wrapping_neg();
        let miss = need.wrapping_sub(self.slack).wrapping_sub(1) | all_ones_if_no_miss;
        self.nearest_miss = self.nearest_miss.min(NearestMiss(miss));
        self.generated = self.generated.wrapping_add(Fuel::from(!fits));
        fits
    }

    /// No move is admitted whose cost plus estimate is above this.
    ///
    /// Use it to stop refining an estimate early. A move that you leave out must still be put to
    /// [`admits`](Self::admits), or the engine would not know that it is there.
    #[inline]
    pub fn slack(&self) -> u32 {
        self.slack
    }

    /// The least cost plus estimate that has been refused.
    pub fn least_refused(&self) -> Option<u32> {
        self.nearest_miss.beyond(self.slack)
    }

    /// Notes that a plan through some move would cost `need` more, which is above the slack.
    #[inline]
    pub(super) fn miss(&mut self, need: u32) {
        debug_assert!(need > self.slack);
        self.nearest_miss = self.nearest_miss.min(NearestMiss(need - self.slack - 1));
    }
}
