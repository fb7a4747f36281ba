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
    mod dispatch;
    mod formats;
    mod formats_boards;
    mod formats_robots;
    mod harness;
    mod large;
    mod plans;
    mod programs;
    mod show;
    mod solve;
    mod stress;
    mod sums;
    mod tables;
    mod tiles;
    mod writing;
}
mod layout;
mod support;
