//! A solution as it is printed: in its judge's words, or as JSON.

use std::fmt::Write;

use serde::Serialize;
use tinyida::grid::Cell;
use tinyida::tiles::Move;

use super::solution::{Limit, Outcome, Solution};
use crate::formats::Format;
use crate::puzzle::Plan;

#[derive(Serialize)]
#[serde(untagged)]
enum PlanRecord {
    Moves(String),
    Steps(Vec<Vec<[u16; 2]>>),
}

/// A solution with the fields of its JSON.
#[derive(Serialize)]
pub struct Record {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    makespan: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sum_of_costs: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turns: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plan: Option<PlanRecord>,
    expanded: u64,
    generated: u64,
}

impl Record {
    /// The JSON, on one line with no end.
    pub fn json(&self) -> String {
        serde_json::to_string(self).expect("a record holds only numbers, text and lists")
    }
}

fn letters(moves: &[Move]) -> String {
    moves.iter().map(|step| step.letter()).collect()
}

impl From<&Solution> for Record {
    fn from(solution: &Solution) -> Self {
        let (status, solved) = match solution.outcome {
            Outcome::Solved { cost, optimal, .. } => ("solved", Some((cost, optimal))),
            Outcome::Unsolvable => ("unsolvable", None),
            Outcome::Stopped(_) => ("limit", None),
        };
        let plan = solution.plan().map(|plan| match plan {
            Plan::Moves(moves) => PlanRecord::Moves(letters(moves)),
            Plan::Steps(steps) => PlanRecord::Steps(
                steps.iter().map(|step| step.iter().map(|it| [it.x, it.y]).collect()).collect(),
            ),
        });
        Self {
            status,
            reason: solution.limit().map(Limit::name),
            cost: solved.map(|(cost, _)| cost),
            optimal: solved.map(|(_, optimal)| optimal),
            lower_bound: (status != "unsolvable").then_some(solution.lower_bound),
            makespan: solution.plan().filter(|it| matches!(it, Plan::Steps(_))).map(Plan::length),
            sum_of_costs: solution.plan().and_then(Plan::sum_of_costs),
            turns: solution.plan().and_then(Plan::turns),
            plan,
            expanded: solution.expanded,
            generated: solution.generated,
        }
    }
}

/// What the format's judge expects, with the plan after it if asked.
pub fn judge_text(format: Format, solution: &Solution, with_plan: bool) -> String {
    let (cost, plan) = match &solution.outcome {
        Outcome::Solved { cost, plan, .. } => (cost, plan),
        Outcome::Unsolvable => return format!("{}\n", format.unsolvable()),
        Outcome::Stopped(limit) => {
            return format!("limit: {} (at least {})\n", limit.name(), solution.lower_bound);
        }
    };
    match (plan, format) {
        (Plan::Moves(moves), Format::Uva10181) => letters(moves) + "\n",
        (Plan::Moves(moves), _) if format.is_eight() => letters(moves).to_lowercase() + "\n",
        _ if with_plan => format!("{cost}\n{}", plan_text(plan)),
        _ => format!("{cost}\n"),
    }
}

/// A line of letters, or the lines that mapf-visualizer reads.
pub fn plan_text(plan: &Plan) -> String {
    let steps = match plan {
        Plan::Moves(moves) => return letters(moves) + "\n",
        Plan::Steps(steps) => steps,
    };
    let mut text = String::new();
    for (time, step) in steps.iter().enumerate() {
        let _ = write!(text, "{time}:");
        step.iter().for_each(|it| _ = write!(text, "({},{}),", it.x, it.y));
        text.push('\n');
    }
    text
}

/// A line for each robot up to its last move, as EECBS and MAPF-LNS2 write it, with the row first.
pub fn paths_text(steps: &[Vec<Cell>]) -> String {
    let mut text = String::new();
    for (robot, goal) in steps.last().into_iter().flatten().enumerate() {
        let arrival = steps.iter().rposition(|step| step[robot] != *goal).map_or(0, |it| it + 1);
        let _ = write!(text, "Agent {robot}: ");
        for Cell { x, y } in steps[..=arrival].iter().map(|step| step[robot]) {
            let _ = write!(text, "({y},{x})->");
        }
        text.push('\n');
    }
    text
}
