//! Tables such as Korf's: on each line an index, a board, and perhaps figures about the board.

use tinyida::tiles::MAX_SIDE;

use crate::formats::Size;
use crate::formats::boards::{Block, Lines, label, square, tile};
use crate::report::Result;
use crate::source::words;

/// A title, the names of the columns and a rule may stand above the table.
const MOST_TITLE_LINES: usize = 3;
/// The lines that show whether a text is a table. With several, one may have a typo.
const SAMPLE_LINES: usize = 3;

/// The lines of the table, if that is what the text is.
pub fn find<'a>(lines: &Lines<'a>, size: Option<Size>) -> Option<Lines<'a>> {
    let is_title = |line: &&str| words(line).next().and_then(label).is_none();
    let mut table = lines.clone();
    for _ in lines.clone().take(MOST_TITLE_LINES).take_while(is_title) {
        table.next();
    }
    let is_on_one_line = Block::read(&mut table.clone(), None)?.is_one_line();
    // `9 1 2 3 4 5 6 7 8 0` is an index and a board, but also a board as it stands.
    let as_they_stand: Vec<Block> =
        lines.clone().take(SAMPLE_LINES).map(|line| Block::of_line(lines, line)).collect();
    let is_plain = as_they_stand.iter().any(|it| it.is_board() && has_a_shape(it, size))
        || size.is_none() && as_they_stand.iter().all(Block::is_board);
    let has_a_sound_line = table.clone().take(SAMPLE_LINES).any(|line| is_sound(lines, line, size));
    // `1 2 3 4 5 6 7 0 8 1` is also a board and a figure. A line that is only that settles it.
    let has_boards_first = || {
        let mut rivals = table.clone().take_while(|line| starts_with_board(lines, line, size));
        rivals.any(|line| !is_sound(lines, line, size))
    };
    (is_on_one_line && !is_plain && has_a_sound_line && !has_boards_first()).then_some(table)
}

pub fn next_block<'a>(lines: &mut Lines<'a>, size: Option<Size>) -> Result<Option<Block<'a>>> {
    let Some(line) = lines.next() else { return Ok(None) };
    match split(lines, line, size) {
        Some((block, _)) => Ok(Some(block)),
        None => {
            Err(lines.source.fault(line, "expected an index and a board, as on the other lines"))
        }
    }
}

/// The board on a line, and the number of words after it.
fn split<'a>(lines: &Lines<'a>, line: &'a str, size: Option<Size>) -> Option<(Block<'a>, usize)> {
    let index = words(line).next().filter(|word| label(word).is_some())?;
    let rest = &line[line.find(index)? + index.len()..];
    words(rest).next()?;
    let all = Block::of_line(lines, rest);
    let side = all.len().isqrt().min(MAX_SIDE.into());
    let cells = size.map_or(side * side, |(width, height)| usize::from(width * height));
    if all.len() <= cells || all.has_marked_rows() && all.is_board() {
        return Some((all, 0));
    }
    Some((Block::of_words(lines.source, lines.tiles(rest).take(cells)), all.len() - cells))
}

/// Whether a line is surely a table's. A larger board with a typo can start like an index and a
/// small board, so figures may follow only a board with a plain blank, and only a few of them.
fn is_sound<'a>(lines: &Lines<'a>, line: &'a str, size: Option<Size>) -> bool {
    split(lines, line, size).is_some_and(|(block, figures)| {
        let side = block.len().isqrt();
        let may_have_figures = || {
            let is_blank = |word: &str| tile(word) == Some(0);
            side > 2 && figures <= 2 * side - 2 && block.has_word(is_blank)
        };
        block.is_board() && (figures == 0 || may_have_figures())
    })
}

/// Whether a line holds a board of the table's size if its index is taken as the first tile.
fn starts_with_board<'a>(lines: &Lines<'a>, line: &'a str, size: Option<Size>) -> bool {
    split(lines, line, size).is_some_and(|(block, _)| {
        Block::of_words(lines.source, lines.tiles(line).take(block.len())).is_board()
    })
}

fn has_a_shape(block: &Block, size: Option<Size>) -> bool {
    let is_of_size = |(width, height): Size| block.len() == usize::from(width * height);
    block.has_marked_rows() || square(block.len()).is_some() || size.is_some_and(is_of_size)
}
