//! Reads answers as `solve` or LaCAM prints them, with or without plans, and replays the plans.

use std::fmt;
use std::iter::Peekable;
use std::str::Lines;

use tinyida::grid::Cell;

use super::lacam::Header;
use crate::formats::Format;
use crate::plan::{Plan, move_of};
use crate::puzzle::Puzzle;
use crate::replay::replay;
use crate::source::{Source, number, quoted, words};

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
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
}

impl<'a> Answers<'a> {
    pub fn new(source: &'a Source, format: Format) -> Self {
        Self { source, lines: source.text().lines().peekable(), format }
    }

    /// The next line that is not blank, if it passes the test.
    fn take(&mut self, test: impl FnOnce(&str) -> bool) -> Option<&'a str> {
        while self.lines.next_if(|line| line.trim().is_empty()).is_some() {}
        self.lines.next_if(|line| test(line.trim())).map(str::trim)
    }

    fn unexpected(&self, line: &str, wanted: &str) -> String {
        format!("line {} is {}, not {wanted}", self.source.line_of(line), quoted(line))
    }

    pub fn next(&mut self, puzzle: &Puzzle) -> Result<Answer, String> {
        let (format, unsolvable) = (self.format, self.format.unsolvable());
        // The answer for a solved board is an empty line.
        if format.wants_moves()
            && matches!(puzzle, Puzzle::Tiles(board) if board.is_solved())
            && self.lines.peek().is_none_or(|line| line.trim().is_empty())
        {
            self.lines.next();
            return Ok(Answer::Plan(0));
        }
        if self.take(|line| words(line).eq(words(unsolvable))).is_some() {
            return Ok(Answer::Unsolvable);
        }
        let mut count =
            self.take(|line| !format.wants_moves() && number(line).is_some()).and_then(number);
        let plan = match puzzle {
            Puzzle::Tiles(_) => self.moves()?,
            Puzzle::Grid(grid) if count.is_none() => {
                let entries = std::iter::from_fn(|| self.take(|it| Header::entry(it).is_some()));
                let (header, plan) = (Header::read(entries), self.steps()?);
                if let Some(header) = header {
                    header.fault(grid, plan.is_some()).map_or(Ok(()), Err)?;
                    count = header.makespan;
                }
                plan
            }
            Puzzle::Grid(_) => self.steps()?,
        };
        match (count, plan) {
            (_, Some(plan)) => {
                replay(&plan, puzzle)?;
                match count.filter(|&count| count != plan.cost()) {
                    Some(count) => {
                        Err(format!("the answer is {count}, but its plan takes {}", plan.cost()))
                    }
                    None => Ok(Answer::Plan(plan.cost())),
                }
            }
            (Some(count), None) => Ok(Answer::Count(count)),
            (None, None) => {
                let line = self.take(|_| true).ok_or("the answer is missing")?;
                let kind = if format.wants_moves() { "moves" } else { "a number, a plan" };
                Err(self.unexpected(line, &format!("{kind} or `{unsolvable}`")))
            }
        }
    }

    fn moves(&mut self) -> Result<Option<Plan>, String> {
        let is_move = |letter: char| move_of(letter.to_ascii_uppercase()).is_some();
        let is_plan =
            |line: &str| line.starts_with(is_move) && !line.to_lowercase().starts_with("uns");
        let Some(line) = self.take(is_plan) else { return Ok(None) };
        let alphabet = match self.format {
            Format::Uva10181 => "ULDR",
            Format::Poj1077 => "uldr",
            _ => "ULDRuldr",
        };
        let moves = (1..).zip(line.chars()).map(|(number, letter): (usize, char)| {
            let step = move_of(letter.to_ascii_uppercase()).filter(|_| alphabet.contains(letter));
            step.ok_or_else(|| {
                format!("move {number}: {letter:?} is not one of `{}`", &alphabet[..4])
            })
        });
        Ok(Some(Plan::Moves(moves.collect::<Result<_, _>>()?)))
    }

    /// Lines of `t:(x,y),(x,y),`, up to the next plan's step 0.
    fn steps(&mut self) -> Result<Option<Plan>, String> {
        let time_of = |line: &str| number(line.split_once(':')?.0.trim());
        let mut steps = Vec::new();
        while let Some(line) =
            self.take(|line| time_of(line).is_some_and(|it| it > 0 || steps.is_empty()))
        {
            let coordinate = |word: &str| u16::try_from(number(word)?).ok();
            let cells = line.split_once(':').map_or("", |(_, cells)| cells);
            let numbers: Option<Vec<u16>> = words(cells).map(coordinate).collect();
            let numbers =
                numbers.filter(|it| it.len() % 2 == 0 && time_of(line) == Some(steps.len()));
            let wanted = || self.unexpected(line, &format!("`{}:(x,y),(x,y),`", steps.len()));
            steps.push(
                numbers
                    .ok_or_else(wanted)?
                    .chunks(2)
                    .map(|it| Cell { x: it[0], y: it[1] })
                    .collect(),
            );
        }
        Ok((!steps.is_empty()).then_some(Plan::Steps(steps)))
    }

    pub fn end(mut self) -> Result<(), String> {
        match self.take(|_| true) {
            Some(line) => {
                Err(self.unexpected(line, "the end: there are more answers than problems"))
            }
            None => Ok(()),
        }
    }
}
