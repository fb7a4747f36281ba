//! Judges answers. Several plans can be right, so a plan is replayed rather than compared.
//!
//! `answers` reads them, `plans` knows the forms of a plan, and
//! `oracle` searches for what no expected answer tells.

mod answers;
mod oracle;
mod plans;

use std::ops::ControlFlow;

use tinyida::grid::Objective;

pub use self::answers::Answer;
use self::answers::Answers;
pub use self::oracle::Inquiry;
use self::oracle::Oracle;
use self::plans::Flaw;
use crate::formats::Format;
use crate::puzzle::Puzzle;
use crate::report::{Error, ErrorKind, Message, Result};
use crate::solve::Settings;
use crate::source::Source;

const UVA_MOST_MOVES: usize = 50;
const KNOWN_FORMS: &str = "a plan may be a run of `ULDR`, lines of `0:(x,y),(x,y),`, lines of \
                           `Agent 0: (row,column)->(row,column)`, or tinyida's JSON";

/// What is demanded beyond a right answer.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Rules {
    /// Plans must have the least cost.
    pub optimal: bool,
    /// Only the judge's own spelling passes.
    pub strict: bool,
    /// The answers are what a program would send to the judge.
    is_for_a_program: bool,
}

impl Rules {
    /// The rules for a program. Where the judge wants the fewest moves, a plan must have that many.
    pub fn for_a_program(self, format: Format) -> Self {
        Self { optimal: self.optimal || !format.wants_moves(), is_for_a_program: true, ..self }
    }
}

/// What is found of the answers to one input.
pub enum Ruling {
    /// All of the answers are right.
    #[non_exhaustive]
    Right {
        /// How many there are.
        count: usize,
        /// The first spelling that passed, though the judge itself would refuse it.
        misspelling: Option<String>,
    },
    /// An answer is wrong, or is missing.
    Wrong(Fault),
}

/// The first thing that is wrong.
#[non_exhaustive]
pub struct Fault {
    /// The problem's number from 1, unless the fault comes after the last answer.
    pub problem: Option<usize>,
    /// What was answered, if that can be read and it is what is wrong.
    pub given: Option<Answer>,
    /// What is wrong.
    pub message: Message,
}

/// Judges answers to problems of one format.
pub struct Judge {
    format: Format,
    rules: Rules,
    oracle: Oracle,
}

impl Judge {
    /// The settings give the objective, and the limits of the judge's own searches. Those are
    /// exact, so a weight or a board does not apply to them.
    pub fn new(format: Format, rules: Rules, settings: Settings) -> Self {
        Self { format, rules, oracle: Oracle::new(settings) }
    }

    /// Has `watch` see each slice of those searches. It may stop the search, which
    /// counts as running out of time.
    pub fn watched_by(
        mut self,
        watch: impl FnMut(&Inquiry<'_>) -> ControlFlow<()> + Send + 'static,
    ) -> Self {
        self.oracle.watch = Box::new(watch);
        self
    }

    /// Judges the `given` answers to all of the puzzles.
    ///
    /// A fault in the puzzles or the expected answers is an error, even after a wrong answer.
    pub fn all(
        &mut self,
        puzzles: impl Iterator<Item = Result<Puzzle>>,
        given: &Source,
        expected: Option<&Source>,
    ) -> Result<Ruling> {
        // Where the judge wants moves, an expected answer is only an example.
        self.oracle.could_be_spared = expected.is_none() && !self.format.wants_moves();
        let name = expected.map_or("", |source| &source.name);
        let broken = |words: String| {
            Error::input(format_args!("the expected answers in {name} are broken: {words}"))
        };
        let settings = *self.oracle.settings();
        let mut expected =
            expected.map(|source| Answers::new(source, self.format, settings.objective));
        let mut cases = (1..).zip(puzzles).map(|(number, puzzle): (usize, _)| {
            let puzzle = puzzle?;
            settings.admit(&puzzle)?;
            let right = expected.as_mut().map(|answers| answers.next(&puzzle)).transpose();
            Ok((
                puzzle,
                right.map_err(|flaw| broken(format!("problem {number}: {}", flaw.words())))?,
            ))
        });
        let ruling = match self.up_to_a_fault(&mut cases, given) {
            Err(failure) if matches!(failure.kind, ErrorKind::Input | ErrorKind::Resources) => {
                return Err(failure);
            }
            ruling => ruling,
        };
        cases.try_for_each(|case| case.map(drop))?;
        let ruling = ruling?;
        expected
            .map_or(Ok(()), |mut answers| answers.end())
            .map_err(|flaw| broken(flaw.words()))?;
        Ok(ruling)
    }

    /// Each case is a puzzle and its expected answer.
    fn up_to_a_fault(
        &mut self,
        cases: impl Iterator<Item = Result<(Puzzle, Option<Answer>)>>,
        given: &Source,
    ) -> Result<Ruling> {
        let mut given = Answers::new(given, self.format, self.oracle.settings().objective);
        let wrong = |problem, given, words: String| {
            Ok(Ruling::Wrong(Fault { problem, given, message: Message::new(words) }))
        };
        let mut count = 0;
        for case in cases {
            let (puzzle, right) = case?;
            count += 1;
            let answer = match given.next(&puzzle) {
                Ok(answer) => answer,
                Err(flaw) => return wrong(Some(count), None, self.condemn(flaw, count)?),
            };
            if let Some(words) = self.fault(count, &puzzle, answer, right)? {
                return wrong(Some(count), Some(answer), words);
            }
            if let Some(words) = given.misspelling.take_if(|_| self.rules.strict) {
                return wrong(Some(count), None, words);
            }
        }
        match given.end() {
            Ok(()) => Ok(Ruling::Right { count, misspelling: given.misspelling }),
            Err(flaw) => wrong(None, None, self.condemn(flaw, count)?),
        }
    }

    /// The words for a wrong answer, or an error if it is only unreadable. A real judge would refuse
    /// a program for that, but there is none for maps of robots.
    fn condemn(&self, flaw: Flaw, number: usize) -> Result<String> {
        let Rules { strict, is_for_a_program, .. } = self.rules;
        let is_excused = !strict && (!is_for_a_program || self.format.has_robots());
        match flaw {
            Flaw::Unreadable(words) if is_excused => {
                let message = format!("problem {number} is not judged: {words}");
                Err(Error::new(ErrorKind::Unreadable, message).with_help(Message::new(KNOWN_FORMS)))
            }
            flaw => Ok(flaw.words()),
        }
    }

    /// What is wrong with the answer to the problem of this number, if anything.
    fn fault(
        &mut self,
        number: usize,
        puzzle: &Puzzle,
        given: Answer,
        expected: Option<Answer>,
    ) -> Result<Option<String>> {
        let (unit, is_sum) =
            (puzzle.unit(), self.oracle.settings().objective == Objective::SumOfCosts);
        Ok(match (given, expected) {
            (Answer::Plan(_), Some(Answer::Unsolvable)) => {
                Some("the plan works, but `unsolvable` is expected".into())
            }
            (Answer::Plan(cost), Some(Answer::Count(fewest))) if cost < fewest => {
                let how = match is_sum {
                    true => format!("with a sum of costs of {cost}"),
                    false => format!("in {cost} {unit}s"),
                };
                Some(format!("the plan works {how}, but {fewest} is expected"))
            }
            (Answer::Plan(cost), _) => {
                let too_long = self.format == Format::Uva10181 && cost > UVA_MOST_MOVES;
                // An expected plan is only an example, so it does not tell the optimum.
                let shorter = match expected {
                    _ if !self.rules.optimal && !too_long => None,
                    Some(Answer::Count(fewest)) => Some(fewest).filter(|&fewest| fewest < cost),
                    _ => self.oracle.shorter_than(number, puzzle, cost)?,
                };
                let rule = match too_long {
                    true => format!(", and the judge allows {UVA_MOST_MOVES}"),
                    false => String::new(),
                };
                // No answer keeps UVa's rule on a board that needs more, so a shortest one passes.
                shorter.map(|it| match is_sum {
                    true => format!("the plan's sum of costs is {cost}, but {it} is enough"),
                    false => format!("the plan takes {cost} {unit}s, but {it} are enough{rule}"),
                })
            }
            (Answer::Unsolvable, None) if !self.oracle.is_solvable(number, puzzle)? => None,
            (Answer::Unsolvable, None | Some(Answer::Plan(_))) => {
                Some("it is said to be unsolvable, but a plan exists".into())
            }
            (Answer::Unsolvable | Answer::Count(_), _) => {
                let right = match expected {
                    Some(Answer::Plan(_)) | None => {
                        let fewest = self.oracle.fewest(number, puzzle)?;
                        fewest.map_or(Answer::Unsolvable, Answer::Count)
                    }
                    Some(answer) => answer,
                };
                (given != right).then(|| format!("{given}, but {right} is expected"))
            }
        })
    }
}
