//! The bound of the current iteration, as a node sees it.

use super::{Fuel, Weight};

/// No move has been refused.
pub(super) const NO_EXCESS: u32 = u32::MAX;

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
    pub(super) room: u32,
    /// The nearest miss, counted from one past the bound, so it means the same at every depth.
    pub(super) excess: u32,
    pub(super) weight: Weight,
    pub(super) fuel: Fuel,
}

impl Limit {
    /// A limit with `room` cost left, for testing a [`Domain`](crate::Domain) by hand.
    pub const fn new(room: u32) -> Self {
        Self { room, excess: NO_EXCESS, weight: Weight::ONE, fuel: 0 }
    }

    /// Whether a move of this cost, to a state with this estimate, fits.
    ///
    /// To judge a family of moves at once, pass values that none of them is below.
    /// A refusal counts as one generated node.
    #[inline(always)]
    pub fn admits(&mut self, cost: u32, estimate: u32) -> bool {
        self.fits(cost.saturating_add(self.weight.inflate(estimate)))
    }

    /// [`admits`](Self::admits) without a branch, for an estimate that is still on its way from
    /// a large table: the processor can then start the next look-up instead of guessing.
    #[inline(always)]
    pub fn admits_branchless(&mut self, cost: u32, estimate: u32) -> bool {
        let need = cost.saturating_add(self.weight.inflate(estimate));
        let fits = need <= self.room;
        let excess = need.wrapping_sub(self.room).wrapping_sub(1) | u32::from(fits).wrapping_neg();
        self.excess = self.excess.min(excess);
        self.fuel = self.fuel.wrapping_sub(Fuel::from(!fits));
        fits
    }

    /// No move is admitted whose cost plus estimate is above this.
    #[inline(always)]
    pub fn slack(&self) -> u32 {
        self.room
    }

    /// The least cost plus estimate that has been refused.
    pub fn least_refused(&self) -> Option<u32> {
        (self.excess != NO_EXCESS).then(|| self.room.saturating_add(self.excess).saturating_add(1))
    }

    #[inline(always)]
    pub(super) fn fits(&mut self, need: u32) -> bool {
        if need <= self.room {
            return true;
        }
        self.excess = self.excess.min(need - self.room - 1);
        self.fuel = self.fuel.wrapping_sub(1);
        false
    }
}
