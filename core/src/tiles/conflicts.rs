//! The search for boards of more than 16 cells that have no pattern database.
//!
//! Its estimate is Manhattan distance, and two moves for each [linear conflict](super::atlas).

use bytemuck::{Pod, Zeroable};

use super::atlas::Atlas;
use super::position::{Field, Packed, Position, Tile};
use super::shape::{Cell, MAX_CELLS};
use crate::direction::Direction;
use crate::{Domain, Limit, Next, Repeats};

pub(crate) struct Conflicts {
    atlas: Atlas,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    tiles: [Tile; MAX_CELLS],
    key: Packed,
    estimate: u16,
    blank: Cell,
    /// Where the blank was before the last move. No shortest plan takes it straight back there.
    previous: Cell,
}

/// How many directions have been tried, and what the last of them replaced in the state.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Cursor {
    tried: u8,
    previous: Cell,
    estimate: u16,
}

impl Conflicts {
    pub fn new(root: &Position) -> (Self, State) {
        let atlas = Atlas::new(root);
        let state = State {
            tiles: root.tiles,
            key: Packed::new(root.tiles()),
            estimate: root.manhattan_distance() as u16 + 2 * atlas.conflicts(root.tiles()),
            blank: root.blank,
            previous: root.blank,
        };
        (Self { atlas }, state)
    }

    /// The estimate once the tile in `from` has slid to the blank.
    fn estimate_after(&self, state: &State, from: Cell) -> u16 {
        let home = self.atlas.home(state.tiles[from.index()]);
        let distance = |cell: Cell| i16::from(self.atlas.point(cell).distance(home));
        let conflicts = self.atlas.change_of_conflicts(&state.tiles, from, state.blank);
        state.estimate.wrapping_add_signed(distance(state.blank) - distance(from) + 2 * conflicts)
    }
}

impl Domain for Conflicts {
    type State = State;
    type Key = u64;
    type Cursor = u32;
    type Move = Direction;
    const REPEATS: Repeats = Repeats::Ordered;

    fn key(&self, state: &State) -> u64 {
        state.key.0
    }

    fn is_goal(&self, state: &State) -> bool {
        state.estimate == 0
    }

    fn estimate(&self, state: &State) -> u32 {
        state.estimate.into()
    }

    fn advance(&self, state: &mut State, cursor: &mut u32, limit: &mut Limit) -> Next {
        let cursor: &mut Cursor = bytemuck::cast_mut(cursor);
        while let Some(&direction) = Direction::ALL.get(usize::from(cursor.tried)) {
            cursor.tried += 1;
            let target = self.atlas.neighbour(state.blank, direction);
            let Some(from) = target.filter(|&cell| cell != state.previous) else { continue };
            let estimate = self.estimate_after(state, from);
            if limit.admits(1, estimate.into()) {
                (cursor.previous, cursor.estimate) = (state.previous, state.estimate);
                let (tile, to) = (state.tiles[from.index()], state.blank);
                state.key = state.key.slid(tile, Field::of(from), Field::of(to));
                state.tiles.swap(from.index(), to.index());
                (state.blank, state.previous, state.estimate) = (from, to, estimate);
                return Next::Moved { cost: 1 };
            }
        }
        Next::Done
    }

    fn undo(&self, state: &mut State, before: u64, cursor: &u32) {
        let cursor: &Cursor = bytemuck::cast_ref(cursor);
        state.tiles.swap(state.blank.index(), state.previous.index());
        (state.blank, state.previous) = (state.previous, cursor.previous);
        (state.key, state.estimate) = (Packed(before), cursor.estimate);
    }

    fn describe(&self, _: u64, cursor: &u32) -> Direction {
        let tried = bytemuck::cast_ref::<_, Cursor>(cursor).tried;
        Direction::from_index(tried.wrapping_sub(1).into())
    }
}
