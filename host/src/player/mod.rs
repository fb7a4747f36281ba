//! Plays a plan as text: `frame` draws one step, and `terminal` shows one after another.

mod frame;
mod terminal;

pub use self::terminal::play;
