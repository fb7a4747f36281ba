//! The firmware's application: it takes problems from the wire and searches in slices.

#![no_std]
#![forbid(unsafe_code)]

macro_rules! log {
    ($level:ident, $($arguments:tt)*) => {{
        #[cfg(feature = "defmt")]
        defmt::$level!($($arguments)*);
    }};
}

mod lamp;
mod platform;
mod self_test;
mod server;

pub use platform::{Buffers, Platform, SLICE, send, send_logs};
pub use server::run;
