//! A problem with its settings. Values are put into a format's text, so that they get its checks.

use std::time::Duration;

use serde::Deserialize;
use tinyida::grid::Objective;
use tinyida::tiles::TableSet;
use tinyida_wire::BOARDS;

use crate::formats::{self, Format, Goal, Puzzles, Size};
use crate::puzzle::{Grid, Puzzle};
use crate::report::setting::{BOARD, FORMAT, MINIMIZE, RAM, SCEN, SIZE, TABLES, TIMEOUT, WEIGHT};
use crate::report::{Error, Note, Result, in_plain_words};
use crate::source::{Source, quoted};
use crate::{dispatch, solve};

/// A problem and its settings, read from a JSON object.
///
/// The problem is a `text` in any format, or `tiles` as rows of numbers, or a `map` as rows of text
/// with `starts` and `goals` as `[x, y]`. The other keys are the command's flags, with `_` for `-`:
/// `scen` is a text, `size` is `[width, height]`, `ram` is in bytes and `timeout` in seconds.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Task {
    text: Option<String>,
    tiles: Option<Vec<Vec<i64>>>,
    map: Option<Vec<String>>,
    starts: Vec<[i64; 2]>,
    goals: Option<Vec<[i64; 2]>>,
    scen: Option<String>,
    format: Option<String>,
    size: Option<Size>,
    goal: Option<String>,
    pairs: bool,
    robots: Option<std::num::NonZeroUsize>,
    no_following: bool,
    ram: Option<u64>,
    board: Option<String>,
    tables: Option<String>,
    max_nodes: Option<u64>,
    timeout: Option<f64>,
    weight: Option<f64>,
    anytime: bool,
    minimize: Option<String>,
    seed: u32,
    ahead: usize,
}

fn words(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(" ")
}

/// The choice that has this name.
fn named<T>(
    setting: &str,
    name: &str,
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> Result<T> {
    let (names, mut values): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
    let unknown = || {
        Error::input(format_args!("{setting} is one of {}, not {}", names.join(", "), quoted(name)))
    };
    Ok(values.swap_remove(names.iter().position(|&it| it == name).ok_or_else(unknown)?))
}

impl Task {
    /// Reads the object. Its problem is checked only when that is asked for.
    pub fn from_json(json: &str) -> Result<Self> {
        let object: serde_json::Map<_, _> = serde_json::from_str(json).map_err(Error::input)?;
        Self::deserialize(&object).map_err(|error| {
            // Serde does not say which key has a bad value, but that one fails by itself too.
            let alone = |(key, value): (&String, &serde_json::Value)| {
                let error = Self::deserialize(serde_json::json!({ key: value })).err()?;
                let words =
                    Some(in_plain_words(&error)).filter(|it| !it.starts_with("unknown field"));
                let words = words.as_deref().unwrap_or("there is no such setting");
                Some(Error::input(format_args!("{}: {words}", quoted(key))))
            };
            object.iter().find_map(alone).unwrap_or_else(|| Error::input(error))
        })
    }

    /// What a search may use.
    pub fn settings(&self) -> Result<solve::Settings> {
        if self.ahead > 0 {
            return Err(Error::input("ahead applies only to a dispatcher"));
        }
        let (ram, timeout) = self.limits()?;
        let Self { max_nodes, anytime, seed, .. } = *self;
        let mut settings =
            solve::Settings { ram, timeout, max_nodes, anytime, seed, ..Default::default() };
        if let Some(weight) = self.weight {
            let too_low = || Error::input(format_args!("{WEIGHT} must be 1 or more"));
            settings.weight_percent = solve::Settings::percent(weight).ok_or_else(too_low)?;
        }
        if let Some(name) = &self.minimize {
            let choices =
                [("makespan", Objective::Makespan), ("sum-of-costs", Objective::SumOfCosts)];
            settings.objective = named(MINIMIZE, name, choices)?;
        }
        if let Some(name) = &self.tables {
            let choices =
                [("default", settings.tables), ("large", Some(TableSet::Large)), ("none", None)];
            settings.tables = named(TABLES, name, choices)?;
        }
        if let Some(name) = &self.board {
            if self.ram.is_some() || self.tables.is_some() {
                return Err(Error::input(format_args!("{BOARD} has its own {RAM} and {TABLES}")));
            }
            settings.imitate(named(BOARD, name, BOARDS.iter().map(|it| (it.spec.name, it)))?);
        }
        Ok(settings)
    }

    /// What a dispatcher may use in each tick.
    pub fn dispatch_settings(&self) -> Result<dispatch::Settings> {
        let (ram, timeout) = self.limits()?;
        let Self { max_nodes, seed, ahead, .. } = *self;
        Ok(dispatch::Settings { ram, timeout, max_nodes, seed, ahead })
    }

    fn limits(&self) -> Result<(Option<usize>, Option<Duration>)> {
        let bytes =
            |ram: u64| usize::try_from(ram).ok().filter(|_| ram <= solve::Settings::MAX_RAM);
        let too_much = || Error::input(format_args!("the most {RAM} is 4G"));
        let no_time = |_| Error::input(format_args!("{TIMEOUT} must be a number of seconds"));
        Ok((
            self.ram.map(|ram| bytes(ram).ok_or_else(too_much)).transpose()?,
            self.timeout.map(Duration::try_from_secs_f64).transpose().map_err(no_time)?,
        ))
    }

    /// Hands the problem's format and its puzzles to `work`.
    pub fn with_puzzles<T>(
        &self,
        notes: &mut Vec<Note>,
        work: impl FnOnce(Format, Puzzles<'_>) -> Result<T>,
    ) -> Result<T> {
        self.reading(|source, settings| {
            let (format, puzzles) = formats::read(source, settings, notes)?;
            work(format, puzzles)
        })
    }

    /// The problem's only puzzle.
    pub fn puzzle(&self, notes: &mut Vec<Note>) -> Result<Puzzle> {
        self.with_puzzles(notes, |_, mut puzzles| {
            match (puzzles.next(), puzzles.next().transpose()) {
                (Some(first), Ok(None)) => first,
                (_, second) => second.and(Err(Error::input("this is not one problem"))),
            }
        })
    }

    /// The problem as a dispatcher's floor. Robots that have no `goals` are idle.
    pub fn floor(&self, notes: &mut Vec<Note>) -> Result<Grid> {
        self.reading(|source, settings| formats::read_floor(source, settings, notes))
    }

    fn reading<T>(&self, read: impl FnOnce(&Source, &formats::Settings) -> Result<T>) -> Result<T> {
        let source = |name: &str, text: &String| Source::checked(name.into(), text.as_bytes());
        let formats = Format::ALL.iter().map(|&format| (format.name(), format));
        let mut settings = formats::Settings {
            format: self.format.as_ref().map(|name| named(FORMAT, name, formats)).transpose()?,
            goal: self.goal.as_ref().map(|goal| Goal::read(&source("goal", goal)?)).transpose()?,
            scenario: self.scen.as_ref().map(|it| source("scen", it)).transpose()?.map(Into::into),
            robots: self.robots.map(Into::into),
            size: self.size,
            pairs: self.pairs,
            no_following: self.no_following,
            ..Default::default()
        };
        // A key that would do nothing is more likely a mistake than a wish.
        if self.text.is_none() && (self.format.is_some() || self.scen.is_some()) {
            return Err(Error::input(format_args!("{FORMAT} and {SCEN} apply only to a text")));
        } else if self.map.is_none() && (self.goals.is_some() || !self.starts.is_empty()) {
            return Err(Error::input("starts and goals apply only to a map"));
        }
        let text = match (&self.text, &self.tiles, &self.map) {
            (Some(text), None, None) => return read(&source("text", text)?, &settings),
            (None, Some(rows), None) => board(rows, &mut settings)?,
            (None, None, Some(rows)) => self.map_and_scenario(rows, &mut settings)?,
            _ => return Err(Error::input("give one of text, tiles and map")),
        };
        // The user has never seen this text, so its lines would mean nothing.
        read(&source("", &text)?, &settings).map_err(|error| Error { place: None, ..error })
    }

    fn map_and_scenario(
        &self,
        rows: &[String],
        settings: &mut formats::Settings,
    ) -> Result<String> {
        let (starts, goals) = (&self.starts, self.goals.as_ref().unwrap_or(&self.starts));
        if starts.len() != goals.len() {
            let (starts, goals) = (starts.len(), goals.len());
            return Err(Error::input(format_args!(
                "each start needs one goal, but they number {starts} and {goals}"
            )));
        } else if starts.is_empty() {
            return Err(Error::input("there are no robots"));
        } else if rows.iter().any(|row| row.starts_with(char::is_whitespace)) {
            // The reader would take it for an indent, and every cell would move.
            return Err(Error::input("a row starts with a space, but a free cell is `.`"));
        }
        let row = |(start, goal): (&[i64; 2], &[i64; 2])| {
            format!("0 m 0 0 {} {} 0\n", words(start), words(goal))
        };
        let scenario: String = starts.iter().zip(goals).map(row).collect();
        settings.scenario = Some(Source::new(String::new(), scenario.as_bytes()).into());
        settings.format = Some(Format::Movingai);
        let (width, height) =
            (rows.first().map_or(0, |row| row.trim().chars().count()), rows.len());
        Ok(format!("type octile\nheight {height}\nwidth {width}\nmap\n{}", rows.join("\n")))
    }
}

/// One row may hold a whole board. Its size is settled here, since in a text a number too many
/// could pass for an index.
fn board(rows: &[Vec<i64>], settings: &mut formats::Settings) -> Result<String> {
    let (tiles, refuse) = (rows.concat(), |words: String| Err(Error::input(words)));
    let mut size = settings.size;
    if let [first, _, ..] = rows {
        let (width, height) = (first.len(), rows.len());
        if let Some(other) = rows.iter().map(Vec::len).find(|&it| it != width) {
            return refuse(format!("one row has {width} tiles, and another has {other}"));
        }
        let side = |side: usize| side.try_into().unwrap_or(u8::MAX);
        size = Some((side(width), side(height)));
        if settings.size.is_some() && settings.size != size {
            return refuse(format!("these rows are {width}x{height}, and the {SIZE} is another"));
        }
    }
    let count = tiles.len();
    let goal_size = settings.goal.as_ref().and_then(Goal::size);
    let Some(size) = size.or(goal_size).or(formats::square(count)) else {
        return refuse(format!("{count} tiles make no square board: give rows, or the {SIZE}"));
    };
    let (width, height) = formats::checked_size(size)?;
    if count != usize::from(width * height) {
        return refuse(format!("{count} tiles make no {width}x{height} board"));
    }
    (settings.format, settings.size) = (Some(Format::Tiles), Some(size));
    Ok(words(&tiles))
}
