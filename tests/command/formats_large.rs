//! Texts of the largest size allowed are read or refused in bounded memory.
#![cfg(target_os = "linux")]

use std::process::{Command, Stdio};

use crate::support::command::{Done, finish};

const FILE_BYTES: usize = 63 << 20;

/// Solves with 400 MB of address space. The input is `start`, then `pattern` again and again.
fn capped(arguments: &str, start: &str, pattern: &[u8]) -> Done {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("m.map"), "type octile\nheight 1\nwidth 2\nmap\n..\n")
        .unwrap();
    let mut command = Command::new("sh");
    command.args(["-c", &format!("ulimit -v 400000 && exec \"$0\" solve {arguments}")]);
    command.arg(env!("CARGO_BIN_EXE_tinyida")).current_dir(&folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    finish(command, [start.as_bytes(), &pattern.repeat(FILE_BYTES / pattern.len())].concat())
}

#[test]
fn junk_is_refused() {
    capped("", "", b"\xfd").said(2, "no known format");
    capped("--format tiles", "", b"\xfd").said(2, "is not a tile");
}

#[test]
fn one_long_line_is_refused() {
    capped("", "", b"1 2 3 0 ").said(2, "line 1");
    capped("m.map --scen -", "", b"0 ").said(2, "a scenario has 9");
    capped("", "map:\n  dimensions:\n  - [", b"0,").said(2, "over the limit of 512 KiB");
}

#[test]
fn millions_of_entries_are_refused_without_being_kept() {
    capped("", "5\n", b"1 3 0 4 2 5 7 8 6\n").said(2, "5 boards are promised");
    capped("m.map --scen -", "", b"0\n").said(2, "the limit is 1000");
    capped("", "map:\n  obstacles:\n", b"  - [0, 0]\n").said(2, "limit of 1000000 values");
}
