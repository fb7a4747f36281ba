//! `tinyida test`

use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::HumanBytes;
use serde::Serialize;

use crate::failure::{Exit, Failure, Result, print, tell};
use crate::formats::Format;
use crate::judge::Judge;
use crate::judge::program::{self, Ending};
use crate::monitor::Monitor;
use crate::puzzle::Puzzle;
use crate::record::{json_line, judge_text, note_if_unproven};
use crate::source::Source;
use crate::{batch, cli, formats};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// In the order in which they decide the exit code.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Accepted,
    Limit,
    TimeOut,
    Crash,
    Wrong,
    BadCase,
}

impl Verdict {
    fn name(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::Limit => "limit",
            Self::TimeOut => "time-out",
            Self::Crash => "crash",
            Self::Wrong => "wrong answer",
            Self::BadCase => "bad case",
        }
    }

    fn exit(self) -> Exit {
        match self {
            Self::Accepted => Exit::Answered,
            Self::Limit => Exit::Limit,
            Self::TimeOut | Self::Crash | Self::Wrong => Exit::Wrong,
            Self::BadCase => Exit::BadInput,
        }
    }
}

#[derive(Default, Serialize)]
struct Row {
    case: String,
    verdict: &'static str,
    seconds: f64,
    memory_bytes: u64,
    #[serde(skip_serializing_if = "String::is_empty")]
    detail: String,
}

/// What was printed, or why there is nothing to judge.
type Attempt = std::result::Result<Vec<u8>, (Verdict, String)>;

pub fn run(args: &cli::Test) -> Result<Exit> {
    let cases = cases(&args.dir)?;
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let width = cases.iter().map(|path| name(path).chars().count()).max().unwrap_or(0);
    let mut verdicts = Vec::new();
    for path in &cases {
        let mut row = Row { case: name(path), ..Row::default() };
        let (verdict, detail) = judge(path, args, &mut row).unwrap_or_else(|failure| {
            tell(failure.text);
            (Verdict::BadCase, String::new())
        });
        (row.verdict, row.detail) = (verdict.name(), detail);
        verdicts.push(verdict);
        let Row { case, verdict, seconds, memory_bytes, detail } = &row;
        let memory = HumanBytes(*memory_bytes).to_string();
        let line = format!("{case:width$}  {verdict:12} {seconds:7.3} s {memory:>11}  {detail}");
        print(&if args.json { json_line(&row) } else { format!("{}\n", line.trim_end()) })?;
    }
    verdicts.sort();
    if !args.json {
        let tally =
            verdicts.chunk_by(|a, b| a == b).map(|it| format!("{} {}", it.len(), it[0].name()));
        let plural = if cases.len() == 1 { "" } else { "s" };
        print(&format!(
            "{} case{plural}: {}\n",
            cases.len(),
            tally.collect::<Vec<_>>().join(", ")
        ))?;
    }
    Ok(verdicts.last().map_or(Exit::Answered, |worst| worst.exit()))
}

/// The `.in` files, with `case2` before `case10`.
fn cases(folder: &Path) -> Result<Vec<PathBuf>> {
    let unreadable =
        |error| Failure::usage(format_args!("cannot read {}: {error}", folder.display()));
    let entries = folder.read_dir().map_err(unreadable)?.map(|entry| Ok(entry?.path()));
    let mut cases: Vec<PathBuf> = entries.collect::<std::io::Result<_>>().map_err(unreadable)?;
    cases.retain(|path| {
        // macOS leaves `._name` beside each file on a foreign disk.
        let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case("in")) && !hidden
    });
    cases.sort_by_cached_key(|path| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        (stem.trim_end_matches(|it: char| it.is_ascii_digit()).to_owned(), stem.len(), path.clone())
    });
    if cases.is_empty() {
        return Err(Failure::usage(format_args!("there are no .in files in {}", folder.display())));
    }
    Ok(cases)
}

fn judge(path: &Path, args: &cli::Test, row: &mut Row) -> Result<(Verdict, String)> {
    let answers = ["out", "ans", "OUT", "ANS"].map(|extension| path.with_extension(extension));
    let missing =
        || Failure::usage(format_args!("{} has no .out or .ans beside it", path.display()));
    let expected = Source::read(Some(answers.iter().find(|it| it.exists()).ok_or_else(missing)?))?;
    let source = Source::read(Some(path))?;
    let (format, puzzles) = formats::read(&source, &args.input.settings())?;
    let puzzles: Vec<Puzzle> = puzzles.collect::<Result<_>>()?;
    let attempt = match &args.command {
        Some(command) => run_theirs(command, path, args.search.limits.timeout, row)?,
        None => run_ours(&puzzles, format, args, row)?,
    };
    let given = match attempt {
        Ok(bytes) => Source::new("the output".into(), &bytes),
        Err(verdict) => return Ok(verdict),
    };
    let mut judge = Judge::new(format, args.optimal || !format.wants_moves());
    Ok(match judge.all(&puzzles, &given, Some(&expected))? {
        Ok(_) => (Verdict::Accepted, String::new()),
        Err(fault) => (Verdict::Wrong, fault),
    })
}

fn run_ours(
    puzzles: &[Puzzle],
    format: Format,
    args: &cli::Test,
    row: &mut Row,
) -> Result<Attempt> {
    let mut attempt: Attempt = Ok(Vec::new());
    let settings = args.search.settings();
    let monitor = Monitor::new(settings);
    batch::solve_all(
        Box::new(puzzles.iter().cloned().map(Ok)),
        settings,
        &monitor,
        args.jobs,
        |number, puzzle, run| {
            note_if_unproven(number, &run.solution);
            monitor.explain_limit(number, puzzle, &run.solution);
            row.seconds += run.time.as_secs_f64();
            row.memory_bytes = row.memory_bytes.max(run.stats.memory_bytes);
            match (&mut attempt, run.solution.limit()) {
                (Ok(text), None) => text.extend(judge_text(format, &run.solution, false).bytes()),
                (Ok(_), Some(limit)) => {
                    attempt =
                        Err((Verdict::Limit, format!("problem {number}: out of {}", limit.name())))
                }
                (Err(_), _) => {}
            }
            Ok(())
        },
    )?;
    Ok(attempt)
}

fn run_theirs(
    command: &str,
    input: &Path,
    limit: Option<Duration>,
    row: &mut Row,
) -> Result<Attempt> {
    let limit = limit.unwrap_or(DEFAULT_TIME_LIMIT);
    let execution = program::run(command, input, limit)
        .map_err(|error| Failure::usage(format_args!("cannot run the command: {error}")))?;
    (row.seconds, row.memory_bytes) = (execution.time.as_secs_f64(), execution.peak_bytes);
    Ok(match execution.ending {
        Ending::Printed(bytes) => Ok(bytes),
        Ending::TimedOut => Err((Verdict::TimeOut, format!("stopped after {limit:?}"))),
        Ending::Flooded => Err((Verdict::Wrong, "it printed more than 64 MiB".into())),
        Ending::Crashed(status, said) if said.is_empty() => {
            Err((Verdict::Crash, status.to_string()))
        }
        Ending::Crashed(status, said) => Err((Verdict::Crash, format!("{status}, after {said:?}"))),
    })
}
