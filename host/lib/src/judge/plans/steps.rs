//! A robots' plan with a line for each step: `t:(x,y),(x,y),`.

use tinyida::grid::Cell;

use crate::source::{number, words};

/// No plan has this many in a step, so a longer list is not kept.
pub const TOO_MANY_CELLS: usize = 1 << 16;

pub fn time_of(line: &str) -> Option<usize> {
    number(line.split_once(':')?.0.trim())
}

/// Whether a plan's first line is in this form, right or wrong: step 0, and only pairs of numbers.
pub fn has_the_form(line: &str) -> bool {
    let list = line.split_once(':').map_or("", |(_, list)| list);
    let is_number = |word: &str| number(word.strip_prefix('-').unwrap_or(word)).is_some();
    let is_pair = |(cell, _): (&str, &str)| words(cell).nth(2).is_none();
    time_of(line) == Some(0)
        && words(list).all(is_number)
        && list.split_once(')').is_none_or(is_pair)
}

/// The cells of a list of `x` and `y`, in any brackets.
pub fn cells_of(list: &str) -> Option<Vec<Cell>> {
    let coordinate = |word: &str| u16::try_from(number(word)?).ok();
    let (mut words, mut cells) = (words(list), Vec::new());
    while let Some(x) = words.next() {
        cells.push(Cell { x: coordinate(x)?, y: coordinate(words.next()?)? });
        if cells.len() == TOO_MANY_CELLS {
            return None;
        }
    }
    Some(cells)
}
