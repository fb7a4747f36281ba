//! The tile search for shapes that have no pattern database.

use super::Board;
use super::shape::{Steps, opposite, pack};
use crate::bits::directions;
use crate::{Domain, Limit, Next, Repeats};

/// Room for the root's moves and, after each move, those that can follow it: 108 on a 4x4 board.
const MOST_CHOICES: usize = 128;

/// A move takes one tile one cell, so the tiles' distances from home sum to a lower bound.
///
/// Each array has an item for each choice. A node's choices are a run of them.
pub(super) struct Manhattan {
    /// Where in the key the tile and the blank are, in bits.
    tile: [u8; MOST_CHOICES],
    blank: [u8; MOST_CHOICES],
    /// A bit for each tile that the move would take away from home, rotated left by one.
    farther: [u16; MOST_CHOICES],
    /// The run after the move. It leaves out the move back, which no shortest plan makes.
    onward: [u8; MOST_CHOICES],
    /// The next choice of the run, or `u8::MAX` at its end.
    sibling: [u8; MOST_CHOICES],
    width: u8,
}

/// Where the root's run starts.
const ROOT: u8 = 1;

pub(super) struct State {
    key: u64,
    run: u8,
    estimate: u8,
}

impl State {
    pub fn new(board: &Board) -> Self {
        let tiles = (0..).zip(board.tiles()).filter(|&(_, &tile)| tile != 0);
        let estimate = tiles.map(|(cell, &tile)| board.shape.distance(cell, tile)).sum();
        Self { key: pack(&board.cells()), run: ROOT, estimate }
    }
}

impl Manhattan {
    pub const EMPTY: Self = Self {
        tile: [0; MOST_CHOICES],
        blank: [0; MOST_CHOICES],
        farther: [0; MOST_CHOICES],
        onward: [0; MOST_CHOICES],
        sibling: [0; MOST_CHOICES],
        width: 0,
    };

    /// Fills in the choices where they lie, since a small stack has no room for copies of them.
    #[inline(never)]
    pub fn prepare(&mut self, board: &Board) {
        let (shape, steps) = (board.shape, Steps::new(board.shape));
        self.width = shape.width;
        // Each run is a cell and the directions to try from it.
        let after = |cell: u8, direction: usize| {
            let target = steps.target[usize::from(cell)][direction];
            (target, steps.open[usize::from(target)] & !(1 << opposite(direction)))
        };
        let moves = || {
            (0..shape.cells()).flat_map(|cell| {
                directions(steps.open[usize::from(cell)].into()).map(move |it| (cell, it))
            })
        };
        let root = (board.blank(), steps.open[usize::from(board.blank())]);
        let (mut starts, mut end) = ([[0; 4]; 16], ROOT + root.1.count_ones() as u8);
        for (cell, direction) in moves() {
            starts[usize::from(cell)][direction] = end;
            end += after(cell, direction).1.count_ones() as u8;
        }
        let mut index = ROOT;
        for (cell, ways) in [root].into_iter().chain(moves().map(|(cell, it)| after(cell, it))) {
            for direction in directions(ways.into()) {
                let (at, target) = (usize::from(index), after(cell, direction).0);
                (self.tile[at], self.blank[at]) = (4 * target, 4 * cell);
                self.farther[at] = shape.nearer_to(target, cell).rotate_left(1);
                self.onward[at] = starts[usize::from(cell)][direction];
                self.sibling[at] = if ways >> direction > 1 { index + 1 } else { u8::MAX };
                index += 1;
            }
        }
    }
}

impl Domain for Manhattan {
    type State = State;
    type Key = u64;
    /// The low byte is the choice that was made, and the next the estimate before it.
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
        let [made, before, ..]: &mut [u8; 4] = bytemuck::cast_mut(cursor);
        let mut at = usize::from(if *made == 0 {
            state.run
        } else {
            self.sibling[usize::from(*made) % MOST_CHOICES]
        });
        while at < MOST_CHOICES {
            let tile = state.key.wrapping_shr(self.tile[at].into()) & 15;
            let rise = self.farther[at].rotate_right(tile as u32) as u8 & 2;
            let estimate = state.estimate.wrapping_sub(1).wrapping_add(rise);
            if limit.admits(1, estimate.into()) {
                (*made, *before) = (at as u8, state.estimate);
                state.key ^= tile.wrapping_shl(self.tile[at].into())
                    ^ tile.wrapping_shl(self.blank[at].into());
                (state.run, state.estimate) = (self.onward[at], estimate);
                return Next::Moved { cost: 1 };
            }
            at = self.sibling[at].into();
        }
        Next::Done
    }

    #[inline(always)]
    fn undo(&self, state: &mut State, before: u64, cursor: &u32) {
        // Only the root is ever expanded afresh after an undo.
        *state = State { key: before, run: ROOT, estimate: cursor.to_ne_bytes()[1] };
    }

    fn describe(&self, _: u64, cursor: &u32) -> usize {
        let at = usize::from(cursor.to_ne_bytes()[0]) % MOST_CHOICES;
        let up_or_left = usize::from(self.tile[at].abs_diff(self.blank[at]) != 4 * self.width);
        if self.tile[at] < self.blank[at] { up_or_left } else { opposite(up_or_left) }
    }
}
