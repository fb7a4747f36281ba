//! The search for boards of up to 16 cells that have no pattern database.
//!
//! A move takes one tile one cell, so the sum of the tiles' distances from home, the Manhattan
//! distance, is a lower bound. All that depends only on where the blank is and where it came from
//! is worked out beforehand (operator precomputation, Burns et al. 2012). That leaves a node with
//! a short list of *choices* to walk through.

use bytemuck::{Pod, Zeroable};

use super::cell_set::{CellSet, Steps};
use super::position::{Field, Packed, Position, Tile};
use super::shape::Cell;
use crate::direction::{Direction, Directions};
use crate::{Domain, Limit, Next, Repeats};

/// The most cells that a [`Packed`] board tells apart.
pub(crate) const MOST_CELLS: usize = 16;
/// Room for the root's moves and, after each move, those that can follow it: 108 on a 4x4 board.
const MOST_CHOICES: usize = 128;

/// A move in a list of moves, as an index into the arrays of [`Manhattan`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
struct Choice(u8);

impl Choice {
    /// What a new cursor holds.
    const NONE_YET: Self = Self(0);
    /// The start of the root's list.
    const ROOT: Self = Self(1);
    /// What follows the last choice of a list.
    const END: Self = Self(u8::MAX);

    fn index(self) -> usize {
        usize::from(self.0) % MOST_CHOICES
    }
}

/// The tiles that a move would take farther from home. Tile `t` has bit `t + 1`, modulo 16, so that
/// one rotation and one mask give twice the tile's bit.
#[derive(Clone, Copy)]
struct Farther(u16);

impl Farther {
    fn new(homes: CellSet, blank_home: Cell) -> Self {
        let tiles = homes.members().map(|home| Cell(Tile::belonging_in(home, blank_home).0));
        Self((tiles.collect::<CellSet>().0 as u16).rotate_left(1))
    }

    /// Two if the tile goes farther from home, and zero if it comes nearer.
    fn twice(self, tile: Tile) -> u8 {
        self.0.rotate_right(tile.0.into()) as u8 & 2
    }
}

/// Each array has an item for each [`Choice`].
pub(crate) struct Manhattan {
    from: [Field; MOST_CHOICES],
    to: [Field; MOST_CHOICES],
    farther: [Farther; MOST_CHOICES],
    /// The list after the move. It leaves out the move back, which no shortest plan makes.
    onward: [Choice; MOST_CHOICES],
    /// The next choice of the same list.
    sibling: [Choice; MOST_CHOICES],
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    key: Packed,
    list: Choice,
    estimate: u8,
}

impl State {
    pub fn new(position: &Position) -> Self {
        let estimate = position.manhattan_distance() as u8;
        Self { key: Packed::new(position.tiles()), list: Choice::ROOT, estimate }
    }
}

/// The move that was made, and what it replaced in the state.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Cursor {
    made: Choice,
    estimate: u8,
    list: Choice,
    padding: u8,
}

impl Manhattan {
    pub const EMPTY: Self = Self {
        from: [Field::of(Cell::CORNER); MOST_CHOICES],
        to: [Field::of(Cell::CORNER); MOST_CHOICES],
        farther: [Farther(0); MOST_CHOICES],
        onward: [Choice::NONE_YET; MOST_CHOICES],
        sibling: [Choice::NONE_YET; MOST_CHOICES],
    };

    /// Fills in the choices where they lie, since a small stack has no room for copies of them.
    #[inline(never)]
    pub fn prepare(&mut self, root: &Position) {
        debug_assert!(root.shape.area() <= MOST_CELLS);
        let (shape, steps) = (root.shape, &Steps::new(root.shape));
        // A list is described by the blank's cell and the directions to try from it.
        let list_after = |cell: Cell, direction: Direction| {
            let target = steps.target(cell, direction);
            (target, steps.open(target) & !Directions::only(direction.opposite()))
        };
        let moves = shape.cells().flat_map(|cell| steps.open(cell).map(move |way| (cell, way)));

        let mut starts = [[Choice::NONE_YET; 4]; MOST_CELLS];
        let mut end = Choice::ROOT.0 + steps.open(root.blank).len() as u8;
        for (cell, direction) in moves.clone() {
            starts[cell.index()][direction.index()] = Choice(end);
            end += list_after(cell, direction).1.len() as u8;
        }

        let mut choice = Choice::ROOT;
        let lists = moves.map(|(cell, direction)| list_after(cell, direction));
        for (blank, mut ways) in [(root.blank, steps.open(root.blank))].into_iter().chain(lists) {
            while let Some(direction) = ways.next() {
                let (at, target) = (choice.index(), steps.target(blank, direction));
                choice.0 += 1;
                (self.from[at], self.to[at]) = (Field::of(target), Field::of(blank));
                self.farther[at] = Farther::new(shape.nearer_to(target, blank), root.blank_home);
                self.onward[at] = starts[blank.index()][direction.index()];
                self.sibling[at] = if ways.is_empty() { Choice::END } else { choice };
            }
        }
    }
}

impl Domain for Manhattan {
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

    /// A call for each node would nearly double the instructions of a search.
    #[inline(always)]
    fn advance(&self, state: &mut State, cursor: &mut u32, limit: &mut Limit) -> Next {
        let cursor: &mut Cursor = bytemuck::cast_mut(cursor);
        let mut choice = match cursor.made {
            Choice::NONE_YET => state.list,
            made => self.sibling[made.index()],
        };
        while usize::from(choice.0) < MOST_CHOICES {
            let at = choice.index();
            let tile = state.key.tile(self.from[at]);
            let estimate =
                state.estimate.wrapping_sub(1).wrapping_add(self.farther[at].twice(tile));
            if limit.admits(1, estimate.into()) {
                (cursor.made, cursor.estimate, cursor.list) = (choice, state.estimate, state.list);
                let key = state.key.slid(tile, self.from[at], self.to[at]);
                *state = State { key, list: self.onward[at], estimate };
                return Next::Moved { cost: 1 };
            }
            choice = self.sibling[at];
        }
        Next::Done
    }

    fn undo(&self, state: &mut State, before: u64, cursor: &u32) {
        let cursor: &Cursor = bytemuck::cast_ref(cursor);
        *state = State { key: Packed(before), list: cursor.list, estimate: cursor.estimate };
    }

    fn describe(&self, _: u64, cursor: &u32) -> Direction {
        let at = bytemuck::cast_ref::<_, Cursor>(cursor).made.index();
        // The blank goes to the cell that the tile comes from.
        match i16::from(self.from[at].cell().0) - i16::from(self.to[at].cell().0) {
            -1 => Direction::Left,
            1 => Direction::Right,
            ..=0 => Direction::Up,
            _ => Direction::Down,
        }
    }
}
