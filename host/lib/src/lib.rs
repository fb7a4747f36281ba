#![doc = include_str!("../README.md")]

pub mod dispatch;
pub mod draw;
pub mod exchange;
pub mod formats;
pub mod generate;
pub mod judge;
pub mod puzzle;
mod report;
pub mod solve;
mod source;

pub use report::{Error, ErrorKind, Message, Note, NoteKind, Place, Result};
pub use source::Source;
