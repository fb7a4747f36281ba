//! Reads a 16x16 maze as contests publish it: posts, `---` and `|`, with `S` and `G` in cells.

use super::rules::{Maze, SIDE, pose};

pub const SAMPLE: &str = include_str!("sample.txt");

/// A cell takes two lines and four columns, and one more of each closes the drawing.
const LINES: usize = 2 * SIDE + 1;
const COLUMNS: usize = 4 * SIDE + 1;

/// The maze, and the mouse on `S` facing up. A gap in the outer wall counts as wall.
pub fn parse(lines: &[&str]) -> Result<(Maze, u32), &'static str> {
    if lines.len() != LINES
        || lines[0].len() != COLUMNS
        || lines.iter().any(|it| it.len() > COLUMNS)
    {
        return Err("a 16x16 maze is 33 lines of 65 characters");
    }
    let at = |line: usize, column: usize| *lines[line].as_bytes().get(column).unwrap_or(&b' ');
    for (line, column) in (0..LINES).flat_map(|line| (0..COLUMNS).map(move |it| (line, it))) {
        let allowed: &[u8] = match (line % 2, column % 4) {
            (0, 0) => b"o+.",
            (0, _) if at(line, column - column % 4 + 2) == b'-' => b"-",
            (0, _) => b" ",
            (_, 0) => b"| ",
            (_, 2) => b"SG ",
            _ => b" ",
        };
        if !allowed.contains(&at(line, column)) {
            return Err("expected posts `o`, walls `---` and `|`, and `S` or `G` in mid-cell");
        }
    }
    let mut maze = Maze { open: [0; SIDE * SIDE], to_goal: [u8::MAX; SIDE * SIDE] };
    let mut start = None;
    for cell in 0..SIDE * SIDE {
        let (x, y) = (cell % SIDE, cell / SIDE);
        let (line, column) = (2 * y + 1, 4 * x + 2);
        let open = [
            y > 0 && at(line - 1, column) == b' ',
            x < SIDE - 1 && at(line, column + 2) == b' ',
            y < SIDE - 1 && at(line + 1, column) == b' ',
            x > 0 && at(line, column - 2) == b' ',
        ];
        maze.open[cell] = open.into_iter().rfold(0, |bits, open| bits << 1 | u8::from(open));
        if at(line, column) == b'S' && start.replace(cell).is_some() {
            return Err("the maze has more than one start `S`");
        }
        if at(line, column) == b'G' {
            for (other, steps) in maze.to_goal.iter_mut().enumerate() {
                *steps = (*steps).min((x.abs_diff(other % SIDE) + y.abs_diff(other / SIDE)) as u8);
            }
        }
    }
    if !maze.to_goal.contains(&0) {
        return Err("the maze has no goal `G`");
    }
    Ok((maze, pose(start.ok_or("the maze has no start `S`")?, 0)))
}
