//! MovingAI's `.map` and `.scen` files.

use tinyida::grid::{Cell, Following, Map, Problem, ProblemError, Robot};

use crate::failure::{Failure, Result};
use crate::puzzle::Grid;
use crate::source::{Source, number, quoted, words};

pub fn read(
    map: &Source,
    scenario: &Source,
    wanted: Option<usize>,
    following: bool,
) -> Result<Grid> {
    let mut grid = read_map(map, following)?;
    let is_version =
        |line: &&str| words(line).next().is_some_and(|it| it.eq_ignore_ascii_case("version"));
    let mut rows = scenario.filled_lines().peekable();
    rows.next_if(is_version);
    let walls = grid.map().map_err(Failure::usage)?;
    let (most, count) = (walls.max_robots(), wanted.unwrap_or_else(|| rows.clone().count().max(1)));
    if count > most {
        return Err(Failure::usage(format_args!(
            "{count} robots are too many: a state must pack into 64 bits, so the limit is {most} on \
             this map's {} free cells; use --robots {most} or fewer",
            walls.free_cells()
        )));
    }
    let rows: Vec<&str> = rows.take(count).collect();
    if rows.len() < count {
        let message = format!(
            "too few rows: {count} robots are asked for, and row {} is missing",
            rows.len() + 1
        );
        return Err(scenario.fault(scenario.end(), message));
    }
    let fault = |index: usize, message: &str| {
        scenario.fault(rows[index], format_args!("row {}: {message}", index + 1))
    };
    let robots = rows
        .iter()
        .enumerate()
        .map(|(index, row)| robot(row, &grid).map_err(|it| fault(index, &it)));
    let robots: Vec<Robot> = robots.collect::<Result<_>>()?;
    let on_wall = |end: &str, Cell { x, y }: Cell| format!("the {end} ({x},{y}) is on a wall");
    Problem::new(walls, &robots, Following::Allowed).map_err(|error| match error {
        ProblemError::BadStart(row) => fault(row, &on_wall("start", robots[row].start)),
        ProblemError::BadGoal(row) => fault(row, &on_wall("goal", robots[row].goal)),
        ProblemError::SharedStart(first, row) => {
            fault(row, &format!("row {} has the same start", first + 1))
        }
        ProblemError::SharedGoal(first, row) => {
            fault(row, &format!("row {} has the same goal", first + 1))
        }
        other => Failure::usage(other),
    })?;
    robots.into_iter().for_each(|robot| grid.add(robot));
    Ok(grid)
}

fn read_map(source: &Source, following: bool) -> Result<Grid> {
    let mut lines = source.filled_lines().map(str::trim);
    let (mut width, mut height) = (None, None);
    let (width, height) = loop {
        let line = lines.next().unwrap_or(source.end());
        let mut fields = words(line);
        let side = match fields.next().unwrap_or_default().to_lowercase().as_str() {
            "type" => continue,
            "width" => &mut width,
            "height" => &mut height,
            "map" => match width.zip(height) {
                Some(size) => break size,
                None => {
                    return Err(source.fault(line, "`height` and `width` must come before `map`"));
                }
            },
            _ => return Err(source.fault(line, "expected `type`, `height`, `width` or `map`")),
        };
        let value =
            fields.next().and_then(number).filter(|it| (1..=Map::MAX_SIDE.into()).contains(it));
        let fault = || source.fault(line, format_args!("a side must be 1 to {}", Map::MAX_SIDE));
        *side = Some(value.ok_or_else(fault)? as u16);
    };
    let mut grid = Grid::new(width, height, following);
    for y in 0..height {
        let short = || {
            source.fault(source.end(), format_args!("the map ends after {y} of its {height} rows"))
        };
        let row = lines.next().ok_or_else(short)?;
        for (x, (at, character)) in (0..width).zip(row.char_indices()) {
            match character {
                '.' | 'G' | 'S' => grid.set_free(Cell { x, y }),
                '@' | 'O' | 'T' | 'W' | '#' => {}
                _ => {
                    let text = &row[at..at + character.len_utf8()];
                    let message =
                        format!("{} is not a cell: `.GS` are free, `@OTW#` are not", quoted(text));
                    return Err(source.fault(text, message));
                }
            }
        }
        if row.len() != usize::from(width) {
            return Err(source.fault(
                row,
                format_args!("this row has {} cells, not {width}", row.chars().count()),
            ));
        }
    }
    match lines.next() {
        Some(extra) => {
            Err(source.fault(extra, format_args!("the map has more than its {height} rows")))
        }
        None => Ok(grid),
    }
}

/// A row is a bucket, the map's name, its width and height, the start, the goal and a distance.
fn robot(row: &str, grid: &Grid) -> std::result::Result<Robot, String> {
    // The name may hold spaces and digits, and the distance a decimal comma; so the strongest
    // separator wins, and fields are counted from the end.
    let separator = ['\t', ';', ','].into_iter().find(|&it| row.matches(it).count() >= 8);
    let fields =
        row.split(|it: char| separator.map_or(it.is_whitespace(), |separator| it == separator));
    let fields: Vec<&str> =
        fields.map(|it| it.trim().trim_matches('"')).filter(|it| !it.is_empty()).collect();
    let [_, _, .., width, height, x, y, to_x, to_y, _] = fields[..] else {
        return Err(format!("{} columns, but a scenario has 9", fields.len()));
    };
    let size = (number(width), number(height));
    if size != (Some(grid.width.into()), Some(grid.height.into())) {
        let (width, height) = (quoted(width), quoted(height));
        return Err(format!(
            "it is for a map of size {width} by {height}, but this one is {}x{}",
            grid.width, grid.height
        ));
    }
    let cell = |end: &str, x: &str, y: &str| {
        let within =
            |word: &str, side: u16| number(word).filter(|&it| it < side.into()).map(|it| it as u16);
        match (within(x, grid.width), within(y, grid.height)) {
            (Some(x), Some(y)) => Ok(Cell { x, y }),
            _ => Err(format!("the {end} {}, {} is off the map", quoted(x), quoted(y))),
        }
    };
    Ok(Robot { start: cell("start", x, y)?, goal: cell("goal", to_x, to_y)? })
}
