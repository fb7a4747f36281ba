//! Puzzles as the wire carries them, and a board's reports as solutions.

use tinyida::grid::Cell;
use tinyida::tiles::Goal;
use tinyida_wire::{self as wire, Aim, Progress, ROBOTS_A_REQUEST, Request, Task, robot_bytes};

use super::refusal::{aim, is_basic};
use super::settings::Settings;
use super::solution::{Limit, Outcome, Solution};
use crate::puzzle::{Plan, Puzzle, beside, move_of};

/// What is asked of a board, with the bytes that its requests borrow.
///
/// Whatever an earlier release could do is asked in that release's messages, so its firmware works.
pub struct Order<'a> {
    puzzle: &'a Puzzle,
    settings: &'a Settings,
    robots: Vec<[u8; 8]>,
}

impl<'a> Order<'a> {
    /// The settings give the limits.
    pub fn new(puzzle: &'a Puzzle, settings: &'a Settings) -> Self {
        let robots = match puzzle {
            Puzzle::Tiles(_) => Vec::new(),
            Puzzle::Grid(grid) => grid.robots().iter().copied().map(robot_bytes).collect(),
        };
        Self { puzzle, settings, robots }
    }

    /// The requests that load a fleet's robots. Other puzzles need none.
    pub fn loads(&self, job: u32) -> impl Iterator<Item = Request<'_>> {
        let robots = if let Task::Fleet { .. } = self.task() { &self.robots[..] } else { &[] };
        let parts = (0..).step_by(ROBOTS_A_REQUEST).zip(robots.chunks(ROBOTS_A_REQUEST));
        parts.map(move |(first, part)| Request::Robots { job, first, robots: part.as_flattened() })
    }

    /// The request that starts the job.
    pub fn start(&self, job: u32) -> Request<'_> {
        let &Settings { weight_percent, max_nodes, anytime, .. } = self.settings;
        let (task, limits) = (self.task(), wire::Limits { weight_percent, max_nodes });
        let aim = aim(self.puzzle, self.settings);
        if aim != Aim::default() {
            Request::Aimed { job, task, limits, anytime, aim }
        } else if anytime {
            Request::Anytime { job, task, limits }
        } else {
            Request::Solve { job, task, limits }
        }
    }

    /// The most letters that the board has to send after this last report.
    pub fn letters_in_plan(&self, progress: Progress) -> usize {
        match (progress.outcome, self.puzzle) {
            (wire::Outcome::Solved { cost, .. }, Puzzle::Tiles(_)) => cost as usize,
            // No sum of costs is below its plan's makespan.
            (wire::Outcome::Solved { cost, .. }, Puzzle::Grid(grid)) => {
                (cost as usize).saturating_mul(grid.robots().len())
            }
            _ => 0,
        }
    }

    /// What a job's last report and its plan's letters claim. Nothing is checked yet.
    pub fn solution(&self, progress: Progress, letters: &[u8]) -> Solution {
        let Progress { outcome, lower_bound, expanded, generated } = progress;
        let outcome = match outcome {
            wire::Outcome::Solved { cost, optimal } => {
                Outcome::Solved { cost, optimal, plan: plan(self.puzzle, letters) }
            }
            wire::Outcome::Unsolvable => Outcome::Unsolvable,
            wire::Outcome::NodeLimit => Outcome::Stopped(Limit::Nodes),
            wire::Outcome::MemoryLimit => Outcome::Stopped(Limit::Memory),
            _ => Outcome::Stopped(Limit::Time),
        };
        Solution { outcome, lower_bound, expanded, generated }
    }

    fn task(&self) -> Task<'_> {
        match self.puzzle {
            Puzzle::Tiles(board) => {
                let (width, height, tiles) = (board.width(), board.height(), board.tiles());
                if is_basic(board) {
                    let blank_first = board.goal() == Goal::BlankFirst;
                    Task::Tiles { width, height, blank_first, tiles }
                } else {
                    Task::TilesWithGoal { width, height, tiles, goal: board.goal_tiles() }
                }
            }
            Puzzle::Grid(grid) => {
                let (width, height, following) = (grid.width, grid.height, grid.following);
                let free = grid.free_bits();
                if grid.is_fleet() {
                    Task::Fleet { width, height, following, free, robots: self.robots.len() as u16 }
                } else {
                    Task::Grid {
                        width,
                        height,
                        following,
                        free,
                        robots: self.robots.as_flattened(),
                    }
                }
            }
        }
    }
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
