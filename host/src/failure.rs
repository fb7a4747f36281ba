//! How a run ends.

use std::fmt::Display;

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
