//! How a run ends.

use std::fmt::Display;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use tinyida_host::{Error, ErrorKind, Message};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Answered = 0,
    Wrong = 1,
    BadInput = 2,
    Limit = 3,
    Device = 4,
}

#[derive(Debug)]
pub struct Failure {
    pub exit: Exit,
    /// Ready for standard error.
    pub text: String,
}

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(exit: Exit, message: impl Display) -> Self {
        Self { exit, text: format!("error: {message}") }
    }

    pub fn usage(message: impl Display) -> Self {
        Self::new(Exit::BadInput, message)
    }

    pub fn device(message: impl Display, remedy: impl Display) -> Self {
        Self::new(Exit::Device, format_args!("{message}\nhelp: {remedy}"))
    }
}

impl From<Error> for Failure {
    /// An error in a text shows its line.
    fn from(error: Error) -> Self {
        let exit = match error.kind {
            ErrorKind::Limit => Exit::Limit,
            ErrorKind::Bug => Exit::Wrong,
            _ => Exit::BadInput,
        };
        let message = with_flags(&error.message);
        let mut failure = match &error.place {
            None => Self::new(exit, message),
            Some(place) => {
                let snippet = Snippet::source(&place.excerpt)
                    .line_start(place.line)
                    .path(&place.file)
                    .annotation(AnnotationKind::Primary.span(place.span.clone()));
                let title = Level::ERROR.primary_title(format!("line {}: {message}", place.line));
                Self { exit, text: Renderer::styled().render(&[title.element(snippet)]) }
            }
        };
        if let Some(help) = &error.help {
            failure.text += &format!("\nhelp: {}", with_flags(help));
        }
        failure
    }
}

/// The library's words, with each setting as its flag.
pub fn with_flags(message: &Message) -> String {
    message.spelled(|setting| format!("--{setting}"))
}
