//! A file's text, and errors that point into it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use encoding_rs::CoderResult;

use crate::failure::{Exit, Failure, Result};

pub const MAX_BYTES: u64 = 64 << 20;
/// Bytes of a long line that are shown on each side of a fault.
const CONTEXT: usize = 400;
/// DOS editors end a file with this.
const END_OF_FILE: char = '\x1a';
/// A comment in an old encoding has a few bytes that are not UTF-8. Past this many, the decoder
/// would spend seconds on something that is no text at all.
const MOST_BAD_BYTES: usize = 1 << 20;

pub struct Source {
    pub name: String,
    text: String,
}

impl Source {
    /// Reads a file, or standard input for `None` or `-`.
    pub fn read(path: Option<&Path>) -> Result<Self> {
        let path = path.filter(|path| *path != Path::new("-"));
        let name = path.map_or("<stdin>".into(), |path| path.display().to_string());
        let mut bytes = Vec::new();
        match path {
            Some(path) => {
                File::open(path).and_then(|it| it.take(MAX_BYTES + 1).read_to_end(&mut bytes))
            }
            None => io::stdin().take(MAX_BYTES + 1).read_to_end(&mut bytes),
        }
        .map_err(|error| Failure::usage(format_args!("cannot read {name}: {error}")))?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(Failure::usage(format_args!("{name} is over the limit of 64 MiB")));
        }
        bytes.shrink_to_fit();
        match decode(&bytes) {
            (text, true) => Ok(Self { name, text }),
            (_, false) => Err(Failure::usage(format_args!(
                "{name} is in no known format: it is not text, so no --format can read it"
            ))),
        }
    }

    /// Of bytes that are no text, only enough is kept to show that.
    pub fn new(name: String, bytes: &[u8]) -> Self {
        Self { name, text: decode(bytes).0 }
    }

    /// A copy of the text's start, of about this many bytes.
    pub fn head(&self, bytes: usize) -> Self {
        let end = (0..=bytes.min(self.text.len()))
            .rev()
            .find(|&it| self.text.is_char_boundary(it))
            .unwrap_or(0);
        Self { name: self.name.clone(), text: self.text[..end].into() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The lines that hold more than separators.
    pub fn filled_lines(&self) -> impl Iterator<Item = &str> + Clone + Send {
        self.text.lines().filter(|line| !line.bytes().all(is_separator))
    }

    /// The end of the last line with anything on it, to point at when something is missing.
    pub fn end(&self) -> &str {
        &self.text[self.text.trim_end().len()..][..0]
    }

    fn offset(&self, part: &str) -> usize {
        part.as_ptr() as usize - self.text.as_ptr() as usize
    }

    /// All the text after `part`, a slice of this text.
    pub fn after(&self, part: &str) -> &str {
        &self.text[self.offset(part) + part.len()..]
    }

    /// The number of the line that `part`, a slice of this text, starts on.
    pub fn line_of(&self, part: &str) -> usize {
        1 + self.text[..self.offset(part)].bytes().filter(|&it| it == b'\n').count()
    }

    /// An error that shows `part`, a slice of this text, in its line.
    pub fn fault(&self, part: &str, message: impl Display) -> Failure {
        let at = self.offset(part);
        let before = self.text[..at].rsplit('\n').next().unwrap_or_default();
        let after = self.text[at..].split('\n').next().unwrap_or_default();
        let start = before.char_indices().rev().nth(CONTEXT).map_or(0, |(index, _)| index);
        let end = after.char_indices().nth(CONTEXT).map_or(after.len(), |(index, _)| index);
        let (lead, line) = (before.len() - start, self.line_of(part));
        let snippet = Snippet::source(&self.text[at - lead..at + end])
            .line_start(line)
            .path(&self.name)
            .annotation(AnnotationKind::Primary.span(lead..lead + part.len().min(end)));
        let title = Level::ERROR.primary_title(format!("line {line}: {message}"));
        Failure { exit: Exit::BadInput, text: Renderer::styled().render(&[title.element(snippet)]) }
    }
}

/// Undoes what editors and web pages do to plain text, so that no format has to. It also says
/// whether it came to the end.
fn decode(bytes: &[u8]) -> (String, bool) {
    let mut text = String::with_capacity(bytes.len());
    let has_line_feeds = bytes.contains(&b'\n');
    // A piece at a time, since bytes that are not text grow threefold as they are decoded.
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let (mut piece, mut rest, mut bad_bytes) = (String::with_capacity(1 << 16), bytes, 0);
    while bad_bytes <= MOST_BAD_BYTES {
        let (state, read, has_bad_bytes) = decoder.decode_to_string(rest, &mut piece, true);
        if has_bad_bytes {
            bad_bytes += piece.matches(char::REPLACEMENT_CHARACTER).count();
        }
        text.extend(piece.drain(..).filter_map(|it| plain(it, has_line_feeds)));
        rest = &rest[read..];
        if state == CoderResult::InputEmpty {
            break;
        }
    }
    text.truncate(text.trim_end_matches(END_OF_FILE).len());
    text.shrink_to_fit();
    (text, bad_bytes <= MOST_BAD_BYTES)
}

/// What a character stands for in plain text, if anything.
fn plain(character: char, has_line_feeds: bool) -> Option<char> {
    match character {
        '\r' if has_line_feeds => None,
        '\r' => Some('\n'),
        '\u{feff}' | '\u{200b}' => None,
        // One byte for each bad one keeps the text as small as its file.
        char::REPLACEMENT_CHARACTER => Some('?'),
        '\t' | '\n' => Some(character),
        _ if character.is_whitespace() => Some(' '),
        _ => Some(character),
    }
}

/// Whether people put this around numbers.
fn is_separator(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b',' | b'"' | b'\'') || is_row_mark(byte)
}

/// The separators that can also part the rows of a board.
pub fn is_row_mark(byte: u8) -> bool {
    matches!(byte, b';' | b'|' | b'/' | b'[' | b']' | b'(' | b')' | b'{' | b'}')
}

/// The words of some text, between any separators.
pub fn words(mut text: &str) -> impl Iterator<Item = &str> + Clone + Send {
    std::iter::from_fn(move || {
        text = &text[text.bytes().position(|it| !is_separator(it))?..];
        let word;
        (word, text) = text.split_at(text.bytes().position(is_separator).unwrap_or(text.len()));
        Some(word)
    })
}

/// A whole number; one that is too large for any limit saturates.
pub fn number(word: &str) -> Option<usize> {
    let (digits, rest) =
        word.as_bytes().split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    // Spreadsheets and data frames write 7 as 7.0.
    let is_whole = match rest {
        [] => true,
        [b'.', fraction @ ..] => fraction.iter().all(|&it| it == b'0'),
        _ => false,
    };
    let append =
        |value: usize, digit: &u8| value.saturating_mul(10).saturating_add((digit - b'0').into());
    (is_whole && !digits.is_empty()).then(|| digits.iter().fold(0, append))
}

/// A word, short enough for a message.
pub fn quoted(word: &str) -> String {
    let short: String = word.chars().take(24).collect();
    format!("`{}{}`", short.escape_debug(), if short.len() < word.len() { "..." } else { "" })
}
