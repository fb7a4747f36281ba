//! `tinyida solve`

use crate::failure::{Exit, Result};
use crate::record::print_solution;
use crate::source::Source;
use crate::{batch, cli, formats};

pub fn run(args: &cli::Solve) -> Result<Exit> {
    let source = Source::read(args.file.as_deref())?;
    let (format, puzzles) = formats::read(&source, &args.input.settings())?;
    let mut exit = Exit::Answered;
    batch::solve_all(puzzles, (&args.search).into(), args.jobs, |number, _, run| {
        if run.solution.limit().is_some() {
            exit = Exit::Limit;
        }
        print_solution(number, format, &run.solution, args.output, ())
    })?;
    Ok(exit)
}
