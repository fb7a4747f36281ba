//! `tinyida show`

use crate::draw::{Scene, svg, terminal};
use crate::failure::{Exit, Failure, Result};
use crate::monitor::Monitor;
use crate::output::{print, tell, write_file, written};
use crate::record::judge_text;
use crate::solver::Solver;
use crate::source::Source;
use crate::{cli, formats};

pub fn run(args: &cli::Show) -> Result<Exit> {
    let (source, input) = (Source::read(args.file.as_deref())?, args.input.settings());
    let (format, puzzles) = formats::read(&source, &input)?;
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
    let monitor = Monitor::new(settings).catching_interrupts().suggesting_goals(&input);
    let solution = Solver::new(settings).solve(&puzzle, monitor.watcher(number, &puzzle))?.solution;
    monitor.suspend(|| monitor.comment(number, &puzzle, &solution));
    drop(monitor);
    let Some(plan) = solution.plan() else {
        print(&judge_text(format, &solution, false))?;
        tell("note: there is no plan to show");
        return Ok(if solution.limit().is_some() { Exit::Limit } else { Exit::Answered });
    };
    let scene = Scene::new(&puzzle, plan);
    match &args.svg {
        Some(path) => {
            svg::refuse_if_too_large(&scene)?;
            let file = std::path::Path::new(&source.name).file_name().unwrap_or_default();
            write_file(
                path,
                &svg::animation(&scene, &format!("{}, problem {number}", file.display())),
            )?;
        }
        None => {
            terminal::refuse_if_too_long(&scene)?;
            written(terminal::play(&scene))?;
        }
    }
    Ok(Exit::Answered)
}
