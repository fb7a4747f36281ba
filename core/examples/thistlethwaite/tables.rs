//! Makes the pattern databases. For firmware, a build script does this.

use std::collections::HashSet;

use tinyida::Puzzle;
use tinyida::patterns::{self, BuildError};

use super::cube::{Cube, SOLVED, Turn};
use super::phases::{Pattern, turns};

/// A phase in which cubes with one index count as the same.
struct Simplified<'a> {
    pattern: &'a Pattern,
    goals: HashSet<u32>,
}

impl Puzzle for Simplified<'_> {
    type State = Cube;
    type Move = Turn;

    fn successors(&self, cube: Cube, last: Option<Turn>, add: impl FnMut(Turn, Cube, u32)) {
        turns(self.pattern.phase, cube, last, add);
    }

    fn is_goal(&self, cube: Cube) -> bool {
        self.goals.contains(&(self.pattern.index)(&cube))
    }

    fn canonical(&self, cube: Cube) -> Cube {
        [(self.pattern.index)(&cube), 0, 0, 0, 0]
    }
}

/// The indexes of the cubes that the next phase's turns can solve.
fn goals(pattern: &Pattern) -> HashSet<u32> {
    let (mut goals, mut waiting) = (HashSet::new(), vec![SOLVED]);
    while let Some(cube) = waiting.pop() {
        if goals.insert((pattern.index)(&cube)) {
            turns(pattern.phase + 1, cube, None, |_, next, _| waiting.push(next));
        }
    }
    goals
}

pub fn build(pattern: &Pattern) -> Result<Vec<u8>, BuildError> {
    let (puzzle, entries) = (Simplified { pattern, goals: goals(pattern) }, pattern.entries);
    let mut memory = vec![0; patterns::words_needed::<Simplified>(entries)];
    let index = |cube| (pattern.index)(&cube);
    let built = patterns::build_and_count(&puzzle, [SOLVED], entries, index, &mut memory)?;
    assert_eq!(built.unreached, 0, "each index stands for a cube that the phase can meet");
    Ok(built.bytes.to_vec())
}
