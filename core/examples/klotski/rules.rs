//! Klotski: slide the pieces until the 2x2 one is at the bottom middle. This needs only `core`.

use tinyida::Puzzle;

/// A set of cells has a bit for each, row by row from the top left.
pub const WIDTH: u32 = 4;
pub const CELLS: u32 = 20;
const BOARD: u32 = (1 << CELLS) - 1;
const LEFT_EDGE: u32 = 0x11111;
const RIGHT_EDGE: u32 = LEFT_EDGE << 3;
/// The top left cell of the 2x2 piece when it is home.
const HOME: u32 = 1 << 13;

/// A state is three sets: the filled cells, and those joined to the cell on their right and below.
/// Pieces have no names, so swapping two that are alike gives the same state.
pub fn pack(sets: [u32; 3]) -> u64 {
    sets.into_iter().rfold(0, |state, set| state << CELLS | u64::from(set))
}

fn unpack(state: u64) -> [u32; 3] {
    [0, 1, 2].map(|set| (state >> (set * CELLS)) as u32 & BOARD)
}

fn members(set: u32) -> impl Iterator<Item = u8> {
    (0..CELLS as u8).filter(move |cell| set >> cell & 1 != 0)
}

pub struct Klotski;

impl Puzzle for Klotski {
    type State = u64;
    /// Where a piece's top left cell is, and where it goes.
    type Move = (u8, u8);

    fn successors(
        &self,
        state: u64,
        last: Option<(u8, u8)>,
        mut add: impl FnMut((u8, u8), u64, u32),
    ) {
        let [filled, across, down] = unpack(state);
        let corners = filled & !(across << 1) & !(down << WIDTH);
        // To slide one piece twice running is a detour.
        for from in members(corners).filter(|&from| last.is_none_or(|(_, to)| to != from)) {
            let corner = 1 << from;
            let top = corner | (corner & across) << 1;
            let piece = top | (top & down) << WIDTH;
            // Find where the corner fits, then spread over those places from where it is.
            let mut fits = BOARD & (!filled | piece);
            if corner & across != 0 {
                fits &= fits >> 1 & !RIGHT_EDGE;
            }
            if corner & down != 0 {
                fits &= fits >> WIDTH;
            }
            let (mut reached, mut new) = (0, corner);
            while new != 0 {
                reached |= new;
                let sideways = (new & !LEFT_EDGE) >> 1 | (new & !RIGHT_EDGE) << 1;
                new = (sideways | new >> WIDTH | new << WIDTH) & fits & !reached;
            }
            if reached != corner {
                let own = state & pack([piece; 3]);
                for to in members(reached ^ corner) {
                    add((from, to), state ^ own | own >> from << to, 1);
                }
            }
        }
    }

    fn is_goal(&self, state: u64) -> bool {
        let [_, across, down] = unpack(state);
        across & down & HOME != 0
    }

    /// A layout is as far from the goal as its mirror image.
    fn canonical(&self, state: u64) -> u64 {
        let column = |set: u32, from: u32, to: u32| (set >> from & LEFT_EDGE) << to;
        let mirror = |set| (0..WIDTH).fold(0, |all, x| all | column(set, x, WIDTH - 1 - x));
        let [filled, across, down] = unpack(state);
        state.min(pack([mirror(filled), mirror(across) >> 1, mirror(down)]))
    }
}
