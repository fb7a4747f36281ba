//! The wire's bytes, and its decoder.

use proptest::collection::vec;
use proptest::prelude::*;
use serde::{Deserialize, Serialize};
use tinyida::Options;
use tinyida::grid::{Cell, Robot};
use tinyida::tiles::Tables;
use tinyida_wire::{
    Aim, BOARDS, Deframer, Drill, Features, FrameError, Hello, Job, KnownBoard, Limits, MAX_REPLY,
    Outcome, Progress, Refusal, Reply, Report, Request, STM32F4, Scope, TableChoice, Task, encode,
    frame_bytes, load_robots, robot_bytes,
};

use crate::support::seeded;

pub fn frame(sequence: u32, message: &impl Serialize) -> Vec<u8> {
    encode(sequence, message, &mut [0; 4000], &mut [0; 4000]).unwrap().to_vec()
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" ")
}

/// The message's own bytes, read back out of its frame.
fn body(message: &impl Serialize) -> String {
    #[derive(Deserialize)]
    struct Raw([[u8; 32]; 2]);
    let padded = frame(1, &(message, [[0xeeu8; 32]; 2]));
    let mut buffer = [0; 200];
    let mut deframer = Deframer::new(&mut buffer);
    let Raw(bytes) =
        padded.iter().find_map(|&byte| deframer.push(byte)?.unwrap().message()).unwrap();
    hex(bytes.as_flattened()).trim_end_matches(" ee").into()
}

#[test]
fn version_1_is_pinned() {
    assert_eq!(hex(&frame(7, &Request::Hello)), "00 03 01 07 01 01 01 05 16 ae be c8 00");
    let tiles = Task::Tiles { width: 2, height: 2, blank_first: false, tiles: &[1, 2, 0, 3] };
    let grid = Task::Grid {
        width: 2,
        height: 1,
        following: true,
        free: &[3],
        robots: &[0, 0, 0, 0, 1, 0, 0, 0],
    };
    let limits = Limits { weight_percent: 150, max_nodes: Some(300) };
    let requests = [
        (
            Request::Solve { job: 5, task: tiles, limits: Limits::NONE },
            "01 05 00 02 02 00 04 01 02 00 03 64 00",
        ),
        (
            Request::Solve { job: 5, task: grid, limits },
            "01 05 01 02 01 01 01 03 08 00 00 00 00 01 00 00 00 96 01 01 ac 02",
        ),
        (Request::Status(5), "02 05"),
        (Request::Cancel(5), "03 05"),
        (Request::Plan { job: 5, offset: 64 }, "04 05 40"),
        (Request::Drill(Drill::Panic), "05 00"),
        (Request::Drill(Drill::Fault), "05 01"),
    ];
    requests.iter().for_each(|(request, bytes)| assert_eq!(body(request), *bytes));
    let hello = Hello {
        board: "b",
        release: "r",
        memory_bytes: 1,
        tables: TableChoice::Medium,
        map_cells: 2,
        stack_bytes: 3,
        ticks_per_second: 4,
        code_checksum: 5,
        self_test_passed: true,
    };
    let progress = Progress {
        outcome: Outcome::Solved { cost: 8, optimal: true },
        lower_bound: 7,
        expanded: 2,
        generated: 3,
    };
    let replies = [
        (Reply::Hello(hello), "00 01 62 01 72 01 01 02 03 04 05 01"),
        (
            Reply::Report(Report { progress, ticks: 4, stack_bytes: 5 }),
            "01 01 08 01 07 02 03 04 05",
        ),
        (Reply::Plan(b"UL"), "02 02 55 4c"),
        (Reply::Refused(Refusal::UnknownJob), "03 04"),
        (Reply::Log(&[9]), "04 01 09"),
        (Reply::Crashed, "05"),
    ];
    replies.iter().for_each(|(reply, bytes)| assert_eq!(body(reply), *bytes));
    let outcomes = [
        Outcome::Running,
        Outcome::Unsolvable,
        Outcome::NodeLimit,
        Outcome::MemoryLimit,
        Outcome::Cancelled,
    ];
    assert_eq!(body(&outcomes), "00 02 03 04 05");
    let refusals =
        [Refusal::Version, Refusal::TooLong, Refusal::UnknownRequest, Refusal::InvalidProblem];
    assert_eq!(body(&refusals), "00 01 02 03");
}

#[test]
fn the_variants_added_to_version_1_are_pinned() {
    let tiles =
        Task::TilesWithGoal { width: 2, height: 2, tiles: &[1, 2, 0, 3], goal: &[1, 0, 2, 3] };
    let fleet = Task::Fleet { width: 2, height: 1, following: true, free: &[3], robots: 300 };
    let robot = robot_bytes(Robot { start: Cell { x: 1, y: 2 }, goal: Cell { x: 3, y: 260 } });
    let requests = [
        (
            Request::Solve { job: 5, task: tiles, limits: Limits::NONE },
            "01 05 02 02 02 04 01 02 00 03 04 01 00 02 03 64 00",
        ),
        (Request::Drill(Drill::Overflow), "05 02"),
        (Request::Scope, "06"),
        (
            Request::Anytime { job: 5, task: fleet, limits: Limits::NONE },
            "07 05 03 02 01 01 01 03 ac 02 64 00",
        ),
        (
            Request::Robots { job: 5, first: 16, robots: &robot },
            "08 05 10 08 01 00 02 00 03 00 04 01",
        ),
    ];
    requests.iter().for_each(|(request, bytes)| assert_eq!(body(request), *bytes));
    let replies = [
        (Reply::Refused(Refusal::OutOfScope), "03 05"),
        (Reply::Scope(Scope::MINIMAL), "06 10 01 00 00"),
        (Reply::Scope(Scope::of(&STM32F4)), "06 64 01 90 4e 01"),
        (Reply::Loaded, "07"),
    ];
    replies.iter().for_each(|(reply, bytes)| assert_eq!(body(reply), *bytes));
    assert_eq!(body(&[TableChoice::Empty, TableChoice::Ample]), "02 03");
}

#[test]
fn the_variants_for_objectives_and_seeds_are_pinned() {
    let task = Task::Fleet { width: 2, height: 1, following: true, free: &[3], robots: 1 };
    let aim = Aim { sum_of_costs: true, seed: 300 };
    let aimed = Request::Aimed { job: 5, task, limits: Limits::NONE, anytime: false, aim };
    assert_eq!(body(&aimed), "0b 05 03 02 01 01 01 03 01 64 00 00 01 ac 02");
    assert_eq!(body(&[Request::Features, Request::Tables]), "09 0a");
    let features = [Features::SEEDS, Features::SUMS, Features::LEARNING];
    assert_eq!(body(&features.map(Reply::Features)), "08 01 08 02 08 04");
    assert_eq!(body(&Reply::Tables(TableChoice::Broad)), "09 04");
}

#[test]
fn every_handshake_names_tables_that_the_released_host_knows() {
    for board in BOARDS {
        assert!(["00", "01", "02", "03"].contains(&&*body(&board.spec.tables.in_hello())));
    }
}

#[test]
fn the_largest_messages_fit_their_buffers() {
    for KnownBoard { spec, scope, .. } in BOARDS {
        let free = vec![0xff; spec.map_cells / 8];
        let grid = Task::Grid {
            width: 4096,
            height: 4096,
            following: true,
            free: &free,
            robots: &[0xff; 128],
        };
        let limits = Limits { weight_percent: u16::MAX, max_nodes: Some(u64::MAX) };
        let tiles = &vec![0xff; scope.tile_cells.into()];
        for task in [grid, Task::TilesWithGoal { width: 10, height: 10, tiles, goal: tiles }] {
            let aim = Aim { sum_of_costs: true, seed: u32::MAX };
            let request = Request::Aimed { job: u32::MAX, task, limits, anytime: true, aim };
            assert!(frame(u32::MAX, &request).len() <= spec.request_bytes());
        }
    }
    let outcome = Outcome::Solved { cost: u32::MAX, optimal: true };
    let progress =
        Progress { outcome, lower_bound: u32::MAX, expanded: u64::MAX, generated: u64::MAX };
    let report = Reply::Report(Report { progress, ticks: u64::MAX, stack_bytes: u32::MAX });
    assert!(frame(u32::MAX, &report).len() <= frame_bytes(MAX_REPLY));
}

/// A frame's sequence number and the plan that it carries, or its error.
type Decoded = Result<(u32, Option<Vec<u8>>), FrameError>;

fn decode(bytes: &[u8]) -> Vec<Decoded> {
    let mut buffer = [0; 100];
    let mut deframer = Deframer::new(&mut buffer);
    let mut frames = Vec::new();
    for &byte in bytes {
        frames.extend(deframer.push(byte).map(|frame| {
            frame.map(|packet| match packet.message() {
                Some(Reply::Plan(bytes)) => (packet.sequence(), Some(bytes.to_vec())),
                _ => (packet.sequence(), None),
            })
        }));
    }
    frames
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_frame_is_found_after_any_noise(
        noise in vec(any::<u8>(), 0..300),
        sequence: u32,
        plan in vec(any::<u8>(), 0..64),
    ) {
        let frames = decode(&[noise, frame(sequence, &Reply::Plan(&plan))].concat());
        prop_assert_eq!(frames.into_iter().flatten().collect::<Vec<_>>(), [(sequence, Some(plan))]);
    }

    #[test]
    fn a_harmed_frame_is_never_another_message(
        plan in vec(any::<u8>(), 0..64),
        at: prop::sample::Index,
        harm in 0..4,
        mask in 1..=255u8,
    ) {
        let mut bytes = frame(9, &Reply::Plan(&plan));
        let at = at.index(bytes.len());
        match harm {
            0 => _ = bytes.remove(at),
            1 => bytes.insert(at, bytes[at]),
            2 => bytes.truncate(at),
            _ => bytes[at] ^= mask,
        }
        bytes.push(0);
        for frame in decode(&bytes) {
            prop_assert!(frame == Err(FrameError::Damaged) || frame == Ok((9, Some(plan.clone()))));
        }
    }

    #[test]
    fn any_task_is_refused_or_runs(
        (columns, rows) in (0..5u8, 0..5u8),
        flag: bool,
        (anytime, sum_of_costs, seed) in any::<(bool, bool, u32)>(),
        tiles in vec(0..6u8, 0..17),
        free in vec(any::<u8>(), 0..3),
        words in 0..400usize,
    ) {
        let robots: Vec<u8> = tiles.iter().flat_map(|&it| [it % 3, 0]).collect();
        let goal: Vec<u8> = tiles.iter().rev().copied().collect();
        let (width, height, count) = (columns.into(), rows.into(), robots.len() as u16 / 8);
        let tasks = [
            Task::Tiles { width: columns, height: rows, blank_first: flag, tiles: &tiles },
            Task::TilesWithGoal { width: columns, height: rows, tiles: &tiles, goal: &goal },
            Task::Grid { width, height, following: flag, free: &free, robots: &robots },
            Task::Fleet { width, height, following: flag, free: &free, robots: count },
        ];
        let limits = Limits { max_nodes: Some(500), ..Limits::NONE };
        for task in tasks {
            let (mut memory, options) = (vec![!0; words], Options::new().anytime(anytime));
            load_robots(&mut memory, 0, &robots);
            if let Some(mut job) = Job::new(task, limits, options, Tables::NONE, &mut memory) {
                job.aim(Aim { sum_of_costs, seed });
                while job.step(100) {}
                prop_assert_ne!(job.progress().outcome, Outcome::Running);
            }
        }
    }
}
