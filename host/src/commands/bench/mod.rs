//! `tinyida bench`

mod rows;
mod strategies;

use std::path::Path;
use std::time::Duration;

use tinyida::Stats;
use tinyida::grid::Objective;
use tinyida_host::draw::{self, Progress};
use tinyida_host::formats::{Format, Problems};
use tinyida_host::generate::{Generator, Level};
use tinyida_host::solve::{Outcome, Settings, Solver};

use self::rows::{Detail, Row, Work, size, strategy_table, table};
use self::strategies::Strategies;
use crate::arguments;
use crate::console::{Exit, Result, json_line, print, print_soon, read_file, tell, write_file};
use crate::solving::monitor::Monitor;

/// Too little memory can take very long, which is itself the finding.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
/// A size is quick if it answers everything within this many times the fewest nodes of any size.
const QUICK_FACTOR: u64 = 2;
/// With no file, so many of the largest problems of each kind are generated.
const OWN_SUITES: [(&str, Format, usize); 2] =
    [("ghosts", Format::Halloween, 60), ("tiles", Format::Tiles, 20)];
const SEED: u64 = 3523;
/// A table waits in memory until its columns' widths are known, so it has a limit. JSON has none.
const MOST_TABLE_ROWS: usize = 20_000;

pub fn run(args: &arguments::Bench) -> Result<Exit> {
    let source = args.file.as_deref().map(|path| read_file(Some(path))).transpose()?;
    if source.is_none() && args.input != Default::default() {
        tell("note: with no FILE, input flags such as --size and --no-following are ignored");
    }
    let is_sum = args.limits.settings().objective == Objective::SumOfCosts;
    let suites = match &source {
        Some(source) => vec![(&source.name[..], args.input.problems(source)?.1)],
        None => {
            let suites = OWN_SUITES.into_iter().filter(|it| !is_sum || it.1 != Format::Tiles);
            suites.map(own_suite).collect::<Result<_>>()?
        }
    };
    let mut sizes: Vec<Option<usize>> = args.ram.iter().copied().map(Some).collect();
    sizes.sort();
    sizes.dedup();
    if sizes.is_empty() {
        sizes.push(None);
    }
    let (mut iterations, mut totals, mut findings) = (Vec::new(), Vec::new(), String::new());
    let mut report_iteration = |row| {
        if args.json {
            return print_soon(&json_line(&row));
        }
        if iterations.len() < MOST_TABLE_ROWS {
            iterations.push(row);
        }
        Ok(())
    };
    let (mut exit, mut histories) = (Exit::Answered, Vec::new());
    for (suite, problems) in &suites {
        let (mut rows, mut progress) = (Vec::new(), Progress::default());
        for &ram in &sizes {
            let mut settings = args.machine.settings(ram, args.limits);
            settings.timeout = settings.timeout.or(Some(DEFAULT_TIMEOUT));
            settings.by_iteration = args.iterations;
            settings.without = strategies::mask(&args.without);
            rows.push(measure(suite, problems, settings, &mut progress, &mut report_iteration)?);
        }
        let file = Path::new(suite).file_name().unwrap_or_default();
        histories.push((file.display().to_string(), progress));
        match mark_quick(&mut rows) {
            Some(row) if sizes.len() > 1 => {
                findings += &format!(
                    "{suite}: the smallest quick size is {} \
                     (all answered, within {QUICK_FACTOR} times the fewest nodes)\n",
                    size(row.ram_bytes)
                );
            }
            Some(_) => {}
            None => exit = Exit::Limit,
        }
        totals.extend(rows);
    }
    if let Some(path) = args.svg.as_ref().filter(|_| args.ram.is_empty()) {
        if !args.limits.anytime {
            tell("note: without --anytime, the chart has a cost only once the search is over");
        }
        let cost_name = if is_sum { "sum of costs" } else { "steps or moves" };
        write_file(path, &draw::cost_against_time(&histories, cost_name))?;
    } else if let Some(path) = &args.svg {
        let series: Vec<_> = totals.chunks(sizes.len()).map(series).collect();
        write_file(path, &draw::work_against_memory(&series))?;
    }
    if args.json {
        print(&totals.iter().map(json_line).collect::<String>())?;
        return Ok(exit);
    }
    if args.iterations {
        print(&format!("{}\n", table(&["problem", "iteration", "at least"], &iterations)))?;
    }
    if iterations.len() == MOST_TABLE_ROWS {
        tell(format_args!("note: the table ends at {MOST_TABLE_ROWS} rows; --json has them all"));
    }
    print(&format!("{}{findings}", table(&["answered", "unproven", "cost"], &totals)))?;
    print(&strategy_table(&totals))?;
    Ok(exit)
}

fn own_suite((name, format, count): (&str, Format, usize)) -> Result<(&str, Problems<'_>)> {
    let mut generator = Generator::new(format, &Default::default(), None, SEED)?;
    let puzzles = (0..count).map(|_| generator.problem(Level::HIGHEST));
    Ok((name, puzzles.collect::<tinyida_host::Result<Vec<_>>>()?.into()))
}

/// A suite's name, and its nodes at each size of memory that answered everything.
fn series(rows: &[Row<'_>]) -> (String, Vec<(usize, u64)>) {
    let complete = rows.iter().filter(|row| row.is_complete());
    let points = complete.filter_map(|row| Some((row.ram_bytes?, row.work.generated)));
    (rows[0].suite.into(), points.collect())
}

fn measure<'a>(
    suite: &'a str,
    problems: &Problems<'_>,
    settings: Settings,
    progress: &mut Progress,
    mut report_iteration: impl FnMut(Row<'a>) -> Result<()>,
) -> Result<Row<'a>> {
    let (mut solver, monitor) = (Solver::new(settings), Monitor::new(settings));
    let (mut total, mut count, mut answered) = (Work::default(), 0, 0);
    let (mut unproven, mut total_cost, mut strategies) = (0, 0, Strategies::default());
    for puzzle in problems.puzzles()? {
        let puzzle = puzzle?;
        count += 1;
        let (mut last, mut iterations) = ((Stats::default(), Duration::ZERO), Vec::new());
        let mut watch = monitor.watcher(count, &puzzle);
        progress.begin();
        let run = solver.solve(&puzzle, |search| {
            let (stats, lower_bound, time) = (search.stats(), search.lower_bound(), search.time());
            progress.note(time, search.best_cost(), lower_bound);
            if settings.by_iteration && stats.iterations > last.0.iterations {
                let mut work = Work::default();
                work.add(last.0, stats, time - last.1);
                let detail =
                    Detail::Iteration { problem: count, iteration: stats.iterations, lower_bound };
                iterations.push(Row { suite, ram_bytes: settings.ram, detail, work });
                last = (stats, time);
            }
            watch(search)
        })?;
        // The tidying of a plan belongs to the iteration that found it.
        if let (Some(row), None) = (iterations.last_mut(), run.ended_by) {
            row.work.add(last.0, run.stats, run.time - last.1);
        }
        monitor.suspend(|| iterations.into_iter().try_for_each(&mut report_iteration))?;
        if run.solution.outcome == Outcome::Unsolvable {
            progress.give_up(run.time);
        }
        total.add(Stats::default(), run.stats, run.time);
        strategies.add(&run.strategies);
        answered += usize::from(run.solution.limit().is_none());
        if let Outcome::Solved { cost, optimal, .. } = run.solution.outcome {
            progress.note(run.time, Some(cost), run.solution.lower_bound);
            unproven += usize::from(!optimal);
            total_cost += u64::from(cost);
        }
    }
    let detail =
        Detail::Total { problems: count, answered, quick: false, unproven, total_cost, strategies };
    Ok(Row { suite, ram_bytes: settings.ram, detail, work: total })
}

/// Marks the quick rows, and gives the first.
fn mark_quick<'r, 'a>(rows: &'r mut [Row<'a>]) -> Option<&'r Row<'a>> {
    let fewest = rows.iter().filter(|row| row.is_complete()).map(|row| row.work.generated).min()?;
    for row in rows.iter_mut() {
        let is_quick = row.is_complete() && row.work.generated <= QUICK_FACTOR * fewest;
        if let Detail::Total { quick, .. } = &mut row.detail {
            *quick = is_quick;
        }
    }
    rows.iter().find(|row| matches!(row.detail, Detail::Total { quick: true, .. }))
}
