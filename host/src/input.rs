//! The flags that say how to read a file. Every command that reads problems has them.

use std::path::PathBuf;

use clap::builder::{PossibleValue, RangedU64ValueParser};
use clap::{Args, ValueEnum};
use tinyida::tiles::Goal;

use crate::formats::{Format, Settings};

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Input")]
pub struct Input {
    /// The format, where the text's shape does not settle it
    #[arg(long, value_name = "NAME")]
    format: Option<Format>,
    /// The size of tile boards that are not square
    #[arg(long, value_name = "WxH", value_parser = board_size)]
    size: Option<(u8, u8)>,
    /// Where the blank is on a solved board [default: blank-last]
    #[arg(long, value_parser = goal)]
    goal: Option<Goal>,
    /// The MovingAI scenario for a map
    #[arg(long, value_name = "FILE")]
    scen: Option<PathBuf>,
    /// How many of the scenario's rows to take [default: all]
    #[arg(long, value_name = "N", requires = "scen", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    robots: Option<usize>,
    /// Let a robot enter only a cell that was empty when the step began
    #[arg(long)]
    no_following: bool,
}

impl Input {
    pub fn settings(&self) -> Settings {
        Settings {
            format: self.format,
            size: self.size,
            goal: self.goal,
            scenario: self.scen.clone(),
            robots: self.robots,
            no_following: self.no_following,
        }
    }
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(self.about()))
    }
}

fn goal(text: &str) -> Result<Goal, &'static str> {
    match text {
        "blank-last" => Ok(Goal::BlankLast),
        "blank-first" => Ok(Goal::BlankFirst),
        _ => Err("write blank-last or blank-first"),
    }
}

fn board_size(text: &str) -> Result<(u8, u8), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×']).ok_or("write a size such as 4x3")?;
    match (width.parse(), height.parse()) {
        (Ok(width @ 2..=8), Ok(height @ 2..=8)) if width * height <= 16 => Ok((width, height)),
        _ => Err("a board has sides of 2 or more and at most 16 cells"),
    }
}
