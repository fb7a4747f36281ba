//! Problems and settings as JSON, for front ends in other languages.

mod constant;
mod task;

use serde_json::{Value, json};
use tinyida::grid::{Cell, Robot};

pub use self::constant::{c_constants, rust_constants};
pub use self::task::Task;
use crate::puzzle::{Grid, Puzzle, in_one_line};

/// The fields of a [`Task`] that state this puzzle, as JSON.
pub fn describe(puzzle: &Puzzle) -> String {
    match puzzle {
        Puzzle::Tiles(board) => {
            let rows: Vec<&[u8]> = board.tiles().chunks(board.width().into()).collect();
            json!({ "tiles": rows, "goal": in_one_line(board, board.goal_tiles()) })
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

fn rows(grid: &Grid) -> Vec<String> {
    let mark = |x, y| if grid.is_free(Cell { x, y }) { '.' } else { '#' };
    (0..grid.height).map(|y| (0..grid.width).map(|x| mark(x, y)).collect()).collect()
}
