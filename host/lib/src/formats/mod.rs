//! Turns text into puzzles. Each is read only when it is wanted, so earlier answers can be printed.
//!
//! A format is one file with a `Spec`: its name, whether a text is its own, and its reader. To
//! add one, write that file and list it in [`Format`]. `detect` chooses among the formats that
//! claim a text; `boards` and `robots` hold what several formats share.

mod alds1;
mod boards;
mod detect;
pub(crate) mod halloween;
mod movingai;
mod poj1077;
mod problems;
mod robots;
#[cfg(test)]
mod tests;
mod tiles;
mod usc;
mod uva10181;
mod uva652;
mod yaml;

use std::sync::Arc;

use tinyida::tiles::MAX_SIDE;

pub use self::boards::Goal;
pub(crate) use self::boards::square;
pub(crate) use self::movingai::read_map;
pub use self::problems::Problems;
use crate::puzzle::{Grid, Puzzle};
use crate::report::setting::{GOAL, NO_FOLLOWING, PAIRS, ROBOTS, SCEN, SIZE};
use crate::report::{Error, Message, Note, Result};
use crate::source::Source;

/// A board's width and height.
pub type Size = (u8, u8);

/// The size, if a board can have it.
pub fn checked_size(size: Size) -> Result<Size> {
    match size {
        (2..=MAX_SIDE, 2..=MAX_SIDE) => Ok(size),
        _ => Err(Error::input(format_args!("a board has sides of 2 to {MAX_SIDE}"))),
    }
}

/// What the user says about a text. The default leaves everything to the text itself.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The format, in place of the one that the text shows.
    pub format: Option<Format>,
    /// The size of tile boards whose rows do not state it.
    pub size: Option<Size>,
    /// The solved board.
    pub goal: Option<Goal>,
    /// Boards alternate: a start, then its goal.
    pub pairs: bool,
    /// The robots for a MovingAI map.
    pub scenario: Option<Arc<Source>>,
    /// How many of the robots listed to take, from the first.
    pub robots: Option<usize>,
    /// A robot may enter only a cell that was empty when the step began.
    pub no_following: bool,
    /// Robots may have the same goal, as a dispatcher's may.
    pub(crate) shares_goals: bool,
}

/// A way to write problems, and the answers to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Ghost maps.
    Halloween,
    /// A count, then 4x4 boards.
    Uva10181,
    /// A count, then 3x3 boards with `x` for the blank.
    Uva652,
    /// 3x3 boards with `x` for the blank.
    Poj1077,
    /// Boards of any shape.
    Tiles,
    /// Boards as 9 or 16 numbers.
    Alds1,
    /// A MovingAI map, with a scenario.
    Movingai,
    /// libMultiRobotPlanning's YAML.
    Yaml,
    /// The grids of USC's MAPF course.
    Usc,
}

impl Format {
    /// Of two formats that both read a text, the earlier one has it.
    pub const ALL: &[Self] = &[
        Self::Halloween,
        Self::Uva10181,
        Self::Uva652,
        Self::Poj1077,
        Self::Tiles,
        Self::Alds1,
        Self::Movingai,
        Self::Yaml,
        Self::Usc,
    ];

    fn spec(self) -> &'static Spec {
        match self {
            Self::Halloween => &halloween::SPEC,
            Self::Uva10181 => &uva10181::SPEC,
            Self::Uva652 => &uva652::SPEC,
            Self::Poj1077 => &poj1077::SPEC,
            Self::Tiles => &tiles::SPEC,
            Self::Alds1 => &alds1::SPEC,
            Self::Movingai => &movingai::SPEC,
            Self::Yaml => &yaml::SPEC,
            Self::Usc => &usc::SPEC,
        }
    }

    /// What users call it.
    pub fn name(self) -> &'static str {
        self.spec().name
    }

    /// One line of help.
    pub fn about(self) -> Message {
        Message::new((self.spec().about)())
    }

    /// The judge's words for a problem with no plan.
    pub(crate) fn unsolvable(self) -> &'static str {
        if self == Self::Uva10181 { "This puzzle is not solvable." } else { "unsolvable" }
    }

    /// Whether a text is one problem, with any number of robots.
    pub fn has_robots(self) -> bool {
        self.spec().settings.contains(&ROBOTS)
    }

    /// Whether the judge wants any plan, rather than the shortest one's length.
    pub fn wants_moves(self) -> bool {
        matches!(self, Self::Uva10181 | Self::Uva652 | Self::Poj1077)
    }

    /// Whether the judge's boards are 3x3 with an `x`, and its moves in lower case.
    pub(crate) fn is_eight(self) -> bool {
        matches!(self, Self::Uva652 | Self::Poj1077)
    }

    /// What the judge wants before the answer to the problem of this number, from 1.
    pub fn before_answer(self, number: usize) -> &'static str {
        if self == Self::Uva652 && number > 1 { "\n" } else { "" }
    }
}

/// All that there is to a format.
struct Spec {
    name: &'static str,
    /// One line of help.
    about: fn() -> String,
    /// The settings that mean something to it.
    settings: &'static [&'static str],
    /// Whether a text that starts like this is its own, even if it has a typo. An error means that
    /// the text has two readings, and names the setting that settles it.
    claims: fn(&Source, &Settings) -> Result<Claim>,
    /// An error here, rather than among the puzzles, means that none of them can be trusted.
    read: for<'a> fn(&'a Source, &Settings, &mut Vec<Note>) -> Result<Puzzles<'a>>,
}

enum Claim {
    No,
    Yes,
    /// Yes, but the user should be told this about another reading.
    YesWithNote(Note),
    /// No, but the user may have meant it, and should be told this.
    NoWithNote(Note),
}

impl From<bool> for Claim {
    fn from(is_mine: bool) -> Self {
        if is_mine { Self::Yes } else { Self::No }
    }
}

/// The puzzles of a text. It ends after its first failure.
pub type Puzzles<'a> = Box<dyn Iterator<Item = Result<Puzzle>> + Send + 'a>;

/// The format that the settings give, or else the one that the text shows.
pub fn recognise(source: &Source, settings: &Settings, notes: &mut Vec<Note>) -> Result<Format> {
    settings.size.map(checked_size).transpose()?;
    if source.filled_lines().next().is_none() {
        return Err(source.fault(source.end(), "there is no problem here: the input is empty"));
    }
    settings.format.map_or_else(|| detect::format(source, settings, notes), Ok)
}

/// A text's format and its puzzles. It adds to `notes` even if it fails, since a note may say why.
pub fn read<'a>(
    source: &'a Source,
    settings: &Settings,
    notes: &mut Vec<Note>,
) -> Result<(Format, Puzzles<'a>)> {
    let format = recognise(source, settings, notes)?;
    refuse_idle_settings(format, settings)?;
    Ok((format, (format.spec().read)(source, settings, notes)?))
}

/// A text's one map, for a dispatcher. Its robots may share goals, and a MovingAI map needs none.
pub fn read_floor(source: &Source, settings: &Settings, notes: &mut Vec<Note>) -> Result<Grid> {
    let settings = Settings { shares_goals: true, ..settings.clone() };
    let format = recognise(source, &settings, notes)?;
    if format == Format::Movingai && settings.scenario.is_none() {
        return read_map(source, !settings.no_following);
    }
    let (_, mut puzzles) = read(source, &Settings { format: Some(format), ..settings }, notes)?;
    match (puzzles.next().transpose()?, puzzles.next()) {
        (Some(Puzzle::Grid(grid)), None) => Ok(grid),
        _ => Err(Error::input(format_args!("{} is not one map for robots", source.name))),
    }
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

/// A setting that would do nothing is more likely a mistake than a wish.
pub(crate) fn refuse_idle_settings(format: Format, settings: &Settings) -> Result<()> {
    let given = [
        (SIZE, settings.size.is_some()),
        (GOAL, settings.goal.is_some()),
        (PAIRS, settings.pairs),
        (NO_FOLLOWING, settings.no_following),
        (SCEN, settings.scenario.is_some()),
        (ROBOTS, settings.robots.is_some()),
    ];
    let Spec { name, settings: taken, .. } = format.spec();
    match given.into_iter().find(|(setting, is_given)| *is_given && !taken.contains(setting)) {
        Some((setting, _)) => {
            Err(Error::input(format_args!("{setting} does not apply to format {name}")))
        }
        None => Ok(()),
    }
}
