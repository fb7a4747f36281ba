//! Judges answers. Several plans can be right, so a plan is replayed rather than compared.

mod answers;
mod lacam;
mod oracle;
pub mod program;

use answers::{Answer, Answers};
use oracle::Oracle;

use crate::failure::{Failure, Result};
use crate::formats::Format;
use crate::puzzle::Puzzle;
use crate::source::Source;

const UVA_MOST_MOVES: usize = 50;

/// The number of answers that are right, or the first fault in words.
pub type Verdict = std::result::Result<usize, String>;

enum Stop {
    Wrong(String),
    Failed(Failure),
}

impl From<String> for Stop {
    fn from(fault: String) -> Self {
        Self::Wrong(fault)
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

pub struct Judge {
    format: Format,
    optimal: bool,
    oracle: Oracle,
}

impl Judge {
    /// `optimal` demands that plans be shortest.
    pub fn new(format: Format, optimal: bool) -> Self {
        Self { format, optimal, oracle: Oracle::new() }
    }

    pub fn all(
        &mut self,
        puzzles: &[Puzzle],
        given: &Source,
        expected: Option<&Source>,
    ) -> Result<Verdict> {
        let mut given = Answers::new(given, self.format);
        let mut expected = expected.map(|source| Answers::new(source, self.format));
        for (number, puzzle) in (1..).zip(puzzles) {
            match self.one(puzzle, &mut given, expected.as_mut()) {
                Ok(()) => {}
                Err(Stop::Wrong(fault)) => return Ok(Err(format!("problem {number}: {fault}"))),
                Err(Stop::Failed(failure)) => return Err(failure),
            }
        }
        let extra =
            given.end().and_then(|()| expected.map_or(Ok(()), |it| it.end().map_err(in_expected)));
        Ok(extra.map(|()| puzzles.len()))
    }

    fn one(
        &mut self,
        puzzle: &Puzzle,
        given: &mut Answers<'_>,
        expected: Option<&mut Answers<'_>>,
    ) -> std::result::Result<(), Stop> {
        let given = given.next(puzzle)?;
        let expected = expected.map(|it| it.next(puzzle)).transpose().map_err(in_expected)?;
        let unit = puzzle.unit();
        let fault = match (given, expected) {
            (Answer::Plan(_), Some(Answer::Unsolvable)) => {
                "the plan works, but `unsolvable` is expected".into()
            }
            (Answer::Plan(cost), Some(Answer::Count(fewest))) if cost < fewest => {
                format!("the plan works in {cost} {unit}s, but {fewest} is expected")
            }
            (Answer::Plan(cost), _) => {
                let too_long = self.format == Format::Uva10181 && cost > UVA_MOST_MOVES;
                if !self.optimal && !too_long {
                    return Ok(());
                }
                // An expected plan is only an example, so it does not tell the optimum.
                let shorter = match expected {
                    Some(Answer::Count(fewest)) => Some(fewest).filter(|&fewest| fewest < cost),
                    _ => self.oracle.shorter_than(puzzle, cost)?,
                };
                // No answer keeps UVa's rule on a board that needs more, so a shortest one passes.
                let Some(shorter) = shorter else { return Ok(()) };
                let rule = if too_long {
                    format!(", and the judge allows {UVA_MOST_MOVES}")
                } else {
                    "".into()
                };
                format!("the plan takes {cost} {unit}s, but {shorter} are enough{rule}")
            }
            (Answer::Unsolvable, None) if !self.oracle.is_solvable(puzzle)? => return Ok(()),
            (Answer::Unsolvable, None | Some(Answer::Plan(_))) => {
                "it is said to be unsolvable, but a plan exists".into()
            }
            (Answer::Unsolvable | Answer::Count(_), _) => {
                let right = match expected {
                    Some(Answer::Plan(_)) | None => {
                        self.oracle.fewest(puzzle)?.map_or(Answer::Unsolvable, Answer::Count)
                    }
                    Some(answer) => answer,
                };
                if given == right {
                    return Ok(());
                }
                format!("{given}, but {right} is expected")
            }
        };
        Err(Stop::Wrong(fault))
    }
}

fn in_expected(fault: String) -> String {
    format!("in the expected answers, {fault}")
}
