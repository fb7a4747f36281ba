//! `tinyida bench`

use std::time::Duration;

use comfy_table::{CellAlignment, Table, presets};
use indicatif::{HumanBytes, HumanCount};
use serde::Serialize;
use tinyida::Stats;

use super::seeded;
use crate::draw::chart;
use crate::failure::{Exit, Result, print, write_file};
use crate::monitor::Monitor;
use crate::puzzle::Puzzle;
use crate::record::json_line;
use crate::settings::Settings;
use crate::solution::Outcome;
use crate::solver::Solver;
use crate::source::Source;
use crate::{cli, formats};

/// Too little memory can take very long, which is itself the finding.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
/// A size is quick if it answers everything within this many times the fewest nodes of any size.
const QUICK_FACTOR: u64 = 2;

#[derive(Default, Serialize)]
struct Work {
    expanded: u64,
    generated: u64,
    nodes_per_second: u64,
    table_hits: u64,
    table_evictions: u64,
    memory_bytes: u64,
    seconds: f64,
}

impl Work {
    const HEADINGS: [&str; 7] =
        ["expanded", "generated", "nodes/s", "hits", "evictions", "used", "seconds"];

    fn add(&mut self, before: Stats, after: Stats, time: Duration) {
        self.expanded += after.expanded - before.expanded;
        self.generated += after.generated - before.generated;
        self.table_hits += after.table_hits - before.table_hits;
        self.table_evictions += after.table_evictions - before.table_evictions;
        self.memory_bytes = self.memory_bytes.max(after.memory_bytes);
        self.seconds += time.as_secs_f64();
        self.nodes_per_second = (self.generated as f64 / self.seconds.max(1e-9)) as u64;
    }

    fn cells(&self) -> impl Iterator<Item = String> {
        let counts = [
            self.expanded,
            self.generated,
            self.nodes_per_second,
            self.table_hits,
            self.table_evictions,
        ];
        let rest = [HumanBytes(self.memory_bytes).to_string(), format!("{:.4}", self.seconds)];
        counts.into_iter().map(|count| HumanCount(count).to_string()).chain(rest)
    }
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Detail {
    Iteration { problem: usize, iteration: u32, lower_bound: u32 },
    Total { problems: usize, answered: usize, quick: bool, unproven: usize, total_cost: u64 },
}

#[derive(Serialize)]
struct Row<'a> {
    suite: &'a str,
    ram_bytes: Option<usize>,
    #[serde(flatten)]
    detail: Detail,
    #[serde(flatten)]
    work: Work,
}

pub fn run(args: &cli::Bench) -> Result<Exit> {
    let suites = match &args.file {
        Some(path) => {
            let source = Source::read(Some(path))?;
            vec![(
                source.name.clone(),
                formats::read(&source, &args.input.settings())?.1.collect::<Result<_>>()?,
            )]
        }
        None => seeded::suites(),
    };
    let mut sizes: Vec<Option<usize>> = args.ram.iter().copied().map(Some).collect();
    sizes.sort();
    sizes.dedup();
    if sizes.is_empty() {
        sizes.push(None);
    }
    let (mut iterations, mut totals, mut findings) = (Vec::new(), Vec::new(), String::new());
    let mut exit = Exit::Answered;
    for (suite, puzzles) in &suites {
        let mut rows = Vec::new();
        for &ram in &sizes {
            let mut settings = args.machine.settings(ram, args.limits);
            settings.timeout = settings.timeout.or(Some(DEFAULT_TIMEOUT));
            settings.by_iteration = args.iterations;
            rows.push(measure(
                suite,
                puzzles,
                settings,
                args.iterations.then_some(&mut iterations),
            )?);
        }
        match mark_quick(&mut rows) {
            Some(row) if sizes.len() > 1 => {
                findings += &format!(
                    "{suite}: the smallest quick size is {} (all answered, within {QUICK_FACTOR} times the fewest nodes)\n",
                    size(row.ram_bytes)
                );
            }
            Some(_) => {}
            None => exit = Exit::Limit,
        }
        totals.extend(rows);
    }
    if let Some(path) = &args.svg {
        let points = |rows: &[Row<'_>]| {
            let points = rows.iter().filter(|row| row.is_complete());
            (
                rows[0].suite.to_owned(),
                points.filter_map(|it| Some((it.ram_bytes?, it.work.generated))).collect(),
            )
        };
        write_file(
            path,
            &chart::work_against_memory(
                &totals.chunks(sizes.len()).map(points).collect::<Vec<_>>(),
            ),
        )?;
    }
    if args.json {
        print(&iterations.iter().chain(&totals).map(json_line).collect::<String>())?;
    } else {
        if args.iterations {
            print(&format!("{}\n", table(&["problem", "iteration", "at least"], &iterations)))?;
        }
        print(&format!("{}{findings}", table(&["answered", "unproven", "cost"], &totals)))?;
    }
    Ok(exit)
}

impl Row<'_> {
    fn is_complete(&self) -> bool {
        matches!(self.detail, Detail::Total { problems, answered, .. } if answered == problems)
    }
}

fn measure<'a>(
    suite: &'a str,
    puzzles: &[Puzzle],
    settings: Settings,
    mut iterations: Option<&mut Vec<Row<'a>>>,
) -> Result<Row<'a>> {
    let (mut solver, monitor) = (Solver::new(settings), Monitor::new(settings));
    let (mut total, mut answered, mut unproven, mut total_cost) = (Work::default(), 0, 0, 0);
    for (problem, puzzle) in (1..).zip(puzzles) {
        let mut last = (Stats::default(), Duration::ZERO);
        let mut watch = monitor.watcher(problem, puzzle);
        let run = solver.solve(puzzle, |search, time| {
            let stats = search.stats();
            if let Some(rows) = iterations.as_mut().filter(|_| stats.iterations > last.0.iterations)
            {
                let mut work = Work::default();
                work.add(last.0, stats, time - last.1);
                let detail = Detail::Iteration {
                    problem,
                    iteration: stats.iterations,
                    lower_bound: search.lower_bound(),
                };
                rows.push(Row { suite, ram_bytes: settings.ram, detail, work });
                last = (stats, time);
            }
            watch(search, time)
        })?;
        total.add(Stats::default(), run.stats, run.time);
        answered += usize::from(run.solution.limit().is_none());
        if let Outcome::Solved { cost, optimal, .. } = run.solution.outcome {
            unproven += usize::from(!optimal);
            total_cost += u64::from(cost);
        }
    }
    let detail =
        Detail::Total { problems: puzzles.len(), answered, quick: false, unproven, total_cost };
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

fn size(bytes: Option<usize>) -> String {
    bytes.map_or("default".into(), chart::size_label)
}

fn table(details: &[&str], rows: &[Row<'_>]) -> String {
    let mut table = Table::new();
    table
        .load_preset(presets::NOTHING)
        .set_header(["suite", "ram"].iter().chain(details).chain(&Work::HEADINGS));
    for row in rows {
        let details = match row.detail {
            Detail::Iteration { problem, iteration, lower_bound } => {
                vec![problem.to_string(), iteration.to_string(), lower_bound.to_string()]
            }
            Detail::Total { problems, answered, unproven, total_cost, .. } => {
                vec![format!("{answered}/{problems}"), unproven.to_string(), total_cost.to_string()]
            }
        };
        table.add_row(
            [row.suite.into(), size(row.ram_bytes)]
                .into_iter()
                .chain(details)
                .chain(row.work.cells()),
        );
    }
    table
        .column_iter_mut()
        .skip(1)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table.trim_fmt() + "\n"
}
