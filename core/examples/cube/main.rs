//! Solves a 2x2x2 cube in the fewest face turns: `cube RAM_BYTES MAX_NODES < SCRAMBLE`.
//!
//! Its two read-only tables are made first, and are not part of `RAM_BYTES`.

#[path = "../driver/mod.rs"]
mod driver;
mod rules;
mod scramble;
mod tables;

use rules::{Cube, Turn};
use tinyida::patterns::Database;

fn show(_: &Cube, _: u64, (face, quarters): Turn) -> String {
    let suffix = ["", "2", "'"][usize::from(quarters) - 1];
    format!("{}{suffix}", scramble::FACE_NAMES[usize::from(face)])
}

fn with_game<T>(play: impl FnOnce(&driver::Game<Cube>) -> T) -> T {
    let bytes = [tables::orders(), tables::twists()].map(|it| it.expect("the indexes are sound"));
    let [orders, twists] = bytes.each_ref().map(|it| Database::new(it).expect("it was just made"));
    let parse = &|lines: &[&str]| Ok((Cube { orders, twists }, scramble::parse(lines)?));
    play(&driver::Game { sample: scramble::SAMPLE, parse, show })
}

fn main() -> std::process::ExitCode {
    with_game(|game| game.main())
}

#[test]
fn the_sample_takes_nine_turns_in_1_kib() {
    with_game(|game| game.assert_sample(9, 1024, 100_000));
}

#[test]
fn a_short_scramble_is_undone_however_it_is_typed() {
    for scramble in ["R U' F2", "RU’F2'", "R,\tU',\nF2"] {
        let report = with_game(|game| game.solve(scramble, 1024, 1000).unwrap());
        assert!(report.starts_with("F2 U R'\ncost 3, "), "{report}");
    }
}

#[test]
fn bad_scrambles_are_refused() {
    with_game(|game| game.assert_refuses(&["L", "R3", "R '", "r"].map(|it| (it, "a turn is"))));
}
