//! The grids of USC's course on multi-agent path finding: the numbers of rows and of columns, the
//! rows, the number of robots, and for each robot the row and column of its start and of its goal.

use tinyida::grid::{Cell, Robot};

use super::{Claim, Puzzles, Settings, Spec, robots};
use crate::puzzle::{Grid, Puzzle};
use crate::report::setting::{NO_FOLLOWING, ROBOTS};
use crate::report::{Note, Result};
use crate::source::{Source, number, quoted, words};

pub const SPEC: Spec = Spec {
    name: "usc",
    about: || "A grid of . and @ and its robots, as in USC's MAPF course".into(),
    settings: &[ROBOTS, NO_FOLLOWING],
    claims,
    read,
};

/// Two numbers, then a row that is mostly cells.
fn claims(source: &Source, _: &Settings) -> Result<Claim> {
    let mut lines = source.filled_lines();
    let has_size = lines.next().and_then(numbers::<2>).is_some();
    let row = cells_of(lines.next().unwrap_or_default());
    let (known, unknown): (Vec<_>, Vec<_>) = row.partition(|&cell| is_free(cell).is_some());
    Ok((has_size && known.len() > unknown.len()).into())
}

fn read<'a>(source: &'a Source, settings: &Settings, notes: &mut Vec<Note>) -> Result<Puzzles<'a>> {
    let mut lines = source.filled_lines();
    let mut grid = map(source, &mut lines, !settings.no_following)?;
    let line = lines.next().unwrap_or(source.end());
    let listed = numbers(line).and_then(|[count]| number(count)).filter(|&count| count > 0);
    let listed = listed.ok_or_else(|| {
        let rows = grid.height;
        source.fault(
            line,
            format_args!("expected the number of robots, 1 or more, after the {rows} rows"),
        )
    })?;
    let count = robots::count(settings.robots, || listed)?;
    if count > listed {
        let message = format!("{count} robots are asked for, but there are {listed}");
        return Err(source.fault(line, message));
    }
    let found = lines.clone().count();
    if found < listed {
        let message = format!("{listed} robots are promised, but there are {found}");
        return Err(source.fault(line, message));
    }
    let rows: Vec<&str> = lines.clone().take(count).collect();
    let fault = |index: usize, message: &str| {
        source.fault(rows[index], format_args!("{}: {message}", robots::name(index)))
    };
    for (index, row) in rows.iter().enumerate() {
        grid.add(robot(&grid, row).map_err(|message| fault(index, &message))?);
    }
    robots::check(&grid, settings, robots::name, fault)?;
    // The course's own reader stops at the count, and people lower it to try fewer robots.
    if let Some(extra) = lines.nth(listed) {
        let line = source.line_of(extra);
        notes.push(Note::warning(format_args!(
            "the number of robots is {listed}, so the text from line {line} on is ignored"
        )));
    }
    Ok(Box::new(std::iter::once(Ok(Puzzle::Grid(grid)))))
}

fn map<'a>(
    source: &'a Source,
    lines: &mut impl Iterator<Item = &'a str>,
    following: bool,
) -> Result<Grid> {
    let header = lines.next().unwrap_or(source.end());
    let unsized_map = || source.fault(header, "expected two numbers: `rows columns`");
    let [height, width] = numbers(header)
        .ok_or_else(unsized_map)?
        .map(|word| robots::side(word).map_err(|message| source.fault(word, message)));
    let mut grid = Grid::new(width?, height?, following);
    let (width, height) = (grid.width, grid.height);
    for y in 0..height {
        let row = lines.next().unwrap_or(source.end());
        if words(row).next().is_none_or(|word| number(word).is_some()) {
            return Err(
                source.fault(row, format_args!("the map ends after {y} of its {height} rows"))
            );
        }
        for (x, cell) in (0..width).zip(cells_of(row)) {
            let message = || format!("{} is not a cell: `.` is free, and `@` is not", quoted(cell));
            if is_free(cell).ok_or_else(|| source.fault(cell, message()))? {
                grid.set_free(Cell { x, y });
            }
        }
        let length = cells_of(row).count();
        if length != usize::from(width) {
            return Err(source.fault(row, format_args!("this row has {length} cells, not {width}")));
        }
    }
    Ok(grid)
}

fn robot(grid: &Grid, row: &str) -> std::result::Result<Robot, String> {
    let [y, x, to_y, to_x] =
        numbers(row).ok_or("expected four numbers: `row column row column`")?;
    let cell = |end, x, y| {
        robots::cell(grid, end, x, y).map_err(|_| {
            format!("the {end}, at row {} and column {}, is off the map", quoted(y), quoted(x))
        })
    };
    Ok(Robot { start: cell("start", x, y)?, goal: cell("goal", to_x, to_y)? })
}

/// The words of a line that is just so many numbers.
fn numbers<const N: usize>(line: &str) -> Option<[&str; N]> {
    let words: [&str; N] = words(line).take(N + 1).collect::<Vec<_>>().try_into().ok()?;
    words.iter().all(|word| number(word).is_some()).then_some(words)
}

/// Each character of a row, with or without spaces between them.
fn cells_of(row: &str) -> impl Iterator<Item = &str> {
    words(row).flat_map(|word| word.split_inclusive(|_| true))
}

fn is_free(cell: &str) -> Option<bool> {
    [".", "@"].contains(&cell).then_some(cell == ".")
}
