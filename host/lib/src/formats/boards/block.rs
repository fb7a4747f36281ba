//! The words of one board, and the shape that its rows state.
//!
//! A text need not say how many rows a board has, because a board holds each tile once. A line of
//! new tiles belongs to the board above it, and a line of tiles that have been seen starts another.

use tinyida::tiles::{Board, Goal, MAX_CELLS, MAX_SIDE};

use super::{Found, Lines, tile};
use crate::formats::Size;
use crate::report::{Error, Result};
use crate::source::{Source, quoted};

/// More words than any board has. No more are gathered, however long a line is.
const TOO_MANY_WORDS: usize = 128;

/// The square that has this many cells.
pub fn square(cells: usize) -> Option<Size> {
    (2..=MAX_SIDE).find(|&side| usize::from(side).pow(2) == cells).map(|side| (side, side))
}

pub struct Block<'a> {
    source: &'a Source,
    words: Vec<&'a str>,
    rows: Vec<Row<'a>>,
    lines: usize,
    /// The tiles among the words: bit `n` stands for tile `n`.
    seen: u128,
}

struct Row<'a> {
    text: &'a str,
    length: usize,
}

/// The bit of `Block::seen` for a tile, or no bit if the number is too large for any board.
fn bit(tile: usize) -> u128 {
    if tile <= MAX_CELLS { 1 << tile } else { 0 }
}

impl<'a> Block<'a> {
    /// Takes the lines of the next board. If a heading has given its `cells`, it ends with them.
    pub fn read(lines: &mut Lines<'a>, cells: Option<usize>) -> Option<Self> {
        let first = lines.next()?;
        let mut block = Self::of_line(lines, first);
        while block.len() < TOO_MANY_WORDS && cells != Some(block.len()) {
            let mut after = lines.clone();
            match after.next().filter(|line| block.goes_on_with(lines.tiles(line))) {
                Some(line) => block.add_line(lines, line),
                None => break,
            }
            *lines = after;
        }
        Some(block)
    }

    /// A board that is all on this line, or part of a line.
    pub fn of_line(lines: &Lines<'a>, line: &'a str) -> Self {
        let mut block = Self::empty(lines.source);
        block.add_line(lines, line);
        block
    }

    /// A board of these words, which state no shape. There must be at least one.
    pub fn of_words(source: &'a Source, words: impl Iterator<Item = &'a str>) -> Self {
        let mut block = Self { lines: 1, ..Self::empty(source) };
        block.add_words(words);
        block.rows.push(Row { text: block.words[0], length: block.len() });
        block
    }

    fn empty(source: &'a Source) -> Self {
        Self { source, words: Vec::with_capacity(16), rows: Vec::new(), lines: 0, seen: 0 }
    }

    fn add_line(&mut self, lines: &Lines<'a>, line: &'a str) {
        self.lines += 1;
        for text in lines.rows(line) {
            let before = self.len();
            self.add_words(lines.tiles(text));
            self.rows.push(Row { text, length: self.len() - before });
        }
    }

    fn add_words(&mut self, words: impl Iterator<Item = &'a str>) {
        words.take(TOO_MANY_WORDS).for_each(|word| {
            self.seen |= tile(word).map_or(0, bit);
            self.words.push(word);
        });
    }

    fn goes_on_with(&self, line: impl Iterator<Item = &'a str>) -> bool {
        let (mut new, mut repeated) = (0, 0);
        for tile in line.take(TOO_MANY_WORDS).filter_map(tile) {
            if self.seen & bit(tile) == 0 {
                new += 1;
            } else {
                repeated += 1;
            }
            // One repeated tile may be a typo.
            if repeated > 1 {
                return false;
            }
        }
        let width = self.rows[0].length;
        if !self.is_permutation() || width == 1 && square(self.len()).is_none() {
            return true;
        }
        // The top rows of a board can be a smaller board, as `1 2 3` and `4 5 0` are. Only a row
        // of new tiles shows that there is more; a lone number is the next board's heading.
        let is_flat_square = width > MAX_SIDE.into() && square(width).is_some();
        !is_flat_square && new > repeated && new >= width.min(2)
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    pub fn is_one_line(&self) -> bool {
        self.lines == 1
    }

    pub fn start(&self) -> &'a str {
        self.words[0]
    }

    pub fn has_word(&self, test: impl Fn(&str) -> bool) -> bool {
        self.words.iter().any(|word| test(word))
    }

    /// Whether the words are each tile of some board once. The blank is 0 or the number of cells.
    fn is_permutation(&self) -> bool {
        let cells = self.len();
        let below_cells = || bit(cells) - 1;
        (4..=MAX_CELLS).contains(&cells)
            && (self.seen == below_cells() || self.seen == below_cells() - bit(0) + bit(cells))
    }

    /// Whether this is a board with no fault, though its shape may be unknown.
    pub fn is_board(&self) -> bool {
        self.is_permutation() && self.odd_row().is_none()
    }

    /// Whether this is a board but for a typo or two: most words are different, small numbers.
    pub fn resembles_a_board(&self) -> bool {
        let largest = self.rows[0].length.pow(2).max(2 * self.len());
        let mut tiles: Vec<usize> = self.words.iter().filter_map(|word| tile(word)).collect();
        tiles.retain(|&tile| tile <= largest);
        tiles.sort_unstable();
        tiles.dedup();
        let starts_with_tiles =
            self.words[..self.rows[0].length].iter().any(|it| tile(it).is_some());
        starts_with_tiles && tiles.len() >= 3 && 3 * tiles.len() > 2 * self.len()
    }

    /// Whether a judge, to whom line ends are only spaces, may read boards of this size from here.
    pub fn allows(&self, (width, height): Size) -> bool {
        let cells = usize::from(width * height);
        if self.len() > cells {
            // Several boards may share a line.
            return self.rows.len() == 1
                && self.len().is_multiple_of(cells)
                && !self.is_permutation();
        }
        let states_no_shape = self.odd_row().is_some() && !self.has_marked_rows();
        self.len() < cells
            || states_no_shape
            || self.stated_size().is_ok_and(|size| size.is_none_or(|it| it == (width, height)))
    }

    /// Whether some line marks out rows of its own.
    pub fn has_marked_rows(&self) -> bool {
        self.rows.len() > self.lines
    }

    /// The first row that is not as long as the others, and their length.
    fn odd_row(&self) -> Option<(&Row<'a>, usize)> {
        let usual = match &self.rows[..] {
            [_, second, third, ..] if second.length == third.length => second.length,
            rows => rows[0].length,
        };
        self.rows.iter().find(|row| row.length != usual).map(|row| (row, usual))
    }

    /// The size that the rows state. One row states none, and nor does one tile a line.
    pub fn stated_size(&self) -> Result<Option<Size>> {
        let (width, height) = (self.rows[0].length, self.rows.len());
        if let Some((row, usual)) = self.odd_row() {
            let (count, cells) = (self.len(), usual * height);
            let is_cut_short = row.length < usual && std::ptr::eq(row, &self.rows[height - 1]);
            let message = match is_cut_short {
                true => format!("the board ends after {count} of its {cells} numbers"),
                false => format!("{} numbers in this row, but another has {usual}", row.length),
            };
            return Err(self.misfit(row.text, message));
        }
        if width.min(height) == 1 && self.len() <= MAX_CELLS {
            return Ok(None);
        }
        if width.max(height) > MAX_SIDE.into() {
            let message = format!("this board is too large: the limit is {MAX_SIDE}x{MAX_SIDE}");
            return Err(self.source.fault(self.rows[0].text, message));
        }
        Ok(Some((width as u8, height as u8)))
    }

    /// An error about the shape. A bad word may well be its cause, so that is reported instead.
    pub fn misfit(&self, at: &str, message: String) -> Error {
        self.numbers().err().unwrap_or_else(|| self.source.fault(at, message))
    }

    /// The number that each word names, if they all name different ones.
    fn numbers(&self) -> Result<Vec<usize>> {
        // A 2x2 board is too likely to be the start of a larger one with a typo.
        let is_a_square_board = |numbers: &[usize]| {
            let cells = numbers.len();
            square(cells).is_some() && cells > 4 && numbers.iter().all(|&it| it < cells)
        };
        let (mut numbers, mut seen) = (Vec::with_capacity(self.len()), 0);
        for &word in &self.words {
            let message = match tile(word) {
                Some(number) if seen & bit(number) == 0 => {
                    seen |= bit(number);
                    numbers.push(number);
                    continue;
                }
                Some(number) if self.len() == numbers.len() + 1 && is_a_square_board(&numbers) => {
                    format!(
                        "tile {number} appears twice; if it is a figure after the board, leave it out"
                    )
                }
                Some(0) => "a second blank".into(),
                Some(number) => format!("tile {number} appears twice"),
                None => {
                    format!("{} is not a tile: expected a number, or 0 for the blank", quoted(word))
                }
            };
            return Err(self.source.fault(word, message));
        }
        Ok(numbers)
    }

    /// The tiles, with 0 for the blank. The size, if known, is for the error.
    pub fn tiles(&self, size: Option<Size>) -> Result<Vec<u8>> {
        let (numbers, cells) = (self.numbers()?, self.len());
        if let Some(at) = numbers.iter().position(|&number| number > cells) {
            let board = size.map_or("this".into(), |(width, height)| format!("a {width}x{height}"));
            let (last, word) = (cells - 1, self.words[at]);
            let message = format!("{board} board has tiles 1 to {last}, not {}", quoted(word));
            return Err(self.source.fault(word, message));
        }
        let mut blanks = (0..cells).filter(|&at| numbers[at] == 0 || numbers[at] == cells);
        match blanks.nth(1) {
            Some(at) => Err(self.source.fault(self.words[at], "a second blank")),
            None => Ok(numbers.into_iter().map(|number| (number % cells) as u8).collect()),
        }
    }

    pub fn board(&self, (width, height): Size) -> Result<Found<'a>> {
        let (count, cells) = (self.len(), usize::from(width * height));
        if count < cells {
            let message = format!("the board ends after {count} of its {cells} numbers");
            return Err(self.misfit(self.words[count - 1], message));
        }
        if count > cells {
            let message = format!("{count} numbers here, but a {width}x{height} board has {cells}");
            return Err(self.misfit(self.start(), message));
        }
        let board = Board::new(width, height, &self.tiles(Some((width, height)))?, Goal::default());
        let board = board.map_err(|error| self.source.fault(self.start(), error))?;
        Ok(Found { board, at: self.start() })
    }
}
