//! What the caller may ask of any search.

/// A weight is a fixed-point number with this many bits after the point.
const FRACTION_BITS: u32 = 16;
const UNIT: u32 = 1 << FRACTION_BITS;

/// How many times the optimum a plan may cost.
///
/// ```
/// use tinyida::Weight;
/// assert_eq!(Weight::from_percent(100), Some(Weight::ONE));
/// assert!(Weight::from_percent(150).is_some());
/// assert!(Weight::from_percent(99).is_none());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Weight {
    /// The weight less one, in 65,536ths, rounded down so that the promise holds.
    extra: u32,
}

impl Weight {
    /// Only a shortest plan will do.
    pub const ONE: Self = Self { extra: 0 };

    /// Above this, the built-in solvers' plans get longer but are hardly found sooner.
    pub(crate) const LARGEST_USEFUL: Self = Self { extra: UNIT };

    /// 150 allows 1.5 times the optimum. `None` below 100.
    pub const fn from_percent(percent: u16) -> Option<Self> {
        match percent.checked_sub(100) {
            Some(extra) => Some(Self { extra: extra as u32 * UNIT / 100 }),
            None => None,
        }
    }

    /// The largest weight, up to this one, that keeps `cost` within `most`.
    pub(crate) fn keeping_within(self, cost: u32, most: u32) -> Self {
        let spare = most.saturating_sub(cost).min(u32::MAX / UNIT) * UNIT;
        Self { extra: self.extra.min(spare / cost.max(1)) }
    }

    /// `cost` times the weight, rounded down.
    #[inline]
    pub(crate) fn inflate(self, cost: u32) -> u32 {
        if self.extra == 0 { cost } else { self.inflate_slowly(cost) }
    }

    #[cold]
    fn inflate_slowly(self, cost: u32) -> u32 {
        let extra = (u64::from(cost) * u64::from(self.extra)) >> FRACTION_BITS;
        u32::try_from(u64::from(cost) + extra).unwrap_or(u32::MAX)
    }

    /// The least cost that inflates to `inflated` or more.
    pub(crate) fn deflate(self, inflated: u32) -> u32 {
        if self.extra == 0 {
            return inflated;
        }
        // It is found by bisection, since a 64-bit division takes a kilobyte of a small flash.
        let (mut least, mut most) = (0, inflated);
        while least < most {
            let middle = least + (most - least) / 2;
            if self.inflate(middle) < inflated { least = middle + 1 } else { most = middle }
        }
        least
    }
}

/// Settings for one search.
///
/// ```
/// use tinyida::{Options, Weight};
/// let quick = Options::new().weight(Weight::from_percent(150).unwrap());
/// assert_ne!(quick, Options::new());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Options {
    pub(crate) weight: Weight,
    pub(crate) anytime: bool,
    /// The flags below. None is set by default.
    flags: u8,
    /// A bit for each of the robot solver's strategies that is off.
    pub(crate) without: u16,
}

// Released programs assert that a `Search`, which holds its options, fits their memory.
const _: () = assert!(size_of::<Options>() == 8);

impl Options {
    const NO_FLEETS: u8 = 1;
    const NO_SUMS: u8 = 2;
    const NO_LEARNING: u8 = 4;
    const PAUSES: u8 = 8;

    /// A shortest plan, with slices that use their whole budget.
    pub const fn new() -> Self {
        Self { weight: Weight::ONE, anytime: false, flags: 0, without: 0 }
    }

    /// Accepts a plan that costs up to `weight` times the optimum, which is often far quicker.
    ///
    /// Plans grow with the weight, so allow the depth for it.
    #[must_use]
    pub const fn weight(mut self, weight: Weight) -> Self {
        self.weight = weight;
        self
    }

    /// Asks the tile or robot solver for some plan first, and then for better ones.
    ///
    /// While the search runs, `best_cost` and `plan` give the best plan so far, so you may stop at
    /// any time. It ends with a proof, or with `optimal` false if it can do no more. The searches
    /// of a user's own puzzle ignore this, and have [`AnytimePlanner`](crate::AnytimePlanner) instead.
    /// Tiles without the feature `big-boards` ignore it too, as do robots without `fleets`.
    #[must_use]
    pub const fn anytime(mut self, anytime: bool) -> Self {
        self.anytime = anytime;
        self
    }

    /// With `false`, the robot solver works as it does without the `fleets` feature. This is for the
    /// command, which repeats the counts of a board that was built so.
    #[doc(hidden)]
    #[must_use]
    pub const fn fleets(self, fleets: bool) -> Self {
        self.flag(Self::NO_FLEETS, !fleets)
    }

    /// Like [`fleets`](Self::fleets), for the feature `sums`, whose search shortens plans too.
    #[doc(hidden)]
    #[must_use]
    pub const fn sums(self, sums: bool) -> Self {
        self.flag(Self::NO_SUMS, !sums)
    }

    /// Like [`fleets`](Self::fleets), for the feature `learning`.
    #[doc(hidden)]
    #[must_use]
    pub const fn learning(self, learning: bool) -> Self {
        self.flag(Self::NO_LEARNING, !learning)
    }

    /// Switches off the robot solver's strategies whose bits are set, by their places in
    /// `grid::strategies`. This is for the command's `bench` and for tests, and may change in any
    /// release.
    #[doc(hidden)]
    #[must_use]
    pub const fn without(mut self, strategies: u32) -> Self {
        self.without = strategies as u16;
        self
    }

    /// Ends a slice early whenever an iteration ends, so that each can be measured.
    #[must_use]
    pub const fn pause_between_iterations(self, pause: bool) -> Self {
        self.flag(Self::PAUSES, pause)
    }

    const fn flag(mut self, flag: u8, is_set: bool) -> Self {
        self.flags = if is_set { self.flags | flag } else { self.flags & !flag };
        self
    }

    pub(crate) const fn has_fleets(self) -> bool {
        cfg!(feature = "fleets") && self.flags & Self::NO_FLEETS == 0
    }

    pub(crate) const fn has_sums(self) -> bool {
        cfg!(feature = "sums") && self.flags & (Self::NO_FLEETS | Self::NO_SUMS) == 0
    }

    pub(crate) const fn has_learning(self) -> bool {
        cfg!(feature = "learning") && self.flags & (Self::NO_FLEETS | Self::NO_LEARNING) == 0
    }

    pub(crate) const fn pauses(self) -> bool {
        self.flags & Self::PAUSES != 0
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}
