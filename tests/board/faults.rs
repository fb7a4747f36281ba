//! The application and the command, with everything going wrong between them.

use std::io::Write;
use std::os::unix::fs::symlink;
use std::sync::mpsc;
use std::time::Duration;

use tinyida_wire::{
    BoardSpec, Deframer, Limits, MICROBIT, Outcome, Refusal, Reply, Request, STM32F4, TableChoice,
    Task, checksum,
};

use super::bench::{Faults, Line, TABLES, boot, device, with_board};
use super::wire::frame;
use crate::support::command::{command, run};
use crate::support::{EIGHTY_MOVES, text};

/// Hundreds of slices on a micro:bit.
const LONG: &str = "15 13 0 8 14 12 10 5 1 6 4 7 9 3 11 2\n";

/// Sends one chunk each turn, and cuts the power after the last.
struct Script(std::vec::IntoIter<Vec<u8>>, Vec<Vec<u8>>);

impl Line for Script {
    fn poll(&mut self) -> Option<Vec<u8>> {
        self.0.next()
    }

    fn send(&mut self, frame: &[u8]) {
        self.1.push(frame.into());
    }
}

fn read<T>(frame: &[u8], look: impl FnOnce(u32, Reply<'_>) -> T) -> T {
    let mut buffer = [0; 200];
    let mut deframer = Deframer::new(&mut buffer);
    frame.iter().for_each(|&byte| _ = deframer.push(byte));
    let packet = deframer.last().unwrap();
    look(packet.sequence(), packet.message().unwrap())
}

fn converse(chunks: Vec<Vec<u8>>, tables: &[u32]) -> (Vec<Vec<u8>>, Vec<bool>) {
    let mut script = Script(chunks.into_iter(), Vec::new());
    let levels = boot(&mut script, &MICROBIT, tables);
    (script.1, levels)
}

/// A whole frame of protocol version 2. None of its bytes is zero, so COBS only adds a count.
fn frame_of_version_2() -> Vec<u8> {
    [&[0, 7, 2, 1][..], &checksum(&[2, 1]).to_le_bytes(), &[0]].concat()
}

#[test]
fn the_led_shows_the_self_test() {
    assert_eq!(converse(vec![Vec::new(); 4], &TABLES).1, [true; 4]);
    let blinks = converse(vec![Vec::new(); 4], &TABLES[1..]).1;
    assert!(blinks.len() == 4 && blinks.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_cancel_is_obeyed_within_one_slice_and_a_doubled_request_does_no_harm() {
    let tiles: Vec<u8> = EIGHTY_MOVES.split_whitespace().map(|it| it.parse().unwrap()).collect();
    let task = Task::Tiles { width: 4, height: 4, blank_first: false, tiles: &tiles };
    let solve = frame(1, &Request::Solve { job: 9, task, limits: Limits::NONE });
    let mut chunks = vec![solve.clone()];
    chunks.extend(vec![Vec::new(); 100]);
    chunks.extend([
        solve,
        frame(2, &Request::Cancel(9)),
        Vec::new(),
        frame(3, &Request::Status(9)),
    ]);
    let progress = |sequence: u32, reply: Reply<'_>| match reply {
        Reply::Report(report) => (sequence > 0).then_some(report.progress),
        _ => None,
    };
    let reports: Vec<_> =
        converse(chunks, &TABLES).0.iter().filter_map(|it| read(it, progress)).collect();
    let [_, running, cancelled, later] = reports[..] else { panic!("{reports:?}") };
    assert!(
        running.outcome == Outcome::Running && running.generated > 0 && running.lower_bound > 0
    );
    assert!(cancelled.generated - running.generated <= u64::from(tinyida_app::SLICE) + 4);
    assert_eq!((cancelled.outcome, later), (Outcome::Cancelled, cancelled));
}

#[test]
fn bad_requests_are_refused_and_the_board_goes_on() {
    let solve = |tiles: &[u8], weight_percent: u16| {
        let task = Task::Tiles { width: 2, height: 2, blank_first: false, tiles };
        frame(
            1,
            &Request::Solve { job: 1, task, limits: Limits { weight_percent, max_nodes: None } },
        )
    };
    let cases = [
        (solve(&[1, 1, 2, 3], 100), Refusal::InvalidProblem),
        (solve(&[1, 2, 3, 0], 99), Refusal::InvalidProblem),
        (solve(&[1; 1000], 100), Refusal::TooLong),
        (frame(1, &99u8), Refusal::UnknownRequest),
        (frame(1, &Request::Status(1)), Refusal::UnknownJob),
        (frame_of_version_2(), Refusal::Version),
    ];
    for (request, refusal) in cases {
        let (replies, _) = converse(vec![request, frame(2, &Request::Hello)], &TABLES);
        read(&replies[0], |_, reply| assert_eq!(reply, Reply::Refused(refusal)));
        read(&replies[1], |_, reply| {
            assert!(matches!(reply, Reply::Hello(it) if it.self_test_passed))
        });
    }
}

#[test]
fn a_clean_line_agrees_with_the_host() {
    device("", &text("tests/samples/ghosts.in"), ()).printed("7\n36\n77\n");
    for (flags, code) in [("--weight 1.5", 0), ("--max-nodes 5000", 3), ("--timeout 0.05", 3)] {
        let done = device(&format!("--json {flags}"), EIGHTY_MOVES, ());
        let record = &done.json()[0];
        assert!(
            done.code == code && record["matches_host"] == true && record["micros"].is_u64(),
            "{done:?}"
        );
    }
}

#[test]
fn a_board_may_carry_no_tables() {
    let (bare, board) = (
        BoardSpec { tables: TableChoice::Empty, ..MICROBIT },
        "1 7 2 3 5 9 8 0 10 13 11 4 14 6 15 12",
    );
    let done = device("--json", board, bare);
    let manhattan = run("solve --json --tables none --ram 10K", board);
    assert_eq!((done.code, done.err.as_str()), (0, ""));
    assert_eq!(done.json()[0]["generated"], manhattan.json()[0]["generated"]);
}

/// Harms every third frame in each direction.
struct Harm(fn(&mut Vec<u8>), [u32; 2]);

impl Harm {
    fn apply(&mut self, direction: usize, bytes: &mut Vec<u8>) {
        self.1[direction] += 1;
        if self.1[direction].is_multiple_of(3) && bytes.len() > 8 {
            self.0(bytes);
        }
    }
}

impl Faults for Harm {
    fn inbound(&mut self, bytes: &mut Vec<u8>) {
        self.apply(0, bytes);
    }

    fn outbound(&mut self, frame: &mut Vec<u8>) {
        self.apply(1, frame);
    }
}

#[test]
fn harmed_bytes_end_in_a_retry() {
    let harms: [fn(&mut Vec<u8>); 7] = [
        |bytes| bytes.clear(),
        |bytes| _ = bytes.remove(5),
        |bytes| bytes.insert(5, bytes[5]),
        |bytes| *bytes = bytes.repeat(2),
        |bytes| bytes.truncate(7),
        |bytes| bytes[8] ^= 0x10,
        |bytes| drop(bytes.splice(..0, (0..700).map(|it| (it % 251 + 1) as u8))),
    ];
    std::thread::scope(|scope| {
        for harm in harms {
            scope.spawn(move || {
                device("--plan", "1 3 0 4 2 5 7 8 6\n2 1 3 0\n", Harm(harm, [0, 1]))
                    .printed("4\nLDRD\nunsolvable\n")
            });
        }
    });
}

/// Resets the board so many times, each 100 slices into a job.
struct Resets {
    left: u32,
    turns: Option<u32>,
}

impl Faults for Resets {
    fn outbound(&mut self, frame: &mut Vec<u8>) {
        if read(frame, |_, reply| matches!(reply, Reply::Report(_))) {
            self.turns.get_or_insert(0);
        }
    }

    fn resets(&mut self) -> bool {
        self.turns = self.turns.map(|turns| turns + 1);
        let now = self.left > 0 && self.turns.take_if(|turns| *turns == 100).is_some();
        self.left -= u32::from(now);
        now
    }
}

#[test]
fn a_reset_in_mid_search_ends_in_a_retry_or_a_clear_error() {
    let once = device("", LONG, Resets { left: 1, turns: None });
    once.printed(&run("solve", LONG).out);
    once.said(0, "the board was reset");
    device("", LONG, Resets { left: 99, turns: None }).said(4, "reset 3 times");
}

/// Resets a large board once, when it has taken the second part of a fleet.
struct ResetsWhileLoading(u32);

impl Faults for ResetsWhileLoading {
    fn outbound(&mut self, frame: &mut Vec<u8>) {
        self.0 += u32::from(read(frame, |_, reply| reply == Reply::Loaded));
    }

    fn resets(&mut self) -> bool {
        let now = self.0 == 2;
        self.0 += u32::from(now);
        now
    }

    fn board(&self) -> BoardSpec {
        BoardSpec { tables: TableChoice::Empty, ..STM32F4 }
    }
}

#[test]
fn a_fleet_is_loaded_again_after_a_reset() {
    let flags = "tests/samples/fleet.map --scen tests/samples/fleet.scen";
    let done = device(flags, "", ResetsWhileLoading(0));
    done.printed(&run(&format!("solve {flags}"), "").out);
    done.said(0, "the board was reset");
}

/// Rewrites the board's replies.
struct Rewrite(fn(u32, Reply<'_>) -> Vec<u8>);

impl Faults for Rewrite {
    fn outbound(&mut self, frame: &mut Vec<u8>) {
        *frame = read(frame, self.0);
    }
}

#[test]
fn a_mismatch_exits_1_and_shows_both_sides() {
    let miscounts = Rewrite(|sequence, mut reply| {
        if let Reply::Report(report) = &mut reply {
            report.progress.expanded = 777;
        }
        frame(sequence, &reply)
    });
    let done = device("--json", "1 2 0 3", miscounts);
    done.said(1, "mismatch: problem 1");
    assert!(done.err.contains("board: {") && done.err.contains("host:  {"));
    let record = &done.json()[0];
    assert!(
        record["matches_host"] == false
            && record["expanded"] == 777
            && record["host"]["expanded"] == 1
    );

    let misplans = Rewrite(|sequence, reply| {
        frame(sequence, &if let Reply::Plan(_) = reply { Reply::Plan(b"D") } else { reply })
    });
    device("", "1 2 0 3", misplans).said(1, "move 1: the blank leaves the board");
}

#[test]
fn firmware_of_another_release_is_compared_by_its_answers() {
    let older = Rewrite(|sequence, mut reply| {
        match &mut reply {
            Reply::Hello(hello) => hello.release = "0.0.1",
            Reply::Report(report) => report.progress.generated += 5,
            _ => {}
        }
        frame(sequence, &reply)
    });
    device("", "1 2 0 3", older).said(0, "only answers are compared");
}

#[test]
fn a_failing_board_or_port_exits_4_with_a_remedy() {
    device("", LONG, Rewrite(|_, _| frame_of_version_2())).said(4, "speaks protocol version 2");
    device("", LONG, Rewrite(|_, _| Vec::new())).said(4, "does not answer");
    run("device --port tests/no-such-port", LONG).said(4, "help: check its name");
    run("device --emulate microbit --elf README.md", LONG).said(4, "is not a tinyida image");
}

#[test]
fn a_reply_from_a_later_release_is_called_that() {
    device("", LONG, Rewrite(|sequence, _| frame(sequence, &99u8))).said(4, "update tinyida");
}

#[test]
fn a_board_that_is_slower_than_the_retries_is_still_heard() {
    let slow = Rewrite(|sequence, reply| {
        std::thread::sleep(Duration::from_millis(900));
        frame(sequence, &reply)
    });
    device("", "1 2 0 3", slow).printed("1\n");
}

/// Says when the first request arrives, and answers none.
struct Mute(mpsc::Sender<()>);

impl Faults for Mute {
    fn inbound(&mut self, bytes: &mut Vec<u8>) {
        bytes.clear();
        let _ = self.0.send(());
    }
}

#[test]
fn a_port_that_goes_away_and_comes_back_is_used_again() {
    let folder = tempfile::tempdir().unwrap();
    let (name, (asked, is_asked)) = (folder.path().join("port"), mpsc::channel());
    std::thread::scope(|scope| {
        let host = with_board(Mute(asked), |port| {
            symlink(port, &name).unwrap();
            let host = scope.spawn(|| run(&format!("device --port {}", name.display()), "1 2 0 3"));
            is_asked.recv_timeout(Duration::from_secs(60)).unwrap();
            std::fs::remove_file(&name).unwrap();
            host
        });
        let done = with_board((), |port| {
            symlink(port, &name).unwrap();
            host.join().unwrap()
        });
        done.printed("1\n");
        done.said(0, "has come back");
    });
}

#[test]
fn a_closed_pipe_does_not_hide_a_later_mismatch() {
    let miscounts_the_second = Rewrite(|sequence, mut reply| {
        if let Reply::Report(report) = &mut reply {
            report.progress.expanded += u64::from(report.progress.lower_bound == 2);
        }
        frame(sequence, &reply)
    });
    let status = with_board(miscounts_the_second, |port| {
        let mut child = command(&format!("device --port {port}")).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(b"1 2 0 3\n0 2 1 3\n").unwrap();
        child.wait_with_output().unwrap().status
    });
    assert_eq!(status.code(), Some(1));
}

#[test]
fn the_host_shows_the_clock_that_it_is_told() {
    device("", "1 2 0 3", ()).said(0, "10 KiB of working memory, a timer at 0.00016 MHz");
    assert_eq!(device("--json", "1 2 0 3", ()).json()[0]["ticks_per_second"], 160);
}

#[test]
fn with_no_port_the_command_asks_for_one() {
    run("device", "").said(2, "give the board's --port");
}

#[test]
fn an_oversized_map_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let scenario = folder.path().join("s.scen");
    std::fs::write(&scenario, "0 m 300 1 0 0 9 0 9").unwrap();
    let map = format!("type octile\nheight 1\nwidth 300\nmap\n{}", ".".repeat(300));
    device(&format!("--scen {}", scenario.display()), &map, ()).said(2, "limit is 256 cells");
}
