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
pub fn pack([filled, across, down]: [u32; 3]) -> u64 {
    u64::from(filled) | u64::from(across) << CELLS | u64::from(down) << (2 * CELLS)
}

fn unpack(state: u64) -> [u32; 3] {
    [state as u32 & BOARD, (state >> CELLS) as u32 & BOARD, (state >> (2 * CELLS)) as u32]
}

fn members(mut set: u32) -> impl Iterator<Item = u8> {
    core::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(cell)
    })
}

fn neighbours(set: u32) -> u32 {
    (set & !LEFT_EDGE) >> 1 | (set & !RIGHT_EDGE) << 1 | set >> WIDTH | set << WIDTH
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
        // Only a piece that touches a gap can move. Follow its joints to its top left cell.
        let mut touching = neighbours(BOARD & !filled);
        touching |= touching >> 1 & across;
        touching |= touching >> WIDTH & down;
        let corners = touching & filled & !(across << 1) & !(down << WIDTH);
        // To slide one piece twice running is a detour.
        for from in members(corners & !last.map_or(0, |(_, to)| 1 << to)) {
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
                new = neighbours(new) & fits & !reached;
            }
            for to in members(reached ^ corner) {
                let slid = |set: u32| set & !piece | (set & piece) >> from << to;
                add((from, to), pack([slid(filled), slid(across), slid(down)]), 1);
            }
        }
    }

    fn is_goal(&self, state: u64) -> bool {
        let [_, across, down] = unpack(state);
        across & down & HOME != 0
    }

    /// A layout is as far from the goal as its mirror image.
    fn canonical(&self, state: u64) -> u64 {
        // A row is four bits. Swap those of each pair, and then the pairs.
        let swap = |bits: u64, low: u64, by: u32| (bits & low) << by | bits >> by & low;
        let mirror = swap(swap(state, 0x5555_5555_5555_5555, 1), 0x3333_3333_3333_3333, 2);
        let [filled, across, down] = unpack(mirror);
        state.min(pack([filled, across >> 1, down]))
    }
}
