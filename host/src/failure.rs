//! How a run ends, and what is written on the way.

use std::fmt::Display;
use std::io::{self, Write};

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

    /// A failed write of the results. A reader that has seen enough is no error.
    pub fn output(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self { exit: Exit::Answered, text: String::new() },
            _ => Self::usage(format_args!("cannot write the output: {error}")),
        }
    }

    pub fn report(self) -> Exit {
        if !self.text.is_empty() {
            tell(self.text);
        }
        self.exit
    }
}

/// Writes to standard output.
pub fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(Failure::output)
}

/// Writes a line to standard error. If that is closed there is nobody left to tell.
pub fn tell(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

pub fn write_file(path: &std::path::Path, text: &str) -> Result<()> {
    std::fs::write(path, text)
        .map_err(|error| Failure::usage(format_args!("cannot write {}: {error}", path.display())))
}
