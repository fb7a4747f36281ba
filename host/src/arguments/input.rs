//! The flags that say how to read a file. Every command that reads problems has them.

use std::path::PathBuf;
use std::sync::LazyLock;

use clap::builder::{EnumValueParser, PossibleValue, RangedU64ValueParser, TypedValueParser};
use clap::{Args, ValueEnum};
use tinyida_host::Source;
use tinyida_host::formats::{self, Format, Goal, Problems, Puzzles, Settings, Size};

use crate::console::{self, Failure, read_file, telling_notes, with_flags};

#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Input")]
pub struct Input {
    /// The format, where the text's shape does not settle it
    #[arg(long, value_name = "NAME", value_parser = format())]
    format: Option<Format>,
    /// The width and height of tile boards that are neither square nor written in rows
    #[arg(long, value_name = "WxH", value_parser = board_size)]
    size: Option<Size>,
    /// The solved board: blank-last, blank-first, spiral, or a board such as 123804765 [default:
    /// blank-last]
    #[arg(long, value_parser = goal)]
    goal: Option<Goal>,
    /// The boards alternate: a start, then its goal
    #[arg(long, conflicts_with = "goal")]
    pairs: bool,
    /// The MovingAI scenario for a map
    #[arg(long, value_name = "FILE")]
    pub scen: Option<PathBuf>,
    /// How many of a file's robots to take [default: all]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    robots: Option<usize>,
    /// Let a robot enter only a cell that was empty when the step began
    #[arg(long)]
    no_following: bool,
}

impl Input {
    /// The text's format, and its puzzles as they are wanted.
    pub fn puzzles<'a>(&self, source: &'a Source) -> console::Result<(Format, Puzzles<'a>)> {
        let settings = self.settings_for(source)?;
        telling_notes(|notes| formats::read(source, &settings, notes))
    }

    /// The text's format, and its puzzles once all of them are checked.
    pub fn problems<'a>(&self, source: &'a Source) -> console::Result<(Format, Problems<'a>)> {
        let settings = self.settings_for(source)?;
        telling_notes(|notes| Problems::read(source, settings, notes))
    }

    /// Whether the user has said what a solved board is.
    pub fn names_a_goal(&self) -> bool {
        self.goal.is_some() || self.pairs
    }

    fn settings_for(&self, source: &Source) -> console::Result<Settings> {
        let mut settings = Settings::default();
        (settings.format, settings.size) = (self.format, self.size);
        (settings.goal, settings.pairs) = (self.goal.clone(), self.pairs);
        (settings.robots, settings.no_following) = (self.robots, self.no_following);
        if let Some(path) = &self.scen {
            let scenario = read_file(Some(path)).or_else(|failure| {
                // Any other format refuses every scenario, which says more than this failure.
                match telling_notes(|notes| formats::recognise(source, &settings, notes))? {
                    Format::Movingai => Err(failure),
                    _ => Ok(Source::new(String::new(), &[])),
                }
            })?;
            settings.scenario = Some(scenario.into());
        }
        Ok(settings)
    }
}

/// One of the library's formats, as the value of a flag.
#[derive(Clone)]
struct FormatName(Format);

impl ValueEnum for FormatName {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<FormatName>> =
            LazyLock::new(|| Format::ALL.iter().copied().map(FormatName).collect());
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.0.name()).help(with_flags(&self.0.about())))
    }
}

pub fn format() -> impl TypedValueParser<Value = Format> {
    EnumValueParser::new().map(|FormatName(format)| format)
}

pub fn goal(text: &str) -> Result<Goal, String> {
    Goal::read(&Source::new("--goal".into(), text.as_bytes())).map_err(|error| match error.place {
        Some(_) => format!("it is not a board\n{}", Failure::from(error).text),
        None => with_flags(&error.message),
    })
}

pub fn board_size(text: &str) -> Result<Size, String> {
    let (width, height) = text.split_once(['x', 'X', '×']).ok_or("write a size such as 4x3")?;
    let side = |side: &str| side.parse().unwrap_or(0);
    formats::checked_size((side(width), side(height))).map_err(|error| error.to_string())
}
