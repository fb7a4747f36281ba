//! Whether each robot could reach its goal if it were alone, and how far that could be.
//!
//! Each part of the map is flooded once, in a copy of the map at one bit a cell.

use std::collections::HashMap;

use tinyida::grid::Cell;

use super::problem::Grid;

/// The first robot whose goal is in another part of the map than its start.
pub fn walled_off(grid: &Grid) -> Option<usize> {
    let (mut dry, mut ends) = (grid.clone(), Grid::new(grid.width, grid.height, true));
    grid.robots().iter().flat_map(|it| [it.start, it.goal]).for_each(|end| ends.set_free(end));
    // A part is named after the first robot that starts in it.
    let mut parts = HashMap::new();
    for (part, robot) in grid.robots().iter().enumerate() {
        flood(&mut dry, robot.start, |cell| {
            if ends.is_free(cell) {
                parts.insert(grid.index(cell), part);
            }
        });
    }
    let part = |cell| parts.get(&grid.index(cell));
    grid.robots().iter().position(|robot| part(robot.start) != part(robot.goal))
}

/// No robot needs more steps alone, since it could go by way of the cell where its part's flood began.
pub fn most_steps_alone(grid: &Grid) -> usize {
    let mut dry = grid.clone();
    2 * grid.robots().iter().map(|robot| flood(&mut dry, robot.start, drop)).max().unwrap_or(0)
}

/// Turns the cell, and all that can be reached from it, into walls. It gives the steps to the farthest.
fn flood(dry: &mut Grid, from: Cell, mut visit: impl FnMut(Cell)) -> usize {
    let (mut ring, mut next, mut rings) = (Vec::new(), Vec::new(), 0usize);
    ring.extend(dry.is_free(from).then_some(from));
    dry.set_wall(from);
    while !ring.is_empty() {
        for cell in ring.drain(..) {
            visit(cell);
            let known = next.len();
            next.extend(dry.free_neighbours(cell));
            next[known..].iter().for_each(|&it| dry.set_wall(it));
        }
        (ring, next, rings) = (next, ring, rings + 1);
    }
    rings.saturating_sub(1)
}
