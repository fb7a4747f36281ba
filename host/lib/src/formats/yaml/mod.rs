//! libMultiRobotPlanning's YAML: a `map` with `dimensions` and `obstacles`, and `agents` that each
//! have a `start` and a `goal`.

mod tree;

use std::collections::HashSet;
use std::rc::Rc;

use tinyida::grid::{Cell, Robot};

use self::tree::{Node, Value};
use super::{Claim, Puzzles, Settings, Spec, robots};
use crate::puzzle::{Grid, Puzzle};
use crate::report::setting::{NO_FOLLOWING, ROBOTS};
use crate::report::{Note, Result};
use crate::source::{Source, quoted};

pub const SPEC: Spec = Spec {
    name: "yaml",
    about: || "A map and its agents, as libMultiRobotPlanning has them".into(),
    settings: &[ROBOTS, NO_FOLLOWING],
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

fn read<'a>(source: &'a Source, settings: &Settings, notes: &mut Vec<Note>) -> Result<Puzzles<'a>> {
    let root = tree::parse(source)?;
    let map_node = field(source, &root, "map")?;
    let obstacles = optional_field(source, map_node, "obstacles")?;
    let mut grid = map(source, map_node, obstacles, !settings.no_following)?;
    for mapping in [&root, map_node] {
        refuse_stray_obstacles(source, mapping, obstacles)?;
    }
    let listed = field(source, &root, "agents")?;
    let agents = list(source, listed)?;
    let count = robots::count(settings.robots, || agents.len())?;
    if agents.len() < count {
        let message = format!("too few agents: agent {} is missing", agents.len());
        return Err(listed.fault(source, message));
    }
    for agent in &agents[..count] {
        let end = |key| cell(source, &grid, key, field(source, agent, key)?);
        let robot = Robot { start: end("start")?, goal: end("goal")? };
        grid.add(robot);
        refuse_stray_obstacles(source, agent, obstacles)?;
    }
    let name = |index: usize| {
        let given =
            optional_field(source, &agents[index], "name").ok().flatten().and_then(Node::text);
        given.map_or(format!("agent {index}"), |name| format!("agent {index} ({})", quoted(name)))
    };
    robots::check(&grid, settings, name, |index, message| {
        agents[index].fault(source, format_args!("{}: {message}", name(index)))
    })?;
    note_ignored_keys([&root], &["map", "agents"], obstacles, "the file", notes);
    note_ignored_keys([map_node], &["dimensions", "obstacles"], obstacles, "the map", notes);
    note_ignored_keys(&agents[..count], &["name", "start", "goal"], obstacles, "an agent", notes);
    Ok(Box::new(std::iter::once(Ok(Puzzle::Grid(grid)))))
}

fn map(source: &Source, map: &Node, obstacles: Option<&Node>, following: bool) -> Result<Grid> {
    let dimensions = field(source, map, "dimensions")?;
    let side = |word| robots::side(word).map_err(|message| dimensions.fault(source, message));
    let (width, height) = pair(source, dimensions)?;
    let mut grid = Grid::new(side(width)?, side(height)?, following);
    grid.all_cells().for_each(|cell| grid.set_free(cell));
    if let Some(obstacles) = obstacles {
        for obstacle in list(source, obstacles)? {
            grid.set_wall(cell(source, &grid, "obstacle", obstacle)?);
        }
    }
    Ok(grid)
}

/// Another planner may give meaning to any key, as to `waypoints`, so each is named once.
fn note_ignored_keys<'a>(
    mappings: impl IntoIterator<Item = &'a Node>,
    known: &[&'a str],
    obstacles: Option<&Node>,
    owner: &str,
    notes: &mut Vec<Note>,
) {
    let mut seen: HashSet<&str> = known.iter().copied().collect();
    for mapping in mappings {
        let Value::Mapping(entries) = &mapping.value else { continue };
        for entry in entries.chunks_exact(2).filter(|it| !holds_the_obstacles(&it[1], obstacles)) {
            let key = entry[0].text().unwrap_or("?");
            if seen.insert(key) {
                let (line, key) = (entry[0].line(), quoted(key));
                notes.push(Note::remark(format_args!(
                    "line {line}: the key {key} of {owner} is ignored"
                )));
            }
        }
    }
}

/// Whether the node is the obstacles, or the anchor that they are an alias of.
fn holds_the_obstacles(node: &Node, obstacles: Option<&Node>) -> bool {
    let values = (&node.value, obstacles.map(|it| &it.value));
    matches!(values, (Value::List(items), Some(Value::List(read))) if Rc::ptr_eq(items, read))
}

/// Other keys are ignored, but not one that seems to hold walls: a plan would go through them.
fn refuse_stray_obstacles(source: &Source, mapping: &Node, obstacles: Option<&Node>) -> Result<()> {
    let Value::Mapping(entries) = &mapping.value else { return Ok(()) };
    for entry in entries.chunks_exact(2) {
        let (Value::List(items) | Value::Mapping(items)) = &entry[1].value else { continue };
        let (Some(key), Some(first)) = (entry[0].text(), items.first()) else { continue };
        let is_named_so = || ["obst", "wall"].iter().any(|it| key.to_lowercase().contains(it));
        let is_stray = match obstacles {
            Some(_) => !holds_the_obstacles(&entry[1], obstacles) && is_named_so(),
            None => is_named_so() || matches!(&first.value, Value::List(it) if it.len() == 2),
        };
        if is_stray {
            let message = format!(
                "{} would be ignored here: walls are read only from `obstacles` under `map`",
                quoted(key)
            );
            return Err(entry[0].fault(source, message));
        }
    }
    Ok(())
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
    let named = |key| entries.chunks_exact(2).filter(move |entry| entry[0].text() == Some(key));
    let mut found = named(key);
    match (found.next(), found.next(), named("<<").next()) {
        (_, Some(again), _) => Err(again[0].fault(source, format_args!("`{key}` appears twice"))),
        (None, _, Some(merge)) => {
            let message = format!("merge keys are not read: write `{key}` here itself");
            Err(merge[0].fault(source, message))
        }
        (entry, ..) => Ok(entry.map(|entry| &entry[1])),
    }
}
