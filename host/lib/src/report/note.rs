//! What a user should know, though the work goes on.

use std::fmt::Display;

use super::message::Message;

/// How much a note matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoteKind {
    /// How something was understood.
    Remark,
    /// Something is likely to be a mistake.
    Warning,
}

/// Something to tell the user beside the result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// How much it matters.
    pub kind: NoteKind,
    /// What to say.
    pub message: Message,
}

impl Note {
    pub(crate) fn remark(words: impl Display) -> Self {
        Self { kind: NoteKind::Remark, message: Message::new(words) }
    }

    pub(crate) fn warning(words: impl Display) -> Self {
        Self { kind: NoteKind::Warning, message: Message::new(words) }
    }
}
