//! The images that one would flash, in their emulators. Run these with `cargo test -- --ignored`.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde_json::Value;

use super::images::{Emulated, image};
use crate::support::command::{command, finish, run};
use crate::support::{EIGHTY_MOVES, boards, reversed, text};

fn instructions(results: Vec<Value>) -> impl Iterator<Item = u64> {
    results.into_iter().map(|result| result["instructions"].as_u64().unwrap())
}

#[test]
#[ignore = "needs the emulators, flip-link and the Arm targets"]
fn every_board_agrees_with_the_host() {
    for board in Emulated::each() {
        assert_eq!(board.cross_check("", &text("tests/samples/ghosts.in")).len(), 3);
        board.cross_check("", &text("tests/cases/stuck.in"));
        board.cross_check("--no-following", &text("tests/samples/ghosts.in"));
        board.cross_check("--size 4x3", "7 5 1 11 3 0 4 2 9 10 6 8");
        board.cross_check("--weight 1.5", EIGHTY_MOVES);
        board.cross_check("--goal spiral", "2 6 5 8 0 3 7 1 4");
        let spiral = board.cross_check("--goal spiral", "1 12 3 4 11 2 14 5 10 13 0 6 9 15 8 7");
        assert_eq!(spiral[0]["status"], "solved");
        board.cross_check(
            "--scen tests/samples/warehouse.scen",
            &text("tests/samples/warehouse.map"),
        );
    }
}

#[test]
#[ignore = "needs the emulators, flip-link and the Arm targets"]
fn the_larger_boards_give_large_tile_boards_a_plan() {
    let far = [EIGHTY_MOVES.into(), reversed(5), reversed(10)].concat();
    for (name, nodes) in [("stm32f4", 100_000), ("pico", 20_000)] {
        let board = Emulated::start(name);
        let near = "1 2 4 15 5 7 11 3 9 10 6 13 17 8 14 21 16 12 19 20 0 22 18 23 24";
        assert_eq!(board.cross_check("", near)[0]["optimal"], true);
        let plans = board.cross_check(&format!("--anytime --max-nodes {nodes}"), &far);
        assert!(plans.len() == 3 && plans.iter().all(|it| it["status"] == "solved"), "{plans:?}");
        board.cross_check("--max-nodes 2000", &far);
        board.cross_check(&format!("--weight 2 --max-nodes {nodes}"), &reversed(5));
    }
}

#[test]
#[ignore = "needs the emulators, flip-link and the Arm targets"]
fn the_larger_boards_prove_a_plan_for_100_robots_on_32x32() {
    let (map, fleet) = (text("tests/samples/fleet.map"), "--scen tests/samples/fleet.scen");
    for board in ["stm32f4", "pico"].map(Emulated::start) {
        let result = &board.cross_check(fleet, &map)[0];
        assert!(result["optimal"] == true && result["plan"][0].as_array().unwrap().len() == 100);
        for flags in ["--robots 30 --no-following", "--robots 60 --anytime", "--max-nodes 500"] {
            board.cross_check(&format!("{fleet} {flags}"), &map);
        }
    }
}

/// An open map of 12x12, and the flags for up to 120 robots with shuffled starts and goals on it.
fn crowd(folder: &Path) -> (String, String) {
    const SIDE: usize = 12;
    let mut random = fastrand::Rng::with_seed(1);
    let [starts, goals] = [(); 2].map(|()| {
        let mut cells: Vec<String> =
            (0..SIDE * SIDE).map(|it| format!("{} {}", it % SIDE, it / SIDE)).collect();
        random.shuffle(&mut cells);
        cells
    });
    let rows = starts.iter().zip(&goals).take(120);
    let rows: String = rows.map(|(start, goal)| format!("0 m 12 12 {start} {goal} 0\n")).collect();
    let scenario = folder.join("crowd.scen");
    std::fs::write(&scenario, rows).unwrap();
    let floor = format!("{}\n", ".".repeat(SIDE)).repeat(SIDE);
    (
        format!("type octile\nheight 12\nwidth 12\nmap\n{floor}"),
        format!("--scen {}", scenario.display()),
    )
}

#[test]
#[ignore = "needs the emulators, flip-link and the Arm targets"]
fn the_larger_boards_give_a_dense_crowd_a_first_plan() {
    let folder = tempfile::tempdir().unwrap();
    let (map, crowd) = crowd(folder.path());
    for board in ["stm32f4", "pico"].map(Emulated::start) {
        for flags in ["--robots 120", "--robots 70 --no-following"] {
            let flags = format!("{crowd} {flags} --anytime --max-nodes 30000");
            assert_eq!(board.cross_check(&flags, &map)[0]["status"], "solved");
        }
    }
}

#[test]
#[ignore = "needs the emulators, flip-link and the Arm targets"]
fn the_larger_boards_lower_a_sum_of_costs_by_their_seed() {
    let folder = tempfile::tempdir().unwrap();
    let (map, crowd) = crowd(folder.path());
    for board in ["stm32f4", "pico"].map(Emulated::start) {
        let solve = |flags: &str| {
            let flags = format!("{crowd} --anytime --minimize sum-of-costs {flags}");
            board.cross_check(&flags, &map).remove(0)
        };
        let [early, late, other] = ["3000", "40000", "40000 --seed 4294967295"]
            .map(|flags| solve(&format!("--robots 40 --max-nodes {flags}")));
        assert!(late["cost"].is_u64() && late["cost"] == late["sum_of_costs"], "{late}");
        assert!(late["cost"].as_u64() < early["cost"].as_u64(), "{early} {late}");
        assert_ne!(late["plan"], other["plan"]);
        // So few robots travel in the request itself.
        assert_eq!(solve("--robots 3 --max-nodes 40000")["optimal"], true);
        board.cross_check(&format!("{crowd} --robots 40 --seed 7 --max-nodes 20000"), &map);
    }
}

#[test]
#[ignore = "needs QEMU, flip-link and the Arm targets"]
fn the_microbit_and_its_imitation_refuse_alike() {
    let (microbit, folder) = (Emulated::start("microbit"), tempfile::tempdir().unwrap());
    let scenario = folder.path().join("queue.scen");
    let queue: String = (0..20).map(|x| format!("0 m 40 1 {x} 0 {} 0 20\n", x + 20)).collect();
    std::fs::write(&scenario, queue).unwrap();
    let corridor = format!("type octile\nheight 1\nwidth 40\nmap\n{}", ".".repeat(40));
    let ghosts = text("tests/samples/ghosts.in");
    for (flags, input, refusal) in [
        (&*format!("--scen {}", scenario.display()), corridor, "robots on this map, not 20"),
        ("", reversed(5), "the microbit takes tile boards of up to 16 cells, not 5x5"),
        ("--anytime", reversed(4), "the microbit has no anytime search"),
        ("--minimize sum-of-costs", ghosts.clone(), "the microbit minimizes only the makespan"),
        ("--seed 1", ghosts, "the microbit takes no seed (--seed)"),
    ] {
        microbit.run(flags, &input).said(2, refusal);
        run(&format!("solve --board microbit {flags}"), &input).said(2, refusal);
    }
}

/// rp2040js is too slow for these.
#[test]
#[ignore = "needs QEMU, flip-link and the Arm targets"]
fn the_boards_in_qemu_keep_their_budgets() {
    let tiles: String = boards("judge45").iter().map(|row| format!("{}\n", row[2])).collect();
    let [samples, hard] =
        ["samples/ghosts", "cases/hard"].map(|it| text(&format!("tests/{it}.in")));
    let [microbit, stm32f4] = ["microbit", "stm32f4"].map(Emulated::start);
    for board in [&microbit, &stm32f4] {
        assert!(instructions(board.cross_check("", &samples)).all(|it| it <= 50_000_000));
        assert!(instructions(board.cross_check("", &tiles)).sum::<u64>() <= 100 * 15_000_000);
        board.cross_check("--max-nodes 3000", &hard);
    }
    assert!(instructions(stm32f4.cross_check("", &hard)).all(|it| it <= 1_300_000_000));
}

#[test]
#[ignore = "needs the emulators, flip-link and the Arm targets"]
fn a_crash_is_reported_and_the_board_comes_back() {
    for board in Emulated::each() {
        for (drill, report) in [
            ("panic", "board error: panic at "),
            ("fault", "board error: hard fault at 0x"),
            ("overflow", "board error: stack overflow"),
        ] {
            let done = board.run(&format!("--logs --drill {drill}"), "1 2 0 3");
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
    run(&format!("device --emulate pico --elf {}", image("pico")), "1 2 0 3").said(2, "no pico");
    let mut without_qemu = command(&Emulated::start("microbit").device);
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
