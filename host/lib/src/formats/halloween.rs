//! Ghost maps: datasets of `w h n` and `h` rows, up to `0 0 0` or the end of the text.

use std::str::Lines;

use tinyida::grid::{Cell, Robot};

use super::{Claim, Puzzles, Settings, Spec, until_failure};
use crate::puzzle::{Grid, Puzzle, robot_name};
use crate::report::setting::NO_FOLLOWING;
use crate::report::{Note, Result};
use crate::source::{Source, number, quoted, words};

pub(super) const SPEC: Spec = Spec {
    name: "halloween",
    about: || "Ghost maps: POJ 3523, AOJ 1281, UVa 1601".into(),
    settings: &[NO_FOLLOWING],
    claims,
    read,
};

/// The judge's limits.
pub const LEAST_SIDE: u16 = 4;
pub const MOST_SIDE: u16 = 16;
pub const MOST_GHOSTS: usize = 3;

/// A line of numbers, then rows that have a ghost and little that is not a cell; or `0 0 0` alone.
fn claims(source: &Source, _: &Settings) -> Result<Claim> {
    let mut lines = source.filled_lines().peekable();
    let header: Vec<Option<usize>> = words(lines.next().unwrap_or_default()).map(number).collect();
    if lines.peek().is_none() {
        return Ok((header == [Some(0); 3]).into());
    }
    let is_row = |line: &&str| words(line).next().and_then(number).is_none();
    let rows: String = lines.take_while(is_row).take(MOST_SIDE.into()).collect();
    let is_ghost = |character: char| "abcABC".contains(character);
    let strangers = rows.chars().filter(|&it| !is_ghost(it) && !"#. \t".contains(it)).count();
    let is_map = rows.contains(is_ghost) && 8 * strangers <= rows.len();
    // One number may have a typo, but `height 300` starts a MovingAI map.
    let has_sizes = header.iter().any(Option::is_some) && !matches!(header[..], [None, Some(_)]);
    Ok((is_map && has_sizes).into())
}

fn read<'a>(source: &'a Source, settings: &Settings, _: &mut Vec<Note>) -> Result<Puzzles<'a>> {
    let (mut lines, following) = (source.text().lines(), !settings.no_following);
    let is_filled = |line: &&str| words(line).next().is_some();
    Ok(until_failure(move || {
        let Some(line) = lines.find(is_filled) else { return Ok(None) };
        match header(source, line)? {
            Some(sizes) => Ok(Some(Puzzle::Grid(map(source, line, sizes, &mut lines, following)?))),
            None => lines.find(is_filled).map_or(Ok(None), |extra| {
                Err(source.fault(extra, "there is more after `0 0 0`, which ends the input"))
            }),
        }
    }))
}

/// The width, height and number of ghosts, or `None` for `0 0 0`.
fn header(source: &Source, line: &str) -> Result<Option<[u16; 3]>> {
    let fields: Vec<(&str, Option<usize>)> =
        words(line).take(4).map(|it| (it, number(it))).collect();
    if fields.len() != 3 || fields.iter().any(|(_, value)| value.is_none()) {
        let message = if line.contains('#') {
            "expected `width height ghosts`; has the map above more rows than its height?"
        } else {
            "expected three numbers: `width height ghosts`"
        };
        return Err(source.fault(line, message));
    }
    if fields.iter().all(|&(_, value)| value == Some(0)) {
        return Ok(None);
    }
    let side = |name| (name, usize::from(LEAST_SIDE), usize::from(MOST_SIDE));
    let limits = [side("width"), side("height"), ("number of ghosts", 1, MOST_GHOSTS)];
    let mut sizes = [0; 3];
    for ((size, (word, value)), (name, least, most)) in sizes.iter_mut().zip(fields).zip(limits) {
        let fault = || source.fault(word, format_args!("the {name} must be {least} to {most}"));
        *size = value.filter(|it| (least..=most).contains(it)).ok_or_else(fault)? as u16;
    }
    Ok(Some(sizes))
}

fn map(
    source: &Source,
    header: &str,
    [width, height, ghosts]: [u16; 3],
    lines: &mut Lines<'_>,
    following: bool,
) -> Result<Grid> {
    let mut grid = Grid::new(width, height, following);
    let mut marks: [[Option<Cell>; 2]; 3] = [[None; 2]; 3];
    let mut walled = false;
    for y in 0..height {
        // Without a border, a line of spaces is a row of free cells.
        let is_row =
            |line: &&str| !line.trim().is_empty() || (!walled && line.len() == usize::from(width));
        let is_header = |line: &&str| words(line).take(3).filter_map(number).count() == 3;
        let Some(line) = lines.find(is_row).filter(|line| !is_header(line)) else {
            return Err(source.fault(header, format_args!("this map has {y} rows, not {height}")));
        };
        walled |= y == 0
            && line.trim().len() == usize::from(width)
            && line.trim().bytes().all(|it| it == b'#');
        let row = cells_of(line, usize::from(width), walled);
        for (x, (at, character)) in (0..width).zip(row.char_indices()) {
            let (cell, text) = (Cell { x, y }, &row[at..at + character.len_utf8()]);
            let ghost = "abc".find(character.to_ascii_lowercase());
            let fault = match (character, ghost) {
                ('#', _) => continue,
                (' ' | '.', _) => None,
                (_, Some(ghost)) if ghost >= usize::from(ghosts) => {
                    Some(format!("is not one of the {ghosts} ghosts"))
                }
                (_, Some(ghost)) => marks[ghost][usize::from(character.is_uppercase())]
                    .replace(cell)
                    .map(|_| "appears twice".into()),
                ('\t', _) => Some("is a tab, which could stand for any number of cells".into()),
                _ => Some(
                    "is not a cell: expected `#`, a space or `.`, `a` to `c`, or `A` to `C`".into(),
                ),
            };
            if let Some(fault) = fault {
                return Err(source.fault(text, format_args!("{} {fault}", quoted(text))));
            }
            grid.set_free(cell);
        }
        let length = row.chars().count();
        if length > usize::from(width) || (walled && length < usize::from(width)) {
            return Err(source.fault(row, format_args!("this row has {length} cells, not {width}")));
        }
        // Editors strip the spaces that end a row of a map with no border.
        (length as u16..width).for_each(|x| grid.set_free(Cell { x, y }));
    }
    for (ghost, marks) in marks.into_iter().enumerate().take(usize::from(ghosts)) {
        let [Some(start), Some(goal)] = marks else {
            let name = robot_name(ghost);
            let missing = if marks[0].is_none() { name } else { name.to_ascii_uppercase() };
            return Err(source.fault(header, format_args!("this map has no `{missing}`")));
        };
        grid.add(Robot { start, goal });
    }
    Ok(grid)
}

/// The line without the white space that lies outside the map.
fn cells_of(line: &str, width: usize, walled: bool) -> &str {
    if walled && line.trim().len() == width {
        return line.trim();
    }
    let end = line.trim_end().len();
    let spaces = line[end..].bytes().take_while(|&it| it == b' ').count();
    &line[..end.max(width.min(end + spaces))]
}
