//! Drives a micromouse through a maze: `maze RAM_BYTES MAX_NODES < MAZE`.
//!
//! `F` is a cell forward and costs 2. `L` and `R` are quarter turns and cost 3.

mod drawing;
#[path = "../driver/mod.rs"]
mod driver;
mod rules;

const GAME: driver::Game<rules::Maze> = driver::Game {
    sample: drawing::SAMPLE,
    parse: &drawing::parse,
    show: |_, _, drive| ["F", "L", "R"][drive as usize].into(),
};

fn main() -> std::process::ExitCode {
    GAME.main()
}

#[test]
fn the_sample_is_solved_in_8_kib() {
    GAME.assert_sample(179, 8 * 1024, 5000);
}

#[test]
fn a_walled_in_goal_is_unsolvable_in_8_kib() {
    let walled = drawing::SAMPLE.replacen("G   G  ", "G   G |", 1);
    let report = GAME.solve(&walled, 8 * 1024, 5000).unwrap();
    assert!(report.starts_with("unsolvable, "), "{report}");
}

#[test]
fn bad_mazes_are_refused() {
    let changed = |from, to| drawing::SAMPLE.replace(from, to);
    GAME.assert_refuses(&[
        ("", "33 lines"),
        ("o---o\n| S |\no---o", "33 lines"),
        (&changed(" S ", " é"), "expected posts"),
        (&changed("---", "- -"), "expected posts"),
        (&changed("S", " "), "no start"),
        (&changed("G", " "), "no goal"),
        (&changed("G", "S"), "more than one"),
    ]);
}
