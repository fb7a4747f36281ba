//! The options of a search, in one word.
//!
//! The low 16 bits are flags. The high 16 are the weight as a percentage, or zero for none.

use tinyida::{Options, Weight};

use crate::codes::{Result, TINYIDA_ERROR_ARGUMENT};

/// An option for tiles and robots: find some plan first, and then better ones. The best so far can
/// be read at any time.
pub const TINYIDA_ANYTIME: u32 = 1;

/// An option for robots: none may enter a cell in the step in which another leaves it.
pub const TINYIDA_NO_FOLLOWING: u32 = 2;

/// An option for robots, with the feature `sums`: minimize the sum of the steps of each robot's last
/// move, and not the steps of the plan. Every cost and bound is then such a sum.
pub const TINYIDA_SUM_OF_COSTS: u32 = 4;

/// Reads the word for a kind of solver that takes the flags in `allowed`.
pub(crate) fn unpack(word: u32, allowed: u32) -> Result<Options> {
    let (flags, percent) = (u32::from(word as u16), (word >> u16::BITS) as u16);
    let weight = if percent == 0 { Some(Weight::ONE) } else { Weight::from_percent(percent) };
    let weight = weight.filter(|_| flags & !allowed == 0).ok_or(TINYIDA_ERROR_ARGUMENT)?;
    Ok(Options::new().weight(weight).anytime(flags & TINYIDA_ANYTIME != 0))
}
