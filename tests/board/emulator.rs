//! The images that one would flash, in QEMU. Run these with `cargo test -- --ignored`.

use std::io::{BufRead, BufReader};
use std::process::Command;
use std::time::Duration;

use serde_json::Value;

use crate::support::command::{command, finish, run};
use crate::support::{EIGHTY_MOVES, boards, root, text};

const BOARDS: [&str; 2] = ["microbit", "stm32f4"];

/// Builds the board's image, and gives its path.
fn image(board: &str) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--locked", "--message-format=json"]);
    let output = cargo.current_dir(root().join("firmware").join(board)).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    messages.filter_map(|it| Some(it.unwrap()["executable"].as_str()?.to_owned())).last().unwrap()
}

fn emulate(board: &str, flags: &str) -> String {
    format!("device --emulate {board} --elf {} {flags}", image(board).replace(' ', "+"))
}

/// The instructions for each problem, once it equals the host's and leaves a fifth of the stack.
fn cross_check(board: &str, flags: &str, input: &str) -> Vec<u64> {
    let done = run(&emulate(board, &format!("--json {flags}")), input);
    let host = run(&format!("solve --json --board {board} {flags}"), input);
    assert!(matches!(done.code, 0 | 3), "{done:?}");
    assert_eq!((done.code, done.json().len()), (host.code, host.json().len()), "{}", done.err);
    let check = |(device, host): (Value, Value)| {
        assert!(
            host.as_object().unwrap().iter().all(|(field, value)| device[field] == *value),
            "{device} {host}"
        );
        let [used, size] =
            ["stack_bytes", "stack_size_bytes"].map(|field| device[field].as_u64().unwrap());
        assert!(device["matches_host"] == true && used > 0 && 5 * used <= 4 * size, "{device}");
        device["instructions"].as_u64().unwrap()
    };
    done.json().into_iter().zip(host.json()).map(check).collect()
}

#[test]
#[ignore = "needs QEMU, flip-link and the Arm targets"]
fn both_boards_agree_with_the_host_within_their_budgets() {
    let tiles: String = boards("judge45").iter().map(|row| format!("{}\n", row[2])).collect();
    for board in BOARDS {
        let samples = cross_check(board, "", &text("tests/samples/ghosts.in"));
        assert!(samples.len() == 3 && samples.iter().all(|&it| it <= 50_000_000));
        assert!(cross_check(board, "", &tiles).iter().sum::<u64>() <= 100 * 15_000_000);
        cross_check(board, "", &text("tests/cases/stuck.in"));
        cross_check(board, "--no-following", &text("tests/samples/ghosts.in"));
        cross_check(board, "--size 4x3", "7 5 1 11 3 0 4 2 9 10 6 8");
        cross_check(board, "--weight 1.5", EIGHTY_MOVES);
        cross_check(board, "--max-nodes 3000", &text("tests/cases/hard.in"));
        cross_check(
            board,
            "--scen tests/samples/warehouse.scen",
            &text("tests/samples/warehouse.map"),
        );
    }
    assert!(
        cross_check("stm32f4", "", &text("tests/cases/hard.in"))
            .iter()
            .all(|&it| it <= 1_300_000_000)
    );
}

#[test]
#[ignore = "needs QEMU, flip-link and the Arm targets"]
fn a_crash_is_reported_and_the_board_comes_back() {
    for board in BOARDS {
        for (drill, report) in [
            ("panic", "board error: panic at "),
            ("fault", "board error: hard fault at 0x"),
            ("overflow", "board error: stack overflow"),
        ] {
            let done = run(&emulate(board, &format!("--logs --drill {drill}")), "1 2 0 3");
            done.printed("1\n");
            done.said(0, report);
            done.said(0, "self-test passed: true");
        }
    }
}

#[test]
#[ignore = "needs QEMU, flip-link and the Arm targets"]
fn a_missing_qemu_or_wrong_image_exits_4() {
    run(&format!("device --emulate stm32f4 --elf {}", image("microbit")), "1 2 0 3")
        .said(4, "for another board");
    super::bench::device(&format!("--elf {}", image("microbit")), "1 2 0 3", ())
        .said(4, "is not running");
    let mut without_qemu = command(&emulate("microbit", ""));
    without_qemu.env("PATH", "/nonexistent");
    finish(without_qemu, "1 2 0 3").said(4, "install QEMU");
}

#[test]
#[ignore = "needs QEMU, flip-link and the Arm targets"]
fn no_qemu_outlives_the_command() {
    let folder = tempfile::tempdir().unwrap();
    let elf = folder.path().join("image").display().to_string();
    std::fs::copy(image("microbit"), &elf).unwrap();
    let is_running = || {
        Command::new("pgrep")
            .args(["-f", &format!("kernel {elf}")])
            .output()
            .unwrap()
            .status
            .success()
    };
    run(&format!("device --emulate microbit --elf {elf} --timeout 0.2"), EIGHTY_MOVES)
        .said(3, "limit: time");
    assert!(!is_running());

    std::fs::write(folder.path().join("boards"), format!("1 2 0 3\n{EIGHTY_MOVES}")).unwrap();
    let mut child = command(&format!("device --emulate microbit --elf {elf} boards"))
        .current_dir(&folder)
        .spawn()
        .unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    assert!(is_running());
    child.kill().unwrap();
    child.wait().unwrap();
    let mut looks =
        std::iter::repeat_with(|| std::thread::sleep(Duration::from_millis(50))).take(600);
    assert!(looks.any(|()| !is_running()));
}
