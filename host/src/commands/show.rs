//! `tinyida show`

use tinyida_host::draw::{self, Scene};
use tinyida_host::solve::{Solver, judge_text};

use crate::console::{Exit, Failure, Result, print, read_file, tell, write_file};
use crate::solving::monitor::Monitor;
use crate::{arguments, player};

pub fn run(args: &arguments::Show) -> Result<Exit> {
    let source = read_file(args.file.as_deref())?;
    let (format, puzzles) = args.input.puzzles(&source)?;
    let (number, mut count, mut chosen) = (args.problem.unwrap_or(1), 0, None);
    for puzzle in puzzles {
        count += 1;
        chosen = Some(puzzle?).filter(|_| count == number).or(chosen);
    }
    let missing = || {
        Failure::usage(format_args!("there is no problem {number}: {} has {count}", source.name))
    };
    let puzzle = chosen.ok_or_else(missing)?;
    if count > 1 && args.problem.is_none() {
        tell(format_args!("note: this is problem 1 of {count}; pick another with --problem N"));
    }
    let settings = args.search.settings();
    let monitor = Monitor::new(settings).catching_interrupts().suggesting_goals(&args.input);
    let run = Solver::new(settings).solve(&puzzle, monitor.watcher(number, &puzzle))?;
    monitor.suspend(|| monitor.comment(number, &puzzle, &run));
    drop(monitor);
    let solution = run.solution;
    let Some(plan) = solution.plan() else {
        print(&judge_text(format, &solution, false))?;
        tell("note: there is no plan to show");
        return Ok(if solution.limit().is_some() { Exit::Limit } else { Exit::Answered });
    };
    let scene = Scene::new(&puzzle, plan);
    match &args.svg {
        Some(path) => {
            let file = std::path::Path::new(&source.name).file_name().unwrap_or_default();
            let svg = draw::animation(&scene, &format!("{}, problem {number}", file.display()));
            let help = "play the plan in a terminal, or print it with solve --plan";
            let svg = svg.map_err(|error| Failure::usage(format_args!("{error}\nhelp: {help}")))?;
            write_file(path, &svg)?;
        }
        None => player::play(&scene)?,
    }
    Ok(Exit::Answered)
}
