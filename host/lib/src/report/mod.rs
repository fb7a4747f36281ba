//! What the library has to say, as values: errors, notes, and their words.

mod error;
mod message;
mod note;

pub use self::error::{Error, ErrorKind, Place, Result};
pub use self::message::Message;
pub(crate) use self::message::setting;
pub use self::note::{Note, NoteKind};
