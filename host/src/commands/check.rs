//! `tinyida check`

use crate::failure::{Exit, Result, print};
use crate::judge::Judge;
use crate::source::Source;
use crate::{cli, formats};

pub fn run(args: &cli::Check) -> Result<Exit> {
    let source = Source::read(Some(&args.file))?;
    let (format, puzzles) = formats::read(&source, &args.input.settings())?;
    let puzzles: Vec<_> = puzzles.collect::<Result<_>>()?;
    let given = Source::read(Some(&args.given))?;
    let expected = args.expected.as_deref().map(|path| Source::read(Some(path))).transpose()?;
    let (exit, line) =
        match Judge::new(format, args.optimal).all(&puzzles, &given, expected.as_ref())? {
            Ok(count) => (Exit::Answered, format!("accepted: {count} of {count} right\n")),
            Err(fault) => (Exit::Wrong, format!("wrong answer: {fault}\n")),
        };
    // The exit code is the verdict, whether or not anyone reads the words.
    let _ = print(&line);
    Ok(exit)
}
