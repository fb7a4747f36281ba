//! How a search ended, on this machine or on a board.

use tinyida::grid::Objective;

use crate::puzzle::replay::replay;
use crate::puzzle::{Plan, Puzzle};

/// What can stop a search before its proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// [`max_nodes`](super::Settings::max_nodes).
    Nodes,
    /// The [`timeout`](super::Settings::timeout), or the caller.
    Time,
    /// The working memory, or the longest plan that the core can hold.
    Memory,
}

impl Limit {
    /// What the JSON calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Nodes => "nodes",
            Self::Time => "time",
            Self::Memory => "memory",
        }
    }
}

/// What a search has found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// There is a plan.
    #[non_exhaustive]
    Solved {
        /// What the solver claims. [`Solution::verify`] holds the plan to it.
        cost: u32,
        /// Whether it is proven that no plan costs less.
        optimal: bool,
        /// The plan.
        plan: Plan,
    },
    /// Proven: there is no plan.
    Unsolvable,
    /// A limit came before any plan.
    Stopped(Limit),
}

/// All that a board and the host must agree on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// What was found.
    pub outcome: Outcome,
    /// Proven: no plan costs less.
    pub lower_bound: u32,
    /// The nodes whose moves were tried.
    pub expanded: u64,
    /// The successors that were looked at.
    pub generated: u64,
}

impl Solution {
    /// The plan, if there is one.
    pub fn plan(&self) -> Option<&Plan> {
        match &self.outcome {
            Outcome::Solved { plan, .. } => Some(plan),
            _ => None,
        }
    }

    /// The plan's cost, if there is one.
    pub fn cost(&self) -> Option<usize> {
        match self.outcome {
            Outcome::Solved { cost, .. } => Some(cost as usize),
            _ => None,
        }
    }

    /// The limit that left the problem without an answer, if one did.
    pub fn limit(&self) -> Option<Limit> {
        match self.outcome {
            Outcome::Stopped(limit) => Some(limit),
            _ => None,
        }
    }

    /// Replays the plan, if one is claimed.
    pub fn verify(&self, puzzle: &Puzzle, objective: Objective) -> Result<(), String> {
        let Outcome::Solved { cost, plan, .. } = &self.outcome else { return Ok(()) };
        match replay(plan, puzzle)?.under(objective) {
            found if found == *cost as usize => Ok(()),
            found => Err(format!("the plan costs {found}, not {cost}")),
        }
    }
}
