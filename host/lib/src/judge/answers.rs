//! Reads answers as `solve` or LaCAM prints them, with or without plans, and replays the plans.

use std::fmt;
use std::iter::Peekable;
use std::str::Lines;

use tinyida::grid::Cell;
use tinyida::tiles::{Board, Move};

use super::lacam::Header;
use crate::formats::Format;
use crate::puzzle::move_of;
use crate::puzzle::replay;
use crate::puzzle::{Grid, Puzzle};
use crate::source::{Source, number, quoted, words};

/// What was answered to one problem.
#[derive(Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Answer {
    /// A claim that there is no plan.
    Unsolvable,
    /// A claim that this is the fewest moves or steps.
    Count(usize),
    /// A plan of this length, which works.
    Plan(usize),
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsolvable => write!(f, "`unsolvable`"),
            Self::Count(cost) | Self::Plan(cost) => write!(f, "{cost}"),
        }
    }
}

pub struct Answers<'a> {
    source: &'a Source,
    lines: Peekable<Lines<'a>>,
    format: Format,
    /// The first of the blank lines that were passed over since the last line was taken.
    gap: Option<&'a str>,
    /// The first thing that is understood here, but that the judge itself would not take.
    pub misspelling: Option<String>,
}

impl<'a> Answers<'a> {
    pub fn new(source: &'a Source, format: Format) -> Self {
        let lines = source.text().lines().peekable();
        Self { source, lines, format, gap: None, misspelling: None }
    }

    /// The next line that is not blank, if it passes the test.
    fn take(&mut self, test: impl FnOnce(&str) -> bool) -> Option<&'a str> {
        while let Some(blank) = self.lines.next_if(|line| line.trim().is_empty()) {
            self.gap.get_or_insert(blank);
        }
        let line = self.lines.next_if(|line| test(line.trim()))?;
        if let Some(blank) = self.gap.take() {
            self.misspelled(blank, format_args!("is blank"));
        }
        if line.starts_with(char::is_whitespace) {
            self.misspelled(line, format_args!("starts with a space"));
        }
        Some(line.trim())
    }

    fn misspelled(&mut self, line: &str, how: fmt::Arguments<'_>) {
        self.misspelling.get_or_insert_with(|| format!("line {} {how}", self.source.line_of(line)));
    }

    fn unexpected(&self, line: &str, wanted: &str) -> String {
        format!("line {} is {}, not {wanted}", self.source.line_of(line), quoted(line))
    }

    pub fn next(&mut self, puzzle: &Puzzle) -> Result<Answer, String> {
        let is_solved = matches!(puzzle, Puzzle::Tiles(board) if board.is_solved());
        if !(is_solved && self.format.wants_moves()) {
            return self.written(puzzle);
        }
        // The answer for a solved board is an empty line, or moves that come back to it.
        let Some(line) = self.lines.peek().copied().filter(|line| !line.trim().is_empty()) else {
            self.lines.next();
            return Ok(Answer::Plan(0));
        };
        match self.written(puzzle) {
            Ok(plan @ Answer::Plan(_)) => Ok(plan),
            _ => Err(self.unexpected(line, "the empty line that a solved board needs")),
        }
    }

    /// The answer on the next lines that are not blank.
    fn written(&mut self, puzzle: &Puzzle) -> Result<Answer, String> {
        let (format, unsolvable) = (self.format, self.format.unsolvable());
        if let Some(line) = self.take(|line| words(line).eq(words(unsolvable))) {
            if line != unsolvable {
                self.misspelled(line, format_args!("is not just `{unsolvable}`"));
            }
            return Ok(Answer::Unsolvable);
        }
        let mut count = if format.wants_moves() { None } else { self.count() };
        let plan_cost = match puzzle {
            Puzzle::Tiles(board) => self.moves(board)?,
            Puzzle::Grid(grid) if count.is_none() => {
                let entries = std::iter::from_fn(|| self.take(|it| Header::entry(it).is_some()));
                let header = Header::read(entries);
                if let Some(header) = header {
                    let has_steps = self.lines.clone().find(|line| !line.trim().is_empty());
                    header
                        .fault(grid, has_steps.and_then(time_of).is_some())
                        .map_or(Ok(()), Err)?;
                    count = header.makespan;
                }
                self.steps(grid)?
            }
            Puzzle::Grid(grid) => self.steps(grid)?,
        };
        match (count, plan_cost) {
            (Some(count), Some(cost)) if count != cost => {
                Err(format!("the answer is {count}, but its plan takes {cost}"))
            }
            (_, Some(cost)) => Ok(Answer::Plan(cost)),
            (Some(count), None) => Ok(Answer::Count(count)),
            (None, None) => {
                let line = self.take(|_| true).ok_or("the answer is missing")?;
                let kind = if format.wants_moves() { "moves" } else { "a number, a plan" };
                Err(self.unexpected(line, &format!("{kind} or `{unsolvable}`")))
            }
        }
    }

    fn count(&mut self) -> Option<usize> {
        let line = self.take(|line| number(line).is_some())?;
        let count = number(line)?;
        if line.contains('.') || line.starts_with('0') && line != "0" {
            self.misspelled(line, format_args!("is {}, not just {count}", quoted(line)));
        }
        Some(count)
    }

    fn note_plan(&mut self, first_line: &str) {
        if !self.format.wants_moves() {
            self.misspelled(
                first_line,
                format_args!("is a plan, but the judge wants only a number"),
            );
        }
    }

    /// Replays a line of moves, if one is next, and gives their number.
    fn moves(&mut self, board: &Board) -> Result<Option<usize>, String> {
        let Some(line) = self.take(looks_like_moves) else { return Ok(None) };
        self.note_plan(line);
        let alphabet = match self.format {
            Format::Uva10181 => "ULDR",
            Format::Poj1077 => "uldr",
            _ => "ULDRuldr",
        };
        let moves = (1..).zip(line.chars()).map(|(number, letter): (usize, char)| {
            any_case_move(letter).filter(|_| alphabet.contains(letter)).ok_or_else(|| {
                format!("move {number}: {letter:?} is not one of `{}`", &alphabet[..4])
            })
        });
        replay::tiles(board, moves).map(Some)
    }

    /// Replays lines of `t:(x,y),(x,y),` up to the next plan's step 0, if any are next, and gives
    /// the last one's `t`.
    fn steps(&mut self, grid: &Grid) -> Result<Option<usize>, String> {
        let mut time = 0;
        let next_step = || {
            let line = self.take(|line| time_of(line).is_some_and(|it| it > 0 || time == 0))?;
            self.note_plan(line);
            let cells = cells_of(line).filter(|_| time_of(line) == Some(time));
            let step =
                cells.ok_or_else(|| self.unexpected(line, &format!("`{time}:(x,y),(x,y),`")));
            time += 1;
            Some(step)
        };
        let mut steps = std::iter::from_fn(next_step).peekable();
        if steps.peek().is_none() {
            return Ok(None);
        }
        replay::robots(grid, steps).map(Some)
    }

    pub fn end(&mut self) -> Result<(), String> {
        let Some(line) = self.take(|_| true) else { return Ok(()) };
        let is_answer = number(line).is_some()
            || time_of(line).is_some()
            || looks_like_moves(line)
            || line == self.format.unsolvable();
        let cause = match is_answer {
            true => "there are more answers than problems",
            false => "anything but the answers belongs on standard error",
        };
        Err(self.unexpected(line, &format!("the end: {cause}")))
    }
}

fn any_case_move(letter: char) -> Option<Move> {
    move_of(letter.to_ascii_uppercase())
}

/// Whether a line is moves, perhaps with a typo, rather than a word such as `debug` or `done`.
fn looks_like_moves(line: &str) -> bool {
    const SAMPLE: usize = 100;
    let sample = || line.chars().filter(|it| it.is_alphanumeric()).take(SAMPLE);
    let moves = sample().filter_map(any_case_move).count();
    line.chars().next().and_then(any_case_move).is_some() && 3 * moves >= 2 * sample().count()
}

fn time_of(line: &str) -> Option<usize> {
    number(line.split_once(':')?.0.trim())
}

/// The cells of a step. No plan has this many in a step, so a longer line is not kept.
fn cells_of(line: &str) -> Option<Vec<Cell>> {
    const TOO_MANY_CELLS: usize = 1 << 16;
    let coordinate = |word: &str| u16::try_from(number(word)?).ok();
    let (mut words, mut cells) = (words(line.split_once(':')?.1), Vec::new());
    while let Some(x) = words.next() {
        cells.push(Cell { x: coordinate(x)?, y: coordinate(words.next()?)? });
        if cells.len() == TOO_MANY_CELLS {
            return None;
        }
    }
    Some(cells)
}
