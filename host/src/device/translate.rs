//! Puzzles as the wire carries them, and a board's reports as solutions.

use tinyida::grid::{Cell, Robot};
use tinyida::tiles::Goal;
use tinyida_wire::{self as wire, Progress, Task};

use crate::plan::{Plan, beside, move_of};
use crate::puzzle::Puzzle;
use crate::solution::{Limit, Outcome, Solution};

/// A puzzle, with the bytes that its task borrows.
pub struct Order<'a> {
    puzzle: &'a Puzzle,
    robots: Vec<u8>,
}

impl<'a> Order<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let robots = match puzzle {
            Puzzle::Tiles(_) => &[],
            Puzzle::Grid(grid) => grid.robots(),
        };
        let numbers = |&Robot { start, goal }| [start.x, start.y, goal.x, goal.y];
        Self {
            puzzle,
            robots: robots.iter().flat_map(numbers).flat_map(u16::to_le_bytes).collect(),
        }
    }

    pub fn task(&self) -> Task<'_> {
        match self.puzzle {
            Puzzle::Tiles(board) => Task::Tiles {
                width: board.width(),
                height: board.height(),
                blank_first: board.goal() == Goal::BlankFirst,
                tiles: board.tiles(),
            },
            Puzzle::Grid(grid) => Task::Grid {
                width: grid.width,
                height: grid.height,
                following: grid.following,
                free: grid.free_bits(),
                robots: &self.robots,
            },
        }
    }
}

/// How many letters the board has to send after this last report.
pub fn letters_in_plan(puzzle: &Puzzle, progress: Progress) -> usize {
    match (progress.outcome, puzzle) {
        (wire::Outcome::Solved { cost, .. }, Puzzle::Tiles(_)) => cost as usize,
        (wire::Outcome::Solved { cost, .. }, Puzzle::Grid(grid)) => {
            (cost as usize).saturating_mul(grid.robots().len())
        }
        _ => 0,
    }
}

/// What a job's last report and its plan's letters claim. Nothing is checked yet.
pub fn solution(puzzle: &Puzzle, progress: Progress, letters: &[u8]) -> Solution {
    let Progress { outcome, lower_bound, expanded, generated } = progress;
    let outcome = match outcome {
        wire::Outcome::Solved { cost, optimal } => {
            Outcome::Solved { cost, optimal, plan: plan(puzzle, letters) }
        }
        wire::Outcome::Unsolvable => Outcome::Unsolvable,
        wire::Outcome::NodeLimit => Outcome::Stopped(Limit::Nodes),
        wire::Outcome::MemoryLimit => Outcome::Stopped(Limit::Memory),
        _ => Outcome::Stopped(Limit::Time),
    };
    Solution { outcome, lower_bound, expanded, generated }
}

/// For a robot, any letter but a direction is a wait.
fn plan(puzzle: &Puzzle, letters: &[u8]) -> Plan {
    let Puzzle::Grid(grid) = puzzle else {
        return Plan::Moves(letters.iter().filter_map(|&it| move_of(it.into())).collect());
    };
    let mut steps: Vec<Vec<Cell>> = vec![grid.robots().iter().map(|robot| robot.start).collect()];
    for step in letters.chunks_exact(grid.robots().len()) {
        let moved = steps[steps.len() - 1].iter().zip(step).map(|(&cell, &letter)| {
            move_of(letter.into()).map_or(cell, |direction| beside(cell, direction))
        });
        steps.push(moved.collect());
    }
    Plan::Steps(steps)
}
