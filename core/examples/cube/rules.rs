//! The 2x2x2 cube, turned by its `U`, `R` and `F` faces. This needs only `core`.

use tinyida::Puzzle;
use tinyida::patterns::{Database, rank_combination, rank_permutation};

/// A state has a byte for each place: 3 times the corner that is there, plus its twist. The places
/// are URF, UFL, ULB, UBR, DFR, DLF and DRB. The eighth corner never moves.
pub const SOLVED: u64 = u64::from_le_bytes([0, 3, 6, 9, 12, 15, 18, 0]);
pub const CORNERS: usize = 7;
/// The bytes of the bottom layer's three corners start here.
pub const FIRST_BOTTOM: u8 = 12;

/// For each face, its places in clockwise order, and the twist that a corner gains on arriving.
const FACES: [[(usize, u8); 4]; 3] = [
    [(0, 0), (1, 0), (2, 0), (3, 0)],
    [(0, 2), (3, 1), (6, 2), (4, 1)],
    [(0, 1), (4, 2), (5, 1), (1, 2)],
];

/// A face, and one to three clockwise quarter turns.
pub type Turn = (u8, u8);

pub fn quarter_turn(cube: u64, face: u8) -> u64 {
    let (before, ring) = (cube.to_le_bytes(), FACES[usize::from(face)]);
    let mut after = before;
    for (index, (to, twist)) in ring.into_iter().enumerate() {
        let corner = before[ring[(index + 3) % 4].0];
        after[to] = corner - corner % 3 + (corner + twist) % 3;
    }
    u64::from_le_bytes(after)
}

pub fn turns(cube: u64, last: Option<Turn>, mut add: impl FnMut(Turn, u64, u32)) {
    // To turn one face twice running is a detour.
    for face in (0..3).filter(|&face| last.is_none_or(|(turned, _)| turned != face)) {
        let mut turned = cube;
        for quarters in 1..=3 {
            turned = quarter_turn(turned, face);
            add((face, quarters), turned, 1);
        }
    }
}

/// Numbers the corners' order, whatever their twists.
pub fn order_index(cube: u64) -> u32 {
    rank_permutation(&cube.to_le_bytes().map(|corner| corner / 3)[..CORNERS], CORNERS as u32)
}

/// Numbers the twists and the places of the bottom layer's corners, whichever corner is which.
pub fn twist_index(cube: u64) -> u32 {
    let corners = &cube.to_le_bytes()[..CORNERS];
    let bottom = corners.iter().fold(0, |set, &it| set << 1 | u128::from(it >= FIRST_BOTTOM));
    // The first twist follows from the others.
    corners[1..].iter().fold(rank_combination(bottom), |index, it| 3 * index + u32::from(it % 3))
}

pub struct Cube<'a> {
    pub orders: Database<'a>,
    pub twists: Database<'a>,
}

impl Puzzle for Cube<'_> {
    type State = u64;
    type Move = Turn;

    fn successors(&self, cube: u64, last: Option<Turn>, add: impl FnMut(Turn, u64, u32)) {
        turns(cube, last, add);
    }

    fn is_goal(&self, cube: u64) -> bool {
        cube == SOLVED
    }

    /// A plan must put both the order and the twists right.
    fn estimate(&self, cube: u64) -> u32 {
        self.orders.distance(order_index(cube)).max(self.twists.distance(twist_index(cube)))
    }
}
