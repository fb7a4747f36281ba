//! MovingAI's `.map` and `.scen` files, also as LaCAM and the League of Robot Runners write them.

use tinyida::grid::{Cell, Robot};

use super::{Claim, Puzzles, Settings, Spec, robots};
use crate::puzzle::{Grid, Puzzle};
use crate::report::setting::{NO_FOLLOWING, ROBOTS, SCEN};
use crate::report::{Error, Note, Result};
use crate::source::{Source, number, quoted, words};

pub const SPEC: Spec = Spec {
    name: "movingai",
    about: || format!("A MovingAI .map, with {SCEN}"),
    settings: &[SCEN, ROBOTS, NO_FOLLOWING],
    claims,
    read,
};

/// A scenario's row has 9 fields, and a few more if its map's name has spaces.
const MAX_FIELDS: usize = 64;

fn claims(source: &Source, _: &Settings) -> Result<Claim> {
    let keywords = source.filled_lines().take(4).filter_map(keyword).count();
    Ok((keywords >= 3 || is_scenario(source)).into())
}

fn read<'a>(map: &'a Source, settings: &Settings, notes: &mut Vec<Note>) -> Result<Puzzles<'a>> {
    let mut grid = read_map(map, !settings.no_following)?;
    let missing = || Error::input(format!("a MovingAI map needs its robots: add {SCEN} FILE"));
    add_robots(&mut grid, map, settings.scenario.as_ref().ok_or_else(missing)?, settings, notes)?;
    Ok(Box::new(std::iter::once(Ok(Puzzle::Grid(grid)))))
}

/// The word that a line of a header starts with.
fn keyword(line: &str) -> Option<&'static str> {
    let word = words(line).next()?;
    ["type", "height", "width", "map", "version"]
        .into_iter()
        .find(|it| it.eq_ignore_ascii_case(word))
}

/// The lines of a scenario that are robots. The line with its version may be absent.
fn rows(scenario: &Source) -> impl Iterator<Item = &str> + Clone {
    let mut rows = scenario.filled_lines().peekable();
    rows.next_if(|line| keyword(line) == Some("version"));
    rows
}

fn is_scenario(source: &Source) -> bool {
    let Some(first) = source.filled_lines().next() else { return false };
    let is_version =
        keyword(first) == Some("version") && words(first).nth(1).and_then(number).is_some();
    is_version || Row::parse(first).is_ok_and(|row| row.map.ends_with(".map"))
}

fn add_robots(
    grid: &mut Grid,
    map: &Source,
    scenario: &Source,
    settings: &Settings,
    notes: &mut Vec<Note>,
) -> Result<()> {
    let count = robots::count(settings.robots, || rows(scenario).count())?;
    let rows: Vec<&str> = rows(scenario).take(count).collect();
    if rows.len() < count {
        let message = format!(
            "too few rows: {count} robots are asked for, and {} is missing",
            robots::name(rows.len())
        );
        return Err(scenario.fault(scenario.end(), message));
    }
    let fault = |index: usize, message: &str| {
        scenario.fault(rows[index], format_args!("{}: {message}", robots::name(index)))
    };
    let (mut has_warned, mut other_size) = (false, None);
    for (index, text) in rows.iter().enumerate() {
        let row = Row::parse(text).map_err(|message| fault(index, &message))?;
        if !has_warned && map.is_file && names_another_file(&row.map, &map.name) {
            let (robot, named, given) = (robots::name(index), quoted(&row.map), &map.name);
            notes.push(Note::warning(format_args!(
                "{robot} of the scenario is for the map {named}, not {given}"
            )));
            has_warned = true;
        }
        grid.add(row.robot(grid).map_err(|message| fault(index, &message))?);
        other_size = other_size.or_else(|| row.other_size(grid));
    }
    robots::check(grid, settings, robots::name, fault)?;
    notes.extend(other_size.map(|size| Note::warning(format_args!("the scenario is for {size}"))));
    Ok(())
}

/// Folders and case do not count.
fn names_another_file(named: &str, given: &str) -> bool {
    let file = |path: &str| {
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path).to_lowercase();
        name.strip_suffix(".map").unwrap_or(&name).to_owned()
    };
    file(named) != file(given)
}

pub fn read_map(source: &Source, following: bool) -> Result<Grid> {
    let mut lines = source.filled_lines().map(str::trim);
    if is_scenario(source) {
        let message = format!("this is a scenario: give its map as FILE, and this with {SCEN}");
        return Err(source.fault(lines.next().unwrap_or(source.end()), message));
    }
    let (mut width, mut height) = (None, None);
    let (width, height) = loop {
        let line = lines.next().unwrap_or(source.end());
        let mut fields = words(line).skip(1);
        let side = match keyword(line).unwrap_or_default() {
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
        let value = robots::side(fields.next().unwrap_or_default());
        *side = Some(value.map_err(|message| source.fault(line, message))?);
    };
    let mut grid = Grid::new(width, height, following);
    for y in 0..height {
        let short = || {
            source.fault(source.end(), format_args!("the map ends after {y} of its {height} rows"))
        };
        let row = lines.next().ok_or_else(short)?;
        for (x, (at, character)) in (0..width).zip(row.char_indices()) {
            match character {
                '.' | 'G' | 'S' | 'E' => grid.set_free(Cell { x, y }),
                '@' | 'O' | 'T' | 'W' | '#' => {}
                _ => {
                    let text = &row[at..at + character.len_utf8()];
                    let message =
                        format!("{} is not a cell: `.GSE` are free, `@OTW#` are not", quoted(text));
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
struct Row<'a> {
    map: String,
    size: [&'a str; 2],
    start: [&'a str; 2],
    goal: [&'a str; 2],
}

impl<'a> Row<'a> {
    fn parse(row: &'a str) -> std::result::Result<Self, String> {
        // The name may hold spaces and digits, and the distance a decimal comma; so the strongest
        // separator wins, and fields are counted from the end.
        let separator = ['\t', ';', ','].into_iter().find(|&it| row.matches(it).nth(7).is_some());
        let fields =
            row.split(|it: char| separator.map_or(it.is_whitespace(), |separator| it == separator));
        let fields = fields.map(|it| it.trim().trim_matches('"')).filter(|it| !it.is_empty());
        let fields: Vec<&str> = fields.take(MAX_FIELDS + 1).collect();
        // A column too many must not pass for the end of the name.
        let is_too_long = |name: &[&str]| match name {
            [start @ .., end] if number(end).is_some() => {
                start.iter().any(|part| separator == Some('\t') || part.ends_with(".map"))
            }
            _ => false,
        };
        match fields[..] {
            ref fields if fields.len() > MAX_FIELDS => {
                Err(format!("over {MAX_FIELDS} columns, but a scenario has 9"))
            }
            [_, ref map @ .., width, height, x, y, to_x, to_y, _]
                if !map.is_empty() && !is_too_long(map) =>
            {
                Ok(Self {
                    map: map.join(" "),
                    size: [width, height],
                    start: [x, y],
                    goal: [to_x, to_y],
                })
            }
            ref fields => Err(format!("{} columns, but a scenario has 9", fields.len())),
        }
    }

    /// The row's size beside the map's, if they differ.
    fn other_size(&self, grid: &Grid) -> Option<String> {
        // Scenarios that are written by hand leave the size as `0 0`.
        let sizes = [[grid.width, grid.height], [0, 0]].map(|it| it.map(|side| Some(side.into())));
        (!sizes.contains(&self.size.map(number))).then(|| {
            let [width, height] = self.size.map(quoted);
            format!(
                "a map of size {width} by {height}, but this one is {}x{}",
                grid.width, grid.height
            )
        })
    }

    /// Another size is forgiven if it is two numbers, and the cells are on this map.
    fn robot(&self, grid: &Grid) -> std::result::Result<Robot, String> {
        let cell = |end, [x, y]: [&str; 2]| robots::cell(grid, end, x, y);
        let robot = cell("start", self.start)
            .and_then(|start| Ok(Robot { start, goal: cell("goal", self.goal)? }));
        let is_forgiven = robot.is_ok() && self.size.iter().all(|side| number(side).is_some());
        match self.other_size(grid) {
            Some(size) if !is_forgiven => Err(format!("it is for {size}")),
            _ => robot,
        }
    }
}
