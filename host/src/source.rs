//! A file's text, and errors that point into it.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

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
        Ok(Self::new(name, &bytes))
    }

    /// Undoes what editors and web pages do to plain text, so that no format has to.
    pub fn new(name: String, bytes: &[u8]) -> Self {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let mut plain = String::with_capacity(text.len());
        let has_line_feeds = text.contains('\n');
        for character in text.trim_end_matches('\x1a').chars() {
            match character {
                '\r' if has_line_feeds => {}
                '\r' => plain.push('\n'),
                '\u{feff}' | '\u{200b}' => {}
                '\t' | '\n' => plain.push(character),
                _ if character.is_whitespace() => plain.push(' '),
                _ => plain.push(character),
            }
        }
        Self { name, text: plain }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The lines that hold more than separators.
    pub fn filled_lines(&self) -> impl Iterator<Item = &str> + Clone + Send {
        self.text.lines().filter(|line| words(line).next().is_some())
    }

    /// The end of the last line with anything on it, to point at when something is missing.
    pub fn end(&self) -> &str {
        &self.text[self.text.trim_end().len()..][..0]
    }

    fn offset(&self, part: &str) -> usize {
        part.as_ptr() as usize - self.text.as_ptr() as usize
    }

    /// The number of the line that `part`, a slice of this text, starts on.
    pub fn line_of(&self, part: &str) -> usize {
        1 + self.text[..self.offset(part)].matches('\n').count()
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

/// The words of some text, between any of the separators that people put around numbers.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone + Send {
    let separator = |it: char| it.is_ascii_whitespace() || ",;|/[](){}\"'".contains(it);
    text.split(separator).filter(|word| !word.is_empty())
}

/// A whole number; one that is too large for any limit saturates.
pub fn number(word: &str) -> Option<usize> {
    // Spreadsheets and data frames write 7 as 7.0.
    let digits = word.split_once('.').filter(|(_, rest)| rest.bytes().all(|it| it == b'0'));
    let digits = digits.map_or(word, |(whole, _)| whole);
    let is_number = !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(usize::MAX))
}

/// A word, short enough for a message.
pub fn quoted(word: &str) -> String {
    let short: String = word.chars().take(24).collect();
    format!("`{}{}`", short.escape_debug(), if short.len() < word.len() { "..." } else { "" })
}
