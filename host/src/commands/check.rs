//! `tinyida check`

use crate::failure::{Exit, Failure, Result};
use crate::judge::{Judge, Ruling};
use crate::output::print;
use crate::source::Source;
use crate::{cli, formats};

pub fn run(args: &cli::Check) -> Result<Exit> {
    let settings = args.input.settings();
    let paths =
        [&args.file, &args.given].into_iter().chain(&args.expected).chain(&settings.scenario);
    if paths.filter(|path| path.as_os_str() == "-").count() > 1 {
        return Err(Failure::usage("only one of the files can be -, the standard input"));
    }
    let source = Source::read(Some(&args.file))?;
    let (format, puzzles) = formats::read(&source, &settings)?;
    let given = Source::read(Some(&args.given))?;
    let expected = args.expected.as_deref().map(|path| Source::read(Some(path))).transpose()?;
    let mut judge = Judge::new(format, args.rules.rules(), args.search.settings());
    let (exit, line) = match judge.all(puzzles, &given, expected.as_ref())? {
        Ruling::Right { count, .. } => {
            (Exit::Answered, format!("accepted: {count} of {count} right\n"))
        }
        Ruling::Wrong(fault) => (Exit::Wrong, format!("wrong answer: {fault}\n")),
    };
    print(&line)?;
    Ok(exit)
}
