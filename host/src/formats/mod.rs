//! Turns text into puzzles. Each is read only when it is wanted, so earlier answers can be printed.

mod boards;
mod detect;
mod halloween;
mod movingai;
#[cfg(test)]
mod tests;

use clap::ValueEnum;

use crate::cli::Input;
use crate::failure::{Failure, Result};
use crate::puzzle::Puzzle;
use crate::source::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// Ghost maps: POJ 3523, AOJ 1281, UVa 1601
    Halloween,
    /// 9 or 16 numbers: ALDS1_13_B and C
    Alds1,
    /// One board a line
    Tiles,
    /// A count, then 4x4 boards; the answer is moves
    Uva10181,
    /// Nine tiles with x for the blank, as in HDU 1043 too; the answer is moves
    Poj1077,
    /// A MovingAI .map, with --scen
    Movingai,
}

impl Format {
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

pub fn read<'a>(source: &'a Source, input: &Input) -> Result<(Format, Puzzles<'a>)> {
    if source.filled_lines().next().is_none() {
        return Err(source.fault(source.end(), "there is no problem here: the input is empty"));
    }
    let format = input.format.map_or_else(|| detect::format(source, input), Ok)?;
    refuse_idle_flags(format, input)?;
    let following = !input.no_following;
    let puzzles = match format {
        Format::Halloween => until_failure(halloween::reader(source, following)),
        Format::Movingai => {
            let remedy = "a MovingAI map needs its robots: add --scen FILE --robots N";
            let scenario = Source::read(Some(input.scen.as_ref().ok_or(Failure::usage(remedy))?))?;
            let grid = movingai::read(source, &scenario, input.robots, following);
            Box::new(std::iter::once(grid.map(Puzzle::Grid)))
        }
        _ => until_failure(boards::reader(source, format, input)?),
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
fn refuse_idle_flags(format: Format, input: &Input) -> Result<()> {
    let is_grid = matches!(format, Format::Halloween | Format::Movingai);
    let idle = [
        ("--size", input.size.is_some() && is_grid),
        ("--goal", input.goal.is_some() && is_grid),
        ("--no-following", input.no_following && !is_grid),
        ("--scen", input.scen.is_some() && format != Format::Movingai),
    ];
    let name = format!("{format:?}").to_lowercase();
    match idle.into_iter().find(|&(_, idle)| idle) {
        Some((flag, _)) => {
            Err(Failure::usage(format_args!("{flag} does not apply to format {name}")))
        }
        None => Ok(()),
    }
}
