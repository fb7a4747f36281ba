//! Boards of one size, read as a judge's programs read them: a line end is only a space.

use super::{Block, Found, Lines, Reader, label};
use crate::formats::{Settings, Size};
use crate::report::setting::{FORMAT, SIZE};
use crate::report::{Error, Result};
use crate::source::Source;

pub fn stream<'a>(
    lines: Lines<'a>,
    (width, height): Size,
    settings: &Settings,
) -> Result<impl Reader<'a> + use<'a>> {
    if settings.size.is_some_and(|size| size != (width, height)) {
        return Err(Error::input(format!("{SIZE} does not match this format: use {FORMAT} tiles")));
    }
    let (source, spelling) = (lines.source, lines.clone());
    // No judge writes `/` or brackets, so rows that they mark out are believed all the same.
    if let Some(block) = Block::read(&mut lines.clone(), None)
        && block.has_marked_rows()
        && block.is_board()
        && !block.allows((width, height))
    {
        let message = format!("these rows are not {width}x{height}: use {FORMAT} tiles");
        return Err(source.fault(block.start(), message));
    }
    let words = lines.flat_map(move |line| spelling.tiles(line));
    Ok(Stream { source, words, size: (width, height) })
}

/// The same, after a count of the boards.
pub fn counted_stream<'a>(
    mut lines: Lines<'a>,
    size: Size,
    settings: &Settings,
) -> Result<impl Reader<'a> + use<'a>> {
    let (source, cells) = (lines.source, usize::from(size.0 * size.1));
    let word = lines.next_word().unwrap_or(source.end());
    let count = label(word).ok_or_else(|| source.fault(word, "expected the number of boards"))?;
    // A wrong count may be no count at all, so it is checked before anything is answered. A tile
    // too many or too few is only a typo, which is reported after the answers before it.
    let mut tiles = lines.clone().flat_map(|line| lines.tiles(line));
    let found = (tiles.clone().count() + cells / 2) / cells;
    if found < count {
        let message = format!("{word} boards are promised, but there are {found}");
        return Err(source.fault(word, message));
    }
    if found > count {
        let message = format!("there are more than the {count} boards promised");
        return Err(source.fault(tiles.nth(count * cells).unwrap_or(word), message));
    }
    stream(lines.clone(), size, settings)
}

/// Whether the lines start with a board of this size, and state no other shape for it.
pub fn starts_with_board(lines: &Lines, size: Size) -> bool {
    let reads_one = |mut boards| matches!(Reader::next_board(&mut boards), Ok(Some(_)));
    Block::read(&mut lines.clone(), None).is_some_and(|block| block.allows(size))
        && stream(lines.clone(), size, &Settings::default()).is_ok_and(reads_one)
}

#[derive(Clone)]
struct Stream<'a, Words> {
    source: &'a Source,
    words: Words,
    size: Size,
}

impl<'a, Words> Reader<'a> for Stream<'a, Words>
where
    Words: Iterator<Item = &'a str> + Clone + Send + 'a,
{
    fn next_board(&mut self) -> Result<Option<Found<'a>>> {
        let cells = self.size.0 * self.size.1;
        let mut words = self.words.by_ref().take(cells.into()).peekable();
        if words.peek().is_none() {
            return Ok(None);
        }
        Block::of_words(self.source, words).board(self.size).map(Some)
    }
}
