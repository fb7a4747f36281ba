//! The arguments of `dispatch` and `simulate`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, value_parser};
use tinyida::grid::MAX_FLEET;
use tinyida_host::formats::{self, Format};
use tinyida_host::puzzle::Grid;

use super::flags::{count, ram, seconds};
use super::input::format;
use crate::console::{self, read_file, telling_notes};

#[derive(Args)]
pub struct Dispatch {
    #[command(flatten)]
    pub floor: Floor,
    /// How many of a file's robots to take [default: all]
    #[arg(long, value_name = "N", value_parser = count(MAX_FLEET as u64))]
    pub robots: Option<usize>,
    /// Give up to this many planned cells for each robot too, as "ahead"
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub ahead: usize,
    #[command(flatten)]
    pub limits: TickLimits,
}

#[derive(Args)]
pub struct Simulate {
    #[command(flatten)]
    pub floor: Floor,
    /// The sizes of fleet to compare; without a scenario, they start on random cells
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = count(MAX_FLEET as u64))]
    pub robots: Vec<usize>,
    /// How long to run
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    pub ticks: u64,
    /// The chance that a move takes a tick longer, and again after that; it needs --no-following
    #[arg(long, value_name = "PERCENT", default_value = "0", value_parser = chance)]
    pub late: f64,
    /// Send jobs only to such cells; repeat the flag for each, at least twice [default: any cell]
    #[arg(long, value_name = "X,Y", value_parser = cell)]
    pub station: Vec<[u16; 2]>,
    /// Print one JSON object a run
    #[arg(long)]
    pub json: bool,
    /// Play the run in the terminal
    #[arg(long, conflicts_with_all = ["svg", "json"])]
    pub play: bool,
    /// Write the run to this file, as an animation
    #[arg(long, value_name = "OUT")]
    pub svg: Option<PathBuf>,
    #[command(flatten)]
    pub limits: TickLimits,
}

#[derive(Args)]
pub struct Floor {
    /// The map, or a file that has its robots too
    #[arg(value_name = "MAP")]
    pub file: PathBuf,
    /// The MovingAI scenario, with the robots' starts and first goals
    #[arg(long, value_name = "FILE")]
    scen: Option<PathBuf>,
    /// The format, where the text's shape does not settle it
    #[arg(long, value_name = "NAME", value_parser = format())]
    format: Option<Format>,
    /// Let a robot enter only a cell that was empty when the tick began, so that robots may be late
    #[arg(long)]
    no_following: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct TickLimits {
    /// The units of work in each tick; a safe move is made even with 0 [default: 400 a robot, after its way is known]
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
    /// The time for each tick
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// All the dispatcher's working memory, such as 12K [default: what the floor needs]
    #[arg(long, value_name = "SIZE", value_parser = ram)]
    ram: Option<usize>,
    /// Seed the random choices; without --timeout, one seed gives one run
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
}

impl Simulate {
    pub fn is_shown(&self) -> bool {
        self.play || self.svg.is_some()
    }
}

impl Floor {
    pub fn is_from_standard_input(&self) -> bool {
        [&self.file].into_iter().chain(&self.scen).any(|path| path == Path::new("-"))
    }

    /// The map, with up to so many of any robots that the files have.
    pub fn read(&self, robots: Option<usize>) -> console::Result<Grid> {
        let (source, mut settings) = (read_file(Some(&self.file))?, formats::Settings::default());
        let scenario = self.scen.as_deref().map(|path| read_file(Some(path))).transpose()?;
        (settings.format, settings.scenario) = (self.format, scenario.map(Into::into));
        (settings.robots, settings.no_following) = (robots, self.no_following);
        telling_notes(|notes| formats::read_floor(&source, &settings, notes))
    }
}

impl TickLimits {
    pub fn settings(&self) -> tinyida_host::dispatch::Settings {
        let mut settings = tinyida_host::dispatch::Settings::default();
        (settings.max_nodes, settings.timeout) = (self.max_nodes, self.timeout);
        (settings.ram, settings.seed) = (self.ram, self.seed);
        settings
    }
}

/// A number between 0 and 1 could be a fraction or a percentage, so it must have its sign.
fn chance(text: &str) -> Result<f64, &'static str> {
    match text.strip_suffix('%').unwrap_or(text).parse() {
        Ok(percent) if 0.0 < percent && percent < 1.0 && !text.ends_with('%') => {
            Err("this is a percentage: write 20 for one move in five, or 0.2% for one in 500")
        }
        Ok(percent @ 0.0..100.0) => Ok(percent / 100.0),
        _ => Err("write a percentage below 100, such as 20"),
    }
}

fn cell(text: &str) -> Result<[u16; 2], &'static str> {
    let (x, y) = text.split_once(',').unwrap_or_default();
    let cell = x.trim().parse().ok().zip(y.trim().parse().ok());
    cell.map(Into::into).ok_or("write a column and a row from 0, such as 4,7")
}
