//! What the formats of tile boards share.
//!
//! `spelling` finds the lines of a text and the tiles on each. `block` gathers the lines of one
//! board and sees the shape that they state, and `heading` knows the numbers that stand above one.
//! `stream` reads as the judges do, whatever the lines. This file gives each board its goal.

mod block;
mod heading;
mod spelling;
mod stream;

use std::str::FromStr;

use tinyida::tiles::{self, Board, BoardError};

pub use self::block::{Block, square};
pub use self::heading::{Heading, label};
pub use self::spelling::{Lines, tile};
pub use self::stream::{starts_with_board, stream};
use super::{Puzzles, Settings, Size, until_failure};
use crate::failure::{Failure, Result};
use crate::puzzle::{NAMED_GOALS, Puzzle};
use crate::source::Source;

pub const FLAGS: &[&str] = &["--size", "--goal", "--pairs"];

#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    Named(tiles::Goal),
    /// A board of the user's. Tiles that were not written in rows fit any shape of their number.
    Tiles {
        tiles: Vec<u8>,
        size: Option<Size>,
    },
}

impl Default for Goal {
    fn default() -> Self {
        Self::Named(tiles::Goal::default())
    }
}

impl FromStr for Goal {
    type Err = String;

    /// A name, or a board spelled as in a file.
    fn from_str(text: &str) -> std::result::Result<Self, String> {
        match NAMED_GOALS.into_iter().find(|&(_, name)| name == text) {
            Some((goal, _)) => Ok(Self::Named(goal)),
            None => Self::read(&Source::new("--goal".into(), text.as_bytes())),
        }
    }
}

impl Goal {
    fn read(source: &Source) -> std::result::Result<Self, String> {
        let mut lines = Lines::new(source);
        Heading::take(&mut lines);
        let Some(block) = Block::read(&mut lines, None).filter(Block::resembles_a_board) else {
            return Err(
                "write blank-last, blank-first, spiral, or a board such as 123804765".into()
            );
        };
        let goal = block.stated_size().and_then(|size| {
            let tiles = block.tiles(size)?;
            match lines.next() {
                Some(extra) => Err(source.fault(extra, "the goal is one board, but there is more")),
                None => Ok(Self::Tiles { tiles, size }),
            }
        });
        goal.map_err(|failure| format!("it is not a board\n{}", failure.text))
    }

    /// The size that the goal's rows state.
    pub fn size(&self) -> Option<Size> {
        match self {
            Self::Named(_) => None,
            Self::Tiles { size, .. } => *size,
        }
    }

    /// The size that its rows state, or else the square that its tiles make.
    pub fn likely_size(&self) -> Option<Size> {
        match self {
            Self::Named(_) => None,
            Self::Tiles { tiles, size } => size.or(square(tiles.len())),
        }
    }

    /// The board of this size that is solved under the goal.
    pub fn solved_board(&self, (width, height): Size) -> std::result::Result<Board, BoardError> {
        match self {
            Self::Named(name) => {
                let any_tiles: Vec<u8> = (0..width * height).collect();
                Ok(Board::new(width, height, &any_tiles, *name)?.solved())
            }
            Self::Tiles { size: Some(size), .. } if *size != (width, height) => {
                Err(BoardError::Goal)
            }
            Self::Tiles { tiles, .. } => {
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
                format!("this board is {width}x{height}, and the --goal is of another size");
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
        return Err(Failure::usage(format_args!(
            "--pairs needs a goal after each start, but {} has an odd number of boards: {count}",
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
