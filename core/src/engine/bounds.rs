//! Which bound the next iteration tries.

/// Bounds are in weighted units: cost so far plus inflated estimate.
pub(super) struct Bounds {
    /// Every smaller bound is known to fail, so this is at most the weight times the optimum.
    pub lower: u32,
    /// The bound of the running iteration.
    pub probe: u32,
    /// A bound known to be too generous: it met a plan or overran the frames.
    ceiling: Option<u32>,
    pub stride: u32,
    last_work: u64,
}

impl Bounds {
    /// Costs saturate, so a bound must stay below the largest of them.
    pub const MAX: u32 = u32::MAX - 2;

    pub fn new(lower: u32) -> Self {
        Self { lower, probe: lower, ceiling: None, stride: 0, last_work: u64::MAX }
    }

    /// Takes the first lower bound. The first probe is `stride` above it.
    pub fn begin(&mut self, lower: u32) {
        self.lower = lower;
        self.aim();
    }

    pub fn is_overshooting(&self) -> bool {
        self.probe > self.lower
    }

    /// The probe failed after `work` nodes, and proved that all below `lower` fails too.
    pub fn failed(&mut self, lower: u32, work: u64, gallop: bool) {
        self.lower = lower;
        if self.ceiling.is_some_and(|ceiling| lower > ceiling) {
            self.ceiling = None;
            self.stride = 0;
        } else if gallop && work / 2 < self.last_work {
            // While the work does not double, repeating it dominates: take longer strides.
            self.stride = self.stride.saturating_mul(2).saturating_add(1);
        }
        self.last_work = work;
        self.aim();
    }

    /// The probe was too generous, and so is `ceiling`.
    pub fn overshot(&mut self, ceiling: u32) {
        self.ceiling = Some(ceiling);
        self.aim();
    }

    fn aim(&mut self) {
        let ahead = match self.ceiling {
            // A probe that fails costs far more than one that succeeds, so the last few go down
            // from above, and only one of them fails.
            Some(ceiling) => match ceiling.saturating_sub(self.lower) {
                gap @ ..=8 => gap.saturating_sub(1),
                gap => gap / 2,
            },
            None => self.stride,
        };
        self.probe = self.lower.saturating_add(ahead).min(Self::MAX);
    }
}
