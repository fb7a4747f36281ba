//! `tinyida stress`
//!
//! `trial` tries the program on one input, `shrink` makes a failing input smaller, and `explain`
//! puts the failure in words.

mod explain;
mod shrink;
mod trial;

use std::path::PathBuf;
use std::time::Duration;

use indicatif::{HumanBytes, ProgressBar, ProgressStyle};
use tinyida_host::formats::Format;
use tinyida_host::generate::Level;

use self::trial::{Finding, Trials};
use crate::arguments;
use crate::console::{Exit, Failure, Result, print, tell, write_file};

/// Where there is no terminal for a bar, progress is told this many times.
const PROGRESS_LINES: usize = 10;

pub fn run(args: &arguments::Stress) -> Result<Exit> {
    let (recipe, runs) = (&args.recipe, args.runs);
    let (mut generator, mut trials) = (recipe.generator()?, Trials::new(args)?);
    let most_problems = match recipe.format {
        format if format.has_robots() => 1,
        // The judge's inputs have up to 10 maps. UVa's numbers are not published.
        Format::Halloween | Format::Uva10181 | Format::Uva652 => recipe.count.unwrap_or(10),
        _ => recipe.count.unwrap_or(1),
    };
    let style = ProgressStyle::with_template("run {pos} of {len} {bar:30} {msg}");
    let bar = ProgressBar::new(runs as u64).with_style(style.map_err(Failure::usage)?);
    let mut skipped = 0;
    for run in 1..=runs {
        bar.set_position(run as u64);
        let puzzles = generator.input(Level::of_run(run, runs), most_problems)?;
        let cases: Vec<_> =
            puzzles.into_iter().map(|it| trials.solved(it)).collect::<Result<_>>()?;
        let Some(cases) = cases.into_iter().collect::<Option<Vec<_>>>() else {
            skipped += 1;
            continue;
        };
        if let Some(finding) = trials.run(cases, trials.limit)? {
            let verdict = finding.rejection.verdict.name();
            bar.suspend(|| {
                tell(format_args!("run {run} of {runs}: {verdict}; shrinking the input"))
            });
            let shrunk = shrink::shrink(&mut trials, finding, &bar)?;
            bar.finish_and_clear();
            // If either saving or printing fails, the other still keeps the case.
            let saved = save(args, run, &shrunk.finding);
            print(&explain::explain(&mut trials, &shrunk)?)?;
            let [input, answers] = saved?;
            let (input, answers) = (input.display(), answers.display());
            print(&format!("\nThe input is saved as {input}, and its answers as {answers}.\n"))?;
            return Ok(Exit::Wrong);
        }
        if bar.is_hidden() && run < runs && run.is_multiple_of(runs.div_ceil(PROGRESS_LINES)) {
            tell(format_args!("run {run} of {runs}: no fault so far"));
        }
    }
    bar.finish_and_clear();
    if let Some(words) = &trials.misspelling {
        tell(format_args!("note: in some runs, {words}; --strict refuses that"));
    }
    print(&summary(runs - skipped, trials.longest, trials.peak_bytes))?;
    if skipped == 0 {
        return Ok(Exit::Answered);
    }
    tell(format_args!(
        "note: {skipped} runs were skipped, since tinyida's own search met its limit; \
         raise --max-nodes, or ask for smaller problems"
    ));
    Ok(Exit::Limit)
}

fn summary(runs: usize, longest: Duration, peak_bytes: u64) -> String {
    if runs == 0 {
        return "limit: the program was not run\n".into();
    }
    let (seconds, memory) = (longest.as_secs_f64(), HumanBytes(peak_bytes));
    format!("accepted: no fault in {runs} runs, which took at most {seconds:.3} s and {memory}\n")
}

/// Writes the input and its answers, under a name that no earlier case has.
fn save(args: &arguments::Stress, run: usize, finding: &Finding) -> Result<[PathBuf; 2]> {
    let folder = &args.save;
    std::fs::create_dir_all(folder).map_err(|error| {
        Failure::usage(format_args!("cannot make {}: {error}", folder.display()))
    })?;
    let stem = format!("{}-seed{}-run{run}", args.recipe.format.name(), args.recipe.seed);
    let named = |suffix: &str| ["in", "out"].map(|it| folder.join(format!("{stem}{suffix}.{it}")));
    let (mut paths, mut copies) = (named(""), 1);
    while paths.iter().any(|path| path.exists()) {
        copies += 1;
        paths = named(&format!("-{copies}"));
    }
    write_file(&paths[0], &finding.input)?;
    write_file(&paths[1], &finding.answers)?;
    Ok(paths)
}
