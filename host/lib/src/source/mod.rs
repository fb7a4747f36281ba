//! A file's text, and errors that point into it.

mod decode;
mod words;

use std::fmt::Display;
use std::hint::black_box;

use self::decode::decode;
pub(crate) use self::words::{is_row_mark, is_separator, number, quoted, words};
use crate::report::setting::FORMAT;
use crate::report::{Error, ErrorKind, Place, Result};

/// Bytes of a long line that are shown on each side of a fault.
const CONTEXT: usize = 400;
/// Enough for a robot's cells at 5,000 steps or more.
const BYTES_A_PATH: u64 = 64 << 10;

/// A named text, with what editors do to line ends, spaces and encodings undone.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// What errors call it.
    pub name: String,
    /// Whether the name is a file's own, and not that of a pipe or of a box on a page.
    pub is_file: bool,
    text: String,
}

impl Source {
    /// The most that [`checked`](Self::checked) takes.
    pub const MAX_BYTES: u64 = 64 << 20;

    /// The text of a user's input. Bytes that are too many, or are no text, are refused.
    pub fn checked(name: String, bytes: &[u8]) -> Result<Self> {
        Self::checked_up_to(Self::MAX_BYTES, name, bytes)
    }

    /// The most bytes that a plan for so many robots may have. It is a whole number of MiB.
    pub fn max_bytes_for(robots: usize) -> u64 {
        (robots as u64 * BYTES_A_PATH).next_multiple_of(1 << 20).max(Self::MAX_BYTES)
    }

    /// Like [`checked`](Self::checked), with another limit.
    pub fn checked_up_to(most: u64, name: String, bytes: &[u8]) -> Result<Self> {
        if bytes.len() as u64 > most {
            return Err(Error::input(format_args!(
                "{name} is over the limit of {} MiB",
                most >> 20
            )));
        }
        // A failure to allocate the text itself would abort the process.
        if black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes.len()).is_err() {
            let message = format!("this machine has no memory to read {name}");
            return Err(Error::new(ErrorKind::Resources, message));
        }
        match decode(bytes) {
            (text, true) => Ok(Self { name, is_file: false, text }),
            (_, false) => Err(Error::input(format_args!(
                "{name} is in no known format: it is not text, so no {FORMAT} can read it"
            ))),
        }
    }

    /// The text of any bytes. Of bytes that are no text, only enough is kept to show that.
    pub fn new(name: String, bytes: &[u8]) -> Self {
        Self { name, is_file: false, text: decode(bytes).0 }
    }

    /// A copy of the text's start, of about this many bytes.
    pub(crate) fn head(&self, bytes: usize) -> Self {
        let end = (0..=bytes.min(self.text.len()))
            .rev()
            .find(|&it| self.text.is_char_boundary(it))
            .unwrap_or(0);
        Self { name: self.name.clone(), text: self.text[..end].into(), ..*self }
    }

    /// The text, with a line feed for each line end.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The lines that hold more than separators.
    pub(crate) fn filled_lines(&self) -> impl Iterator<Item = &str> + Clone + Send {
        self.text.lines().filter(|line| !line.bytes().all(is_separator))
    }

    /// The end of the last line with anything on it, to point at when something is missing.
    pub(crate) fn end(&self) -> &str {
        &self.text[self.text.trim_end().len()..][..0]
    }

    fn offset(&self, part: &str) -> usize {
        part.as_ptr() as usize - self.text.as_ptr() as usize
    }

    /// All the text after `part`, a slice of this text.
    pub(crate) fn after(&self, part: &str) -> &str {
        &self.text[self.offset(part) + part.len()..]
    }

    /// The number of the line that `part`, a slice of this text, starts on.
    pub(crate) fn line_of(&self, part: &str) -> usize {
        1 + self.text[..self.offset(part)].bytes().filter(|&it| it == b'\n').count()
    }

    /// An error that shows `part`, a slice of this text, in its line.
    pub(crate) fn fault(&self, part: &str, message: impl Display) -> Error {
        let at = self.offset(part);
        let before = self.text[..at].rsplit('\n').next().unwrap_or_default();
        let after = self.text[at..].split('\n').next().unwrap_or_default();
        let start = before.char_indices().rev().nth(CONTEXT).map_or(0, |(index, _)| index);
        let end = after.char_indices().nth(CONTEXT).map_or(after.len(), |(index, _)| index);
        let lead = before.len() - start;
        let place = Place {
            file: self.name.clone(),
            line: self.line_of(part),
            column: 1 + before.chars().count(),
            excerpt: self.text[at - lead..at + end].into(),
            span: lead..lead + part.len().min(end),
        };
        Error { place: Some(Box::new(place)), ..Error::input(message) }
    }
}
