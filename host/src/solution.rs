//! How a search ended, on this machine or on a board.

use crate::plan::Plan;
use crate::puzzle::Puzzle;
use crate::replay::replay;

/// What can stop a search before its proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Nodes,
    Time,
    Memory,
}

impl Limit {
    pub fn name(self) -> &'static str {
        match self {
            Self::Nodes => "nodes",
            Self::Time => "time",
            Self::Memory => "memory",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// `cost` is what the solver claims, and `Solution::verify` holds the plan to it.
    Solved {
        cost: u32,
        optimal: bool,
        plan: Plan,
    },
    Unsolvable,
    /// A limit came before any plan.
    Stopped(Limit),
}

/// All that a board and the host must agree on.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    pub outcome: Outcome,
    /// Proven: no plan is shorter.
    pub lower_bound: u32,
    pub expanded: u64,
    pub generated: u64,
}

impl Solution {
    pub fn plan(&self) -> Option<&Plan> {
        match &self.outcome {
            Outcome::Solved { plan, .. } => Some(plan),
            _ => None,
        }
    }

    pub fn cost(&self) -> Option<usize> {
        self.plan().map(Plan::cost)
    }

    /// The limit that left the problem without an answer, if one did.
    pub fn limit(&self) -> Option<Limit> {
        match self.outcome {
            Outcome::Stopped(limit) => Some(limit),
            _ => None,
        }
    }

    /// Replays the plan, if one is claimed.
    pub fn verify(&self, puzzle: &Puzzle) -> Result<(), String> {
        match &self.outcome {
            Outcome::Solved { cost, plan, .. } if plan.cost() == *cost as usize => {
                replay(plan, puzzle)
            }
            Outcome::Solved { .. } => Err("the plan is not as long as its cost".into()),
            _ => Ok(()),
        }
    }
}
