//! A line of one or two numbers above a board: a count, a size or an index.

use tinyida::tiles::MAX_SIDE;

use super::{Block, Lines, label};
use crate::formats::Size;
use crate::source::{number, words};

#[derive(Clone, Copy)]
pub enum Heading<'a> {
    /// The number of boards, the side of a square one, or an index: only what follows can tell.
    Number(&'a str, usize),
    /// A width and a height, in either order, as `3 4` or `3x4`.
    Sides(&'a str, Size),
}

impl<'a> Heading<'a> {
    /// Takes the next line if it is a heading, rather than the first row of a narrow or packed board.
    pub fn take(lines: &mut Lines<'a>) -> Option<Self> {
        let mut below = lines.clone();
        let line = below.next()?;
        let heading = Self::parse(line)?;
        let starts_board = |lines: &Lines<'a>, cells| {
            Block::read(&mut lines.clone(), cells).is_some_and(|block| block.is_board())
        };
        // If there is a typo, neither reading gives a board. Rows are then known by their length.
        let length = |line| lines.tiles(line).take(MAX_SIDE.into()).count();
        let is_like_the_next = || {
            let mut next_two = below.clone().take(2).peekable();
            next_two.peek().is_some() && next_two.all(|next| length(next) == length(line))
        };
        if starts_board(lines, None) || is_like_the_next() && !starts_board(&below, heading.cells())
        {
            return None;
        }
        *lines = below;
        Some(heading)
    }

    pub fn parse(line: &'a str) -> Option<Self> {
        let side = |word| number(word).filter(|it| (2..=MAX_SIDE.into()).contains(it));
        let mut words = words(line);
        let (first, second) = match (words.next()?, words.next(), words.next()) {
            (only, None, _) => match label(only) {
                Some(number) => return Some(Self::Number(only, number)),
                None => only.split_once(['x', 'X', '×'])?,
            },
            (first, Some(second), None) => (first, second),
            _ => return None,
        };
        Some(Self::Sides(line, (side(first)? as u8, side(second)? as u8)))
    }

    /// The number of cells that it promises for certain.
    pub fn cells(self) -> Option<usize> {
        match self {
            Self::Number(..) => None,
            Self::Sides(_, (first, second)) => Some(usize::from(first * second)),
        }
    }
}
