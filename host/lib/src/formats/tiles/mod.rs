//! Boards of any shape, as courses, judges and other solvers write them.
//!
//! A board is a [`Block`]: one line, or rows. The text may open with the number of boards, and each
//! board may have its size or its index above it. Or the text is a table with a column of indexes.

mod table;

use tinyida::tiles::MAX_SIDE;

use super::boards::{self, Block, Found, Goal, Heading, Lines, Reader, square};
use super::{Claim, Puzzles, Settings, Size, Spec};
use crate::report::setting::SIZE;
use crate::report::{Note, Result};
use crate::source::{Source, words};

pub const SPEC: Spec = Spec {
    name: "tiles",
    about: || {
        "Boards of any shape, on a line or in rows, with or without counts, sizes and indexes"
            .into()
    },
    settings: boards::SETTINGS,
    claims,
    read,
};

fn claims(source: &Source, settings: &Settings) -> Result<Claim> {
    let mut boards = Boards::new(source, settings);
    Heading::take(&mut boards.lines);
    let first = Block::read(&mut boards.lines, None);
    Ok((boards.is_table || first.is_some_and(|block| block.resembles_a_board())).into())
}

fn read<'a>(source: &'a Source, settings: &Settings, _: &mut Vec<Note>) -> Result<Puzzles<'a>> {
    let mut boards = Boards::new(source, settings);
    if let Some(counted) = boards.below_a_count(settings.pairs) {
        boards = counted;
    }
    // A size such as `3 2` can pass for a row of a board that is two wide. If the whole text reads
    // with a size above each board, that is no accident.
    let sized = Boards { each_has_sides: true, ..boards.clone() };
    if !sized.is_table && sized.clone().count_boards().is_some() {
        boards = sized;
    }
    boards.check_opening_number(settings.pairs)?;
    boards::puzzles(source, boards, settings)
}

/// A number as it is written, and its value.
type Numeral<'a> = (&'a str, usize);

#[derive(Clone)]
struct Boards<'a> {
    lines: Lines<'a>,
    /// From the settings.
    size: Option<Size>,
    /// From the rows of the goal.
    goal_size: Option<Size>,
    is_table: bool,
    each_has_sides: bool,
    /// The number that the text opens with, until it is known to be a size or an index.
    opening: Option<Numeral<'a>>,
    /// The last number that stood above a board.
    last_number: Option<usize>,
    /// The last heading of two sides. It holds until the next.
    sides: Option<(&'a str, Size)>,
    /// The size of the last board.
    last_board: Option<Size>,
    /// Whether the text is known to have no fault from here to its end.
    is_faultless: bool,
}

impl<'a> Boards<'a> {
    fn new(source: &'a Source, settings: &Settings) -> Self {
        let mut lines = Lines::new(source);
        let mut below = lines.clone();
        let mut opening = None;
        if let Some(Heading::Number(word, number)) = Heading::take(&mut below) {
            (lines, opening) = (below, Some((word, number)));
        }
        let table = table::find(&lines, settings.size);
        Self {
            is_table: table.is_some(),
            each_has_sides: false,
            lines: table.unwrap_or(lines),
            size: settings.size,
            goal_size: settings.goal.as_ref().and_then(Goal::size),
            opening,
            last_number: None,
            sides: None,
            last_board: None,
            is_faultless: false,
        }
    }

    /// A count such as `456` can pass for the first tiles of a board. This is the reading in which
    /// it is a count, if the rest of the text bears that out.
    fn below_a_count(&self, pairs: bool) -> Option<Self> {
        if self.opening.is_some() || self.is_table {
            return None;
        }
        let mut counted = self.clone();
        let Heading::Number(word, number) = Heading::parse(counted.lines.next()?)? else {
            return None;
        };
        counted.opening = Some((word, number));
        let boards = counted.clone().count_boards().filter(|&boards| boards > 0);
        let is_exact = boards.is_some_and(|it| it == number || pairs && it == 2 * number);
        // Even if the count is wrong or a board has a typo, no shifted rows may be answered.
        let fits_better = || {
            (boards.is_some() || counted.starts_evenly() && !self.starts_evenly())
                && self.clone().count_boards().is_none()
        };
        (!word.starts_with('0') && (is_exact || fits_better())).then_some(counted)
    }

    /// Whether the next two boards have no fault and one size.
    fn starts_evenly(&self) -> bool {
        let mut ahead = self.clone();
        let mut next_size = || ahead.read_board().ok().flatten().and(ahead.last_board);
        next_size().is_some_and(|first| next_size() == Some(first))
    }

    /// The opening number must count the problems, or be the side of the only one.
    fn check_opening_number(&self, pairs: bool) -> Result<()> {
        if self.opening.is_none() {
            return Ok(());
        }
        let mut ahead = self.clone();
        // A typo is reported in its turn, after the answers before it.
        let (Some(boards), Some((word, number))) = (ahead.count_boards(), ahead.opening) else {
            return Ok(());
        };
        let problems = if pairs { boards / 2 } else { boards };
        let message = match ahead.last_board {
            _ if boards > 0 && (number == boards || number == problems) => return Ok(()),
            Some(size) if problems <= 1 && is_side(number, size) => return Ok(()),
            Some((width, height)) if boards == 1 => format!(
                "{word} is neither the size of the {width}x{height} board below nor the number of boards"
            ),
            Some(_) => format!("{word} boards are promised, but there are {boards}"),
            None => "there is no board after this number".into(),
        };
        Err(self.lines.source.fault(word, message))
    }

    /// A number above a board must be its side, or the index after the last one.
    fn check_number(&mut self, word: &str, number: usize, size: Size) -> Result<()> {
        let is_next_index = match self.last_number.replace(number) {
            Some(last) => number == last + 1,
            None if self.last_board.is_none() => number <= 1,
            // The first board had only the opening number above it, so that was its own.
            None => self.opening.take().is_some_and(|(_, first)| number == first + 1),
        };
        if is_next_index || is_side(number, size) {
            return Ok(());
        }
        let (width, height) = size;
        let message =
            format!("{word} is neither the size of the {width}x{height} board below nor its index");
        Err(self.lines.source.fault(word, message))
    }

    /// The size that the rows state, which nothing may contradict; or else the one that is implied.
    fn size_of(&self, block: &Block) -> Result<Size> {
        let size @ (width, height) = match block.stated_size()? {
            Some(size) => size,
            None => self.implied_size(block)?,
        };
        if let Some((given_width, given_height)) = self.size.filter(|&given| given != size) {
            let message = format!(
                "these rows make a board {width} wide and {height} high, \
                 but {SIZE} says {given_width}x{given_height}"
            );
            return Err(block.misfit(block.start(), message));
        }
        match self.sides {
            Some((line, sides)) if sides != size && sides != (height, width) => {
                Err(block.misfit(line, format!("the board below this size is {width}x{height}")))
            }
            _ => Ok(size),
        }
    }

    /// The size of a board that is not written in rows.
    fn implied_size(&self, block: &Block) -> Result<Size> {
        let count = block.len();
        let fits = |&(width, height): &Size| usize::from(width * height) == count;
        let message = match (self.size.or(self.goal_size.filter(fits)), self.sides) {
            (Some(size), _) => return Ok(size),
            (None, Some((_, (a, b)))) if a == b => return Ok((a, b)),
            (None, Some((_, (a, b)))) => {
                format!("this board may be {a}x{b} or {b}x{a}: add {SIZE} WxH")
            }
            (None, None) => match square(count) {
                Some(size) => return Ok(size),
                None if square(count - 1).is_some() && block.is_board() => format!(
                    "these {count} numbers may be an index and a square board, or a board of \
                     another shape: add {SIZE} WxH"
                ),
                None => format!(
                    "{count} numbers here, but a square board has 4, 9, 16, 25 and so on; \
                     for another shape, add {SIZE} WxH"
                ),
            },
        };
        Err(block.misfit(block.start(), message))
    }

    /// The next board's words, and the lone number above them.
    fn next_block(&mut self) -> Result<Option<(Block<'a>, Option<Numeral<'a>>)>> {
        if self.is_table {
            return Ok(table::next_block(&mut self.lines, self.size)?.map(|block| (block, None)));
        }
        // Judges that give each board's size end the input with a size of zeros.
        let is_zeros = |line| words(line).all(|word| word == "0");
        let mut rest = self.lines.clone();
        if self.has_had_a_size() && rest.next().is_some_and(is_zeros) && rest.next().is_none() {
            return Ok(None);
        }
        let heading = match self.each_has_sides {
            true => self.lines.next().map(|line| self.sides_on(line)).transpose()?,
            false => self
                .last_number
                .and_then(|last| take_index_after(last, &mut self.lines))
                .or_else(|| Heading::take(&mut self.lines)),
        };
        let cells = match heading {
            Some(Heading::Number(_, index)) => self.cells_before_next_index(index),
            other => other.and_then(Heading::cells),
        };
        let block = Block::read(&mut self.lines, cells);
        match (heading, block) {
            (None, block) => Ok(block.map(|block| (block, None))),
            (Some(Heading::Number(word, number)), Some(block)) => {
                Ok(Some((block, Some((word, number)))))
            }
            (Some(Heading::Sides(line, sides)), Some(block)) => {
                self.sides = Some((line, sides));
                Ok(Some((block, None)))
            }
            (Some(Heading::Number(at, _) | Heading::Sides(at, _)), None) => {
                Err(self.lines.source.fault(at, "there is no board after this line"))
            }
        }
    }

    /// The last board's number of cells, if the next index follows so many. An index such as `199`
    /// could otherwise pass for one more packed row.
    fn cells_before_next_index(&self, index: usize) -> Option<usize> {
        let (width, height) = self.last_board.filter(|_| index > MAX_SIDE.into())?;
        let (cells, mut ahead) = (usize::from(width * height), self.lines.clone());
        Block::read(&mut ahead, Some(cells))?;
        take_index_after(index, &mut ahead).map(|_| cells)
    }

    fn sides_on(&self, line: &'a str) -> Result<Heading<'a>> {
        let sides = Heading::parse(line).filter(|heading| heading.cells().is_some());
        sides.ok_or_else(|| self.lines.source.fault(line, "expected a board's width and height"))
    }

    fn has_had_a_size(&self) -> bool {
        let last = self.last_number.or(self.opening.map(|(_, number)| number));
        let was_a_side = |(number, size)| is_side(number, size);
        self.sides.is_some() || last.zip(self.last_board).is_some_and(was_a_side)
    }

    /// The next board, and whether its lines may be only the top of a taller one with typos in it.
    fn read_board(&mut self) -> Result<Option<(Found<'a>, bool)>> {
        let Some((block, number)) = self.next_block()? else { return Ok(None) };
        let size @ (width, height) = self.size_of(&block)?;
        let found = block.board(size)?;
        if let Some((word, number)) = number {
            self.check_number(word, number, size)?;
        }
        let is_like_the_last = self.last_board.replace(size) == Some(size);
        let is_expected = self.size.is_some() || is_like_the_last || width == height && width > 2;
        Ok(Some((found, !block.is_one_line() && !is_expected)))
    }
}

impl<'a> Reader<'a> for Boards<'a> {
    fn next_board(&mut self) -> Result<Option<Found<'a>>> {
        let Some((found, may_be_taller)) = self.read_board()? else { return Ok(None) };
        // Where boards are two wide, a row with a typo can pass for a size, and shift every board
        // after it. Only the end of the text shows that.
        if self.sides.is_some() && found.board.width() == 2 && !self.is_faultless {
            let mut ahead = self.clone();
            while ahead.read_board()?.is_some() {}
            self.is_faultless = true;
        }
        if may_be_taller {
            self.clone().read_board()?;
        }
        Ok(Some(found))
    }
}

/// Where boards are numbered, the next number is an index even if it could start a board. A small
/// `last` may have been a side.
fn take_index_after<'a>(last: usize, lines: &mut Lines<'a>) -> Option<Heading<'a>> {
    if last <= MAX_SIDE.into() {
        return None;
    }
    let mut below = lines.clone();
    let is_next = |it: &Heading| matches!(it, Heading::Number(_, index) if *index == last + 1);
    let heading = Heading::parse(below.next()?).filter(is_next)?;
    *lines = below;
    Some(heading)
}

fn is_side(number: usize, (width, height): Size) -> bool {
    width == height && number == usize::from(width)
}
