//! Judges answers. Several plans can be right, so a plan is replayed rather than compared.

mod answers;
pub mod program;

use std::ops::ControlFlow;

use answers::{Answer, Answers};

use crate::failure::{Failure, Result};
use crate::formats::Format;
use crate::puzzle::Puzzle;
use crate::settings::Settings;
use crate::solution::Outcome;
use crate::solver::Solver;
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

pub struct Judge {
    format: Format,
    optimal: bool,
    solver: Solver,
}

impl Judge {
    /// `optimal` demands that plans be shortest.
    pub fn new(format: Format, optimal: bool) -> Self {
        Self { format, optimal, solver: Solver::new(Settings::default()) }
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
                match self.fewest(puzzle, expected)? {
                    Some(fewest) if fewest < cost && self.optimal => {
                        format!("the plan takes {cost} {unit}s, but {fewest} are enough")
                    }
                    // No answer could keep the judge's rule on a board that needs more.
                    Some(fewest) if fewest <= UVA_MOST_MOVES && too_long => {
                        format!(
                            "the plan takes {cost} moves, but the judge allows {UVA_MOST_MOVES}"
                        )
                    }
                    _ => return Ok(()),
                }
            }
            (Answer::Unsolvable, None) if !self.is_solvable(puzzle)? => return Ok(()),
            (Answer::Unsolvable, None | Some(Answer::Plan(_))) => {
                "it is said to be unsolvable, but a plan exists".into()
            }
            (Answer::Unsolvable | Answer::Count(_), _) => {
                let right =
                    self.fewest(puzzle, expected)?.map_or(Answer::Unsolvable, Answer::Count);
                if given == right {
                    return Ok(());
                }
                format!("{given}, but {right} is expected")
            }
        };
        Err(Stop::Wrong(fault))
    }

    /// The length of a shortest plan. An expected plan is only an example, so it does not tell.
    fn fewest(
        &mut self,
        puzzle: &Puzzle,
        expected: Option<Answer>,
    ) -> std::result::Result<Option<usize>, Stop> {
        Ok(match expected {
            Some(Answer::Count(fewest)) => Some(fewest),
            Some(Answer::Unsolvable) => None,
            _ => {
                let solution = self
                    .solver
                    .solve(puzzle, |_, _| ControlFlow::Continue(()))
                    .map_err(Stop::Failed)?
                    .solution;
                if solution.limit().is_some() {
                    let message = "the problem is too large to find its answer; give EXPECTED";
                    return Err(Stop::Failed(Failure::new(crate::failure::Exit::Limit, message)));
                }
                solution.plan().map(|plan| plan.cost())
            }
        })
    }

    /// That is decided before the first node, so no search is needed.
    fn is_solvable(&mut self, puzzle: &Puzzle) -> std::result::Result<bool, Stop> {
        let run = self.solver.solve(puzzle, |search, _| match search.stats().generated {
            0 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        });
        Ok(run.map_err(Stop::Failed)?.solution.outcome != Outcome::Unsolvable)
    }
}

fn in_expected(fault: String) -> String {
    format!("in the expected answers, {fault}")
}
