//! `tinyida device`

use std::time::Instant;

use serde::Serialize;
use tinyida_wire::{Drill, Scope};

use crate::device::{Emulator, Image, Link, Order, Remote, Session, instructions};
use crate::failure::{Exit, Failure, Result, tell};
use crate::monitor::Monitor;
use crate::puzzle::Puzzle;
use crate::record::{Record, json_line, print_solution};
use crate::settings::{Imitated, Settings};
use crate::solution::{Limit, Outcome, Solution};
use crate::solver::Solver;
use crate::source::Source;
use crate::{boards, cli, formats};

#[derive(Serialize)]
struct Extra {
    matches_host: bool,
    stack_bytes: u32,
    stack_size_bytes: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    instructions: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    micros: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    host: Option<Record>,
}

pub fn run(args: &cli::Device) -> Result<Exit> {
    let image = args.elf.as_deref().map(Image::read).transpose()?;
    let (source, input) = (Source::read(args.file.as_deref())?, args.input.settings());
    let (format, puzzles) = formats::read(&source, &input)?;
    let emulator =
        args.emulate.zip(image.as_ref()).map(|(board, image)| Emulator::start(board, image));
    let emulator = emulator.transpose()?;
    let port =
        emulator.as_ref().map(|it| &it.port).or(args.port.as_ref()).map_or("", String::as_str);
    let mut buffer = [0; 1024];
    let link = Link::open(port, &mut buffer, image.as_ref().map(|it| &it.logs), args.logs)?;
    let mut session = Session::start(link, image.as_ref())?;
    let hello = session.hello;
    let same_release = session.release == env!("CARGO_PKG_VERSION");
    if !same_release {
        tell(format_args!(
            "note: the board runs tinyida {}, so only answers are compared",
            session.release
        ));
    }
    match args.drill {
        Some(cli::Drill::Panic) => session.drill(Drill::Panic)?,
        Some(cli::Drill::Fault) => session.drill(Drill::Fault)?,
        Some(cli::Drill::Overflow) => session.drill(Drill::Overflow)?,
        None => {}
    }

    let settings = Settings {
        ram: Some(hello.memory_bytes as usize),
        tables: Some(hello.tables.set()),
        board: Some(Imitated { name: "board", scope: session.scope }),
        ..args.limits.settings()
    };
    let (mut solver, monitor) = (Solver::new(settings), Monitor::new(settings));
    let (mut count, mut mismatches, mut limits, mut stack) = (0, 0, 0, 0);
    for (number, puzzle) in (1..).zip(puzzles) {
        let puzzle = puzzle?;
        refuse_early(number, &puzzle, settings.anytime, &session)?;
        let run = solver.solve(&puzzle, monitor.watcher(number, &puzzle))?;
        let (host, start, mut overran) = (run.solution, Instant::now(), false);
        let exact = same_release && run.ended_by != Some(Limit::Time);
        let Remote { solution, cancelled, ticks, stack_bytes } =
            session.solve(&Order::new(&puzzle, &settings), |progress| {
                monitor.show(number, progress.lower_bound, None, progress.generated);
                // A board that has passed the host's count might never stop.
                overran = exact && progress.generated > host.generated;
                !overran && settings.timeout.is_none_or(|timeout| start.elapsed() < timeout)
            })?;
        let exact = exact && !cancelled;
        let replayed = solution.verify(&puzzle);
        let agrees =
            if exact { solution == host } else { !overran && is_consistent(&solution, &host) };
        let matches_host = agrees && replayed.is_ok();
        let micros = u128::from(ticks) * 1_000_000 / u128::from(hello.ticks_per_second.max(1));
        let extra = Extra {
            matches_host,
            stack_bytes,
            stack_size_bytes: hello.stack_bytes,
            instructions: args.emulate.map(|board| instructions(board, ticks)),
            micros: args.emulate.is_none().then_some(micros as u64),
            host: (!matches_host).then(|| (&host).into()),
        };
        monitor.suspend(|| {
            if !matches_host {
                let [board, host] = [&solution, &host].map(|it| json_line(&Record::from(it)));
                let fault =
                    replayed.err().map_or(String::new(), |it| format!("; its plan is wrong: {it}"));
                tell(format_args!(
                    "mismatch: problem {number}{fault}\n  board: {board}  host:  {}",
                    host.trim_end()
                ));
            }
            print_solution(number, format, &solution, args.output, extra)?;
            monitor.explain_limit(number, &puzzle, &solution);
            if !input.names_a_goal() {
                monitor.suggest_goal(number, &puzzle, &solution);
            }
            Ok(())
        })?;
        (count, stack) = (number, stack_bytes);
        mismatches += usize::from(!matches_host);
        limits += usize::from(solution.limit().is_some());
    }
    drop(monitor);
    let (board, kind) = (&session.board, if args.emulate.is_some() { "emulated " } else { "" });
    if !args.output.json {
        let (equal, size) = (count - mismatches, hello.stack_bytes);
        tell(format_args!(
            "{kind}{board}: {equal} of {count} agree with the host; stack {stack} of {size} bytes"
        ));
    }
    Ok(match (mismatches, limits) {
        (0, 0) => Exit::Answered,
        (0, _) => Exit::Limit,
        _ => Exit::Wrong,
    })
}

/// Refuses what the board would, before the host spends any time on it.
fn refuse_early(
    number: usize,
    puzzle: &Puzzle,
    anytime: bool,
    session: &Session<'_>,
) -> Result<()> {
    let (board, most) = (&session.board, session.hello.map_cells);
    let cause = match (puzzle, boards::refusal(session.scope, puzzle, anytime)) {
        (Puzzle::Grid(grid), _) if grid.cells() > most as usize => {
            let (width, height) = (grid.width, grid.height);
            format!("the map is {width}x{height}, and the {board}'s limit is {most} cells")
        }
        (_, Some(refusal)) if session.scope == Scope::FIRST_RELEASE => format!(
            "with tinyida {}, the {board} {refusal}\nhelp: a later firmware may take it",
            session.release
        ),
        (_, Some(refusal)) => format!("the {board} {refusal}"),
        (_, None) => return Ok(()),
    };
    Err(Failure::usage(format_args!("problem {number}: {cause}")))
}

/// For searches that cannot be compared node for node: neither may contradict the other.
fn is_consistent(board: &Solution, host: &Solution) -> bool {
    let allows = |a: &Solution, b: &Solution| match (&a.outcome, &b.outcome) {
        (Outcome::Solved { .. }, Outcome::Unsolvable) => false,
        (Outcome::Solved { cost, .. }, _) => *cost >= b.lower_bound,
        _ => true,
    };
    allows(board, host) && allows(host, board)
}
