//! Robots as bytes, and a fleet's place at the start of the working memory.
//!
//! A thousand robots would need request buffers of 8 KB each. They travel in parts instead, and
//! go straight to where the solver reads them.

use tinyida::grid::{Cell, Robot};

/// One robot on the wire: its start's x and y, then its goal's, each a little-endian `u16`.
type RobotBytes = [u8; 8];

const WORDS_A_ROBOT: usize = size_of::<Robot>() / size_of::<u32>();

/// A robot as [`Task::Grid`](crate::Task::Grid) and [`load_robots`] take it.
pub fn robot_bytes(Robot { start, goal }: Robot) -> [u8; 8] {
    bytemuck::cast([start.x, start.y, goal.x, goal.y].map(u16::to_le))
}

pub(crate) fn robot(bytes: &RobotBytes) -> Robot {
    let [x, y, goal_x, goal_y] = bytemuck::cast::<_, [u16; 4]>(*bytes).map(u16::from_le);
    Robot { start: Cell { x, y }, goal: Cell { x: goal_x, y: goal_y } }
}

/// The words of working memory that a [`Task::Fleet`](crate::Task::Fleet)'s robots take from its
/// solver.
pub const fn fleet_words(robots: usize) -> usize {
    robots.saturating_mul(WORDS_A_ROBOT)
}

/// Puts part of a fleet into the working memory, from robot `first` on, and gives the index after
/// the last. `None` if the bytes are not whole robots or do not fit.
pub fn load_robots(memory: &mut [u32], first: u16, bytes: &[u8]) -> Option<u16> {
    let (robots, []) = bytes.as_chunks() else { return None };
    let end = first.checked_add(robots.len().try_into().ok()?)?;
    let words = memory.get_mut(fleet_words(first.into())..fleet_words(end.into()))?;
    for (place, bytes) in bytemuck::cast_slice_mut(words).iter_mut().zip(robots) {
        *place = robot(bytes);
    }
    Some(end)
}
