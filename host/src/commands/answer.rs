//! One problem's result, as `solve` and `device` print it.

use serde::Serialize;
use tinyida_host::formats::Format;
use tinyida_host::solve::{Record, Solution, judge_text};

use crate::arguments::Output;
use crate::console::json_line;

/// `extra` holds more JSON fields.
pub fn answer_text(
    format: Format,
    solution: &Solution,
    output: Output,
    extra: impl Serialize,
) -> String {
    #[derive(Serialize)]
    struct Line<T> {
        #[serde(flatten)]
        record: Record,
        #[serde(flatten)]
        extra: T,
    }
    match output.json {
        true => json_line(&Line { record: solution.into(), extra }),
        false => judge_text(format, solution, output.plan),
    }
}
