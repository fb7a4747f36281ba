//! Sort a stack of eight pancakes by flipping the top few.

use tinyida::{Domain, Limit, Next};

/// The sizes 0 to 7, from the top down.
pub type Stack = [u8; 8];

pub struct Pancakes;

impl Domain for Pancakes {
    type State = Stack;
    type Key = u32;
    /// How many pancakes the last move flipped; 0 before the first.
    type Cursor = u32;
    /// How many pancakes to flip.
    type Move = usize;

    fn key(&self, stack: &Stack) -> u32 {
        stack.iter().fold(0, |key, &size| key << 4 | u32::from(size))
    }

    fn is_goal(&self, stack: &Stack) -> bool {
        stack.is_sorted()
    }

    /// A flip mends at most one gap between neighbours that are not next in size.
    fn estimate(&self, stack: &Stack) -> u32 {
        let gaps = stack.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 1);
        gaps.count() as u32 + u32::from(stack[7] != 7)
    }

    fn advance(&self, stack: &mut Stack, flipped: &mut u32, _: &mut Limit) -> Next {
        *flipped = (*flipped + 1).max(2);
        let Some(top) = stack.get_mut(..*flipped as usize) else {
            return Next::Done;
        };
        top.reverse();
        Next::Moved { cost: 1 }
    }

    fn undo(&self, stack: &mut Stack, _before: u32, flipped: &u32) {
        stack[..*flipped as usize].reverse();
    }

    fn describe(&self, _before: u32, flipped: &u32) -> usize {
        *flipped as usize
    }
}
