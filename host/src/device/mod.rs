//! Talking to a board, real or emulated.

mod image;
mod lifeline;
mod link;
pub mod port;
mod qemu;
mod session;

pub use image::Image;
pub use link::Link;
pub use qemu::Emulator;
pub use session::{Remote, Session};
