//! Reads one level in XSB: `#` wall, `@` player, `$` box, `.` goal, and `+` and `*` for a player or
//! box on a goal. Floor is a space, `-` or `_`. Titles and comments may stand before and after it.

use super::rules::{MAX_FLOOR, Sokoban, pack};

pub const SAMPLE: &str = "\
#########
#   #   #
# $  $$ #
## ## # #
# ...@  #
#   #   #
#########
";

/// A line and a column.
type Place = (usize, usize);

/// A row starts with a wall, or with a box on a goal that stands in for one.
fn is_row(line: &str) -> bool {
    line.trim_start_matches([' ', '\t', '-', '_']).starts_with(['#', '*'])
}

pub fn parse(lines: &[&str]) -> Result<(Sokoban, u128), &'static str> {
    let first = lines.iter().position(|line| is_row(line)).ok_or("there is no row of walls `#`")?;
    let last = lines.iter().rposition(|line| is_row(line)).unwrap_or(first);
    let rows = &lines[first..=last];
    if !rows.iter().flat_map(|row| row.chars()).all(|cell| "#@+$*. -_".contains(cell)) {
        return Err("give one level, made of `#@+$*.` and spaces, with no tabs");
    }
    let at = |(y, x): Place| rows.get(y).and_then(|row| row.as_bytes().get(x)).copied();
    let find = |kinds: &[u8]| -> Vec<Place> {
        let all = (0..rows.len()).flat_map(|y| (0..rows[y].len()).map(move |x| (y, x)));
        all.filter(|&place| at(place).is_some_and(|cell| kinds.contains(&cell))).collect()
    };
    let (mut floor, boxes, goals) = (find(b"@+"), find(b"$*"), find(b".+*"));
    if floor.len() != 1 {
        return Err("a level has exactly one player `@`");
    }
    if boxes.len() != goals.len() {
        return Err("a level has as many boxes as goals");
    }

    // The floor is numbered as a flood fill from the player finds it, so the player is on cell 0.
    let mut neighbours = [[None; 4]; MAX_FLOOR];
    for (cell, sides) in neighbours.iter_mut().enumerate() {
        let Some(&(y, x)) = floor.get(cell) else { break };
        let around = [(y, x.wrapping_sub(1)), (y.wrapping_sub(1), x), (y, x + 1), (y + 1, x)];
        for (side, place) in sides.iter_mut().zip(around) {
            if at(place).ok_or("the walls do not enclose the player")? != b'#' {
                *side = Some(number(&mut floor, place)?);
            }
        }
    }
    // Out of the player's reach, only a box or a goal that is on its own matters.
    let mut set = |places: Vec<Place>| -> Result<u128, &'static str> {
        let mut set = 0;
        for place in places {
            if at(place) != Some(b'*') || floor.contains(&place) {
                set |= 1 << number(&mut floor, place)?;
            }
        }
        Ok(set)
    };
    let (boxes, goals) = (set(boxes)?, set(goals)?);
    Ok((Sokoban::new(neighbours, goals), pack(boxes, 0)))
}

/// The number of a floor cell, which is added if it is new.
fn number(floor: &mut Vec<Place>, place: Place) -> Result<u8, &'static str> {
    if !floor.contains(&place) {
        floor.push(place);
    }
    let cell = floor.iter().take(MAX_FLOOR).position(|&other| other == place);
    Ok(cell.ok_or("a level has at most 120 floor cells")? as u8)
}
