//! The integration tests. `README.md` beside this file says what is where.

#[cfg(unix)]
mod board {
    mod bench;
    mod emulator;
    mod faults;
    mod wire;
}
mod command {
    mod bench;
    mod formats;
    mod harness;
    mod show;
    mod solve;
}
mod library {
    mod checker;
    mod engine;
    mod grid;
    mod guide;
    mod tiles;
}
mod support;
