//! `tinyida gen`

use tinyida_host::generate::{self, Level};

use crate::arguments::Recipe;
use crate::console::{Exit, Result, is_output_closed, print};

pub fn run(recipe: &Recipe) -> Result<Exit> {
    let mut generator = recipe.generator()?;
    let levels = match recipe.format.has_robots() {
        // The count is of robots, and the highest level has them all.
        true => vec![Level::HIGHEST],
        false => generator.spread_levels(recipe.count.unwrap_or(1)),
    };
    let map_name = recipe.map_name();
    let puzzles = levels.into_iter().map(|level| generator.problem(level));
    for piece in generate::text(recipe.format, &map_name, puzzles) {
        print(&piece?)?;
        if is_output_closed() {
            break;
        }
    }
    Ok(Exit::Answered)
}
