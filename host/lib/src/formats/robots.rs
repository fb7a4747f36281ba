//! What the formats of robots share: how many to take, and the rules for their starts and goals.

use tinyida::grid::{Cell, MAX_FLEET, Map, ProblemError, Robot};

use super::Settings;
use crate::puzzle::Grid;
use crate::report::setting::ROBOTS;
use crate::report::{Error, Result};
use crate::source::{number, quoted};

/// How many of the robots in a file to take. It may be more than are `listed`.
pub fn count(wanted: Option<usize>, listed: impl FnOnce() -> usize) -> Result<usize> {
    match wanted.unwrap_or_else(|| listed().max(1)) {
        count @ ..=MAX_FLEET => Ok(count),
        count => Err(Error::input(format_args!(
            "{count} robots are too many: the limit is {MAX_FLEET}; use {ROBOTS} {MAX_FLEET} or fewer"
        ))),
    }
}

/// The width or height of a map.
pub fn side(word: &str) -> std::result::Result<u16, String> {
    let side = number(word).filter(|it| (1..=Map::MAX_SIDE.into()).contains(it));
    side.map(|it| it as u16).ok_or_else(|| format!("a side must be 1 to {}", Map::MAX_SIDE))
}

/// The cell at these coordinates. The error calls it `what`.
pub fn cell(grid: &Grid, what: &str, x: &str, y: &str) -> std::result::Result<Cell, String> {
    let within = |word, side: u16| number(word).filter(|&it| it < side.into()).map(|it| it as u16);
    match (within(x, grid.width), within(y, grid.height)) {
        (Some(x), Some(y)) => Ok(Cell { x, y }),
        _ => Err(format!("the {what} {}, {} is off the map", quoted(x), quoted(y))),
    }
}

/// What messages call a robot: by its index from 0, as in the JSON.
pub fn name(index: usize) -> String {
    format!("robot {index}")
}

/// Checks the robots against the map. `fault` makes an error that points at the one with some index.
pub fn check(
    grid: &Grid,
    settings: &Settings,
    name: impl Fn(usize) -> String,
    fault: impl Fn(usize, &str) -> Error,
) -> Result<()> {
    let on_wall = |end: &str, Cell { x, y }: Cell| format!("the {end} ({x},{y}) is on a wall");
    let shared = |end: &str, first: usize| format!("{} has the same {end}", name(first));
    // Where goals may be shared, only one on a wall is at fault, so the others are left out.
    let at_rest = |&Robot { start, goal }: &Robot| Robot {
        start,
        goal: if grid.is_free(goal) { start } else { goal },
    };
    let resting = settings
        .shares_goals
        .then(|| grid.with_robots(grid.robots().iter().map(at_rest).collect()));
    let (index, message) = match resting.as_ref().unwrap_or(grid).problem() {
        Ok(_) => return Ok(()),
        Err(ProblemError::BadStart(index)) => (index, on_wall("start", grid.robots()[index].start)),
        Err(ProblemError::BadGoal(index)) => (index, on_wall("goal", grid.robots()[index].goal)),
        Err(ProblemError::SharedStart(first, index)) => (index, shared("start", first)),
        Err(ProblemError::SharedGoal(first, index)) => (index, shared("goal", first)),
        Err(other) => return Err(Error::input(other)),
    };
    Err(fault(index, &message))
}
