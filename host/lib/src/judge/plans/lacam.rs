//! The result files of LaCAM and its kin: lines of `key=value`, then `solution=` and the steps.

use tinyida::grid::Objective;

use super::other_count;
use crate::puzzle::Grid;
use crate::source::number;

/// What the lines before the steps claim. Their other keys describe the run, not the answer.
#[derive(Default)]
pub struct Header {
    agents: Option<usize>,
    solved: Option<usize>,
    makespan: Option<usize>,
    sum_of_costs: Option<usize>,
}

impl Header {
    /// The line's key and value, if it belongs to a header.
    pub fn entry(line: &str) -> Option<(&str, &str)> {
        let (key, value) = line.split_once('=')?;
        let is_name = |it: char| it.is_ascii_alphanumeric() || it == '_';
        key.trim().chars().all(is_name).then(|| (key.trim(), value.trim()))
    }

    /// `None` if there are no lines, as in an answer of any other form.
    pub fn read<'a>(lines: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut header = None;
        for (key, value) in lines.filter_map(Self::entry) {
            let header: &mut Self = header.get_or_insert_default();
            match key {
                "agents" => header.agents = number(value),
                "solved" => header.solved = number(value),
                "makespan" => header.makespan = number(value),
                "soc" => header.sum_of_costs = number(value),
                _ => {}
            }
        }
        header
    }

    /// The cost that it claims for its plan.
    pub fn cost(&self, objective: Objective) -> Option<usize> {
        if objective == Objective::SumOfCosts { self.sum_of_costs } else { self.makespan }
    }

    /// Why the file cannot hold a plan for this problem, if that shows without a replay.
    pub fn fault(&self, grid: &Grid, has_steps: bool) -> Option<String> {
        match self.agents.and_then(|agents| other_count(agents, grid)) {
            Some(fault) => Some(fault),
            // A solver that ran out of time writes this too, so it is no claim of `unsolvable`.
            _ if self.solved == Some(0) => Some("the result says that no plan was found".into()),
            _ if !has_steps => Some("the result has no steps after a line `solution=`".into()),
            _ => None,
        }
    }
}
