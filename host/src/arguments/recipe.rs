//! The flags that say what to generate, which `gen` and `stress` share.

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::Args;
use tinyida_host::Source;
use tinyida_host::formats::{Format, Goal, Settings, Size};
use tinyida_host::generate::Generator;

use super::flags::count;
use super::input::{board_size, format, goal};
use crate::console::{Failure, Result, read_file};

#[derive(Args)]
pub struct Recipe {
    /// The judge, or the kind of file
    #[arg(value_parser = format())]
    pub format: Format,
    /// The MovingAI map to put robots on; for movingai, standard input if absent
    pub map: Option<PathBuf>,
    /// One seed gives the same problems, in one version of tinyida
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many problems an input has; for movingai, yaml and usc, how many robots
    #[arg(long, value_name = "N", value_parser = count(100_000))]
    pub count: Option<usize>,
    /// The same as --count, for movingai, yaml and usc
    #[arg(long, value_name = "N", value_parser = count(100_000), conflicts_with = "count")]
    robots: Option<usize>,
    /// The size of the boards: 3x3 for ALDS1_13_B, or any for tiles [default: 4x4]
    #[arg(long, value_name = "WxH", value_parser = board_size)]
    size: Option<Size>,
    /// The solved board: blank-last, blank-first, spiral, or a board such as 123804765
    #[arg(long, value_parser = goal)]
    goal: Option<Goal>,
    /// Let a robot enter only a cell that was empty when the step began
    #[arg(long)]
    no_following: bool,
}

impl Recipe {
    pub fn generator(&self) -> Result<Generator> {
        let mut settings = Settings::default();
        (settings.size, settings.goal) = (self.size, self.goal.clone());
        settings.robots = self.robots.or(self.count.filter(|_| self.format.has_robots()));
        settings.no_following = self.no_following;
        Ok(Generator::new(self.format, &settings, self.read_map()?.as_ref(), self.seed)?)
    }

    fn read_map(&self) -> Result<Option<Source>> {
        if self.map.is_some() || self.format != Format::Movingai {
            return self.map.as_deref().map(|path| read_file(Some(path))).transpose();
        }
        let piped = (!std::io::stdin().is_terminal()).then(|| read_file(None)).transpose()?;
        let missing = || Failure::usage("a scenario needs a map: name its file after `movingai`");
        piped.filter(|map| !map.text().is_empty()).map(Some).ok_or_else(missing)
    }

    /// What a scenario calls its map.
    pub fn map_name(&self) -> String {
        let name = self.map.as_deref().and_then(|path| path.file_name()).filter(|&it| it != "-");
        name.map_or("stdin.map".into(), |name| name.display().to_string())
    }
}
