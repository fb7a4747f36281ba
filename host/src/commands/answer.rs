//! One problem's result, as `solve` and `device` print it.

use tinyida_host::formats::Format;
use tinyida_host::solve::{Record, Solution, judge_text};

use crate::arguments::Output;

/// The result of the problem of this number, from 1.
pub fn answer_text(format: Format, number: usize, solution: &Solution, output: Output) -> String {
    match output.json {
        true => Record::from(solution).json() + "\n",
        false => {
            format.before_answer(number).to_owned() + &judge_text(format, solution, output.plan)
        }
    }
}
