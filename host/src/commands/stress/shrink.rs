//! Makes a failing input smaller, for as long as the program still fails on it with one verdict.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use tinyida_host::generate::shrink::{candidates, size};
use tinyida_host::puzzle::Puzzle;

use super::trial::{Case, Finding, Trials};
use crate::console::Result;
use crate::programs::Verdict;

/// No try starts after this long. The smallest input so far is then the result.
const PATIENCE: Duration = Duration::from_secs(30);
/// A smaller input must overrun the time limit by this factor, or the result would be one that
/// only just does, and passes on another day.
const TIME_OUT_MARGIN: u32 = 2;

pub struct Shrunk {
    pub finding: Finding,
    /// Whether every simpler input was tried.
    pub is_minimal: bool,
}

pub fn shrink(trials: &mut Trials<'_>, finding: Finding, bar: &ProgressBar) -> Result<Shrunk> {
    let mut shrinker = Shrinker { trials, finding, bar, start: Instant::now(), tries: 0 };
    while shrinker.drop_problems()? || shrinker.simplify_problems()? {}
    Ok(Shrunk { is_minimal: shrinker.has_time(), finding: shrinker.finding })
}

/// Its steps say whether they have found a smaller input.
struct Shrinker<'a, 'b> {
    trials: &'a mut Trials<'b>,
    finding: Finding,
    bar: &'a ProgressBar,
    start: Instant,
    tries: usize,
}

impl Shrinker<'_, '_> {
    fn has_time(&self) -> bool {
        self.start.elapsed() < PATIENCE
    }

    /// Keeps these problems as the input, if the program fails on them in the same way.
    fn try_input(&mut self, cases: Vec<Case>) -> Result<bool> {
        self.tries += 1;
        self.bar.set_message(format!("shrinking, try {}", self.tries));
        let verdict = self.finding.rejection.verdict;
        let margin = if verdict == Verdict::TimeOut { TIME_OUT_MARGIN } else { 1 };
        let found = self.trials.run(cases, self.trials.limit.saturating_mul(margin))?;
        let Some(found) = found.filter(|it| it.rejection.verdict == verdict) else {
            return Ok(false);
        };
        self.finding = found;
        Ok(true)
    }

    /// Tries each problem alone, the one with the wrong answer first, then the input without each.
    fn drop_problems(&mut self) -> Result<bool> {
        let cases = self.finding.cases.clone();
        if cases.len() == 1 {
            return Ok(false);
        }
        let blamed = self.finding.wrong_output.as_ref().and_then(|(_, fault)| fault.problem);
        let blamed = blamed.map_or(0, |number| number - 1);
        let alone = (blamed..cases.len()).chain(0..blamed).map(|at| vec![cases[at].clone()]);
        let without = (0..cases.len()).rev().map(|at| [&cases[..at], &cases[at + 1..]].concat());
        for input in alone.chain(without.filter(|input| input.len() > 1)) {
            if !self.has_time() {
                break;
            }
            if self.try_input(input)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn simplify_problems(&mut self) -> Result<bool> {
        let mut has_shrunk = false;
        for index in 0..self.finding.cases.len() {
            // After a success it goes on from the same place among the new candidates, since those
            // before it have most likely just failed.
            let mut place = 0;
            while let Some(puzzle) = self.candidate(index, place) {
                if self.try_problem(index, puzzle)? {
                    has_shrunk = true;
                } else {
                    place += 1;
                }
            }
        }
        Ok(has_shrunk)
    }

    fn candidate(&self, index: usize, place: usize) -> Option<Puzzle> {
        let Case { puzzle, solution } =
            Some(&self.finding.cases[index]).filter(|_| self.has_time())?;
        candidates(self.trials.format, puzzle, solution.plan()).into_iter().nth(place)
    }

    fn try_problem(&mut self, index: usize, puzzle: Puzzle) -> Result<bool> {
        let Some(new) = self.trials.solved(puzzle)? else { return Ok(false) };
        let [old_size, new_size] =
            [&self.finding.cases[index], &new].map(|it| size(&it.puzzle, it.solution.plan()));
        let had_a_plan = self.finding.cases[index].solution.plan().is_some();
        if new_size >= old_size || new.solution.plan().is_some() != had_a_plan {
            return Ok(false);
        }
        let mut cases = self.finding.cases.clone();
        cases[index] = new;
        self.try_input(cases)
    }
}
