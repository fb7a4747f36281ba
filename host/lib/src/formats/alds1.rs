//! ALDS1_13_B and C: the 9 or 16 numbers of a board, on lines of any length.

use super::boards::{self, Lines};
use super::{Claim, Puzzles, Settings, Size, Spec};
use crate::report::{Note, Result};
use crate::source::Source;

pub const SPEC: Spec = Spec {
    name: "alds1",
    about: || "9 or 16 numbers on lines of any length: ALDS1_13_B and C".into(),
    settings: boards::SETTINGS,
    claims,
    read,
};

/// More tiles than a start and its goal have.
const ENOUGH_TILES: usize = 33;

fn claims(source: &Source, settings: &Settings) -> Result<Claim> {
    let lines = Lines::new(source);
    let size = size(&lines, settings).filter(|_| settings.size.is_none());
    Ok(size.is_some_and(|size| boards::starts_with_board(&lines, size)).into())
}

fn read<'a>(source: &'a Source, settings: &Settings, _: &mut Vec<Note>) -> Result<Puzzles<'a>> {
    let lines = Lines::new(source);
    let size = size(&lines, settings).unwrap_or((4, 4));
    boards::puzzles(source, boards::stream(lines, size, settings)?, settings)
}

/// The first line tells the size, unless the text is a lone board laid out in some other way.
fn size(lines: &Lines, settings: &Settings) -> Option<Size> {
    let in_first_line = lines.tiles(lines.clone().next()?).take(ENOUGH_TILES).count();
    let in_all = lines.clone().flat_map(|line| lines.tiles(line)).take(ENOUGH_TILES).count();
    match (in_first_line, in_all) {
        (4 | 16, _) | (_, 16) => Some((4, 4)),
        (3 | 9, _) | (_, 9) => Some((3, 3)),
        (18, _) if settings.pairs => Some((3, 3)),
        (32, _) if settings.pairs => Some((4, 4)),
        _ => None,
    }
}
