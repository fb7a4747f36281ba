//! The tile search for shapes that have no pattern database.

use super::Board;
use super::shape::{Steps, opposite, pack, slide};
use crate::bits::first_direction;
use crate::{Domain, Limit, Next, Repeats};

/// A move takes one tile one cell, so the tiles' distances from home sum to a lower bound.
pub(super) struct Manhattan {
    steps: Steps,
    /// By tile, then cell.
    distance: [[u8; 16]; 16],
}

pub(super) struct State {
    cells: [u8; 16],
    key: u64,
    blank: u8,
    /// The directions worth trying. Undoing the last move is never part of a shortest plan.
    onward: u8,
    estimate: u8,
}

/// The cursor holds, a byte each: untried directions and this flag, the direction taken, and the
/// blank and estimate before it.
const STARTED: u8 = 0x10;

impl Manhattan {
    pub fn new(board: &Board) -> (Self, State) {
        let shape = board.shape;
        let mut distance = [[0; 16]; 16];
        for tile in 1..shape.cells() {
            for cell in 0..shape.cells() {
                distance[usize::from(tile)][usize::from(cell)] = shape.distance(tile, cell);
            }
        }
        let tiles = board.tiles().iter().enumerate();
        let state = State {
            cells: board.cells,
            key: pack(&board.cells),
            blank: board.blank(),
            onward: 15,
            estimate: tiles.map(|(cell, &tile)| distance[usize::from(tile)][cell]).sum(),
        };
        (Self { steps: Steps::new(shape), distance }, state)
    }
}

impl Domain for Manhattan {
    type State = State;
    type Key = u64;
    type Cursor = u32;
    type Move = usize;
    const REPEATS: Repeats = Repeats::Unchecked;

    #[inline(always)]
    fn key(&self, state: &State) -> u64 {
        state.key
    }

    #[inline(always)]
    fn is_goal(&self, state: &State) -> bool {
        state.estimate == 0
    }

    #[inline(always)]
    fn estimate(&self, state: &State) -> u32 {
        state.estimate.into()
    }

    #[inline(always)]
    fn advance(&self, state: &mut State, cursor: &mut u32, limit: &mut Limit) -> Next {
        let cursor: &mut [u8; 4] = bytemuck::cast_mut(cursor);
        let blank = usize::from(state.blank & 15);
        let mut untried =
            if cursor[0] == 0 { self.steps.open[blank] & state.onward } else { cursor[0] & 15 };
        while untried != 0 {
            let direction = first_direction(untried.into());
            untried &= untried - 1;
            let target = usize::from(self.steps.target[blank][direction] & 15);
            let tile = state.cells[target] & 15;
            let distance = &self.distance[usize::from(tile)];
            let estimate = state.estimate + distance[blank] - distance[target];
            if limit.admits(1, estimate.into()) {
                *cursor = [untried | STARTED, direction as u8, blank as u8, state.estimate];
                state.cells[blank] = tile;
                state.key = slide(state.key, tile, target, blank);
                state.blank = target as u8;
                state.onward = !(1 << opposite(direction));
                state.estimate = estimate;
                return Next::Moved { cost: 1 };
            }
        }
        Next::Done
    }

    #[inline(always)]
    fn undo(&self, state: &mut State, before: u64, cursor: &u32) {
        let &[_, _, blank, estimate]: &[u8; 4] = bytemuck::cast_ref(cursor);
        // The blank's own cell is never read, so it keeps a stale tile.
        state.cells[usize::from(state.blank & 15)] = state.cells[usize::from(blank & 15)];
        // Only the root is ever expanded again after an undo, and it may go any way.
        (state.key, state.blank, state.estimate, state.onward) = (before, blank, estimate, 15);
    }

    fn describe(&self, _: u64, cursor: &u32) -> usize {
        cursor.to_ne_bytes()[1].into()
    }
}
