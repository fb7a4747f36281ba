//! The cursor of a joint move. It counts through the members' options as an odometer counts
//! through its digits, with the last member turning fastest. Its words hold a [`Digit`] for each.

use bytemuck::{Pod, Zeroable};

use super::Last;
use crate::direction::{Direction, Directions};

/// One member's digit.
///
/// Its nine options are tried in this order: the directions that lead nearer to its goal, waiting,
/// and the other directions. `tried` is the number of the option that is taken now, from 1, or 0
/// before the first. `last` is what the member did before this move, which `undo` needs.
///
/// ```text
/// | bits 15 to 13: last | 12 to 9: tried | 8 to 5: farther | 4: wait | 3 to 0: nearer |
/// ```
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Digit(u16);

impl Digit {
    const WAIT_SHIFT: u32 = 4;
    const FARTHER_SHIFT: u32 = 5;
    const TRIED_SHIFT: u32 = 9;
    const LAST_SHIFT: u32 = 13;
    const OPTIONS: u16 = (1 << Self::TRIED_SHIFT) - 1;
    const TRIED: u16 = (1 << Self::LAST_SHIFT) - 1 - Self::OPTIONS;

    pub fn new(nearer: Directions, may_wait: bool, farther: Directions, last: Last) -> Self {
        Self(
            u16::from(nearer.bits())
                | u16::from(may_wait) << Self::WAIT_SHIFT
                | u16::from(farther.bits()) << Self::FARTHER_SHIFT
                | u16::from(last.code()) << Self::LAST_SHIFT,
        )
    }

    fn tried(self) -> u32 {
        u32::from(self.0 & Self::TRIED) >> Self::TRIED_SHIFT
    }

    fn untried(self) -> u32 {
        u32::from(self.0 & Self::OPTIONS) >> self.tried()
    }

    pub fn has_turned(self) -> bool {
        self.tried() > 0
    }

    pub fn can_turn(self) -> bool {
        self.untried() != 0
    }

    /// Takes the next option. There must be one.
    pub fn turn(&mut self) {
        debug_assert!(self.can_turn());
        self.0 += (self.untried().trailing_zeros() as u16 + 1) << Self::TRIED_SHIFT;
    }

    /// Goes back to before the first option.
    pub fn rewind(&mut self) {
        self.0 &= !Self::TRIED;
    }

    /// The direction of the option that is taken now; `None` if it is to wait.
    pub fn taken(self) -> Option<Direction> {
        debug_assert!(self.has_turned());
        match self.tried() - 1 {
            Self::WAIT_SHIFT => None,
            nearer @ ..Self::WAIT_SHIFT => Some(Direction::from_index(nearer as usize)),
            farther => Some(Direction::from_index((farther - Self::FARTHER_SHIFT) as usize)),
        }
    }

    pub fn last(self) -> Last {
        Last::from_code((self.0 >> Self::LAST_SHIFT) as u8)
    }
}

/// The direction in which a member set out in the move that left the cursor so; `None` if it waited.
pub fn first_step(cursor: &[u32], member: usize) -> Option<Direction> {
    bytemuck::cast_slice::<_, Digit>(cursor)[member].taken()
}
