//! The tests of the command and the boards. `README.md` beside this file says what is where.

#[cfg(unix)]
mod board {
    mod bench;
    mod emulator;
    mod faults;
    mod images;
    mod pico;
    mod wire;
}
mod command {
    mod advice;
    mod bench;
    mod formats;
    mod formats_boards;
    mod formats_large;
    mod formats_robots;
    mod harness;
    mod show;
    mod solve;
    mod tiles;
}
mod layout;
mod support;
