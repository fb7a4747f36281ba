//! What the library has to say, as values: errors, notes, and their words.

mod error;
mod json;
mod message;
mod note;

pub use self::error::{Error, ErrorKind, Place, Result};
pub(crate) use self::json::in_plain_words;
pub use self::message::Message;
pub(crate) use self::message::setting;
pub use self::note::{Note, NoteKind};
