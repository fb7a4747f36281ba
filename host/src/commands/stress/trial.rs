//! Tries the program on one input.

use std::time::Duration;

use tempfile::NamedTempFile;
use tinyida::grid::Objective;
use tinyida_host::formats::Format;
use tinyida_host::judge::{Fault, Judge, Ruling};
use tinyida_host::puzzle::Puzzle;
use tinyida_host::solve::{Settings, Solution, Solver, judge_text};
use tinyida_host::{Source, generate};

use crate::arguments;
use crate::console::{Failure, Result, write_file};
use crate::programs::Rejection;
use crate::programs::program::{self, DEFAULT_TIME_LIMIT};
use crate::solving::monitor::advising_judge;

/// A problem and its proven answer.
#[derive(Clone)]
pub struct Case {
    pub puzzle: Puzzle,
    pub solution: Solution,
}

/// An input on which the program fails.
pub struct Finding {
    pub cases: Vec<Case>,
    pub input: String,
    pub answers: String,
    pub rejection: Rejection,
    /// What the program printed and what is wrong with that, if it ran to its end.
    pub wrong_output: Option<(Source, Fault)>,
}

pub struct Trials<'a> {
    pub format: Format,
    pub objective: Objective,
    pub limit: Duration,
    command: &'a str,
    map_name: String,
    file: NamedTempFile,
    solver: Solver,
    judge: Judge,
    /// The most that a run has taken.
    pub longest: Duration,
    pub peak_bytes: u64,
    /// The first spelling that passed, though the judge would refuse it.
    pub misspelling: Option<String>,
}

impl<'a> Trials<'a> {
    pub fn new(args: &'a arguments::Stress) -> Result<Self> {
        let format = args.recipe.format;
        let mut settings = Settings::default();
        (settings.max_nodes, settings.objective) = (Some(args.max_nodes), args.aim.objective());
        let no_file =
            |error| Failure::usage(format_args!("cannot make a file for inputs: {error}"));
        Ok(Self {
            format,
            objective: settings.objective,
            limit: args.timeout.unwrap_or(DEFAULT_TIME_LIMIT),
            command: &args.command,
            map_name: args.recipe.map_name(),
            file: NamedTempFile::new().map_err(no_file)?,
            solver: Solver::new(settings),
            judge: advising_judge(format, args.rules.rules().for_a_program(format), settings),
            longest: Duration::ZERO,
            peak_bytes: 0,
            misspelling: None,
        })
    }

    /// The puzzle with its answer, unless a limit comes first.
    pub fn solved(&mut self, puzzle: Puzzle) -> Result<Option<Case>> {
        let solution = self.solver.solve_unwatched(&puzzle)?.solution;
        Ok(solution.limit().is_none().then_some(Case { puzzle, solution }))
    }

    /// Gives nothing if the program passes.
    pub fn run(&mut self, cases: Vec<Case>, limit: Duration) -> Result<Option<Finding>> {
        let puzzles = || cases.iter().map(|case| Ok(case.puzzle.clone()));
        let input: String = generate::text(self.format, &self.map_name, puzzles())
            .collect::<tinyida_host::Result<_>>()?;
        let mut answers = String::new();
        for (number, case) in (1..).zip(&cases) {
            answers += self.format.before_answer(number);
            answers += &judge_text(self.format, &case.solution, false);
        }
        write_file(self.file.path(), &input)?;
        let execution = program::run(self.command, self.file.path(), limit)?;
        self.longest = self.longest.max(execution.time);
        self.peak_bytes = self.peak_bytes.max(execution.peak_bytes);
        let (rejection, wrong_output) = match execution.output {
            Err(Rejection { detail, .. }) if execution.not_run.is_some() => {
                return Err(Failure::usage(format_args!("cannot run the command: {detail}")));
            }
            Err(rejection) => (rejection, None),
            Ok(given) => {
                let expected = Source::new("the answers".into(), answers.as_bytes());
                match self.judge.all(puzzles(), &given, Some(&expected))? {
                    Ruling::Right { misspelling, .. } => {
                        self.misspelling = self.misspelling.take().or(misspelling);
                        return Ok(None);
                    }
                    Ruling::Wrong(fault) => (Rejection::from(&fault), Some((given, fault))),
                }
            }
        };
        Ok(Some(Finding { cases, input, answers, rejection, wrong_output }))
    }
}
