//! UVa 652: a count, then that many 3x3 boards with `x` for the blank.

use super::boards::{self, Block, Heading, Lines};
use super::{Claim, Puzzles, Settings, Size, Spec};
use crate::report::setting::FORMAT;
use crate::report::{Note, Result};
use crate::source::Source;

pub const SPEC: Spec = Spec {
    name: "uva652",
    about: || "A count, then nine tiles a line with x for the blank; the answer is moves".into(),
    settings: boards::SETTINGS,
    claims,
    read,
};

const THREE_BY_THREE: Size = (3, 3);
const CELLS: usize = 9;

fn claims(source: &Source, settings: &Settings) -> Result<Claim> {
    let mut lines = Lines::new(source);
    let Some(Heading::Number(_, count)) = lines.next().and_then(Heading::parse) else {
        return Ok(Claim::No);
    };
    let is_plain = settings.size.is_none() && !settings.pairs;
    let has_x = |block: &Block| block.has_word(|word| word.eq_ignore_ascii_case("x"));
    let first =
        Block::read(&mut lines, None).filter(|it| is_plain && it.len() == CELLS && has_x(it));
    let Some(first) = first else { return Ok(Claim::No) };
    // A 3 above a lone board is its size, and numbers above later boards are sizes or indexes.
    let is_lone = lines.clone().next().is_none();
    if is_lone && count == usize::from(THREE_BY_THREE.0) || Heading::take(&mut lines).is_some() {
        return Ok(Claim::No);
    }
    // Other judges have rows, or digits that are run together, and want the number of moves.
    Ok(match first.is_one_line() && !first.has_marked_rows() && !lines.packed {
        true => Claim::Yes,
        false => Claim::NoWithNote(Note::remark(format_args!(
            "the answers are numbers of moves; for UVa 652's moves, add {FORMAT} uva652"
        ))),
    })
}

fn read<'a>(source: &'a Source, settings: &Settings, _: &mut Vec<Note>) -> Result<Puzzles<'a>> {
    let boards = boards::counted_stream(Lines::new(source), THREE_BY_THREE, settings)?;
    boards::puzzles(source, boards, settings)
}
