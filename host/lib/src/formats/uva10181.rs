//! UVa 10181: a count, then that many 4x4 boards.

use super::boards::{self, Block, Heading, Lines};
use super::{Claim, Puzzles, Settings, Size, Spec};
use crate::report::setting::FORMAT;
use crate::report::{Note, Result};
use crate::source::{Source, number, words};

pub const SPEC: Spec = Spec {
    name: "uva10181",
    about: || "A count, then 4x4 boards; the answer is moves".into(),
    settings: boards::SETTINGS,
    claims,
    read,
};

const FOUR_BY_FOUR: Size = (4, 4);
const CELLS: usize = 16;
const COUNT_AND_BOARD: usize = 1 + CELLS;

fn claims(source: &Source, settings: &Settings) -> Result<Claim> {
    let all = Lines::new(source);
    let mut lines = all.clone();
    let is_counted = lines.next_word().and_then(number).is_some();
    let is_plain = settings.size.is_none() && !settings.pairs;
    if !(is_plain && is_counted && boards::starts_with_board(&lines, FOUR_BY_FOUR)) {
        return Ok(Claim::No);
    }
    // The count has a line to itself, or shares one with the first board. If there is a number
    // before the second board too, those are indexes or sizes.
    let mut lengths = all.clone().map(|line| all.tiles(line).take(CELLS + 2).count());
    Ok(match (lengths.next(), lengths.next()) {
        (Some(COUNT_AND_BOARD), None) => Claim::YesWithNote(Note::remark(format!(
            "the first number is read as UVa 10181's count; if it is an index, add {FORMAT} tiles"
        ))),
        (Some(COUNT_AND_BOARD), Some(second)) => (second <= CELLS).into(),
        _ if all.clone().next().is_some_and(|line| words(line).nth(1).is_some()) => Claim::No,
        _ => (!second_board_has_a_heading(lines)).into(),
    })
}

fn second_board_has_a_heading(mut lines: Lines) -> bool {
    Block::read(&mut lines, None).is_some_and(|first| first.is_board() && first.len() == CELLS)
        && Heading::take(&mut lines).is_some()
        && Block::read(&mut lines, None).is_some_and(|second| second.resembles_a_board())
}

fn read<'a>(source: &'a Source, settings: &Settings, _: &mut Vec<Note>) -> Result<Puzzles<'a>> {
    boards::puzzles(
        source,
        boards::counted_stream(Lines::new(source), FOUR_BY_FOUR, settings)?,
        settings,
    )
}
