//! The 3x3x3 cube and its turns. This needs only `core`.

/// A word for each of five sets of four pieces, with a byte for where each piece is: its place, plus
/// [`ORIENTATION`] times its twist or flip. Half turns never mix two sets.
///
/// | Word | Pieces, and the places where they belong |
/// |---|---|
/// | 0 | The corners URF, ULB, DLF and DRB, at 0 to 3 |
/// | 1 | Their opposites DBL, DFR, UBR and UFL, at 4 to 7 |
/// | 2 | The edges UF, UB, DF and DB, at 0 to 3 |
/// | 3 | The edges UR, UL, DR and DL, at 4 to 7 |
/// | 4 | The edges FR, FL, BR and BL of the equator, at 8 to 11 |
pub type Cube = [u32; 5];

pub const SOLVED: Cube = [0x0302_0100, 0x0706_0504, 0x0302_0100, 0x0706_0504, 0x0b0a_0908];
pub const ORIENTATION: u8 = 16;

/// A face, and one to three clockwise quarter turns.
pub type Turn = (u8, u8);

/// Opposite faces stand together.
pub const FACE_NAMES: [char; 6] = ['U', 'D', 'R', 'L', 'F', 'B'];

/// For each face, its places in clockwise order.
const CORNER_RINGS: [[u8; 4]; 6] =
    [[0, 7, 1, 6], [5, 3, 4, 2], [6, 3, 5, 0], [7, 2, 4, 1], [0, 5, 2, 7], [1, 4, 3, 6]];
const EDGE_RINGS: [[u8; 4]; 6] =
    [[4, 0, 5, 1], [2, 6, 3, 7], [4, 10, 6, 8], [5, 9, 7, 11], [0, 8, 2, 9], [1, 11, 3, 10]];

/// For each pair of faces, the twist or flip that a piece gains on arriving at each of those places.
const TWISTS: [[u8; 4]; 3] = [[0; 4], [1, 2, 1, 2], [1, 2, 1, 2]];
const FLIPS: [[u8; 4]; 3] = [[0; 4], [0; 4], [1; 4]];

/// What each byte becomes, for each face and each count of quarter turns.
type Images = [[[u8; BYTES]; 3]; 6];
const BYTES: usize = 64;

static CORNERS: Images = images(CORNER_RINGS, TWISTS, 3);
static EDGES: Images = images(EDGE_RINGS, FLIPS, 2);

const fn images(rings: [[u8; 4]; 6], gains: [[u8; 4]; 3], orientations: u8) -> Images {
    let (mut images, mut index) = ([[[0; BYTES]; 3]; 6], 0);
    while index < 6 * BYTES {
        let (face, byte) = (index / BYTES, index % BYTES);
        let (mut place, mut orientation) = (byte as u8 % ORIENTATION, byte as u8 / ORIENTATION);
        let (mut stop, mut quarters) = (0, 0);
        while stop < 4 && rings[face][stop] != place {
            stop += 1;
        }
        while quarters < 3 {
            if stop < 4 {
                stop = (stop + 1) % 4;
                place = rings[face][stop];
                orientation = (orientation + gains[face / 2][stop]) % orientations;
            }
            images[face][quarters][byte] = place + ORIENTATION * orientation;
            quarters += 1;
        }
        index += 1;
    }
    images
}

pub fn turn([a, b, c, d, e]: Cube, (face, quarters): Turn) -> Cube {
    let (face, count) = (usize::from(face), usize::from(quarters) - 1);
    let (corners, edges) = (&CORNERS[face][count], &EDGES[face][count]);
    [moved(a, corners), moved(b, corners), moved(c, edges), moved(d, edges), moved(e, edges)]
}

fn moved(pieces: u32, images: &[u8; BYTES]) -> u32 {
    let piece = |shift: u32| u32::from(images[(pieces >> shift) as usize % BYTES]) << shift;
    piece(0) | piece(8) | piece(16) | piece(24)
}
