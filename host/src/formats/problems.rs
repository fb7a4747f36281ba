//! All of a text's puzzles, checked at once and then gone through as often as is wanted.

use super::{Format, Puzzles, Settings, read};
use crate::failure::Result;
use crate::puzzle::Puzzle;
use crate::source::Source;

/// A puzzle can be far larger than its text, so more than this many are not kept.
const MOST_KEPT: usize = 10_000;

pub enum Problems<'a> {
    Kept(Vec<Puzzle>),
    ReadAgain(&'a Source, Settings),
}

impl<'a> Problems<'a> {
    pub fn read(source: &'a Source, settings: Settings) -> Result<(Format, Self)> {
        let (format, mut puzzles) = read(source, &settings)?;
        let first: Vec<Puzzle> = puzzles.by_ref().take(MOST_KEPT).collect::<Result<_>>()?;
        if first.len() < MOST_KEPT {
            return Ok((format, Self::Kept(first)));
        }
        puzzles.try_for_each(|puzzle| puzzle.map(drop))?;
        Ok((format, Self::ReadAgain(source, Settings { format: Some(format), ..settings })))
    }

    pub fn puzzles(&self) -> Result<Puzzles<'_>> {
        match self {
            Self::Kept(puzzles) => Ok(Box::new(puzzles.iter().cloned().map(Ok))),
            Self::ReadAgain(source, settings) => Ok(read(source, settings)?.1),
        }
    }
}
