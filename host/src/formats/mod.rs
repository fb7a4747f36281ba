//! Turns text into puzzles. Each is read only when it is wanted, so earlier answers can be printed.
//!
//! A format is one file with a [`Spec`]: its name, whether a text is its own, and its reader. To
//! add one, write that file and list it in [`Format`]. `detect` chooses among the formats that
//! claim a text; `boards` and `robots` hold what several formats share.

mod alds1;
mod boards;
mod detect;
pub mod halloween;
mod movingai;
mod poj1077;
mod problems;
mod robots;
#[cfg(test)]
mod tests;
mod tiles;
mod uva10181;
mod yaml;

use std::path::PathBuf;

pub use self::boards::Goal;
pub use self::movingai::read_map;
pub use self::problems::Problems;
use crate::failure::{Failure, Result};
use crate::puzzle::Puzzle;
use crate::source::Source;

/// A board's width and height.
pub type Size = (u8, u8);

/// What the user says about a text. The default leaves everything to the text itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub format: Option<Format>,
    pub size: Option<Size>,
    pub goal: Option<Goal>,
    /// Boards alternate: a start, then its goal.
    pub pairs: bool,
    pub scenario: Option<PathBuf>,
    /// How many of the robots listed to take, from the first.
    pub robots: Option<usize>,
    pub no_following: bool,
}

impl Settings {
    /// Whether the user has said what a solved board is.
    pub fn names_a_goal(&self) -> bool {
        self.goal.is_some() || self.pairs
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Halloween,
    Uva10181,
    Poj1077,
    Tiles,
    Alds1,
    Movingai,
    Yaml,
}

impl Format {
    /// Of two formats that both read a text, the earlier one has it.
    pub const ALL: [Self; 7] = [
        Self::Halloween,
        Self::Uva10181,
        Self::Poj1077,
        Self::Tiles,
        Self::Alds1,
        Self::Movingai,
        Self::Yaml,
    ];

    fn spec(self) -> &'static Spec {
        match self {
            Self::Halloween => &halloween::SPEC,
            Self::Uva10181 => &uva10181::SPEC,
            Self::Poj1077 => &poj1077::SPEC,
            Self::Tiles => &tiles::SPEC,
            Self::Alds1 => &alds1::SPEC,
            Self::Movingai => &movingai::SPEC,
            Self::Yaml => &yaml::SPEC,
        }
    }

    pub fn name(self) -> &'static str {
        self.spec().name
    }

    pub fn about(self) -> &'static str {
        self.spec().about
    }

    /// The judge's words for a problem with no plan.
    pub fn unsolvable(self) -> &'static str {
        if self == Self::Uva10181 { "This puzzle is not solvable." } else { "unsolvable" }
    }

    /// Whether a text is one problem, with any number of robots.
    pub fn has_robots(self) -> bool {
        self.spec().flags.contains(&"--robots")
    }

    /// Whether the judge wants any plan, rather than the shortest one's length.
    pub fn wants_moves(self) -> bool {
        matches!(self, Self::Uva10181 | Self::Poj1077)
    }
}

/// All that there is to a format.
struct Spec {
    name: &'static str,
    /// One line of help.
    about: &'static str,
    /// The flags that mean something to it.
    flags: &'static [&'static str],
    /// Whether a text that starts like this is its own, even if it has a typo. An error means that
    /// the text has two readings, and names the flag that settles it.
    claims: fn(&Source, &Settings) -> Result<Claim>,
    /// An error here, rather than among the puzzles, means that none of them can be trusted.
    read: for<'a> fn(&'a Source, &Settings) -> Result<Puzzles<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Claim {
    No,
    Yes,
    /// Yes, but the user should be told this about another reading.
    YesWithNote(&'static str),
}

impl From<bool> for Claim {
    fn from(is_mine: bool) -> Self {
        if is_mine { Self::Yes } else { Self::No }
    }
}

/// It ends after its first failure.
pub type Puzzles<'a> = Box<dyn Iterator<Item = Result<Puzzle>> + Send + 'a>;

pub fn read<'a>(source: &'a Source, settings: &Settings) -> Result<(Format, Puzzles<'a>)> {
    if source.filled_lines().next().is_none() {
        return Err(source.fault(source.end(), "there is no problem here: the input is empty"));
    }
    let format = settings.format.map_or_else(|| detect::format(source, settings), Ok)?;
    refuse_idle_flags(format, settings)?;
    Ok((format, (format.spec().read)(source, settings)?))
}

/// Calls `next` until it has no more to give, or fails.
fn until_failure<'a>(mut next: impl FnMut() -> Result<Option<Puzzle>> + Send + 'a) -> Puzzles<'a> {
    let mut ended = false;
    Box::new(std::iter::from_fn(move || {
        let item = if ended { None } else { next().transpose() };
        ended = !matches!(item, Some(Ok(_)));
        item
    }))
}

/// A flag that would do nothing is more likely a mistake than a wish.
pub fn refuse_idle_flags(format: Format, settings: &Settings) -> Result<()> {
    let flags = [
        ("--size", settings.size.is_some()),
        ("--goal", settings.goal.is_some()),
        ("--pairs", settings.pairs),
        ("--no-following", settings.no_following),
        ("--scen", settings.scenario.is_some()),
        ("--robots", settings.robots.is_some()),
    ];
    let Spec { name, flags: taken, .. } = format.spec();
    match flags.into_iter().find(|(flag, is_given)| *is_given && !taken.contains(flag)) {
        Some((flag, _)) => {
            Err(Failure::usage(format_args!("{flag} does not apply to format {name}")))
        }
        None => Ok(()),
    }
}
