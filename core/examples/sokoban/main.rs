//! Solves a Sokoban level in the fewest steps: `sokoban RAM_BYTES MAX_NODES < LEVEL`.
//!
//! The steps are `l`, `u`, `r` and `d`, in upper case when they push a box.

#[path = "../driver/mod.rs"]
mod driver;
mod rules;
mod xsb;

use rules::Sokoban;

const GAME: driver::Game<Sokoban> = driver::Game { sample: xsb::SAMPLE, parse: &xsb::parse, show };

/// Spells out a move, by tracing the walk back from behind the box.
fn show(level: &Sokoban, state: u128, (cell, side): (u8, u8)) -> String {
    let letter = |side: u8| ['l', 'u', 'r', 'd'][usize::from(side)];
    let walks = level.walks(state);
    let steps = |cell: Option<u8>| walks[usize::from(cell?)];
    let mut letters = vec![letter(side).to_ascii_uppercase()];
    let mut at = level.beside(cell, side + 2);
    while let Some((cell, nearer)) = at.zip(steps(at).and_then(|it| it.checked_sub(1))) {
        let side = (0..4).find(|side| steps(level.beside(cell, side + 2)) == Some(nearer));
        letters.extend(side.map(letter));
        at = side.and_then(|side| level.beside(cell, side + 2));
    }
    letters.into_iter().rev().collect()
}

fn main() -> std::process::ExitCode {
    GAME.main()
}

#[test]
fn the_sample_is_solved_in_32_kib() {
    GAME.assert_sample(44, 32 * 1024, 5000);
}

#[test]
fn walks_are_spelled_out() {
    let report = GAME.solve("#####\n#@  #\n# # #\n#.$ #\n#####", 1024, 100).unwrap();
    assert!(report.starts_with("rrddL\ncost 5, "), "{report}");
}

#[test]
fn titles_and_walled_off_ornaments_are_ignored() {
    let report = GAME.solve("; 1\n#######\n#@$.#*#\n#######\nTitle: One push", 1024, 100).unwrap();
    assert!(report.starts_with("R\ncost 1, "), "{report}");
}

#[test]
fn a_stuck_level_is_unsolvable() {
    for level in ["#########\n#@ $$ ..#\n#########", "#######\n#@ .#$#\n#######"] {
        let report = GAME.solve(level, 1024, 100).unwrap();
        assert!(report.starts_with("unsolvable, "), "{report}");
    }
}

#[test]
fn bad_levels_are_refused() {
    let long = format!("{0}\n#@$.{1}#\n{0}", "#".repeat(123), " ".repeat(118));
    GAME.assert_refuses(&[
        ("", "no row"),
        ("#####\n#@$.#\n#####\n; 2\n#####\n#@$.#\n#####", "one level"),
        ("#####\n\t#@$.#\n#####", "no tabs"),
        ("#####\n# $.#\n#####", "one player"),
        ("#####\n#@$ #\n#####", "as many"),
        ("#####\n#@$.\n#####", "enclose"),
        (&long, "120 floor"),
    ]);
}
