//! Turns text into puzzles. Each is read only when it is wanted, so earlier answers can be printed.

mod boards;
mod detect;
mod halloween;
mod movingai;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use tinyida::tiles::Goal;

use crate::failure::{Failure, Result};
use crate::puzzle::Puzzle;
use crate::source::Source;

/// What the user says about a text. The default leaves everything to the text itself.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub format: Option<Format>,
    pub size: Option<(u8, u8)>,
    pub goal: Option<Goal>,
    pub scenario: Option<PathBuf>,
    pub robots: Option<usize>,
    pub no_following: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Halloween,
    Alds1,
    Tiles,
    Uva10181,
    Poj1077,
    Movingai,
}

impl Format {
    pub const ALL: [Self; 6] =
        [Self::Halloween, Self::Alds1, Self::Tiles, Self::Uva10181, Self::Poj1077, Self::Movingai];

    pub fn name(self) -> &'static str {
        ["halloween", "alds1", "tiles", "uva10181", "poj1077", "movingai"][self as usize]
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Halloween => "Ghost maps: POJ 3523, AOJ 1281, UVa 1601",
            Self::Alds1 => "9 or 16 numbers: ALDS1_13_B and C",
            Self::Tiles => "One board a line",
            Self::Uva10181 => "A count, then 4x4 boards; the answer is moves",
            Self::Poj1077 => {
                "Nine tiles with x for the blank, as in HDU 1043 too; the answer is moves"
            }
            Self::Movingai => "A MovingAI .map, with --scen",
        }
    }

    /// The judge's words for a problem with no plan.
    pub fn unsolvable(self) -> &'static str {
        if self == Self::Uva10181 { "This puzzle is not solvable." } else { "unsolvable" }
    }

    /// Whether the judge wants any plan, rather than the shortest one's length.
    pub fn wants_moves(self) -> bool {
        matches!(self, Self::Uva10181 | Self::Poj1077)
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
    let following = !settings.no_following;
    let puzzles = match format {
        Format::Halloween => until_failure(halloween::reader(source, following)),
        Format::Movingai => {
            let remedy = "a MovingAI map needs its robots: add --scen FILE --robots N";
            let scenario =
                Source::read(Some(settings.scenario.as_ref().ok_or(Failure::usage(remedy))?))?;
            let grid = movingai::read(source, &scenario, settings.robots, following);
            Box::new(std::iter::once(grid.map(Puzzle::Grid)))
        }
        _ => until_failure(boards::reader(source, format, settings)?),
    };
    Ok((format, puzzles))
}

fn until_failure<'a>(mut next: impl FnMut() -> Result<Option<Puzzle>> + Send + 'a) -> Puzzles<'a> {
    let mut failed = false;
    Box::new(std::iter::from_fn(move || {
        let item = if failed { None } else { next().transpose() };
        failed = !matches!(item, Some(Ok(_)));
        item
    }))
}

/// A flag that would do nothing is more likely a mistake than a wish.
fn refuse_idle_flags(format: Format, settings: &Settings) -> Result<()> {
    let is_grid = matches!(format, Format::Halloween | Format::Movingai);
    let idle = [
        ("--size", settings.size.is_some() && is_grid),
        ("--goal", settings.goal.is_some() && is_grid),
        ("--no-following", settings.no_following && !is_grid),
        ("--scen", settings.scenario.is_some() && format != Format::Movingai),
    ];
    let name = format.name();
    match idle.into_iter().find(|&(_, idle)| idle) {
        Some((flag, _)) => {
            Err(Failure::usage(format_args!("{flag} does not apply to format {name}")))
        }
        None => Ok(()),
    }
}
