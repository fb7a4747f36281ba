//! Recognises a format by the shape of its text.

use super::{Format, Settings, boards};
use crate::failure::Result;
use crate::source::{Source, number, words};

pub fn format(source: &Source, settings: &Settings) -> Result<Format> {
    let mut lines = source.filled_lines();
    let (first, second) = (lines.next().unwrap_or(source.end()), lines.next().unwrap_or_default());
    let head: Vec<&str> = boards::tokens(first).take(18).collect();
    let keyword = head.first().map(|word| word.to_lowercase()).unwrap_or_default();
    if keyword == "version" {
        return Err(
            source.fault(first, "this is a scenario: give its map as FILE, and this with --scen")
        );
    }
    if settings.scenario.is_some() || ["type", "height", "width"].contains(&keyword.as_str()) {
        return Ok(Format::Movingai);
    }
    let is_map_row = second.contains(['#', 'a', 'b', 'c', 'A', 'B', 'C'])
        || (!second.is_empty() && second.chars().all(|it| ". ".contains(it)));
    let has_digits = second.contains(|it: char| it.is_ascii_digit());
    let is_end = head.len() == 3 && words(first).all(|word| number(word) == Some(0));
    if second.trim_start().starts_with("##") || (is_map_row && !has_digits) || is_end {
        return Ok(Format::Halloween);
    }
    if settings.size.is_some() {
        return Ok(Format::Tiles);
    }
    // Enough to tell one board from several, however long the file is.
    let start: Vec<&str> = boards::tokens(source.text()).take(33).collect();
    let is_x = |token: &&str| token.eq_ignore_ascii_case("x");
    let is_small = |token: &&str| number(token).is_none_or(|tile| tile <= 4);
    let has_x = start.iter().take(9).any(is_x);
    // A count of 1 may share its line with the board, and a board may have one tile a line.
    let is_count = (head.len() == 1 && ![9, 16].contains(&start.len())) || head.len() == 17;
    Ok(match head.len() {
        _ if is_count && start.len() >= 17 => Format::Uva10181,
        9 if has_x => Format::Poj1077,
        _ if has_x && (head.len() == 3 || start.len() == 9) => {
            let at = start.iter().copied().find(is_x).unwrap_or(first);
            return Err(source.fault(
                at,
                "this fits two formats: use --format alds1 for the number of moves, \
                 or --format poj1077 for the moves",
            ));
        }
        // Four numbers are a 2x2 board, not a row, if they are small or a whole board follows.
        4 if start.iter().take(8).all(is_small) => Format::Tiles,
        4 if [9, 16].contains(&boards::tokens(second).take(17).count()) => Format::Tiles,
        _ if [9, 16].contains(&start.len()) => Format::Alds1,
        3 | 4 => Format::Alds1,
        _ => Format::Tiles,
    })
}
