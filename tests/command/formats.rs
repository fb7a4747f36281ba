//! Files as people save them, and broken ones.

use crate::support::command::{run, run_among};
use crate::support::text;

const BOARD: &str = "1 2 3 4\n6 7 8 0\n5 10 11 12\n9 13 14 15\n";
const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n...\n@.T\n";
const SCENARIO: &str =
    "version 1\n0\tm.map\t3\t2\t0\t0\t2\t0\t2.0\n0\tm.map\t3\t2\t2\t0\t0\t0\t2.0\n";
const UVA: &str =
    "2\n1 2 3 4\n5 6 7 8\n9 10 0 11\n13 14 15 12\n2 1 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 0\n";

const SPELLINGS: [fn(&str) -> String; 10] = [
    |it| it.replace('\n', "\r\n"),
    |it| it.replace('\n', "\r"),
    |it| it.replace('\n', " \t\n"),
    |it| it.replace('\n', "\n\n"),
    |it| it.replace(' ', "\u{a0}"),
    |it| format!("\u{feff}{it}"),
    |it| format!("\n\n{it}\n \n"),
    |it| format!("{it}\x1a"),
    |it| it.trim_end().into(),
    |it| it.lines().map(|line| format!("    {line}\n")).collect(),
];

fn robots(map: &str, scenario: &str, flags: &str) -> crate::support::command::Done {
    run_among(
        &format!("solve m.map --scen m.scen {flags}"),
        &[("m.map", map), ("m.scen", scenario)],
    )
}

#[test]
fn every_format_reads_every_spelling() {
    let ghosts = text("tests/samples/ghosts.in");
    let cases = [
        (&ghosts[..], "7\n36\n77\n"),
        (BOARD, "8\n"),
        ("1 2 3 4 5 6 7 0 8\n1 2 0 3\n", "1\n1\n"),
        (UVA, "RD\nThis puzzle is not solvable.\n"),
        ("2\n\n1 2 3 4 x 6 7 5 8\n\n2 1 3 4 5 6 7 8 x\n", "dr\n\nunsolvable\n"),
        ("2 3\n. . .\n@ . @\n2\n0 0 0 2\n0 2 0 0\n", "4\n"),
        ("1 2 3 4 x 6 7 5 8\n2 1 3 4 5 6 7 8 x\n", "dr\nunsolvable\n"),
    ];
    for (clean, answer) in cases {
        SPELLINGS.iter().for_each(|spell| run("solve", spell(clean)).printed(answer));
        let utf16 = format!("\u{feff}{clean}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>();
        run("solve", utf16).printed(answer);
    }
    SPELLINGS.iter().for_each(|spell| robots(&spell(MAP), &spell(SCENARIO), "").printed("4\n"));
}

#[test]
fn boards_may_be_laid_out_and_separated_in_any_ordinary_way() {
    for (from, to) in [
        (" ", "\t"),
        (" ", ", "),
        (" ", ";"),
        (" ", "\n"),
        ("\n", " "),
        (" 0", " _"),
        (" 0", " x"),
        (" 0", " 16"),
    ] {
        run("solve", BOARD.replace(from, to)).printed("8\n");
    }
    run("solve", "[[1, 3, 0], [4, 2, 5], [7, 8, 6]]").printed("4\n");
    run("solve", "1 2 3 4 6 7\n8 0 5 10 11 12\n9 13 14 15").printed("8\n");
    run("solve", BOARD.repeat(2)).printed("8\n8\n");
    run("solve", "1234x6758").printed("dr\n");
    run("solve", "1 2 3 0\n1 2 0 3\n0 2 1 3\n1 0 3 2\n").printed("0\n1\n2\n1\n");
    run("solve --size 3x2", "1 2 3 4 0 5\n1 2 0\n4 5 3\n").printed("1\n1\n");
    run("solve --goal blank-first", "1 0 2 3 4 5 6 7 8").printed("1\n");
}

#[test]
fn maps_may_use_dots_and_lack_an_end_or_a_border() {
    run("solve", "5 5 2\n#####\n#A#B#\n#...#\n#b#a#\n#####\n").printed("7\n");
    run("solve", "4 4 1\na   \n    \n    \n   A\n0 0 0\n").printed("6\n");
    run("solve", "4 4 1\n    \n a\n###\nA\n").printed("7\n");
    run("solve", "0 0 0\n").printed("");
    for separator in [" ", ",", ";"] {
        robots(MAP, &SCENARIO.replace("m.map", "my map 2.map").replace('\t', separator), "")
            .printed("4\n");
    }
}

#[test]
fn a_text_that_fits_two_formats_asks_which() {
    let rows = "1 2 3\n4 x 6\n7 5 8\n";
    run("solve", rows).said(2, "--format");
    run("solve --format alds1", rows).printed("2\n");
    run("solve --format poj1077", rows).printed("dr\n");
}

#[test]
fn broken_text_gets_its_line_and_cause() {
    let map = "5 5 2\n#####\n#A#B#\n#   #\n#b#a#\n#####\n";
    let cases = [
        (BOARD.replace("11", "10"), "line 3: tile 10 appears twice"),
        (BOARD.replace("15", "51"), "line 4: a 4x4 board has tiles 1 to 15, not `51`"),
        (BOARD.replace("15", "16"), "line 4: a second blank"),
        (BOARD.replace(" 7", " seven"), "line 2: `seven` is not a tile"),
        (BOARD.replace(" 15", ""), "line 4: the board ends after 15 of its 16 numbers"),
        ("1 2 3 4 5 0\n".into(), "--size"),
        (UVA.replacen('2', "3", 1), "line 1: 3 boards are promised, but there are 2"),
        (UVA.replacen('2', "1", 1), "line 6: there are more than the 1 boards"),
        (map.replace("#B", "#A"), "line 3: `A` appears twice"),
        (map.replace("#B", "# "), "line 1: this map has no `B`"),
        (map.replace("#   #", "# c #"), "line 4: `c` is not one of the 2 ghosts"),
        (map.replace("#   #", "#\t#"), "line 4: `\\t` is a tab"),
        (map.replace("#   #", "#  #"), "line 4: this row has 4 cells, not 5"),
        (map.replace("5 5", "5 6"), "line 1: this map has 5 rows, not 6"),
        (map.replace("5 5", "17 5"), "line 1: the width must be 4 to 16"),
        (format!("{map}0 0 0\n{map}"), "line 8: there is more after `0 0 0`"),
        (String::new(), "the input is empty"),
        (MAP.into(), "--scen"),
        (SCENARIO.into(), "this is a scenario"),
    ];
    for (text, cause) in cases {
        run("solve", text).said(2, cause);
    }
    run("solve", vec![b' '; (64 << 20) + 1]).said(2, "limit of 64 MiB");
    run("solve missing.in", "").said(2, "cannot read missing.in");
    run("solve --no-following", BOARD).said(2, "does not apply");
}

#[test]
fn a_bad_scenario_names_its_robot_from_0() {
    let second = |fields: &str| format!("version 1\n0 m.map 3 2 0 0 2 0 2\n0 m.map {fields} 2\n");
    let cases = [
        ("3 2 0 1 0 0", "line 3: robot 1: the start (0,1) is on a wall"),
        ("3 2 1 0 2 1", "line 3: robot 1: the goal (2,1) is on a wall"),
        ("3 2 3 0 0 0", "line 3: robot 1: the start `3`, `0` is off the map"),
        ("3 2 0 0 1 0", "line 3: robot 1: robot 0 has the same start"),
        ("3 2 1 0 2 0", "line 3: robot 1: robot 0 has the same goal"),
        ("4 2 3 0 0 0", "line 3: robot 1: it is for a map of size"),
        ("3 2 2 0 0", "line 3: robot 1: 8 columns"),
    ];
    for (fields, cause) in cases {
        robots(MAP, &second(fields), "").said(2, cause);
    }
    robots(MAP, SCENARIO, "--robots 3").said(2, "robot 2 is missing");
    robots(&MAP.replace("@.T\n", ""), SCENARIO, "").said(2, "the map ends after 1 of its 2 rows");
}
