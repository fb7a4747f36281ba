//! `tinyida device`

use std::time::Instant;

use serde::Serialize;
use tinyida_host::puzzle::Puzzle;
use tinyida_host::solve::{
    Imitated, Limit, Order, Outcome, Record, Run, Settings, Solution, Solver,
};
use tinyida_wire::Drill;

use super::answer::answer_text;
use crate::arguments;
use crate::console::{Exit, Failure, Result, json_line, print, read_file, tell, with_flags};
use crate::device::{Emulator, Image, Link, Remote, Session, port};
use crate::solving::monitor::Monitor;

#[derive(Serialize)]
struct Line {
    #[serde(flatten)]
    record: Record,
    matches_host: bool,
    stack_bytes: u32,
    stack_size_bytes: u32,
    ticks_per_second: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    instructions: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    micros: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    host: Option<Record>,
}

/// One problem, solved on both sides.
struct Comparison {
    board: Remote,
    host: Run,
    /// Why the two do not agree, if they do not.
    mismatch: Option<String>,
}

pub fn run(args: &arguments::Device) -> Result<Exit> {
    if args.port.is_none() && args.emulate.is_none() {
        return Err(port::not_chosen());
    }
    let image = args.elf.as_deref().map(Image::read).transpose()?;
    let source = read_file(args.file.as_deref())?;
    let (format, puzzles) = args.input.puzzles(&source)?;
    let emulator =
        args.emulate.zip(image.as_ref()).map(|(board, image)| Emulator::start(board.0, image));
    let emulator = emulator.transpose()?;
    let port =
        emulator.as_ref().map(|it| &it.port).or(args.port.as_ref()).map_or("", String::as_str);
    let (mut buffer, logs) = ([0; 1024], image.as_ref().and_then(|it| it.logs.as_ref()));
    let link = Link::open(port, &mut buffer, logs, args.logs)?;
    let mut session = Session::start(link, image.as_ref())?;
    let hello = session.hello;
    let name = format!("{}{}", if emulator.is_some() { "emulated " } else { "" }, session.board);
    if !args.output.json {
        let (release, kib) = (&session.release, hello.memory_bytes / 1024);
        let megahertz = f64::from(hello.ticks_per_second) / 1e6;
        tell(format_args!(
            "{name}: tinyida {release}, {kib} KiB of working memory, a timer at {megahertz} MHz"
        ));
    }
    if !session.is_this_release() {
        tell(format_args!(
            "note: the board runs tinyida {}, so only answers are compared",
            session.release
        ));
    }
    match args.drill {
        Some(arguments::Drill::Panic) => session.drill(Drill::Panic)?,
        Some(arguments::Drill::Fault) => session.drill(Drill::Fault)?,
        Some(arguments::Drill::Overflow) => session.drill(Drill::Overflow)?,
        None => {}
    }

    let mut settings = args.limits.settings();
    (settings.ram, settings.tables) = (Some(hello.memory_bytes as usize), Some(hello.tables.set()));
    settings.board = Some(Imitated::new("board", session.scope, session.features));
    let (mut solver, monitor) =
        (Solver::new(settings), Monitor::new(settings).suggesting_goals(&args.input));
    let (mut count, mut mismatches, mut limits, mut stack) = (0, 0, 0, 0);
    for (number, puzzle) in (1..).zip(puzzles) {
        let puzzle = puzzle?;
        refuse_early(number, &puzzle, &settings, &session)?;
        let Comparison {
            board: Remote { solution, ticks, stack_bytes, .. },
            host: mut run,
            mismatch,
        } = compare(number, &puzzle, &settings, &mut solver, &mut session, &monitor)?;
        let micros = u128::from(ticks) * 1_000_000 / u128::from(hello.ticks_per_second.max(1));
        let line = Line {
            record: (&solution).into(),
            matches_host: mismatch.is_none(),
            stack_bytes,
            stack_size_bytes: hello.stack_bytes,
            ticks_per_second: hello.ticks_per_second,
            instructions: emulator.as_ref().map(|emulator| emulator.instructions(ticks)),
            micros: emulator.is_none().then_some(micros as u64),
            host: mismatch.is_some().then(|| (&run.solution).into()),
        };
        // The notes are about the board's answer.
        run.solution = solution;
        monitor.suspend(|| {
            mismatch.iter().for_each(tell);
            print(&match args.output.json {
                true => json_line(&line),
                false => answer_text(format, number, &run.solution, args.output),
            })?;
            monitor.comment(number, &puzzle, &run);
            Result::Ok(())
        })?;
        (count, stack) = (number, stack_bytes);
        mismatches += usize::from(mismatch.is_some());
        limits += usize::from(run.solution.limit().is_some());
    }
    drop(monitor);
    if !args.output.json {
        let (equal, size) = (count - mismatches, hello.stack_bytes);
        tell(format_args!(
            "{name}: {equal} of {count} agree with the host; stack {stack} of {size} bytes"
        ));
    }
    Ok(match (mismatches, limits) {
        (0, 0) => Exit::Answered,
        (0, _) => Exit::Limit,
        _ => Exit::Wrong,
    })
}

fn compare(
    number: usize,
    puzzle: &Puzzle,
    settings: &Settings,
    solver: &mut Solver,
    session: &mut Session<'_>,
    monitor: &Monitor,
) -> Result<Comparison> {
    let run = solver.solve(puzzle, monitor.watcher(number, puzzle))?;
    let (host, start, mut overran) = (&run.solution, Instant::now(), false);
    let is_repeatable = session.is_this_release() && run.ended_by != Some(Limit::Time);
    let board = session.solve(&Order::new(puzzle, settings), |progress| {
        monitor.show(number, progress.lower_bound, None, progress.generated);
        // A board that has passed the host's count might never stop.
        overran = is_repeatable && progress.generated > host.generated;
        !overran && settings.timeout.is_none_or(|timeout| start.elapsed() < timeout)
    })?;
    let agrees = if is_repeatable && !board.cancelled {
        board.solution == *host
    } else {
        !overran && is_consistent(&board.solution, host)
    };
    let fault = board
        .solution
        .verify(puzzle, settings.objective)
        .err()
        .map(|it| format!("; its plan is wrong: {it}"));
    let mismatch = (!agrees || fault.is_some()).then(|| {
        let [board, host] = [&board.solution, host].map(|it| Record::from(it).json());
        let fault = fault.unwrap_or_default();
        format!("mismatch: problem {number}{fault}\n  board: {board}\n  host:  {host}")
    });
    Ok(Comparison { board, host: run, mismatch })
}

/// Refuses what the board would, before the host spends any time on it.
fn refuse_early(
    number: usize,
    puzzle: &Puzzle,
    settings: &Settings,
    session: &Session<'_>,
) -> Result<()> {
    let (board, most) = (&session.board, session.hello.map_cells);
    let refusal = settings.board.and_then(|board| board.refusal(puzzle, settings));
    let cause = match (puzzle, refusal.as_ref().map(with_flags)) {
        (Puzzle::Grid(grid), _) if grid.cells() > most as usize => {
            let (width, height) = (grid.width(), grid.height());
            format!("the map is {width}x{height}, and the {board}'s limit is {most} cells")
        }
        (_, Some(refusal)) if !session.is_this_release() => format!(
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
