//! The cursor of a joint move.

use crate::bits::first_direction;

/// One robot's part of the cursor: 9 bits of options in the order to try them (4 directions
/// towards its goal, waiting, 4 away), 4 bits for the option taken plus one, 3 for its last move.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Choice(pub u16);

impl Choice {
    /// Takes the next option, or rewinds and says that there is none.
    #[inline(always)]
    pub(super) fn turn(&mut self) -> bool {
        let taken = self.0 >> 9 & 15;
        let left = u32::from(self.0 & 0x1ff) >> taken << taken;
        let next = match left {
            0 => 0,
            _ if left & 15 != 0 => 1 + first_direction(left),
            _ if left & 16 != 0 => 5,
            _ => 6 + first_direction(left >> 5),
        };
        self.0 = self.0 & !(15 << 9) | (next as u16) << 9;
        next != 0
    }

    /// The direction taken, or `WAITED`.
    #[inline(always)]
    pub(super) fn taken(self) -> u8 {
        let option = (self.0 >> 9 & 15) as u8;
        option.wrapping_sub(if option > 5 { 6 } else { 1 })
    }
}
