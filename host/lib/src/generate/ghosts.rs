//! Ghost maps that keep the judge's promises.
//!
//! The judge promises a border of walls, connected corridors, connected walls, a wall in every 2x2
//! square, and a plan. So its corridors form a tree whose branches do not even touch at a corner.

use fastrand::Rng;
use tinyida::grid::{Cell, Robot};
use tinyida::tiles::Move;

use super::flood::Flood;
use super::level::Level;
use super::random::{below, shuffle};
use crate::formats::halloween::{LEAST_SIDE, MOST_GHOSTS, MOST_SIDE};
use crate::puzzle::{Grid, Puzzle, beside};
use crate::report::Result;
use crate::solve::Solver;

/// How corridors are dug.
#[derive(Clone, Copy)]
struct Style {
    /// The chance that the next cell is dug in a random direction. Otherwise the corridor hugs the
    /// top left, which packs it tightly and leaves few junctions.
    turning: f64,
    /// The chance that digging goes on from any earlier cell, rather than the latest.
    branching: f64,
}

const ONE_LONG_CORRIDOR: Style = Style { turning: 0.025, branching: 0.0 };
const MAZE: Style = Style { turning: 1.0, branching: 0.0 };
const BUSH: Style = Style { turning: 1.0, branching: 0.5 };

pub fn next(level: Level, following: bool, random: &mut Rng, solver: &mut Solver) -> Result<Grid> {
    loop {
        let (width, height) = size(level, random);
        let mut grid = Grid::new(width, height, following);
        dig(&mut grid, [ONE_LONG_CORRIDOR, MAZE, BUSH][below(3, random)], random);
        // Most maps have all three ghosts, if they have room for them.
        let least = level.between(1, MOST_GHOSTS);
        let ghosts = MOST_GHOSTS.min(least + below(2 * MOST_GHOSTS + 1 - least, random));
        let places = if random.bool() { passing } else { anywhere };
        let Some(ghosts) = places(&grid, ghosts, random) else { continue };
        ghosts.into_iter().for_each(|ghost| grid.add(ghost));
        if solver.solve_unwatched(&Puzzle::Grid(grid.clone()))?.solution.plan().is_some() {
            return Ok(grid);
        }
    }
}

/// One side is as long as the level asks. Below the highest level, the other may be any shorter.
fn size(level: Level, random: &mut Rng) -> (u16, u16) {
    let long = level.between(LEAST_SIDE.into(), MOST_SIDE.into()) as u16;
    let short = match random.u8(..4) {
        _ if level == Level::HIGHEST => long,
        0 => LEAST_SIDE,
        1 => random.u16(LEAST_SIDE..=long),
        _ => long,
    };
    if random.bool() { (long, short) } else { (short, long) }
}

/// Grows a tree of corridors until no more can be dug.
fn dig(grid: &mut Grid, style: Style, random: &mut Rng) {
    let first = Cell { x: random.u16(1..grid.width - 1), y: random.u16(1..grid.height - 1) };
    grid.set_free(first);
    let mut growing = vec![first];
    while let Some(latest) = growing.len().checked_sub(1) {
        let index =
            if random.f64() < style.branching { below(growing.len(), random) } else { latest };
        let mut ways = Move::ALL;
        if random.f64() < style.turning {
            shuffle(&mut ways, random);
        }
        let mut ahead = ways.into_iter().map(|way| (beside(growing[index], way), way));
        match ahead.find(|&(cell, way)| can_dig(grid, cell, way)) {
            Some((cell, _)) => {
                grid.set_free(cell);
                growing.push(cell);
            }
            None => _ = growing.remove(index),
        }
    }
}

/// Whether a cell is inside the border, and it, its flanks and the three cells beyond are walls.
fn can_dig(grid: &Grid, cell: Cell, way: Move) -> bool {
    let flanks = match way {
        Move::Up | Move::Down => [Move::Left, Move::Right],
        Move::Left | Move::Right => [Move::Up, Move::Down],
    };
    let is_solid = |middle| {
        !grid.is_free(middle) && flanks.iter().all(|&side| !grid.is_free(beside(middle, side)))
    };
    (1..grid.width - 1).contains(&cell.x)
        && (1..grid.height - 1).contains(&cell.y)
        && is_solid(cell)
        && is_solid(beside(cell, way))
}

/// A cell shows one letter, so starts and goals are all different cells.
fn anywhere(grid: &Grid, ghosts: usize, random: &mut Rng) -> Option<Vec<Robot>> {
    let mut cells: Vec<Cell> = grid.free_cells().collect();
    shuffle(&mut cells, random);
    let ends = cells.get(..2 * ghosts)?.chunks(2);
    Some(ends.map(|ends| Robot { start: ends[0], goal: ends[1] }).collect())
}

/// On the longest corridor, each ghost's trip lies within the last one's, so each two must pass.
fn passing(grid: &Grid, ghosts: usize, random: &mut Rng) -> Option<Vec<Robot>> {
    // In a tree, the farthest cell from anywhere is one end of a longest path.
    let mut flood = Flood::new(grid);
    let end = flood.way_from_farthest(grid, grid.free_cells().next()?)[0];
    let mut corridor = flood.way_from_farthest(grid, end);
    let spare = corridor.len().checked_sub(2 * ghosts)?;
    let keeps_its_ends = random.bool();
    for _ in 0..spare {
        corridor.remove(if keeps_its_ends { ghosts } else { below(corridor.len(), random) });
    }
    let trip = |(&near, &far)| match random.bool() {
        true => Robot { start: near, goal: far },
        false => Robot { start: far, goal: near },
    };
    let mut trips: Vec<Robot> =
        corridor.iter().zip(corridor.iter().rev()).take(ghosts).map(trip).collect();
    shuffle(&mut trips, random);
    Some(trips)
}
