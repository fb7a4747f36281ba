//! A judged program's time, memory and verdict are its own, and it leaves nothing running.
#![cfg(target_os = "linux")]

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::command::{command, finish};

/// A folder of cases with these names, whose answer is 1.
fn cases(names: &[&str]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in names {
        std::fs::write(folder.path().join(format!("{name}.in")), "1 2 0 3\n").unwrap();
    }
    folder
}

fn test(folder: &TempDir, flags: &str, script: &str) -> Command {
    let mut test = command(&format!("test . --json {flags} --command"));
    test.arg(script).current_dir(folder);
    test
}

fn rows(folder: &TempDir, flags: &str, script: &str) -> Vec<Value> {
    finish(test(folder, flags, script), "").json()
}

/// Whether the process that wrote its id into the folder's file `pid` still exists.
fn is_running(folder: &TempDir) -> bool {
    let pid = std::fs::read_to_string(folder.path().join("pid")).unwrap();
    Path::new("/proc").join(pid.trim()).exists()
}

fn wait_until(holds: impl Fn() -> bool) {
    let has_held = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        holds()
    });
    assert!(has_held);
}

const SLEEPER: &str = "sh -c 'echo $$ >new; mv new pid; exec sleep 60'";
const UNTIL_IT_SLEEPS: &str = "until test -e pid; do sleep 0.01; done";

#[test]
fn its_memory_is_its_own() {
    let script = "if test -e seen; then echo 1; \
                  else touch seen; yes; fi";
    let folder = cases(&["flood", "small"]);
    let both = rows(&folder, "", script);
    assert_eq!([&both[0]["verdict"], &both[1]["verdict"]], ["wrong answer", "accepted"]);
    assert!(both[1]["memory_bytes"].as_u64().unwrap() < 3 << 20, "{both:?}");

    let large = "x=$(head -c 30000000 /dev/zero | tr '\\0' a); echo 1";
    assert!(rows(&cases(&["a"]), "", large)[0]["memory_bytes"].as_u64().unwrap() > 30_000_000);
}

#[test]
fn nothing_that_it_started_is_left_running() {
    for (flags, script, verdict) in [
        ("--timeout 5", format!("timeout 60 {SLEEPER}; true"), "time-out"),
        ("", format!("setsid {SLEEPER} & {UNTIL_IT_SLEEPS}; echo 1"), "accepted"),
        ("", format!("(setsid timeout 60 {SLEEPER} &); {UNTIL_IT_SLEEPS}; exit 1"), "crash"),
    ] {
        let folder = cases(&["a"]);
        assert_eq!(rows(&folder, flags, &script)[0]["verdict"], verdict);
        assert!(!is_running(&folder), "{script}");
    }
}

#[test]
fn it_ends_even_if_the_judge_is_killed() {
    let folder = cases(&["a"]);
    let script = format!("setsid {SLEEPER} & wait");
    let mut judge = test(&folder, "--timeout 60", &script).spawn().unwrap();
    wait_until(|| folder.path().join("pid").exists());
    judge.kill().unwrap();
    judge.wait().unwrap();
    wait_until(|| !is_running(&folder));
}
