//! Starts and goals for robots, on a given map or a random one.
//!
//! The goals are where the robots stand after each has made a few trips alone, around the others.
//! So there is a plan with or without following, for all of the robots and for any of them, and no
//! search is needed to know it.

use fastrand::Rng;
use tinyida::grid::{Cell, Robot};

use super::flood::Flood;
use super::level::Level;
use super::random::below;
use crate::puzzle::Grid;
use crate::report::setting::COUNT;
use crate::report::{Error, Result};

pub const DEFAULT_COUNT: usize = 4;
const TRIPS_A_ROBOT: usize = 3;
/// The cells that the robots look at in one round of trips. On a huge map, many stay nearer home.
const CELLS_A_ROUND: usize = 1 << 24;
/// The chance that a cell of a random map is a wall, as in MovingAI's `random-32-32-20`.
const WALLS: f64 = 0.2;
/// The side of a random map at the lowest level and at the highest, unless its robots need more.
const SIDES: (usize, usize) = (2, 8);
const CELLS_A_ROBOT: usize = 3;

pub struct Robots {
    /// The user's map, after its largest connected part.
    given: Option<(Vec<Cell>, Grid)>,
    most: usize,
}

impl Robots {
    pub fn new(map: Option<Grid>, most: usize) -> Result<Self> {
        let given = map.map(|grid| (largest_part(&grid), grid));
        match given.as_ref().map(|(cells, _)| cells.len()).filter(|&room| room < most) {
            Some(room) => Err(Error::input(format_args!(
                "the map has room for {room} robots, not {most}; ask for fewer with {COUNT}"
            ))),
            None => Ok(Self { given, most }),
        }
    }

    pub fn next(&mut self, level: Level, following: bool, random: &mut Rng) -> Grid {
        let count = level.between(1, self.most);
        if let Some((cells, grid)) = &mut self.given {
            return populated(grid.clone(), cells, count, random);
        }
        let side = level.between(SIDES.0, SIDES.1).max((CELLS_A_ROBOT * count).isqrt() + 1) as u16;
        loop {
            let mut grid = Grid::new(side, side, following);
            let cells = grid.all_cells().filter(|_| random.f64() >= WALLS);
            cells.for_each(|cell| grid.set_free(cell));
            let mut cells = largest_part(&grid);
            if cells.len() > count {
                return populated(grid, &mut cells, count, random);
            }
        }
    }
}

/// The cells of the largest connected part of a map.
pub fn largest_part(grid: &Grid) -> Vec<Cell> {
    let (mut flood, mut unseen, mut largest) = (Flood::new(grid), grid.clone(), Vec::new());
    for cell in grid.all_cells() {
        if unseen.is_free(cell) {
            flood.spread(grid, cell, |_| false);
            flood.reached.iter().for_each(|&cell| unseen.set_wall(cell));
            if flood.reached.len() > largest.len() {
                largest = flood.reached.clone();
            }
        }
    }
    largest
}

/// Adds robots that start on some of these cells.
fn populated(mut grid: Grid, cells: &mut [Cell], count: usize, random: &mut Rng) -> Grid {
    for index in 0..count {
        cells.swap(index, index + below(cells.len() - index, random));
    }
    let mut robots: Vec<Robot> =
        cells[..count].iter().map(|&start| Robot { start, goal: start }).collect();
    let (mut flood, mut vacant) = (Flood::new(&grid), grid.clone());
    robots.iter().for_each(|robot| vacant.set_wall(robot.start));
    for _ in 0..TRIPS_A_ROBOT {
        for Robot { start, goal } in &mut robots {
            vacant.set_free(*goal);
            flood.spread(&vacant, *goal, |it| it.reached.len() >= CELLS_A_ROUND / count);
            let next = flood.reached[below(flood.reached.len(), random)];
            // Going home would leave the robot nothing to do.
            if next != *start {
                *goal = next;
            }
            vacant.set_wall(*goal);
        }
    }
    robots.into_iter().for_each(|robot| grid.add(robot));
    grid
}
