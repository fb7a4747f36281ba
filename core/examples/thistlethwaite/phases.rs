//! Thistlethwaite's four phases, each of which leaves a cube that fewer kinds of turn can solve.
//!
//! | Phase | Faces that may turn by quarters | What it puts right |
//! |---|---|---|
//! | 0 | All | The edges' flips |
//! | 1 | `U`, `D`, `R` and `L` | The corners' twists, and which edges are on the equator |
//! | 2 | `U` and `D` | All else that half turns cannot |
//! | 3 | None | The rest |
//!
//! This needs only `core`.

use tinyida::Puzzle;
use tinyida::patterns::{Database, rank_combination};

use super::cube::{Cube, ORIENTATION, Turn, turn};

pub const PHASES: u8 = 4;

/// What one pattern database tells apart.
pub struct Pattern {
    pub phase: u8,
    pub entries: u32,
    pub index: fn(&Cube) -> u32,
}

pub const PATTERNS: [Pattern; 6] = [
    Pattern { phase: 0, entries: 1 << 11, index: flips },
    Pattern { phase: 1, entries: 495, index: equator },
    Pattern { phase: 1, entries: 2187 * 12, index: |cube| with_edge(twists(cube), cube[4] as u8) },
    Pattern { phase: 2, entries: 70 * 6 * 70, index: half_turn_class },
    Pattern { phase: 3, entries: 24 * 24 * 12 * 4, index: edges_and_a_corner },
    Pattern { phase: 3, entries: 24 * 4 * 24 * 4, index: corners_and_five_edges },
];

pub type Tables<'a> = [Database<'a>; PATTERNS.len()];

fn place(piece: u8) -> u32 {
    (piece % ORIENTATION).into()
}

/// The places of four pieces, a bit each.
fn places(pieces: u32) -> u32 {
    let [a, b, c, d] = pieces.to_le_bytes();
    1 << place(a) | 1 << place(b) | 1 << place(c) | 1 << place(d)
}

/// Adds up the orientations of four pieces, each times the weight of its place.
fn weigh(pieces: u32, weights: &[u16; ORIENTATION as usize]) -> u32 {
    let weighed =
        |piece: u8| u32::from(piece / ORIENTATION) * u32::from(weights[place(piece) as usize]);
    let [a, b, c, d] = pieces.to_le_bytes();
    weighed(a) + weighed(b) + weighed(c) + weighed(d)
}

/// The last place's flip follows from the others.
fn flips(cube: &Cube) -> u32 {
    const WEIGHTS: [u16; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 0, 0, 0, 0, 0];
    cube[2..].iter().map(|&edges| weigh(edges, &WEIGHTS)).sum()
}

/// So does its twist.
fn twists(cube: &Cube) -> u32 {
    const WEIGHTS: [u16; 16] = [1, 3, 9, 27, 81, 243, 729, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    weigh(cube[0], &WEIGHTS) + weigh(cube[1], &WEIGHTS)
}

fn equator(cube: &Cube) -> u32 {
    rank_combination(places(cube[4]).into())
}

fn with_edge(twists: u32, edge: u8) -> u32 {
    12 * twists + place(edge)
}

/// One number for all the cubes that are equally far from one that half turns can solve.
///
/// It takes the places of one set of corners and one of edges, and how the orders of the two sets of
/// corners differ. Half turns can give the first set any order, and the second that same order with
/// any XOR of its numbers. That leaves six ways to differ.
fn half_turn_class(cube: &Cube) -> u32 {
    let [first, second] = [cube[0], cube[1]].map(u32::to_le_bytes);
    let rank = |set: &[u8; 4], piece: usize| set.iter().filter(|&&it| it < set[piece]).count();
    let mut partner = [0; 4];
    (0..4).for_each(|piece| partner[rank(&first, piece)] = rank(&second, piece) as u32);
    let (x, y) = (partner[0] ^ partner[1], partner[0] ^ partner[2]);
    let difference = 2 * (x - 1) + u32::from(y > x ^ y);
    let (corners, edges) = (places(cube[0]).into(), places(cube[2]).into());
    (rank_combination(corners) * 6 + difference) * 70 + rank_combination(edges)
}

/// Which of its set's own four places the set's first piece is in.
fn first_place(pieces: u32) -> u32 {
    pieces % 4
}

/// Numbers the 24 orders of a set on its own places. The lowest bit orders the last two pieces.
fn order(pieces: u32) -> u32 {
    let [a, b, c, d] = pieces.to_le_bytes();
    6 * first_place(pieces) + 2 * u32::from(b % 4 - u8::from(b > a)) + u32::from(c > d)
}

/// Half turns permute the edges evenly, so the order of the last two follows from the others.
fn edges_and_a_corner(cube: &Cube) -> u32 {
    ((order(cube[2]) * 24 + order(cube[3])) * 12 + order(cube[4]) / 2) * 4 + first_place(cube[0])
}

/// One corner of the second set then fixes its fellows.
fn corners_and_five_edges(cube: &Cube) -> u32 {
    ((order(cube[0]) * 4 + first_place(cube[1])) * 24 + order(cube[2])) * 4 + first_place(cube[3])
}

/// The turns that a phase may make. After the last phase there are none.
pub fn turns(phase: u8, cube: Cube, last: Option<Turn>, mut add: impl FnMut(Turn, Cube, u32)) {
    // To turn one face twice running is a detour.
    for face in (0..6).filter(|&face| phase < PHASES && last.is_none_or(|it| it.0 != face)) {
        let counts: &[u8] = if face / 2 + phase < 3 { &[1, 2, 3] } else { &[2] };
        for &quarters in counts {
            add((face, quarters), turn(cube, (face, quarters)), 1);
        }
    }
}

#[derive(Clone, Copy)]
pub struct Phase<'a> {
    pub number: u8,
    pub tables: &'a Tables<'a>,
}

impl Puzzle for Phase<'_> {
    type State = Cube;
    type Move = Turn;

    fn successors(&self, cube: Cube, last: Option<Turn>, add: impl FnMut(Turn, Cube, u32)) {
        turns(self.number, cube, last, add);
    }

    /// A phase's tables together see all that it must put right.
    fn is_goal(&self, cube: Cube) -> bool {
        self.estimate(cube) == 0
    }

    fn estimate(&self, cube: Cube) -> u32 {
        let distance = |table: usize| self.tables[table].distance((PATTERNS[table].index)(&cube));
        match self.number {
            0 => distance(0),
            1 => {
                // The equator's edges have one goal in this phase, so one table serves for each.
                let twists = twists(&cube);
                let with = |edge| self.tables[2].distance(with_edge(twists, edge));
                cube[4].to_le_bytes().into_iter().map(with).fold(distance(1), u32::max)
            }
            2 => distance(3),
            _ => distance(4).max(distance(5)),
        }
    }

    /// Opposite faces share no piece.
    fn commute(&self, (first, _): Turn, (second, _): Turn) -> bool {
        first ^ 1 == second
    }
}
