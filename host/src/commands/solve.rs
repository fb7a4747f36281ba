//! `tinyida solve`

use std::sync::atomic::{AtomicBool, Ordering};

use crate::failure::{Exit, Result};
use crate::monitor::Monitor;
use crate::output::{is_output_closed, print_soon};
use crate::record::solution_text;
use crate::source::Source;
use crate::{batch, cli, formats};

pub fn run(args: &cli::Solve) -> Result<Exit> {
    let (source, input) = (Source::read(args.file.as_deref())?, args.input.settings());
    let (format, puzzles) = formats::read(&source, &input)?;
    let settings = args.search.settings();
    let monitor = Monitor::new(settings).catching_interrupts().suggesting_goals(&input);
    // Once the reader has gone, only the exit code is left to settle. A fault in the text can
    // change that, and so can the first limit.
    let was_stopped = AtomicBool::new(false);
    let may_stop = || settings.has_limits() && !was_stopped.load(Ordering::Relaxed);
    let puzzles = puzzles.filter(|puzzle| !is_output_closed() || puzzle.is_err() || may_stop());
    batch::solve_all(Box::new(puzzles), settings, &monitor, args.jobs, |number, puzzle, run| {
        if run.solution.limit().is_some() {
            was_stopped.store(true, Ordering::Relaxed);
        }
        print_soon(&solution_text(format, &run.solution, args.output, ()))?;
        monitor.comment(number, puzzle, &run.solution);
        Ok(())
    })?;
    Ok(if was_stopped.into_inner() { Exit::Limit } else { Exit::Answered })
}
