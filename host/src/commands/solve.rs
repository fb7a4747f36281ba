//! `tinyida solve`

use std::sync::atomic::{AtomicBool, Ordering};

use super::answer::answer_text;
use crate::arguments;
use crate::console::{Exit, Result, is_output_closed, print_soon, read_file};
use crate::solving::batch;
use crate::solving::monitor::Monitor;

pub fn run(args: &arguments::Solve) -> Result<Exit> {
    let source = read_file(args.file.as_deref())?;
    let (format, puzzles) = args.input.puzzles(&source)?;
    let settings = args.search.settings();
    let monitor = Monitor::new(settings).catching_interrupts().suggesting_goals(&args.input);
    // Once the reader has gone, only the exit code is left to settle. A fault in the text can
    // change that, and so can the first limit.
    let was_stopped = AtomicBool::new(false);
    let may_stop = || settings.has_limits() && !was_stopped.load(Ordering::Relaxed);
    let puzzles = puzzles.filter(|puzzle| !is_output_closed() || puzzle.is_err() || may_stop());
    batch::solve_all(Box::new(puzzles), settings, &monitor, args.jobs, |number, puzzle, run| {
        if run.solution.limit().is_some() {
            was_stopped.store(true, Ordering::Relaxed);
        }
        print_soon(&answer_text(format, number, &run.solution, args.output))?;
        monitor.comment(number, puzzle, &run);
        Ok(())
    })?;
    Ok(if was_stopped.into_inner() { Exit::Limit } else { Exit::Answered })
}
