//! Why there is no result.

use std::fmt;
use std::ops::Range;

use super::message::Message;

/// The result of anything in this library that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Whose trouble an error is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A text or a setting is wrong, or is past a stated limit.
    Input,
    /// An answer seems to be a plan, but in an unknown form. It may be right or wrong.
    Unreadable,
    /// The machine cannot lend what the work needs.
    Resources,
    /// A limit stopped a search whose result was needed.
    Limit,
    /// tinyida has caught a fault of its own.
    Bug,
}

/// A place in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The name of the text.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// The line, or the part of a long one that is near the place.
    pub excerpt: String,
    /// The bytes of the excerpt that are at fault.
    pub span: Range<usize>,
}

/// Why there is no result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// Whose trouble it is.
    pub kind: ErrorKind,
    /// What is wrong.
    pub message: Message,
    /// What to do about it, if the message does not say.
    pub help: Option<Message>,
    /// Where it is, if it is in a text.
    pub place: Option<Box<Place>>,
}

impl Error {
    /// An error with no help and no place.
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: Message::new(message), help: None, place: None }
    }

    pub(crate) fn input(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn with_help(self, help: Message) -> Self {
        Self { help: Some(help), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{}:{}:{}: ", place.file, place.line, place.column)?;
        }
        write!(f, "{}", self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "\nhelp: {help}"))
    }
}

impl std::error::Error for Error {}
