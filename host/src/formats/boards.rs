//! The four formats of tile boards. They differ only in how boards are counted and laid out.

use tinyida::tiles::{Board, BoardError, Goal};

use super::{Format, Settings};
use crate::failure::{Failure, Result};
use crate::puzzle::Puzzle;
use crate::source::{Source, number, quoted, words};

const BLANKS: [&str; 6] = ["_", "x", "X", ".", "*", "-"];

/// The tiles in some text. Nine characters run together, as in `23415x768`, are nine tiles.
pub fn tokens(text: &str) -> impl Iterator<Item = &str> + Clone + Send {
    words(text).flat_map(|word| {
        let is_packed =
            word.len() == 9 && word.is_ascii() && ('1'..='8').all(|digit| word.contains(digit));
        let length = if is_packed { 1 } else { word.len() };
        (0..word.len()).step_by(length).map(move |at| &word[at..at + length])
    })
}

fn square(cells: usize) -> Option<(u8, u8)> {
    [2u8, 3, 4].into_iter().find(|side| usize::from(side * side) == cells).map(|side| (side, side))
}

pub fn reader<'a>(
    source: &'a Source,
    format: Format,
    settings: &Settings,
) -> Result<impl FnMut() -> Result<Option<Puzzle>> + Send + use<'a>> {
    let goal = settings.goal.unwrap_or_default();
    let (mut stream, mut lines) = (tokens(source.text()).peekable(), source.filled_lines());
    let size = match format {
        Format::Tiles => settings.size,
        Format::Poj1077 => Some((3, 3)),
        Format::Alds1 if holds_8_puzzles(source) => Some((3, 3)),
        _ => Some((4, 4)),
    };
    if settings.size.is_some() && settings.size != size {
        return Err(Failure::usage("--size does not match this format: use --format tiles"));
    }
    let mut promised = None;
    if format == Format::Uva10181 {
        let word = stream.next().unwrap_or(source.end());
        let count =
            number(word).ok_or_else(|| source.fault(word, "expected the number of boards"))?;
        promised = Some((word, count));
    }
    let mut read = 0;
    Ok(move || {
        let (size, tiles) = match size.filter(|_| format != Format::Tiles) {
            Some(size) => {
                match (stream.peek(), promised) {
                    (None, Some((word, count))) if read < count => {
                        let message = format!("{word} boards are promised, but there are {read}");
                        return Err(source.fault(word, message));
                    }
                    (Some(extra), Some((_, count))) if read == count => {
                        let message = format!("there are more than the {count} boards promised");
                        return Err(source.fault(extra, message));
                    }
                    (None, _) => return Ok(None),
                    _ => read += 1,
                }
                (size, stream.by_ref().take((size.0 * size.1).into()).collect())
            }
            None => match lines.next() {
                Some(line) => by_lines(source, line, &mut lines, size)?,
                None => return Ok(None),
            },
        };
        board(source, size, &tiles, goal).map(|board| Some(Puzzle::Tiles(board)))
    })
}

/// The first row tells the size, unless the text is a lone board laid out in some other way.
fn holds_8_puzzles(source: &Source) -> bool {
    let first_row = source.filled_lines().next().map_or(0, |line| tokens(line).take(17).count());
    match tokens(source.text()).take(17).count() {
        16 => false,
        9 => first_row != 4,
        _ => [3, 9].contains(&first_row),
    }
}

/// One board from a line or, if the line is one row of a known size, from as many as it has rows.
fn by_lines<'a>(
    source: &Source,
    line: &'a str,
    lines: &mut impl Iterator<Item = &'a str>,
    size: Option<(u8, u8)>,
) -> Result<((u8, u8), Vec<&'a str>)> {
    let mut tiles: Vec<&str> = tokens(line).take(17).collect();
    if let Some(word) = tiles.iter().find(|it| number(it).is_none() && !BLANKS.contains(it)) {
        return Err(not_a_tile(source, word));
    }
    let wrong_count = |line: &str, wanted: &str| {
        source.fault(
            line,
            format_args!("{} numbers on this line, but {wanted}", tokens(line).count()),
        )
    };
    let Some((width, height)) = size.or(square(tiles.len())) else {
        let remedy = "a square board has 4, 9 or 16; for another shape of up to 16, add --size WxH";
        return Err(wrong_count(line, remedy));
    };
    if tiles.len() == usize::from(width) {
        for row in lines.take(usize::from(height) - 1) {
            if tokens(row).count() != usize::from(width) {
                return Err(wrong_count(row, &format!("a row has {width}")));
            }
            tiles.extend(tokens(row));
        }
    } else if tiles.len() != usize::from(width * height) {
        return Err(wrong_count(line, &format!("a {width}x{height} board has {}", width * height)));
    }
    Ok(((width, height), tiles))
}

fn not_a_tile(source: &Source, word: &str) -> Failure {
    source.fault(
        word,
        format_args!("{} is not a tile: expected a number, or 0 for the blank", quoted(word)),
    )
}

fn board(source: &Source, (width, height): (u8, u8), words: &[&str], goal: Goal) -> Result<Board> {
    let cells = width * height;
    let tile = |word: &&str| match number(word) {
        Some(tile) if tile == usize::from(cells) => Ok(0),
        Some(tile) => Ok(u8::try_from(tile).unwrap_or(u8::MAX)),
        None if BLANKS.contains(word) => Ok(0),
        None => Err(not_a_tile(source, word)),
    };
    let tiles: Vec<u8> = words.iter().map(tile).collect::<Result<_>>()?;
    Board::new(width, height, &tiles, goal).map_err(|error| match error {
        BoardError::OutOfRange(at) => source.fault(
            words[at],
            format_args!("a {width}x{height} board has tiles 1 to {}, not {}", cells - 1, quoted(words[at])),
        ),
        BoardError::Repeated(at) if tiles[at] == 0 => source.fault(words[at], "a second blank"),
        BoardError::Repeated(at) => source.fault(words[at], format_args!("tile {} appears twice", tiles[at])),
        _ => source.fault(
            words.last().unwrap_or(&source.end()),
            format_args!(
                "the board ends after {} of its {cells} numbers; if it is not {width}x{height}, add --size WxH",
                words.len()
            ),
        ),
    })
}
