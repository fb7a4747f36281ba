//! Inputs of the largest size allowed are answered or refused in bounded memory.
#![cfg(target_os = "linux")]

use std::process::{Command, Stdio};

use crate::support::command::{Done, finish};

const FILE_BYTES: usize = 63 << 20;

/// Runs with 400 MB of address space, among these files.
fn capped_among(arguments: &str, files: &[(&str, &str)], input: &[u8]) -> Done {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = Command::new("sh");
    command.args(["-c", &format!("ulimit -v 400000 && exec \"$0\" {arguments}")]);
    command.arg(env!("CARGO_BIN_EXE_tinyida")).current_dir(&folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    finish(command, input)
}

/// Solves an input that is `start`, then `pattern` again and again.
fn capped(arguments: &str, start: &str, pattern: &[u8]) -> Done {
    let map = ("m.map", "type octile\nheight 1\nwidth 2\nmap\n..\n");
    let input = [start.as_bytes(), &pattern.repeat(FILE_BYTES / pattern.len())].concat();
    capped_among(&format!("solve {arguments}"), &[map], &input)
}

#[test]
fn junk_is_refused() {
    capped("", "", b"\xfd").said(2, "no known format");
    capped("", "", b"?").said(2, "no known format");
    capped("--format tiles", "", b"?").said(2, "is not a tile");
}

#[test]
fn one_long_line_is_refused() {
    capped("", "", b"1 2 3 0 ").said(2, "line 1");
    capped("m.map --scen -", "", b"0 ").said(2, "a scenario has 9");
    capped("", "map:\n  dimensions:\n  - [", b"0,").said(2, "over the limit of 1000000 characters");
}

#[test]
fn millions_of_entries_are_refused_without_being_kept() {
    capped("", "5\n", b"1 3 0 4 2 5 7 8 6\n").said(2, "5 boards are promised");
    capped("m.map --scen -", "", b"0\n").said(2, "the limit is 10000;");
    capped("", "map:\n  obstacles:\n", b"  - [0, 0]\n").said(2, "limit of 1000000 values");
}

#[test]
fn more_boards_than_memory_holds_are_judged() {
    let files = [("a.in", &"1230\n".repeat(2_000_000)[..]), ("a.out", &"0\n".repeat(2_000_000))];
    capped_among("check a.in a.out a.out", &files, b"").said(0, "2000000 of 2000000 right");
}

#[test]
fn the_longest_plans_are_replayed_as_they_are_read() {
    let files = [("board", "1 2 3 0\n"), ("map", "4 4 1\naA\n####\n####\n####\n")];
    let moves = "UD".repeat(FILE_BYTES / 2);
    capped_among("check board -", &files, moves.as_bytes()).said(0, "accepted");
    let steps: String = (0..5_000_000).map(|time| format!("{time}:{},0\n", time % 2)).collect();
    capped_among("check map -", &files, steps.as_bytes()).said(0, "accepted");
    let one_step = format!("0:{}", "0,".repeat(FILE_BYTES / 2));
    capped_among("check map -", &files, one_step.as_bytes()).said(1, "line 1 is");
}

#[test]
fn jobs_and_memory_that_do_not_fit_are_cut_down_or_refused() {
    let files = [("many", &"1 3 0 4 2 5 7 8 6\n".repeat(20_000)[..])];
    let done = capped_among("solve many --jobs 256", &files, b"");
    done.printed(&"4\n".repeat(20_000));
    done.said(0, "of the 256 jobs");
    capped_among("solve many --ram 1G", &files, b"").said(2, "ask for less with --ram");
}

#[test]
fn a_picture_that_is_too_large_is_refused() {
    // Every other row is full of pillars.
    let rows = format!("{}\n{}\n", "..".repeat(1050), ".@".repeat(1050)).repeat(1050);
    let map = format!("height 2100\nwidth 2100\nmap\n{rows}");
    let files = [("m.map", &map[..]), ("m.scen", "0 m.map 0 0 0 0 99 0 0\n")];
    capped_among("show m.map --scen m.scen", &files, b"").said(2, "over the limit");
    capped_among("show m.map --scen m.scen --svg out", &files, b"").said(2, "walls and turns");
}

#[test]
fn a_fleet_s_plan_may_be_larger_than_other_files() {
    let cells = || (0..2000).map(|robot| (1000 + robot % 1000, robot / 1000));
    let robots: String = cells().map(|(x, y)| format!("{y} {x} {y} {x}\n")).collect();
    let grid = format!("2 2000\n{}2000\n{robots}", (".".repeat(2000) + "\n").repeat(2));
    let step: String = cells().map(|(x, y)| format!("({x},{y}),")).collect();
    let plan: String = (0..4000).map(|time| format!("{time}:{step}\n")).collect();
    assert!(plan.len() > 64 << 20);
    capped_among("check in -", &[("in", &grid)], plan.as_bytes()).said(0, "accepted");
    capped_among("check in - --robots 1000", &[("in", &grid)], plan.as_bytes())
        .said(2, "over the limit of 64 MiB");
}
