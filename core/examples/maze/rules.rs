//! A micromouse: reach a goal cell in the least time, when turns take time. This needs only `core`.

use tinyida::{PlainMove, Puzzle};

pub const SIDE: usize = 16;
const FORWARD_COST: u32 = 2;
const TURN_COST: u32 = 3;
/// What a step adds to a cell's number, for each heading: up, right, down and left.
const STEPS: [isize; 4] = [-(SIDE as isize), 1, SIDE as isize, -1];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drive {
    Forward,
    Left,
    Right,
}

impl PlainMove for Drive {
    fn to_word(self) -> u32 {
        self as u32
    }

    fn from_word(word: u32) -> Self {
        [Self::Forward, Self::Left, Self::Right][word as usize]
    }
}

/// A turn costs time, so the heading is part of the state.
pub fn pose(cell: usize, heading: usize) -> u32 {
    (4 * cell + heading % 4) as u32
}

pub struct Maze {
    /// For each cell, row by row from the top, a bit for each heading that has no wall.
    pub open: [u8; SIDE * SIDE],
    /// For each cell, the steps to the nearest goal if there were no walls.
    pub to_goal: [u8; SIDE * SIDE],
}

impl Puzzle for Maze {
    type State = u32;
    type Move = Drive;

    fn successors(&self, at: u32, last: Option<Drive>, mut add: impl FnMut(Drive, u32, u32)) {
        let (cell, heading) = (at as usize / 4, at as usize % 4);
        if self.open[cell] >> heading & 1 != 0 {
            let ahead = cell.wrapping_add_signed(STEPS[heading]);
            add(Drive::Forward, pose(ahead, heading), FORWARD_COST);
        }
        // To turn one way and then the other is a detour.
        if last != Some(Drive::Right) {
            add(Drive::Left, pose(cell, heading + 3), TURN_COST);
        }
        if last != Some(Drive::Left) {
            add(Drive::Right, pose(cell, heading + 1), TURN_COST);
        }
    }

    fn is_goal(&self, at: u32) -> bool {
        self.estimate(at) == 0
    }

    fn estimate(&self, at: u32) -> u32 {
        FORWARD_COST * u32::from(self.to_goal[at as usize / 4])
    }
}
