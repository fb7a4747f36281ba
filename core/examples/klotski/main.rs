//! Solves a Klotski layout: `klotski RAM_BYTES MAX_NODES < LAYOUT`.
//!
//! A move names where a piece's top left cell is and where it goes, from `a1` at the top left.

#[path = "../driver/mod.rs"]
mod driver;
mod layout;
mod rules;

use rules::{Klotski, WIDTH};

const GAME: driver::Game<Klotski> = driver::Game {
    sample: layout::SAMPLE,
    parse: &|rows| Ok((Klotski, layout::parse(rows)?)),
    show: |_, _, (from, to)| format!("{}-{}", name(from), name(to)),
};

fn name(cell: u8) -> String {
    format!("{}{}", char::from(b'a' + cell % WIDTH as u8), cell / WIDTH as u8 + 1)
}

fn main() -> std::process::ExitCode {
    GAME.main()
}

#[test]
fn the_traditional_layout_takes_81_moves_in_32_kib() {
    GAME.assert_sample(81, 32 * 1024, 50_000);
}

#[test]
fn a_jammed_layout_is_unsolvable() {
    let report = GAME.solve(".BBH\nJBBE\nAA.E\nGFCD\nIFCD", 32 * 1024, 1000).unwrap();
    assert!(report.starts_with("unsolvable, "), "{report}");
}

#[test]
fn bad_layouts_are_refused() {
    GAME.assert_refuses(&[
        ("", "five rows"),
        ("ABBC\nABBC\nDEEF\nDGHF\nI..JK", "five rows"),
        ("ABBC\nABBC\nDEEF\nDGHF\nI.?J", "a letter"),
        ("ABBC\nABBC\nDEEF\nDGHF\nI..A", "one piece"),
        (".BBA\nABB.\n....\n....\n....", "one piece"),
        ("A..C\nA..C\nDEEF\nDGHF\nI..J", "exactly one"),
    ]);
}
