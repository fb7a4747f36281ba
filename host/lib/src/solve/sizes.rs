//! How much working memory a problem should have, in bytes.

use tinyida::grid::{self, MAX_STEPS, Objective};

use crate::puzzle::{Grid, Puzzle, most_steps_alone};

/// For tiles and ghosts, of which a file has many, and several jobs solve them side by side.
const PLAIN: usize = 8 << 20;
/// The most ghosts that their judge sets, and the cells of its largest map.
const MOST_GHOSTS: usize = 3;
const GHOST_CELLS: usize = 16 * 16;
/// What any other robots get beyond their own needs, for the clauses that are learned.
const FOR_CLAUSES: usize = 64 << 20;
/// The reservation table has entries for each cell and each move, and a route has nodes.
const A_CELL: usize = 8;
const A_MOVE: usize = 12;
const A_NODE: usize = 28;
/// The neighbourhood search draws so many planes for each step, where they fit.
const PLANES_A_STEP: usize = 4;
/// With less than it could use for routes, a fleet repeats some work.
const MOST_FOR_ROUTES: usize = 512 << 20;
/// Enough for the map's own data.
const A_FREE_CELL: usize = 96;
/// It has room for a first plan of 10,000 robots on 1,000x1,000 cells. A user may give more.
const MOST_BY_DEFAULT: usize = 2 << 30;
/// Robots may have to queue at a door, but a larger fleet has more doors.
const LONGEST_QUEUE: usize = 1000;

/// The default for the smallest problems, which are the ones that come many to a file.
pub fn least_default(objective: Objective) -> usize {
    if objective == Objective::Makespan { PLAIN } else { FOR_CLAUSES }
}

/// It is generous, since memory that is never touched costs nothing.
pub fn default(puzzle: &Puzzle, objective: Objective) -> usize {
    match puzzle {
        Puzzle::Grid(grid) if grid.robots().len() > MOST_GHOSTS || grid.cells() > GHOST_CELLS => {
            for_a_fleet(grid)
        }
        _ => least_default(objective),
    }
}

fn for_a_fleet(grid: &Grid) -> usize {
    let (width, height, robots) = (grid.width, grid.height, grid.robots().len());
    let free_cells = grid.map().map_or(0, |map| map.free_cells() as usize);
    // Few maps have a longer trip, and to measure it would delay the first plan.
    let trip = 2 * (usize::from(width) + usize::from(height));
    let (steps, moves) = (first_plan_steps(grid, trip), robots * trip);
    let routes = [
        bytes(grid::words_needed(width, height, robots as u16, trip as u16)),
        (A_CELL + A_NODE) * free_cells,
        (A_MOVE + A_NODE).saturating_mul(moves),
        (PLANES_A_STEP * usize::from(steps)).saturating_mul(grid.cells().div_ceil(8)),
    ];
    let routes = routes.into_iter().fold(0, usize::saturating_add).min(MOST_FOR_ROUTES);
    let all = with_steps(grid, steps).saturating_add(routes + FOR_CLAUSES);
    all.max(A_FREE_CELL * free_cells).min(MOST_BY_DEFAULT)
}

/// A round size that has room for a first plan. It takes one flood of the map.
pub fn for_a_first_plan(grid: &Grid) -> u64 {
    let needed = with_steps(grid, first_plan_steps(grid, most_steps_alone(grid))) as u64;
    needed.next_multiple_of(if needed > 4 << 20 { 1 << 20 } else { 16 << 10 })
}

/// The core asks for four times the longest trip, or eight without following.
fn first_plan_steps(grid: &Grid, trip: usize) -> u16 {
    let (factor, queue) = (if grid.following { 4 } else { 8 }, grid.robots().len());
    (factor * (trip + queue.min(LONGEST_QUEUE))).min(MAX_STEPS as usize) as u16
}

fn with_steps(grid: &Grid, steps: u16) -> usize {
    bytes(grid::first_plan_words_needed(grid.width, grid.height, grid.robots().len() as u16, steps))
}

fn bytes(words: usize) -> usize {
    words.saturating_mul(size_of::<u32>())
}
