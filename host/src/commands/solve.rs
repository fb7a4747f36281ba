//! `tinyida solve`

use crate::failure::{Exit, Result};
use crate::monitor::Monitor;
use crate::record::print_solution;
use crate::source::Source;
use crate::{batch, cli, formats};

pub fn run(args: &cli::Solve) -> Result<Exit> {
    let (source, input) = (Source::read(args.file.as_deref())?, args.input.settings());
    let (format, puzzles) = formats::read(&source, &input)?;
    let settings = args.search.settings();
    let monitor = Monitor::new(settings).catching_interrupts();
    let mut exit = Exit::Answered;
    batch::solve_all(puzzles, settings, &monitor, args.jobs, |number, puzzle, run| {
        if run.solution.limit().is_some() {
            exit = Exit::Limit;
        }
        print_solution(number, format, &run.solution, args.output, ())?;
        monitor.explain_limit(number, puzzle, &run.solution);
        if !input.names_a_goal() {
            monitor.suggest_goal(number, puzzle, &run.solution);
        }
        Ok(())
    })?;
    Ok(exit)
}
