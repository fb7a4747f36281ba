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
        self.0 &= self.0 - 1;
        if first.is_empty() { later } else { first }.first()
    }
}

/// For each move, the views whose sum it raises by one. It lowers the others by one.
///
/// Bit `4 * direction + view` is set for a rise.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Rises(u16);

impl Rises {
    fn bit(direction: Direction, view: usize) -> usize {
        MAX_VIEWS * direction.index() + view
    }

    pub fn record(&mut self, direction: Direction, view: usize, rises: bool) {
        self.0 |= u16::from(rises) << Self::bit(direction, view);
    }

    /// What the move adds to the view's sum.
    pub fn change(self, direction: Direction, view: usize) -> i8 {
        let rise = (self.0 >> Self::bit(direction, view)) & 1;
        2 * rise as i8 - 1
    }
}
