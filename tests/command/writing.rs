//! No failure to write turns a failing verdict into success.
#![cfg(target_os = "linux")]

use std::process::Stdio;

use crate::support::EIGHTY_MOVES;
use crate::support::command::command;

/// Each command, and its exit code when all goes well with its output.
const COMMANDS: [(&str, i32); 17] = [
    ("solve a.in", 0),
    ("solve easy-then-hard --max-nodes 1000", 3),
    ("solve easy-then-hard --max-nodes 1000 --jobs 2", 3),
    ("solve easy-then-broken", 2),
    ("test .", 0),
    ("test . --command echo+1", 1),
    ("check a.in a.out", 0),
    ("check a.in b.out", 1),
    ("stress alds1 --command echo+0 --runs 2", 1),
    ("stress alds1 --command echo+45 --runs 1", 0),
    ("gen halloween", 0),
    ("show a.in", 0),
    ("show easy-then-hard --problem 2 --max-nodes 1000", 3),
    ("bench a.in", 0),
    ("bench easy-then-hard --max-nodes 1000", 3),
    ("completions bash", 0),
    ("--help", 0),
];

fn exit_code(words: &str, output: impl Into<Stdio>) -> i32 {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("a.in", "1 2 0 3\n"),
        ("a.out", "1\n"),
        ("b.in", "0 2 1 3\n"),
        ("b.out", "2\n"),
        ("easy-then-hard", &format!("1 2 0 3\n{EIGHTY_MOVES}")),
        ("easy-then-broken", "1 2 0 3\n1 2 0 3\n1 2 0 2\n"),
    ];
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    command(words).current_dir(&folder).stdout(output).output().unwrap().status.code().unwrap()
}

#[test]
fn a_closed_pipe_changes_no_exit_code() {
    for (words, code) in COMMANDS {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(exit_code(words, writer), code, "{words}");
    }
}

#[test]
fn a_full_disk_is_an_error() {
    for (words, _) in COMMANDS {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        assert_eq!(exit_code(words, full), 2, "{words}");
    }
    for words in ["show a.in --svg /dev/full", "bench a.in --ram 16K --svg /dev/full"] {
        assert_eq!(exit_code(words, Stdio::null()), 2, "{words}");
    }
}
