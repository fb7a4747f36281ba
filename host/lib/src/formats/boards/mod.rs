//! What the formats of tile boards share.
//!
//! `spelling` finds the lines of a text and the tiles on each. `block` gathers the lines of one
//! board and sees the shape that they state, and `heading` knows the numbers that stand above one.
//! `stream` reads as the judges do, whatever the lines. This file gives each board its goal.

mod block;
mod heading;
mod spelling;
mod stream;

use tinyida::tiles::{self, Board, BoardError};

pub use self::block::{Block, square};
pub use self::heading::Heading;
pub use self::spelling::{Lines, label, tile};
pub use self::stream::{counted_stream, starts_with_board, stream};
use super::{Puzzles, Settings, Size, until_failure};
use crate::puzzle::{NAMED_GOALS, Puzzle};
use crate::report::setting::{GOAL, PAIRS, SIZE};
use crate::report::{Error, Result};
use crate::source::Source;

pub const SETTINGS: &[&str] = &[SIZE, GOAL, PAIRS];

/// What a solved board is.
#[derive(Clone, Debug, PartialEq)]
pub struct Goal(Aim);

#[derive(Clone, Debug, PartialEq)]
enum Aim {
    Named(tiles::Goal),
    /// A board of the user's. Tiles that were not written in rows fit any shape of their number.
    Tiles {
        tiles: Vec<u8>,
        size: Option<Size>,
    },
}

impl Default for Goal {
    fn default() -> Self {
        Self(Aim::Named(tiles::Goal::default()))
    }
}

impl Goal {
    /// Reads a name, or a board spelled as in a file.
    pub fn read(source: &Source) -> Result<Self> {
        if let Some((goal, _)) = NAMED_GOALS.into_iter().find(|&(_, name)| name == source.text()) {
            return Ok(Self(Aim::Named(goal)));
        }
        let mut lines = Lines::new(source);
        Heading::take(&mut lines);
        let block = Block::read(&mut lines, None).filter(Block::resembles_a_board);
        let remedy = "write blank-last, blank-first, spiral, or a board such as 123804765";
        let block = block.ok_or_else(|| Error::input(remedy))?;
        let size = block.stated_size()?;
        let tiles = block.tiles(size)?;
        match lines.next() {
            Some(extra) => Err(source.fault(extra, "the goal is one board, but there is more")),
            None => Ok(Self(Aim::Tiles { tiles, size })),
        }
    }

    /// The size that the goal's rows state.
    pub(crate) fn size(&self) -> Option<Size> {
        match &self.0 {
            Aim::Named(_) => None,
            Aim::Tiles { size, .. } => *size,
        }
    }

    /// The size that its rows state, or else the square that its tiles make.
    pub(crate) fn likely_size(&self) -> Option<Size> {
        match &self.0 {
            Aim::Named(_) => None,
            Aim::Tiles { tiles, size } => size.or(square(tiles.len())),
        }
    }

    /// The board of this size that is solved under the goal.
    pub(crate) fn solved_board(
        &self,
        (width, height): Size,
    ) -> std::result::Result<Board, BoardError> {
        match &self.0 {
            Aim::Named(name) => {
                let any_tiles: Vec<u8> = (0..width * height).collect();
                Ok(Board::new(width, height, &any_tiles, *name)?.solved())
            }
            Aim::Tiles { size: Some(size), .. } if *size != (width, height) => {
                Err(BoardError::Goal)
            }
            Aim::Tiles { tiles, .. } => {
                let board = Board::new(width, height, tiles, tiles::Goal::default())?;
                board.with_goal(&board)
            }
        }
    }

    fn given_to(&self, source: &Source, Found { board, at }: Found) -> Result<Board> {
        let (width, height) = (board.width(), board.height());
        let aimed = self.solved_board((width, height)).and_then(|goal| board.with_goal(&goal));
        aimed.map_err(|_| {
            let message =
                format!("this board is {width}x{height}, and the {GOAL} is of another size");
            source.fault(at, message)
        })
    }
}

/// A board with the default goal, and the place where its text starts.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub board: Board,
    pub at: &'a str,
}

/// A place in a text, from which boards are read one by one. A clone looks ahead.
pub trait Reader<'a>: Clone + Send + 'a {
    fn next_board(&mut self) -> Result<Option<Found<'a>>>;

    /// Reads to the end, and gives the number of boards unless there is a fault on the way.
    fn count_boards(&mut self) -> Option<usize> {
        let mut count = 0;
        while self.next_board().ok()?.is_some() {
            count += 1;
        }
        Some(count)
    }
}

pub fn puzzles<'a>(
    source: &'a Source,
    mut reader: impl Reader<'a>,
    settings: &Settings,
) -> Result<Puzzles<'a>> {
    let Settings { goal, pairs, .. } = settings.clone();
    // The board that is missing may be any of them, so no pair can be trusted.
    if pairs && let Some(count) = reader.clone().count_boards().filter(|count| count % 2 == 1) {
        return Err(Error::input(format_args!(
            "{PAIRS} needs a goal after each start, but {} has an odd number of boards: {count}",
            source.name
        )));
    }
    Ok(until_failure(move || {
        let Some(start) = reader.next_board()? else { return Ok(None) };
        let board = match &goal {
            _ if pairs => paired(source, start, reader.next_board()?)?,
            Some(goal) => goal.given_to(source, start)?,
            None => start.board,
        };
        Ok(Some(Puzzle::Tiles(board)))
    }))
}

fn paired(source: &Source, start: Found, goal: Option<Found>) -> Result<Board> {
    let goal = goal.ok_or_else(|| source.fault(start.at, "this start has no goal after it"))?;
    start.board.with_goal(&goal.board).map_err(|_| {
        let (width, height) = (start.board.width(), start.board.height());
        source.fault(goal.at, format_args!("this goal is not {width}x{height}, as its start is"))
    })
}
