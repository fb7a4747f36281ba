//! `tinyida simulate`

use std::collections::{BTreeMap, BTreeSet};

use comfy_table::{Table, presets};
use indicatif::{HumanCount, ProgressBar};
use tinyida_host::dispatch::{Request, Simulation, Summary, Workload};
use tinyida_host::draw::{self, Scene};
use tinyida_host::puzzle::Grid;

use crate::console::{Exit, Failure, Result, aligned, json_line, print, write_file};
use crate::{arguments, player};

/// A run that is to be shown is kept in memory, at 8 bytes for each robot and tick.
const MOST_KEPT: u64 = 10_000_000;

pub fn run(args: &arguments::Simulate) -> Result<Exit> {
    let floor = args.floor.read(args.robots.iter().copied().max())?;
    let mut fleets: Vec<_> = args.robots.iter().copied().map(Some).collect();
    fleets.resize(fleets.len().max(1), None);
    if args.is_shown() && fleets.len() > 1 {
        return Err(Failure::usage("only one run can be shown, so give --robots one number"));
    }
    let sizes = BTreeSet::from_iter(&fleets);
    let progress = ProgressBar::new(args.ticks * sizes.len() as u64);
    let mut runs = BTreeMap::new();
    // What the largest fleet lacks is said before the others have run.
    for &robots in sizes.into_iter().rev() {
        runs.insert(robots, simulate(floor.clone(), robots, args, &progress)?);
    }
    progress.finish_and_clear();
    let summaries = fleets.iter().map(|robots| &runs[robots]);
    print(&if args.json { summaries.map(json_line).collect() } else { table(summaries) })?;
    Ok(Exit::Answered)
}

/// Runs one size of fleet, and shows the run if that is wanted.
fn simulate(
    floor: Grid,
    robots: Option<usize>,
    args: &arguments::Simulate,
    progress: &ProgressBar,
) -> Result<Summary> {
    let mut workload = Workload::default();
    (workload.robots, workload.lateness) = (robots, args.late);
    workload.stations.clone_from(&args.station);
    let mut simulation = Simulation::new(floor, workload, args.limits.settings())?;
    let floor = simulation.dispatcher().floor().clone();
    let robots = floor.robots().len() as u64;
    if args.is_shown() && robots * args.ticks > MOST_KEPT {
        let ticks = MOST_KEPT / robots;
        return Err(Failure::usage(format_args!(
            "at most {ticks} ticks of {robots} robots can be shown"
        )));
    }
    let mut scene = args.is_shown().then(|| Scene::of_floor(&floor));
    for _ in 0..args.ticks {
        let cells = simulation.tick(Request::default())?.next;
        if let Some(scene) = &mut scene {
            scene.add_tick(&cells, &simulation.dispatcher().goals());
        }
        progress.inc(1);
    }
    if let Some(scene) = scene {
        progress.finish_and_clear();
        show(&scene, args)?;
    }
    Ok(simulation.summary())
}

fn show(scene: &Scene<'_>, args: &arguments::Simulate) -> Result<()> {
    let Some(path) = &args.svg else {
        return player::play(scene);
    };
    let file = args.floor.file.file_name().unwrap_or_default().display();
    write_file(path, &draw::animation(scene, &format!("{file}, {} robots", scene.pieces.len()))?)
}

fn table<'a>(summaries: impl Iterator<Item = &'a Summary>) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_header([
        "robots",
        "goals",
        "a robot",
        "mean trip",
        "longest trip",
        "unreachable",
        "mean work",
        "most work",
        "ms a tick",
    ]);
    for it in summaries {
        table.add_row([
            it.robots.to_string(),
            HumanCount(it.goals).to_string(),
            format!("{:.1}", it.goals as f64 / it.robots as f64),
            format!("{:.1}", it.mean_trip),
            it.longest_trip.to_string(),
            it.unreachable.to_string(),
            HumanCount(it.mean_work).to_string(),
            HumanCount(it.most_work).to_string(),
            format!("{:.2}", 1000.0 * it.mean_seconds),
        ]);
    }
    aligned(table, 0)
}
