//! `tinyida simulate`

use comfy_table::{Table, presets};
use indicatif::{HumanCount, ProgressBar};
use tinyida_host::dispatch::{Request, Simulation, Summary, Workload};
use tinyida_host::draw::{self, Scene};

use crate::console::{Exit, Failure, Result, aligned, json_line, print, write_file, written};
use crate::{arguments, player};

/// A run that is to be shown is kept in memory, at 8 bytes for each robot and tick.
const MOST_KEPT: u64 = 10_000_000;

pub fn run(args: &arguments::Simulate) -> Result<Exit> {
    let floor = args.floor.read(args.robots.iter().copied().max())?;
    let mut fleets: Vec<_> = args.robots.iter().copied().map(Some).collect();
    fleets.resize(fleets.len().max(1), None);
    let is_shown = args.play || args.svg.is_some();
    if is_shown && fleets.len() > 1 {
        return Err(Failure::usage("only one run can be shown, so give --robots one number"));
    }
    let start = |robots| {
        let mut workload = Workload::default();
        (workload.robots, workload.lateness) = (robots, args.late);
        workload.stations.clone_from(&args.station);
        Simulation::new(floor.clone(), workload, args.limits.settings())
    };
    // What the largest fleet lacks is said before the others have run.
    let largest = start(fleets.iter().copied().max().flatten())?.dispatcher().floor().clone();
    let most = largest.robots().len() as u64;
    if is_shown && most * args.ticks > MOST_KEPT {
        let ticks = MOST_KEPT / most;
        return Err(Failure::usage(format_args!(
            "at most {ticks} ticks of {most} robots can be shown"
        )));
    }
    let (progress, mut summaries) =
        (ProgressBar::new(args.ticks * fleets.len() as u64), Vec::new());
    let mut scene = is_shown.then(|| Scene::of_floor(&largest));
    for robots in fleets {
        let mut simulation = start(robots)?;
        for _ in 0..args.ticks {
            let cells = simulation.tick(Request::default())?.next;
            if let Some(scene) = &mut scene {
                scene.add_tick(&cells, &simulation.dispatcher().goals());
            }
            progress.inc(1);
        }
        summaries.push(simulation.summary());
    }
    progress.finish_and_clear();
    if let Some(scene) = scene {
        show(&scene, args)?;
    }
    print(&if args.json { summaries.iter().map(json_line).collect() } else { table(&summaries) })?;
    Ok(Exit::Answered)
}

fn show(scene: &Scene<'_>, args: &arguments::Simulate) -> Result<()> {
    let Some(path) = &args.svg else {
        player::refuse_if_too_long(scene)?;
        return written(player::play(scene));
    };
    let file = args.floor.file.file_name().unwrap_or_default().display();
    write_file(path, &draw::animation(scene, &format!("{file}, {} robots", scene.pieces.len()))?)
}

fn table(summaries: &[Summary]) -> String {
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
