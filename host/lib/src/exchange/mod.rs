//! Problems and settings as JSON, for front ends in other languages.

mod constant;
mod task;

use serde_json::{Value, json};
use tinyida::grid::{Cell, Robot};

pub use self::constant::{c_constants, rust_constants};
pub use self::task::Task;
use crate::puzzle::{Grid, Puzzle};

/// The fields of a [`Task`] that state this puzzle, as JSON.
pub fn describe(puzzle: &Puzzle) -> String {
    match puzzle {
        Puzzle::Tiles(board) => {
            let rows = |tiles| <[u8]>::chunks(tiles, board.width().into()).collect::<Vec<_>>();
            let goal: Vec<String> = rows(board.goal_tiles()).into_iter().map(words).collect();
            json!({ "tiles": rows(board.tiles()), "goal": goal.join(" / ") })
        }
        Puzzle::Grid(grid) => {
            let cells = |end: fn(&Robot) -> Cell| {
                grid.robots().iter().map(|robot| json!([end(robot).x, end(robot).y])).collect::<Value>()
            };
            let (starts, goals) = (cells(|it| it.start), cells(|it| it.goal));
            json!({ "map": rows(grid), "starts": starts, "goals": goals, "no_following": !grid.following })
        }
    }
    .to_string()
}

fn words(numbers: &[impl ToString]) -> String {
    numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

fn rows(grid: &Grid) -> Vec<String> {
    let mark = |x, y| if grid.is_free(Cell { x, y }) { '.' } else { '#' };
    (0..grid.height).map(|y| (0..grid.width).map(|x| mark(x, y)).collect()).collect()
}
