//! How tiles are written: comments, blanks, hex digits, and digits that are run together.

use tinyida::tiles::MAX_CELLS;

use crate::source::{Source, is_row_mark, is_separator, number, words};

const BLANKS: [&str; 8] = ["_", "__", "x", "X", ".", "*", "-", "#"];
/// The words that show how a text is spelled: enough to reach past its first board.
const SAMPLE_WORDS: usize = 2 * MAX_CELLS;
/// The first board is on one of so many lines, below a count and a size.
const SAMPLE_LINES: usize = 3;
/// A word that is this long is a whole board, rather than one row.
const PACKED_BOARD: usize = 9;
/// No file holds this many boards, so a greater number is a packed board with a typo.
const TOO_MANY_BOARDS: usize = 10_000_000;

/// The tile that a word names, with 0 for the blank.
pub fn tile(word: &str) -> Option<usize> {
    let hex_digit = || usize::from_str_radix(word, 16).ok().filter(|_| word.len() == 1);
    let is_blank = || BLANKS.contains(&word) || word.strip_prefix('-').and_then(number) == Some(1);
    number(word).or_else(|| is_blank().then_some(0)).or_else(hex_digit)
}

/// A count or an index, which may be written `7`, `7.`, `7)` or `7:`.
pub fn label(word: &str) -> Option<usize> {
    number(word.strip_suffix(':').unwrap_or(word)).filter(|&it| it < TOO_MANY_BOARDS)
}

/// The lines of a text that hold more than separators, without their comments.
#[derive(Clone)]
pub struct Lines<'a> {
    pub source: &'a Source,
    rest: &'a str,
    /// Each character of a word is a tile, as in `405`.
    pub packed: bool,
    /// `#` is the blank, as in `4#5`. It then starts a comment only if words follow it.
    hash_is_blank: bool,
    /// `_` joins the rows of a board, as in `253_16x_478`, and so it is no blank.
    underscore_joins: bool,
}

impl<'a> Lines<'a> {
    /// Tells the spelling from the start of the text, and keeps to it.
    pub fn new(source: &'a Source) -> Self {
        let mut lines = Self {
            source,
            rest: source.text(),
            packed: false,
            hash_is_blank: true,
            underscore_joins: false,
        };
        lines.skip_variable_name();
        lines.underscore_joins = lines.clone().take(SAMPLE_LINES).any(has_joined_rows);
        // A packed board has fewer words than the sizes and indexes around it, but more characters.
        let sample: Vec<&str> =
            lines.clone().flat_map(|line| lines.words(line)).take(SAMPLE_WORDS).collect();
        let characters = |test: fn(&str) -> bool| -> usize {
            sample.iter().filter(|word| test(word)).map(|word| word.len()).sum()
        };
        lines.packed = characters(looks_packed) >= characters(|word| word.len() <= 2).max(1);
        lines.hash_is_blank = !Self { hash_is_blank: false, ..lines }.has_a_blank();
        lines
    }

    /// LeetCode writes `board = [[1,2],[3,0]]`. Two names may be a start and a goal, so they stay.
    fn skip_variable_name(&mut self) {
        if let Some((name, value)) = self.rest.split_once('=')
            && name.trim_start().chars().all(|it| it.is_alphabetic() || " :_".contains(it))
            && value.trim_start().starts_with(['[', '{', '('])
            && !value.contains('=')
        {
            self.rest = value;
        }
    }

    /// Takes the next word alone. What follows it on its line becomes the next line.
    pub fn next_word(&mut self) -> Option<&'a str> {
        let word = words(self.next()?).next()?;
        self.rest = self.source.after(word);
        Some(word)
    }

    fn has_a_blank(&self) -> bool {
        let mut lines = self.clone().peekable();
        // The zeros in a count of 100 are not blanks.
        lines.next_if(|line| words(line).map(|word| label(word).is_some()).eq([true]));
        let tiles = lines.flat_map(|line| self.tiles(line));
        tiles.take(SAMPLE_WORDS).any(|word| tile(word) == Some(0))
    }

    fn words(&self, text: &'a str) -> impl Iterator<Item = &'a str> + Clone + Send + use<'a> {
        let most_parts = if self.underscore_joins { usize::MAX } else { 1 };
        words(text).flat_map(move |word| word.splitn(most_parts, '_')).filter(|it| !it.is_empty())
    }

    /// The words of a line, or of part of one, with one tile in each.
    pub fn tiles(&self, text: &'a str) -> impl Iterator<Item = &'a str> + Clone + Send + use<'a> {
        // A packed board with a line to itself is plain to see among boards of any spelling.
        let is_alone = self.words(text).nth(1).is_none();
        let shortest = match (self.packed, is_alone) {
            (true, _) => 3,
            (false, true) => PACKED_BOARD,
            (false, false) => usize::MAX,
        };
        self.words(text).flat_map(move |word| {
            let digits = Some(word).filter(|it| it.len() >= shortest).and_then(packed_digits);
            let (word, step) = digits.map_or((word, word.len()), |digits| (digits, 1));
            (0..word.len()).step_by(step).map(move |at| &word[at..at + step])
        })
    }

    /// The rows that a line marks out, as in `1 2/3 0`, `[[1,2],[3,0]]` or `123 450`. A line that
    /// marks none is one row. No more are given than a board has cells.
    pub fn rows(&self, line: &'a str) -> Vec<&'a str> {
        let is_row = |part: &&str| self.tiles(part).nth(1).is_some();
        // These marks also go between single tiles, so the first that parts rows of several counts.
        if self.underscore_joins || line.bytes().any(is_row_mark) {
            let joint = self.underscore_joins.then_some("_");
            for marks in joint.into_iter().chain(["/", "[](){}", ";", "|"]) {
                let parts = line.split(|it| marks.contains(it));
                let parts = parts.filter(|part| words(part).next().is_some());
                let rows: Vec<&str> = parts.take(MAX_CELLS).collect();
                if rows.len() > 1 && rows.iter().all(is_row) {
                    return rows;
                }
            }
        }
        if self.packed {
            let rows: Vec<&str> = self.words(line).take(MAX_CELLS).collect();
            if rows.iter().all(|word| word.len() < PACKED_BOARD && is_row(word)) {
                return rows;
            }
        }
        vec![line]
    }

    fn without_comment(&self, line: &'a str) -> &'a str {
        let starts_comment = |&(at, _): &(usize, &str)| {
            !self.hash_is_blank || line[at + 1..].split('#').next().is_some_and(is_prose)
        };
        line.match_indices('#').find(starts_comment).map_or(line, |(at, _)| &line[..at])
    }

    /// Where the next line ends. JSON printers spread a row's numbers over a line each; between
    /// its brackets, such a row counts as one line.
    fn line_end(&self) -> usize {
        let end = self.rest.find('\n').unwrap_or(self.rest.len());
        if self.rest[..end].trim_end().ends_with('[')
            && let Some(length) = self.rest[end..].find(['[', ']'])
            && self.rest[end + length..].starts_with(']')
            && self.rest[end..end + length].lines().all(|line| words(line).nth(1).is_none())
        {
            return end + length;
        }
        end
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        loop {
            self.rest = self.rest.trim_ascii_start();
            if self.rest.is_empty() {
                return None;
            }
            let line;
            (line, self.rest) = self.rest.split_at(self.line_end());
            let line = self.without_comment(line);
            if words(line).next().is_some() && !is_decoration(line) {
                return Some(line);
            }
        }
    }
}

/// Whether `_` stands between rows of one length, in a line that does not need it as its blank.
fn has_joined_rows(line: &str) -> bool {
    let is_padding = |it: char| u8::try_from(it).is_ok_and(is_separator);
    let rows: Vec<&str> = line.trim_matches(is_padding).split('_').take(MAX_CELLS).collect();
    let tiles = |row| match words(row).take(MAX_CELLS).collect::<Vec<_>>()[..] {
        [packed] => packed.split_inclusive(|_| true).take(MAX_CELLS).map(tile).collect(),
        ref spaced => spaced.iter().copied().map(tile).collect::<Vec<_>>(),
    };
    // With a space beside it, `_` is a word of its own.
    let is_tight = |row: &&str| !row.is_empty() && row.trim_matches(is_padding) == *row;
    if rows.len() < 2 || !rows.iter().all(is_tight) {
        return false;
    }
    let rows: Vec<Vec<Option<usize>>> = rows.into_iter().map(tiles).collect();
    rows.iter().all(|row| row.len() > 1 && row.len() == rows[0].len())
        && (rows.len() > 2 || rows.concat().contains(&Some(0)))
}

/// Whether a whole line is a comment of another language, or a rule such as `+--+--+`.
fn is_decoration(line: &str) -> bool {
    let is_rule = || line.trim_end().len() > 2 && line.bytes().all(|it| b"-=+| ".contains(&it));
    line.starts_with("//") || line.starts_with('%') || is_rule()
}

/// Whether a text has more letters than hex digits and one typo would account for.
fn is_prose(text: &str) -> bool {
    let mut letters = text.chars().filter(|it| it.is_alphabetic());
    letters.clone().nth(1).is_some() && letters.any(|it| !it.is_ascii_hexdigit())
}

/// Whether a word makes more sense as several tiles than as one.
fn looks_packed(word: &str) -> bool {
    word.len() >= 3 && packed_digits(word).is_some() && tile(word).is_none_or(|it| it > MAX_CELLS)
}

/// The characters of a word, if each can be a tile. A 4x4 board may be a hex literal.
fn packed_digits(word: &str) -> Option<&str> {
    let literal = word.trim_end_matches(['u', 'U', 'l', 'L']);
    let digits = match (literal.get(..2), literal.len()) {
        (Some("0x" | "0X"), 18) => &literal[2..],
        // The literal's leading zero has been dropped, and its `x` stands in for that blank.
        (Some("0x" | "0X"), 17) => &literal[1..],
        _ => word,
    };
    let is_tile = |at: usize| digits.get(at..=at).and_then(tile).is_some();
    (digits.len() <= MAX_CELLS && (0..digits.len()).all(is_tile)).then_some(digits)
}
