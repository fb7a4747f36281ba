//! How large and hard a generated problem is.

use fastrand::Rng;

/// The chance of each end of the range, where most faults hide.
const CHANCE_OF_AN_END: f64 = 0.06;

/// From 0 for the smallest problem that a judge allows, to 1 for the largest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Level(f64);

impl Level {
    pub(crate) const LOWEST: Self = Self(0.0);
    /// The largest that a judge allows.
    pub const HIGHEST: Self = Self(1.0);

    /// The level of one of several runs, counted from 1, that rise evenly to the highest.
    pub fn of_run(run: usize, runs: usize) -> Self {
        if run == runs { Self::HIGHEST } else { Self((run - 1) as f64 / (runs - 1) as f64) }
    }

    pub(crate) fn any(random: &mut Rng) -> Self {
        Self(((random.f64() - CHANCE_OF_AN_END) / (1.0 - 2.0 * CHANCE_OF_AN_END)).clamp(0.0, 1.0))
    }

    pub(crate) fn or_lower(self, random: &mut Rng) -> Self {
        Self(self.0 * Self::any(random).0)
    }

    /// The number that lies this far from `least` to `most`.
    pub(crate) fn between(self, least: usize, most: usize) -> usize {
        least + (self.0 * (most - least) as f64).round() as usize
    }
}
