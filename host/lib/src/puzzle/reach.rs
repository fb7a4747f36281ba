//! Whether each robot could reach its goal if it were alone.

use std::collections::VecDeque;

use tinyida::grid::Cell;

use super::problem::Grid;

/// The first robot whose goal is in another part of the map than its start.
///
/// Each part is flooded once, in a copy of the map at one bit a cell.
pub fn walled_off(grid: &Grid) -> Option<usize> {
    let mut dry = grid.clone();
    let mut is_cut_off = vec![false; grid.robots().len()];
    for (index, robot) in grid.robots().iter().enumerate() {
        if dry.is_free(robot.start) {
            flood(&mut dry, robot.start);
            // A robot is cut off if there is a time when only one end of its trip is under water.
            for (is_cut_off, other) in is_cut_off.iter_mut().zip(grid.robots()).skip(index) {
                *is_cut_off |= dry.is_free(other.start) != dry.is_free(other.goal);
            }
        }
    }
    is_cut_off.iter().position(|&it| it)
}

/// Turns the cell, and all that can be reached from it, into walls.
fn flood(dry: &mut Grid, from: Cell) {
    dry.set_wall(from);
    let mut frontier = VecDeque::from([from]);
    while let Some(cell) = frontier.pop_front() {
        let known = frontier.len();
        frontier.extend(dry.free_neighbours(cell));
        frontier.range(known..).for_each(|&next| dry.set_wall(next));
    }
}
