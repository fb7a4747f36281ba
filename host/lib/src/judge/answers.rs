//! Reads one answer after another, in any of the known forms, and replays their plans.

use std::collections::BTreeMap;
use std::fmt;
use std::iter::Peekable;
use std::str::Lines;

use tinyida::grid::Objective;
use tinyida::tiles::Board;

use super::plans::json::Record;
use super::plans::lacam::Header;
use super::plans::moves::{self, looks_like_moves};
use super::plans::steps::{TOO_MANY_CELLS, cells_of, has_the_form, time_of};
use super::plans::unknown::resembles_a_plan;
use super::plans::{Flaw, is_transposed, paths};
use crate::formats::Format;
use crate::puzzle::{Costs, Grid, Puzzle, replay};
use crate::report::setting::MINIMIZE;
use crate::source::{Source, number, quoted, words};

/// What was answered to one problem.
#[derive(Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Answer {
    /// A claim that there is no plan.
    Unsolvable,
    /// A claim that this is the least cost.
    Count(usize),
    /// A plan of this cost, which works.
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
    objective: Objective,
    /// How many answers have been begun.
    count: usize,
    /// The first of the blank lines that were passed over since the last line was taken.
    gap: Option<&'a str>,
    /// The first thing that is understood here, but that the judge itself would not take.
    pub misspelling: Option<String>,
}

impl<'a> Answers<'a> {
    pub fn new(source: &'a Source, format: Format, objective: Objective) -> Self {
        let lines = source.text().lines().peekable();
        Self { source, lines, format, objective, count: 0, gap: None, misspelling: None }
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

    /// The flaw of a line that starts nothing that is known here.
    fn stray(&self, line: &str, wanted: &str) -> Flaw {
        // Where there is one problem, all that follows belongs to its answer.
        let text = if self.format.has_robots() { self.source.after(&line[..0]) } else { line };
        match !self.format.wants_moves() && resembles_a_plan(text) {
            true => self.unreadable(line, wanted),
            false => Flaw::Wrong(self.unexpected(line, wanted)),
        }
    }

    fn unreadable(&self, line: &str, wanted: &str) -> Flaw {
        Flaw::Unreadable(self.unexpected(line, wanted))
    }

    /// The next line that is not blank, which is left where it is.
    fn peek(&self) -> Option<&'a str> {
        self.lines.clone().map(str::trim).find(|line| !line.is_empty())
    }

    pub fn next(&mut self, puzzle: &Puzzle) -> Result<Answer, Flaw> {
        self.count += 1;
        if !self.format.before_answer(self.count).is_empty()
            && self.lines.next_if(|line| line.trim().is_empty()).is_none()
            && let Some(&line) = self.lines.peek()
        {
            self.misspelled(line, format_args!("needs an empty line above it"));
        }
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
            _ => Err(self.unexpected(line, "the empty line that a solved board needs").into()),
        }
    }

    /// The answer on the next lines that are not blank.
    fn written(&mut self, puzzle: &Puzzle) -> Result<Answer, Flaw> {
        let (format, unsolvable) = (self.format, self.format.unsolvable());
        if let Some(line) = self.take(|line| words(line).eq(words(unsolvable))) {
            if line != unsolvable {
                self.misspelled(line, format_args!("is not just `{unsolvable}`"));
            }
            return Ok(Answer::Unsolvable);
        }
        if let Some(line) = self.take(|line| line.starts_with('{')) {
            return self.json(line, puzzle);
        }
        let mut claim = if format.wants_moves() { None } else { self.number() };
        let costs = match puzzle {
            Puzzle::Tiles(board) => self.moves(board)?,
            Puzzle::Grid(grid) => {
                let stated = if claim.is_none() { self.lacam_header(grid)? } else { None };
                let costs =
                    self.steps(grid)?.map_or_else(|| self.paths(grid), |it| Ok(Some(it)))?;
                // A header's cost is a claim about its plan, and no answer by itself.
                claim = claim.or(costs.and(stated));
                costs
            }
        };
        self.agreed(claim, costs)?.ok_or_else(|| {
            let kind = if format.wants_moves() { "moves" } else { "a number, a plan" };
            match self.take(|_| true) {
                Some(line) => self.stray(line, &format!("{kind} or `{unsolvable}`")),
                None => Flaw::Wrong("the answer is missing".into()),
            }
        })
    }

    /// The answer that a claimed cost and a replayed plan make, if there is either.
    fn agreed(&self, claim: Option<usize>, costs: Option<Costs>) -> Result<Option<Answer>, String> {
        let Some(costs) = costs else { return Ok(claim.map(Answer::Count)) };
        let cost = costs.under(self.objective);
        let Some(claim) = claim.filter(|&claim| claim != cost) else {
            return Ok(Some(Answer::Plan(cost)));
        };
        let found = match self.objective {
            Objective::SumOfCosts => format!("its plan's sum of costs is {cost}"),
            _ => format!("its plan takes {cost}"),
        };
        let hint = match claim {
            _ if claim == costs.sum => format!("; {MINIMIZE} sum-of-costs judges its sum of costs"),
            _ if claim == costs.length => format!("; {MINIMIZE} makespan judges its steps"),
            _ => String::new(),
        };
        Err(format!("the answer is {claim}, but {found}{hint}"))
    }

    /// Reads the object that starts on this line.
    fn json(&mut self, line: &'a str, puzzle: &Puzzle) -> Result<Answer, Flaw> {
        let source = self.source;
        let other_json = |cause: String| {
            let line = source.line_of(line);
            Flaw::Unreadable(format!("line {line} starts no result in tinyida's JSON: {cause}"))
        };
        let (record, rest) = Record::read(source.after(&line[..0])).map_err(other_json)?;
        self.lines = rest.lines().peekable();
        self.lines.next_if(|rest_of_line| rest_of_line.trim().is_empty());
        self.misspelled(line, format_args!("is JSON, which the judge does not read"));
        match record.status {
            "solved" => {
                let claim =
                    record.cost.filter(|_| record.has_a_plan() || !self.format.wants_moves());
                let answer = self.agreed(claim, record.replay(puzzle)?)?;
                answer.ok_or_else(|| Flaw::Wrong("the result has no plan".into()))
            }
            "unsolvable" => Ok(Answer::Unsolvable),
            "limit" => Err(Flaw::Wrong("the result says that no plan was found".into())),
            other => Err(other_json(format!("the status {} is unknown", quoted(other)))),
        }
    }

    /// Takes the lines of `key=value`, if any are next, and gives the cost that they claim.
    fn lacam_header(&mut self, grid: &Grid) -> Result<Option<usize>, String> {
        let entries = std::iter::from_fn(|| self.take(|line| Header::entry(line).is_some()));
        let Some(header) = Header::read(entries) else { return Ok(None) };
        let has_a_plan =
            self.peek().is_some_and(|line| time_of(line).is_some() || resembles_a_plan(line));
        header.fault(grid, has_a_plan).map_or(Ok(header.cost(self.objective)), Err)
    }

    fn number(&mut self) -> Option<usize> {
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

    /// Replays a line of moves, if one is next.
    fn moves(&mut self, board: &Board) -> Result<Option<Costs>, Flaw> {
        let Some(line) = self.take(looks_like_moves) else { return Ok(None) };
        self.note_plan(line);
        let alphabet = match self.format {
            Format::Uva10181 => "ULDR",
            format if format.is_eight() => "uldr",
            _ => "ULDRuldr",
        };
        // Letters with commas between them, say, or with counts as in `R2D`, are another form.
        let is_this_form = self.format.wants_moves() || line.chars().all(char::is_alphabetic);
        let flaw = if is_this_form { Flaw::Wrong } else { Flaw::Unreadable };
        moves::replay(board, line, alphabet).map(Some).map_err(flaw)
    }

    /// Replays lines of `t:(x,y),(x,y),` up to the next plan's step 0, if any are next.
    fn steps(&mut self, grid: &Grid) -> Result<Option<Costs>, Flaw> {
        let Some(line) = self.take(|line| time_of(line).is_some()) else { return Ok(None) };
        self.note_plan(line);
        let cells_at = |time, line: &str| {
            line.split_once(':')
                .filter(|_| time_of(line) == Some(time))
                .and_then(|(_, list)| cells_of(list))
        };
        // The first line shows the form. A later one that does not keep to it is a fault.
        let (first, form) = (cells_at(0, line), "`0:(x,y),(x,y),`");
        if first.as_ref().is_none_or(|cells| cells.len() != grid.robots().len())
            && !has_the_form(line)
        {
            return Err(self.unreadable(line, form));
        }
        let first = first.ok_or_else(|| self.unexpected(line, form))?;
        if is_transposed(&first, grid, |robot| robot.start) {
            let words = "its cells seem to be `(row,column)`, but a line for each step has `(x,y)`";
            return Err(Flaw::Unreadable(words.into()));
        }
        let later = (1..).map_while(|time| {
            let line = self.take(|line| time_of(line).is_some_and(|it| it > 0))?;
            let wanted = || self.unexpected(line, &format!("`{time}:(x,y),(x,y),`"));
            Some(cells_at(time, line).ok_or_else(wanted))
        });
        Ok(Some(replay::robots(grid, std::iter::once(Ok(first)).chain(later))?))
    }

    /// Replays lines of `Agent 0: (row,column)->`, if any are next.
    /// A robot that comes again starts the next plan.
    fn paths(&mut self, grid: &Grid) -> Result<Option<Costs>, Flaw> {
        let mut paths = BTreeMap::new();
        while paths.len() < TOO_MANY_CELLS
            && let Some(line) = self.take(|line| {
                paths::entry(line).is_some_and(|(robot, _)| !paths.contains_key(&robot))
            })
        {
            self.note_plan(line);
            paths.extend(paths::entry(line));
        }
        (!paths.is_empty()).then(|| paths::replay(grid, &paths)).transpose()
    }

    pub fn end(&mut self) -> Result<(), Flaw> {
        let Some(line) = self.take(|_| true) else { return Ok(()) };
        let is_answer = number(line).is_some()
            || time_of(line).is_some()
            || paths::entry(line).is_some()
            || looks_like_moves(line)
            || line == self.format.unsolvable()
            || Record::read(line).is_ok();
        Err(match is_answer {
            true => self.unexpected(line, "the end: there are more answers than problems").into(),
            false => {
                self.stray(line, "the end: anything but the answers belongs on standard error")
            }
        })
    }
}
