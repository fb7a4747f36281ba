//! Problems as their judges write them.

use std::fmt::Write;
use std::iter::once;

use tinyida::grid::{Cell, Robot};
use tinyida::tiles::Board;

use super::flood::Flood;
use crate::formats::Format;
use crate::puzzle::{Grid, Puzzle, robot_name};
use crate::report::Result;

/// What opens the input, each of its problems, and what closes it. A scenario names its map.
pub fn text(
    format: Format,
    map_name: &str,
    puzzles: impl ExactSizeIterator<Item = Result<Puzzle>>,
) -> impl Iterator<Item = Result<String>> {
    let (opening, closing) = match format {
        Format::Uva10181 | Format::Uva652 => (format!("{}\n", puzzles.len()), ""),
        Format::Halloween => (String::new(), "0 0 0\n"),
        _ => (String::new(), ""),
    };
    let problems = puzzles.map(move |puzzle| {
        Ok(match (puzzle?, format) {
            (Puzzle::Tiles(tiles), Format::Uva652) => format!("\n{}", board(&tiles, format)),
            (Puzzle::Tiles(tiles), _) => board(&tiles, format),
            (Puzzle::Grid(grid), Format::Halloween) => ghosts(&grid),
            (Puzzle::Grid(grid), Format::Yaml) => yaml(&grid),
            (Puzzle::Grid(grid), Format::Usc) => usc(&grid),
            (Puzzle::Grid(grid), _) => scenario(&grid, map_name),
        })
    });
    once(Ok(opening)).chain(problems).chain([Ok(closing.into())])
}

fn board(board: &Board, format: Format) -> String {
    let (blank, in_a_line) = match format {
        _ if format.is_eight() => ("x", board.tiles().len()),
        _ => ("0", board.width().into()),
    };
    let word = |&tile: &u8| if tile == 0 { blank.into() } else { tile.to_string() };
    let line = |tiles: &[u8]| tiles.iter().map(word).collect::<Vec<_>>().join(" ") + "\n";
    board.tiles().chunks(in_a_line).map(line).collect()
}

fn ghosts(grid: &Grid) -> String {
    let mut cells: Vec<char> =
        grid.all_cells().map(|cell| if grid.is_free(cell) { ' ' } else { '#' }).collect();
    for (index, ghost) in grid.robots().iter().enumerate() {
        cells[grid.index(ghost.start)] = robot_name(index);
        cells[grid.index(ghost.goal)] = robot_name(index).to_ascii_uppercase();
    }
    let mut text = format!("{} {} {}\n", grid.width, grid.height, grid.robots().len());
    text.extend(cells.chunks(grid.width.into()).flat_map(|row| row.iter().chain(&['\n'])));
    text
}

fn yaml(grid: &Grid) -> String {
    let pair = |Cell { x, y }| format!("[{x}, {y}]");
    let mut walls = grid.all_cells().filter(|&cell| !grid.is_free(cell)).peekable();
    let mut text = format!("map:\n  dimensions: [{}, {}]\n  obstacles:", grid.width, grid.height);
    text += if walls.peek().is_some() { "\n" } else { " []\n" };
    text.extend(walls.map(|wall| format!("    - {}\n", pair(wall))));
    text += "agents:\n";
    for (index, robot) in grid.robots().iter().enumerate() {
        let (start, goal) = (pair(robot.start), pair(robot.goal));
        let _ = writeln!(text, "  - name: agent{index}\n    start: {start}\n    goal: {goal}");
    }
    text
}

fn usc(grid: &Grid) -> String {
    let mut text = format!("{} {}\n", grid.height, grid.width);
    for cell in grid.all_cells() {
        text.push(if grid.is_free(cell) { '.' } else { '@' });
        text.push(if cell.x + 1 == grid.width { '\n' } else { ' ' });
    }
    let _ = writeln!(text, "{}", grid.robots().len());
    for Robot { start, goal } in grid.robots() {
        let _ = writeln!(text, "{} {} {} {}", start.y, start.x, goal.y, goal.x);
    }
    text
}

/// The last column is the steps that the robot would need alone.
fn scenario(grid: &Grid, map_name: &str) -> String {
    let name = map_name.replace(char::is_control, " ");
    let (mut text, mut flood) = (String::from("version 1\n"), Flood::new(grid));
    for &Robot { start, goal } in grid.robots() {
        flood.spread(grid, start, |it| it.steps(grid, goal).is_some());
        let steps = flood.steps(grid, goal).unwrap_or_default();
        let numbers = [grid.width, grid.height, start.x, start.y, goal.x, goal.y];
        let numbers = numbers.map(|it| it.to_string()).join("\t");
        let _ = writeln!(text, "0\t{name}\t{numbers}\t{steps}");
    }
    text
}
