//! The flags that say how to read a file. Every command that reads problems has them.

use std::path::PathBuf;

use clap::builder::{PossibleValue, RangedU64ValueParser};
use clap::{Args, ValueEnum};
use tinyida::tiles::MAX_SIDE;

use crate::formats::{Format, Goal, Settings, Size};

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Input")]
pub struct Input {
    /// The format, where the text's shape does not settle it
    #[arg(long, value_name = "NAME")]
    format: Option<Format>,
    /// The width and height of tile boards that are neither square nor written in rows
    #[arg(long, value_name = "WxH", value_parser = board_size)]
    size: Option<Size>,
    /// The solved board: blank-last, blank-first, spiral, or a board such as 123804765 [default:
    /// blank-last]
    #[arg(long)]
    goal: Option<Goal>,
    /// The boards alternate: a start, then its goal
    #[arg(long, conflicts_with = "goal")]
    pairs: bool,
    /// The MovingAI scenario for a map
    #[arg(long, value_name = "FILE")]
    scen: Option<PathBuf>,
    /// How many of a scenario's or a YAML file's robots to take [default: all]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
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
            goal: self.goal.clone(),
            pairs: self.pairs,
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

pub fn board_size(text: &str) -> Result<Size, String> {
    let (width, height) = text.split_once(['x', 'X', '×']).ok_or("write a size such as 4x3")?;
    match (width.parse(), height.parse()) {
        (Ok(width @ 2..=MAX_SIDE), Ok(height @ 2..=MAX_SIDE)) => Ok((width, height)),
        _ => Err(format!("a board has sides of 2 to {MAX_SIDE}")),
    }
}
