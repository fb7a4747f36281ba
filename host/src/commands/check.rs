//! `tinyida check`

use tinyida_host::Source;
use tinyida_host::judge::Ruling;
use tinyida_host::puzzle::Puzzle;

use crate::arguments;
use crate::console::{Exit, Failure, Result, print, read_file, read_file_up_to};
use crate::programs::Rejection;
use crate::solving::monitor::advising_judge;

pub fn run(args: &arguments::Check) -> Result<Exit> {
    let paths = [&args.file, &args.given].into_iter().chain(&args.expected).chain(&args.input.scen);
    if paths.filter(|path| path.as_os_str() == "-").count() > 1 {
        return Err(Failure::usage("only one of the files can be -, the standard input"));
    }
    let source = read_file(Some(&args.file))?;
    let (format, puzzles) = args.input.puzzles(&source)?;
    let mut puzzles = puzzles.peekable();
    let robots = match puzzles.peek() {
        Some(Ok(Puzzle::Grid(grid))) => grid.robots().len(),
        _ => 0,
    };
    let read_answers = |path| read_file_up_to(Source::max_bytes_for(robots), Some(path));
    let given = read_answers(&args.given)?;
    let expected = args.expected.as_deref().map(read_answers).transpose()?;
    let mut judge = advising_judge(format, args.rules.rules(), args.search.settings());
    let (exit, line) = match judge.all(puzzles, &given, expected.as_ref())? {
        Ruling::Right { count, .. } => {
            (Exit::Answered, format!("accepted: {count} of {count} right\n"))
        }
        Ruling::Wrong(fault) => {
            (Exit::Wrong, format!("wrong answer: {}\n", Rejection::from(&fault).detail))
        }
    };
    print(&line)?;
    Ok(exit)
}
