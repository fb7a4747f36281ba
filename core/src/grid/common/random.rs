//! Pseudo-random numbers. They are made here because a board and a host must draw the same ones,
//! whichever versions of their libraries they were built with.

/// A linear congruential generator, with the constants of Numerical Recipes.
pub struct Random(pub u32);

impl Random {
    /// A number below `bound`, which is at most 2^16. It comes from the high half of the state,
    /// whose bits have the longest periods.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((self.0 >> u16::BITS) * bound) >> u16::BITS
    }
}
