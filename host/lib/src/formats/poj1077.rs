//! POJ 1077 and HDU 1043: nine tiles a line, with `x` for the blank.

use super::boards::{self, Block, Lines};
use super::{Claim, Puzzles, Settings, Spec};
use crate::report::setting::FORMAT;
use crate::report::{Note, Result};
use crate::source::Source;

pub const SPEC: Spec = Spec {
    name: "poj1077",
    about: || "Nine tiles with x for the blank, as in HDU 1043 too; the answer is moves".into(),
    settings: boards::SETTINGS,
    claims,
    read,
};

fn claims(source: &Source, settings: &Settings) -> Result<Claim> {
    let mut lines = Lines::new(source);
    let is_x = |word: &str| word.eq_ignore_ascii_case("x");
    let is_plain = settings.size.is_none() && !settings.pairs;
    match Block::read(&mut lines, None).filter(|it| is_plain && it.len() == 9 && it.has_word(is_x))
    {
        Some(block) if block.is_one_line() => Ok(Claim::Yes),
        // The statement draws its boards in rows like these, and ALDS1's input has such rows too.
        Some(block) if !lines.packed => Err(source.fault(
            block.start(),
            format!(
                "this fits two formats: use {FORMAT} alds1 for the number of moves, \
             or {FORMAT} poj1077 for the moves"
            ),
        )),
        _ => Ok(Claim::No),
    }
}

fn read<'a>(source: &'a Source, settings: &Settings, _: &mut Vec<Note>) -> Result<Puzzles<'a>> {
    boards::puzzles(source, boards::stream(Lines::new(source), (3, 3), settings)?, settings)
}
