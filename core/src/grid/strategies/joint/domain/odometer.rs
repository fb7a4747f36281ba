//! The cursor of a joint move. It counts through the members' options as an odometer counts
//! through its digits, with the last member turning fastest.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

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

    #[inline]
    pub fn new(nearer: Directions, may_wait: bool, farther: Directions, last: Last) -> Self {
        Self(
            u16::from(nearer.bits())
                | u16::from(may_wait) << Self::WAIT_SHIFT
                | u16::from(farther.bits()) << Self::FARTHER_SHIFT
                | u16::from(last.code()) << Self::LAST_SHIFT,
        )
    }

    #[inline]
    fn tried(self) -> u32 {
        u32::from(self.0 & Self::TRIED) >> Self::TRIED_SHIFT
    }

    #[inline]
    fn untried(self) -> u32 {
        u32::from(self.0 & Self::OPTIONS) >> self.tried()
    }

    #[inline]
    pub fn can_turn(self) -> bool {
        self.untried() != 0
    }

    /// Takes the next option. There must be one.
    #[inline]
    pub fn turn(&mut self) {
        debug_assert!(self.can_turn());
        self.0 += (self.untried().trailing_zeros() as u16 + 1) << Self::TRIED_SHIFT;
    }

    /// Goes back to before the first option.
    #[inline]
    pub fn rewind(&mut self) {
        self.0 &= !Self::TRIED;
    }

    /// The direction of the option that is taken now; `None` if it is to wait.
    #[inline]
    pub fn taken(self) -> Option<Direction> {
        debug_assert!(self.tried() > 0);
        match self.tried() - 1 {
            Self::WAIT_SHIFT => None,
            nearer @ ..Self::WAIT_SHIFT => Some(Direction::from_index(nearer as usize)),
            farther => Some(Direction::from_index((farther - Self::FARTHER_SHIFT) as usize)),
        }
    }

    #[inline]
    pub fn last(self) -> Last {
        Last::from_code((self.0 >> Self::LAST_SHIFT) as u8)
    }
}

/// A cursor's words, which have room for `N` members.
///
/// ```text
/// | a digit for each member: 16 bits each | chosen: 16 bits |
/// ```
pub(super) struct Odometer<'a> {
    pub digits: &'a mut [Digit],
    chosen: &'a mut u16,
}

impl<'a> Odometer<'a> {
    pub const fn words(members: usize) -> usize {
        (members * size_of::<Digit>() + size_of::<u16>()).div_ceil(size_of::<u32>())
    }

    #[inline]
    pub fn new<const N: usize>(cursor: &'a mut [u32]) -> Self {
        let (digits, rest) = cast_slice_mut::<u32, u16>(cursor).split_at_mut(N);
        Self { digits: cast_slice_mut(digits), chosen: &mut rest[0] }
    }

    /// The digits of a cursor that is only read.
    #[inline]
    pub fn digits(cursor: &[u32]) -> &[Digit] {
        cast_slice(cursor)
    }

    /// The first so many members have chosen an action. `None` until the digits are set.
    #[inline]
    pub fn chosen(&self) -> Option<usize> {
        (*self.chosen > 0).then_some((*self.chosen).into())
    }

    #[inline]
    pub fn set_chosen(&mut self, count: usize) {
        *self.chosen = count as u16;
    }
}
