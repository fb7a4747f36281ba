//! The flags for output, memory and limits, which several commands share.

use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use tinyida::grid::Objective;
use tinyida::tiles::TableSet;
use tinyida_host::judge;
use tinyida_host::solve::Settings;

use super::board::Board;

#[derive(Args, Clone, Copy)]
pub struct Output {
    /// Print the plan as well; for robots, --plan=robots gives a line for each robot
    #[arg(long, value_name = "LINES", num_args = 0..=1, require_equals = true, default_missing_value = "steps")]
    pub plan: Option<PlanLines>,
    /// Print one JSON object a problem, plan included
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum PlanLines {
    Steps,
    Robots,
}

#[derive(Args, Clone, Copy)]
pub struct Aim {
    /// What a plan for robots or ghosts should have least of: its steps, or its summed arrival times
    #[arg(long, value_name = "WHAT", default_value = "makespan", help_heading = "Robots")]
    minimize: Minimize,
}

#[derive(Clone, Copy, ValueEnum)]
enum Minimize {
    Makespan,
    SumOfCosts,
}

#[derive(Args, Clone, Copy)]
struct RobotSearch {
    #[command(flatten)]
    aim: Aim,
    /// Seed the search's random choices; one seed and one --max-nodes give one plan
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Robots")]
    seed: u32,
}

#[derive(Args)]
#[command(next_help_heading = "Memory")]
pub struct Search {
    /// All the solver's working memory, such as 96K [default: 8M, or 64M and more for robots]
    #[arg(long, value_name = "SIZE", value_parser = ram, conflicts_with = "board")]
    pub ram: Option<usize>,
    #[command(flatten)]
    pub machine: Machine,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Memory")]
pub struct Machine {
    /// Use exactly this board's working memory and tables
    #[arg(long, value_name = "NAME", conflicts_with = "tables")]
    pub board: Option<Board>,
    /// The tile tables; large ones are built once, into your cache folder
    #[arg(long, value_name = "WHICH")]
    pub tables: Option<Tables>,
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Stop a problem after this many generated nodes
    #[arg(long, value_name = "N")]
    pub max_nodes: Option<u64>,
    /// Stop a problem after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Accept a plan up to W times the optimum
    #[arg(long, value_name = "W", value_parser = percent)]
    pub weight: Option<u16>,
    /// Find some plan first and improve it; at a limit, the best so far is the answer
    #[arg(long)]
    pub anytime: bool,
    #[command(flatten)]
    robots: RobotSearch,
}

/// The flags of a search that only a proof can end.
#[derive(Args)]
#[command(next_help_heading = "Finding the right answer")]
pub struct Proof {
    /// Give up on a problem after this many generated nodes, with exit code 3
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
    /// Give up on a problem after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// The solver's working memory, such as 64M
    #[arg(long, value_name = "SIZE", value_parser = ram)]
    ram: Option<usize>,
    /// The tile tables; large ones are built once, into your cache folder
    #[arg(long, value_name = "WHICH")]
    tables: Option<Tables>,
    #[command(flatten)]
    robots: RobotSearch,
}

#[derive(Args, Clone, Copy)]
pub struct Rules {
    /// Demand shortest plans even where the judge does not
    #[arg(long)]
    optimal: bool,
    /// Pass only the judge's own spelling: no plan for a number, no stray spaces or blank lines
    #[arg(long)]
    strict: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Tables {
    Default,
    Large,
    /// Manhattan distance, with linear conflicts above 16 cells
    None,
}

impl Aim {
    pub fn objective(self) -> Objective {
        match self.minimize {
            Minimize::Makespan => Objective::Makespan,
            Minimize::SumOfCosts => Objective::SumOfCosts,
        }
    }
}

impl Search {
    pub fn settings(&self) -> Settings {
        self.machine.settings(self.ram, self.limits)
    }
}

impl Proof {
    pub fn settings(&self) -> Settings {
        let Self { max_nodes, timeout, ram, tables, robots } = *self;
        let limits = Limits { max_nodes, timeout, weight: None, anytime: false, robots };
        Machine { board: None, tables }.settings(ram, limits)
    }
}

impl Rules {
    pub fn rules(self) -> judge::Rules {
        let mut rules = judge::Rules::default();
        (rules.optimal, rules.strict) = (self.optimal, self.strict);
        rules
    }
}

impl Machine {
    pub fn settings(self, ram: Option<usize>, limits: Limits) -> Settings {
        let mut settings = limits.settings();
        if let Some(Board(board)) = self.board {
            settings.imitate(board);
        } else {
            settings.ram = ram;
            settings.tables = match self.tables {
                None | Some(Tables::Default) => Some(TableSet::Desktop),
                Some(Tables::Large) => Some(TableSet::Large),
                Some(Tables::None) => None,
            };
        }
        settings
    }
}

impl Limits {
    pub fn settings(self) -> Settings {
        let mut settings = Settings::default();
        (settings.max_nodes, settings.timeout) = (self.max_nodes, self.timeout);
        (settings.weight_percent, settings.anytime) = (self.weight.unwrap_or(100), self.anytime);
        (settings.objective, settings.seed) = (self.robots.aim.objective(), self.robots.seed);
        settings
    }
}

pub fn count(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

pub fn ram(text: &str) -> Result<usize, String> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text);
    let bytes = bytes.map_err(|error| format!("{error}; write a size such as 96K"))?;
    usize::try_from(bytes)
        .ok()
        .filter(|_| bytes <= Settings::MAX_RAM)
        .ok_or("the most is 4G".into())
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    seconds.ok_or("write a number of seconds, such as 2.5")
}

fn percent(text: &str) -> Result<u16, &'static str> {
    text.parse().ok().and_then(Settings::percent).ok_or("write a number of 1 or more, such as 1.5")
}
