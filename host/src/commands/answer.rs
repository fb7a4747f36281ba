//! One problem's result, as `solve` and `device` print it.

use tinyida_host::formats::Format;
use tinyida_host::puzzle::Plan;
use tinyida_host::solve::{Record, Solution, judge_text, paths_text};

use crate::arguments::{Output, PlanLines};

/// The result of the problem of this number, from 1.
pub fn answer_text(format: Format, number: usize, solution: &Solution, output: Output) -> String {
    if output.json {
        return Record::from(solution).json() + "\n";
    }
    let answer = match (output.plan, solution.plan()) {
        (Some(PlanLines::Robots), Some(Plan::Steps(steps))) => {
            judge_text(format, solution, false) + &paths_text(steps)
        }
        (lines, _) => judge_text(format, solution, lines.is_some()),
    };
    format.before_answer(number).to_owned() + &answer
}
