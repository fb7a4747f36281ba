//! All of a text's puzzles, checked at once and then gone through as often as is wanted.

use super::{Format, Puzzles, Settings, read};
use crate::puzzle::Puzzle;
use crate::report::{Note, Result};
use crate::source::Source;

/// A puzzle can be far larger than its text, so more than this many are not kept.
const MOST_KEPT: usize = 10_000;

/// All of a text's puzzles, which are known to have no fault.
pub struct Problems<'a>(Held<'a>);

enum Held<'a> {
    Kept(Vec<Puzzle>),
    ReadAgain(&'a Source, Settings),
}

impl<'a> Problems<'a> {
    /// Like [`read`], but it goes on to the end of the text.
    pub fn read(
        source: &'a Source,
        settings: Settings,
        notes: &mut Vec<Note>,
    ) -> Result<(Format, Self)> {
        let (format, mut puzzles) = read(source, &settings, notes)?;
        let first: Vec<Puzzle> = puzzles.by_ref().take(MOST_KEPT).collect::<Result<_>>()?;
        if first.len() < MOST_KEPT {
            return Ok((format, first.into()));
        }
        puzzles.try_for_each(|puzzle| puzzle.map(drop))?;
        Ok((format, Self(Held::ReadAgain(source, Settings { format: Some(format), ..settings }))))
    }

    /// The puzzles, from the first.
    pub fn puzzles(&self) -> Result<Puzzles<'_>> {
        match &self.0 {
            Held::Kept(puzzles) => Ok(Box::new(puzzles.iter().cloned().map(Ok))),
            Held::ReadAgain(source, settings) => Ok(read(source, settings, &mut Vec::new())?.1),
        }
    }
}

impl From<Vec<Puzzle>> for Problems<'_> {
    fn from(puzzles: Vec<Puzzle>) -> Self {
        Self(Held::Kept(puzzles))
    }
}
