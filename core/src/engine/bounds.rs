//! Which bound the next iteration tries.
//!
//! Plain IDA* always tries the proven lower bound. Where that makes many iterations of nearly the
//! same size, a domain can ask to *gallop* (exponential search): the bound runs ahead in doubling
//! strides until it meets a plan, and the gap is then bisected.

/// Costs saturate, so a bound must stay below the largest of them.
pub(super) const MAX_BOUND: u32 = u32::MAX - 2;

/// A gap this small is closed from above, one step at a time, instead of being bisected. An
/// iteration that fails costs far more than one that finds a plan, and this way only one fails.
const SMALL_GAP: u32 = 8;

/// Bounds are in weighted units: the cost so far plus the inflated estimate.
pub(super) struct Bounds {
    /// Every smaller bound is known to fail, so this is at most the weight times the optimum.
    pub lower: u32,
    /// How far a galloping search runs ahead of `lower`.
    pub stride: u32,
    /// A bound that is known to be too generous: it met a plan, or overflowed the frames.
    ceiling: Option<u32>,
    /// The nodes that the last failed iteration expanded.
    last_work: u64,
}

impl Bounds {
    pub const fn new(lower: u32) -> Self {
        Self { lower, stride: 0, ceiling: None, last_work: u64::MAX }
    }

    /// The bound to try. It changes only between iterations.
    pub fn current(&self) -> u32 {
        let ahead = match self.ceiling.map(|ceiling| ceiling.saturating_sub(self.lower)) {
            Some(gap @ ..=SMALL_GAP) => gap.saturating_sub(1),
            Some(gap) => gap / 2,
            None => self.stride,
        };
        self.lower.saturating_add(ahead).min(MAX_BOUND)
    }

    /// Whether a plan within the current bound might still not be good enough.
    pub fn is_overshooting(&self) -> bool {
        self.current() > self.lower
    }

    /// The iteration failed after `work` nodes, and proved that all below `lower` fails too.
    pub fn failed(&mut self, lower: u32, work: u64, gallop: bool) {
        debug_assert!(lower > self.current());
        self.lower = lower;
        if self.ceiling.is_some_and(|ceiling| lower > ceiling) {
            self.ceiling = None;
            self.stride = 0;
        } else if gallop && work / 2 < self.last_work {
            // While the work does not double, repeating it dominates, so take longer strides.
            self.stride = self.stride.saturating_mul(2).saturating_add(1);
        }
        self.last_work = work;
    }

    /// The current bound was too generous, and so is `ceiling`.
    pub fn overshot(&mut self, ceiling: u32) {
        self.ceiling = Some(ceiling);
    }
}
