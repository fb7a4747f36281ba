//! Makes the cube's two pattern databases. For firmware, a build script does this.

use tinyida::Puzzle;
use tinyida::patterns::{self, BuildError};

use super::rules::{FIRST_BOTTOM, SOLVED, Turn, order_index, turns, twist_index};

/// A cube of which only one aspect can be seen: the function wipes the rest from a corner.
struct Simplified(fn(u8) -> u8);

impl Simplified {
    fn view(&self, cube: u64) -> u64 {
        u64::from_le_bytes(cube.to_le_bytes().map(self.0))
    }

    fn table(&self, entries: u32, index: fn(u64) -> u32) -> Result<Vec<u8>, BuildError> {
        let mut memory = vec![0; patterns::words_needed::<Self>(entries)];
        let built =
            patterns::build_and_count(self, [self.view(SOLVED)], entries, index, &mut memory)?;
        assert_eq!(built.unreached, 0, "each index stands for a cube that turns can make");
        Ok(built.bytes.to_vec())
    }
}

impl Puzzle for Simplified {
    type State = u64;
    type Move = Turn;

    fn successors(&self, cube: u64, last: Option<Turn>, mut add: impl FnMut(Turn, u64, u32)) {
        turns(cube, last, |turn, next, cost| add(turn, self.view(next), cost));
    }

    fn is_goal(&self, cube: u64) -> bool {
        cube == self.view(SOLVED)
    }
}

pub fn orders() -> Result<Vec<u8>, BuildError> {
    const ENTRIES: u32 = patterns::permutations(7, 7).unwrap();
    Simplified(|corner| corner - corner % 3).table(ENTRIES, order_index)
}

pub fn twists() -> Result<Vec<u8>, BuildError> {
    const ENTRIES: u32 = patterns::combinations(7, 3).unwrap() * 3u32.pow(6);
    Simplified(|corner| corner / FIRST_BOTTOM * FIRST_BOTTOM + corner % 3)
        .table(ENTRIES, twist_index)
}
