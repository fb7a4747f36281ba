//! What a node of the pattern search remembers about its moves.

use bytemuck::{Pod, Zeroable};

use crate::direction::{Direction, Directions};
use crate::tiles::shape::Cell;
use crate::tiles::tables::{MAX_VIEWS, Progress};

/// The cursor as the engine stores it.
pub(super) type CursorWords = [u32; size_of::<Cursor>() / 4];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Cursor {
    pub pending: Pending,
    /// Zero until the node's children have been looked up.
    pub expanded: u8,
    /// The index of the direction that was taken last.
    pub taken: u8,
    /// The node's own blank and state of the automaton.
    pub blank: Cell,
    pub progress: Progress,
    pub rises: Rises,
    /// The placement that the move replaced in each view: four narrow ones, or two wide ones.
    pub replaced: [u32; 4],
}

impl Cursor {
    pub fn taken(&self) -> Direction {
        Direction::from_index(self.taken.into())
    }
}

/// The moves that are within the bound and not yet taken, as two sets of directions.
///
/// | Bits 0 to 3 | Bits 4 to 7 |
/// |---|---|
/// | Moves that do not raise the estimate, which go first | Moves that raise it |
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Pending(u8);

impl Pending {
    const SET_BITS: usize = Direction::ALL.len();

    /// Adds the move if it is admitted. This takes no branch on what a table has yet to deliver.
    pub fn offer(&mut self, direction: Direction, raises: bool, admitted: bool) {
        self.0 |= u8::from(admitted) << (direction.index() + Self::SET_BITS * usize::from(raises));
    }

    pub fn take(&mut self) -> Option<Direction> {
        if self.0 == 0 {
            return None;
        }
        let first = Directions::from_bits(self.0);
        let later = Directions::from_bits(self.0 >> Self::SET_BITS);
        let direction = if first.is_empty() { later } else { first }.first()?;
        self.0 &= self.0 - 1;
        Some(direction)
    }
}

/// The views whose sum a move raises by one, with bit `i` for view `i`. It lowers the others by one.
#[derive(Clone, Copy, Default)]
pub(super) struct Raised(u32);

impl Raised {
    /// `rise` is one or zero.
    pub fn record(&mut self, view: usize, rise: u32) {
        self.0 |= rise << view;
    }

    /// What the move adds to the view's sum.
    pub fn change(self, view: usize) -> i32 {
        let rise = (self.0 >> view) & 1;
        2 * rise as i32 - 1
    }
}

/// A [`Raised`] of four bits for each direction, with the first direction lowest.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Rises(u16);

impl Rises {
    pub fn record(&mut self, direction: Direction, raised: Raised) {
        self.0 |= (raised.0 << (MAX_VIEWS * direction.index())) as u16;
    }

    pub fn of(self, direction: Direction) -> Raised {
        Raised(u32::from(self.0) >> (MAX_VIEWS * direction.index()))
    }
}
