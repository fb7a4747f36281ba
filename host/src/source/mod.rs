//! A file's text, and errors that point into it.

mod decode;
mod words;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use self::decode::decode;
use self::words::is_separator;
pub use self::words::{is_row_mark, number, quoted, words};
use crate::failure::{Exit, Failure, Result};

pub const MAX_BYTES: u64 = 64 << 20;
/// Bytes of a long line that are shown on each side of a fault.
const CONTEXT: usize = 400;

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
