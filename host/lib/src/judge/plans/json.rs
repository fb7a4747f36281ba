//! A result as tinyida's own JSON has it.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Flaw, moves, steps};
use crate::puzzle::{Costs, Puzzle, replay};
use crate::report::in_plain_words;

/// The fields that are claims about the answer. The others describe the search.
#[derive(Deserialize)]
pub struct Record<'a> {
    pub status: &'a str,
    pub cost: Option<usize>,
    /// It is left as text, since a long plan would take many times the memory as lists.
    #[serde(borrow)]
    plan: Option<&'a RawValue>,
}

impl<'a> Record<'a> {
    /// The object that the text starts with, on any number of lines, and the text after it.
    pub fn read(text: &'a str) -> Result<(Self, &'a str), String> {
        let mut objects = serde_json::Deserializer::from_str(text).into_iter();
        let record = objects.next().ok_or("it is empty")?.map_err(|it| in_plain_words(&it))?;
        Ok((record, &text[objects.byte_offset()..]))
    }

    pub fn has_a_plan(&self) -> bool {
        self.plan.is_some()
    }

    /// Replays the plan, if there is one.
    pub fn replay(&self, puzzle: &Puzzle) -> Result<Option<Costs>, Flaw> {
        let Some(plan) = self.plan.map(RawValue::get) else { return Ok(None) };
        let costs = match puzzle {
            Puzzle::Tiles(board) if plan.starts_with('"') => {
                moves::replay(board, plan.trim_matches('"'), "ULDRuldr")
            }
            Puzzle::Grid(grid) if plan.starts_with('[') => {
                let step = |(time, list): (usize, &str)| {
                    steps::cells_of(list)
                        .filter(|_| list.starts_with('['))
                        .ok_or_else(|| format!("step {time} is not a list of `[x, y]`"))
                };
                replay::robots(grid, items(plan).enumerate().map(step))
            }
            _ => return Err(Flaw::Unreadable("its `plan` is not of this problem's kind".into())),
        };
        Ok(Some(costs?))
    }
}

/// The text of each item of a list.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let ends_an_item = move |it: char| {
        depth += isize::from(it == '[') - isize::from(it == ']');
        it == ',' && depth == 0
    };
    list[1..list.len() - 1].split(ends_an_item).map(str::trim).filter(|item| !item.is_empty())
}
