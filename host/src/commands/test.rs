//! `tinyida test`

use std::path::{Path, PathBuf};
use std::sync::Once;

use indicatif::HumanBytes;
use serde::Serialize;
use tinyida_host::Source;
use tinyida_host::formats::{Format, Puzzles};
use tinyida_host::judge::Ruling;
use tinyida_host::solve::judge_text;

use crate::arguments;
use crate::console::{Exit, Failure, Result, json_line, print, read_file, report, tell};
use crate::programs::program::{self, DEFAULT_TIME_LIMIT};
use crate::programs::{Rejection, Verdict};
use crate::solving::batch;
use crate::solving::monitor::{Monitor, advising_judge};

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
type Attempt = std::result::Result<Source, Rejection>;

pub fn run(args: &arguments::Test) -> Result<Exit> {
    let cases = cases(&args.dir)?;
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let width = cases.iter().map(|path| name(path).chars().count()).max().unwrap_or(0);
    let mut verdicts = Vec::new();
    for path in &cases {
        let mut row = Row { case: name(path), ..Row::default() };
        let verdict = match judge(path, args, &mut row) {
            Ok(None) => Verdict::Accepted,
            Ok(Some(Rejection { verdict, detail })) => {
                row.detail = detail;
                verdict
            }
            Err(failure) => match report(failure) {
                Exit::Limit => Verdict::Limit,
                _ => Verdict::BadCase,
            },
        };
        row.verdict = verdict.name();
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

/// The one input that is named, or a folder's `.in` files with `case2` before `case10`.
fn cases(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_input = |path: &Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("in"));
    if folder.is_file() {
        let message = format!("{} is neither a folder of cases nor an .in file", folder.display());
        return if is_input(folder) {
            Ok(vec![folder.into()])
        } else {
            Err(Failure::usage(message))
        };
    }
    let unreadable =
        |error| Failure::usage(format_args!("cannot read {}: {error}", folder.display()));
    let entries = folder.read_dir().map_err(unreadable)?.map(|entry| Ok(entry?.path()));
    let mut cases: Vec<PathBuf> = entries.collect::<std::io::Result<_>>().map_err(unreadable)?;
    cases.retain(|path| {
        // macOS leaves `._name` beside each file on a foreign disk.
        let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        is_input(path) && !hidden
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

fn judge(path: &Path, args: &arguments::Test, row: &mut Row) -> Result<Option<Rejection>> {
    let answers = ["out", "ans", "OUT", "ANS"].map(|extension| path.with_extension(extension));
    let answers = answers.iter().find(|it| it.exists());
    if answers.is_none() && args.command.is_none() {
        return Err(Failure::usage(format_args!(
            "{} has no .out or .ans beside it; only --command can do without",
            path.display()
        )));
    }
    let expected = answers.map(|path| read_file(Some(path))).transpose()?;
    let source = read_file(Some(path))?;
    let (format, problems) = args.input.problems(&source)?;
    let mut settings = args.search.settings();
    let attempt = match &args.command {
        Some(command) => {
            let limit = *settings.timeout.get_or_insert(DEFAULT_TIME_LIMIT);
            let execution = program::run(command, path, limit)?;
            (row.seconds, row.memory_bytes) = (execution.time.as_secs_f64(), execution.peak_bytes);
            if let Some(why) = execution.not_run {
                static TOLD: Once = Once::new();
                TOLD.call_once(|| {
                    tell(format_args!("note: the program {why}; check --command {command:?}"))
                });
            }
            execution.output
        }
        None => run_ours(problems.puzzles()?, format, args, row)?,
    };
    let given = match attempt {
        Ok(given) => given,
        Err(rejection) => return Ok(Some(rejection)),
    };
    let rules = args.rules.rules().for_a_program(format);
    let mut judge = advising_judge(format, rules, settings);
    Ok(match judge.all(problems.puzzles()?, &given, expected.as_ref())? {
        Ruling::Right { misspelling, .. } => {
            if let Some(words) = misspelling {
                tell(format_args!("note: {}: {words}; --strict refuses that", row.case));
            }
            None
        }
        Ruling::Wrong(fault) => Some(Rejection::from(&fault)),
    })
}

fn run_ours(
    puzzles: Puzzles<'_>,
    format: Format,
    args: &arguments::Test,
    row: &mut Row,
) -> Result<Attempt> {
    let (mut printed, mut stopped) = (String::new(), None);
    let settings = args.search.settings();
    let monitor = Monitor::new(settings);
    batch::solve_all(puzzles, settings, &monitor, args.jobs, |number, puzzle, run| {
        monitor.comment(number, puzzle, &run);
        row.seconds += run.time.as_secs_f64();
        row.memory_bytes = row.memory_bytes.max(run.stats.memory_bytes);
        match run.solution.limit() {
            Some(limit) => _ = stopped.get_or_insert((number, limit)),
            None => printed
                .extend([format.before_answer(number), &judge_text(format, &run.solution, false)]),
        }
        Ok(())
    })?;
    Ok(match stopped {
        Some((number, limit)) => Err(Rejection {
            verdict: Verdict::Limit,
            detail: format!("problem {number}: out of {}", limit.name()),
        }),
        None => Ok(Source::new("the output".into(), printed.as_bytes())),
    })
}
