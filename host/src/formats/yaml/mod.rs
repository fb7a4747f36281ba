//! libMultiRobotPlanning's YAML: a `map` with `dimensions` and `obstacles`, and `agents` that each
//! have a `start` and a `goal`.

mod tree;

use tinyida::grid::{Cell, Robot};

use self::tree::{Node, Value};
use super::{Claim, Puzzles, Settings, Spec, robots};
use crate::failure::Result;
use crate::puzzle::{Grid, Puzzle};
use crate::source::Source;

pub const SPEC: Spec = Spec {
    name: "yaml",
    about: "A map and its agents, as libMultiRobotPlanning has them",
    flags: &["--robots", "--no-following"],
    claims,
    read,
};

/// Keys are looked up one by one, perhaps in one aliased mapping for every robot.
const MAX_KEYS: usize = 1000;

fn claims(source: &Source, _: &Settings) -> Result<Claim> {
    let has_key = |key: &&str| {
        let is_key =
            |(_, word)| source.after(word).trim_start_matches(['"', '\'', ' ']).starts_with(':');
        source.text().match_indices(key).any(is_key)
    };
    Ok((["map", "dimensions", "obstacles", "agents"].into_iter().filter(has_key).count() >= 2)
        .into())
}

fn read<'a>(source: &'a Source, settings: &Settings) -> Result<Puzzles<'a>> {
    let root = tree::parse(source)?;
    let mut grid = map(source, field(source, &root, "map")?, !settings.no_following)?;
    let listed = field(source, &root, "agents")?;
    let agents = list(source, listed)?;
    let count = robots::count(settings.robots, || agents.len())?;
    if agents.len() < count {
        let message = format!("too few agents: agent {} is missing", agents.len() + 1);
        return Err(listed.fault(source, message));
    }
    for agent in &agents[..count] {
        let end = |key| cell(source, &grid, key, field(source, agent, key)?);
        let robot = Robot { start: end("start")?, goal: end("goal")? };
        grid.add(robot);
    }
    robots::check(&grid, "agent", |index, message| {
        agents[index].fault(source, format_args!("agent {}: {message}", index + 1))
    })?;
    Ok(Box::new(std::iter::once(Ok(Puzzle::Grid(grid)))))
}

fn map(source: &Source, map: &Node, following: bool) -> Result<Grid> {
    let dimensions = field(source, map, "dimensions")?;
    let side = |word| robots::side(word).map_err(|message| dimensions.fault(source, message));
    let (width, height) = pair(source, dimensions)?;
    let mut grid = Grid::new(side(width)?, side(height)?, following);
    grid.all_cells().for_each(|cell| grid.set_free(cell));
    if let Some(obstacles) = optional_field(source, map, "obstacles")? {
        for obstacle in list(source, obstacles)? {
            grid.set_wall(cell(source, &grid, "obstacle", obstacle)?);
        }
    }
    Ok(grid)
}

fn cell(source: &Source, grid: &Grid, what: &str, node: &Node) -> Result<Cell> {
    let (x, y) = pair(source, node)?;
    robots::cell(grid, what, x, y).map_err(|message| node.fault(source, message))
}

fn pair<'a>(source: &Source, node: &'a Node) -> Result<(&'a str, &'a str)> {
    let pair = match &node.value {
        Value::List(items) if items.len() == 2 => items[0].text().zip(items[1].text()),
        _ => None,
    };
    pair.ok_or_else(|| node.fault(source, "expected two numbers, as `[x, y]`"))
}

/// A key with nothing after it has an empty list.
fn list<'a>(source: &Source, node: &'a Node) -> Result<&'a [Node]> {
    match &node.value {
        Value::List(items) => Ok(items),
        Value::Text(text) if ["", "~", "null"].contains(&&**text) => Ok(&[]),
        _ => Err(node.fault(source, "expected a list")),
    }
}

fn field<'a>(source: &Source, mapping: &'a Node, key: &str) -> Result<&'a Node> {
    let missing = || mapping.fault(source, format_args!("`{key}` is missing here"));
    optional_field(source, mapping, key)?.ok_or_else(missing)
}

fn optional_field<'a>(source: &Source, mapping: &'a Node, key: &str) -> Result<Option<&'a Node>> {
    let Value::Mapping(entries) = &mapping.value else { return Ok(None) };
    if entries.len() > 2 * MAX_KEYS {
        return Err(mapping.fault(source, format_args!("there are over {MAX_KEYS} keys here")));
    }
    let mut found = entries.chunks_exact(2).filter(|entry| entry[0].text() == Some(key));
    match (found.next(), found.next()) {
        (_, Some(again)) => Err(again[0].fault(source, format_args!("`{key}` appears twice"))),
        (entry, None) => Ok(entry.map(|entry| &entry[1])),
    }
}
