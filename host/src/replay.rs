//! Plans, and the rules that they must keep. This shares no code with the searches.

use tinyida::grid::Cell;
use tinyida::tiles::{Board, Move};

use crate::puzzle::{Grid, Puzzle, robot_name};

#[derive(Clone, Debug, PartialEq)]
pub enum Plan {
    Moves(Vec<Move>),
    /// Where every robot is at each step from 0.
    Steps(Vec<Vec<Cell>>),
}

pub fn move_of(letter: char) -> Option<Move> {
    Move::ALL.into_iter().find(|step| step.letter() == letter)
}

impl Plan {
    /// From the letters that a job gives. Anything but a direction is a wait.
    pub fn from_letters(puzzle: &Puzzle, letters: &[u8]) -> Self {
        let Puzzle::Grid(grid) = puzzle else {
            return Self::Moves(letters.iter().filter_map(|&it| move_of(it.into())).collect());
        };
        let mut steps: Vec<Vec<Cell>> = vec![grid.robots().map(|robot| robot.start).collect()];
        for step in letters.chunks_exact(puzzle.letters_a_step()) {
            let moved =
                steps[steps.len() - 1].iter().zip(step).map(|(&cell, letter)| match letter {
                    b'U' => Cell { y: cell.y.wrapping_sub(1), ..cell },
                    b'L' => Cell { x: cell.x.wrapping_sub(1), ..cell },
                    b'R' => Cell { x: cell.x.wrapping_add(1), ..cell },
                    b'D' => Cell { y: cell.y.wrapping_add(1), ..cell },
                    _ => cell,
                });
            steps.push(moved.collect());
        }
        Self::Steps(steps)
    }

    pub fn cost(&self) -> usize {
        match self {
            Self::Moves(moves) => moves.len(),
            Self::Steps(steps) => steps.len().saturating_sub(1),
        }
    }

    /// Plays the plan, and puts its first fault in words.
    pub fn replay(&self, puzzle: &Puzzle) -> Result<(), String> {
        match (self, puzzle) {
            (Self::Moves(moves), Puzzle::Tiles(board)) => replay_tiles(*board, moves),
            (Self::Steps(steps), Puzzle::Grid(grid)) => replay_robots(grid, steps),
            _ => Err("the plan is for another kind of problem".into()),
        }
    }
}

fn replay_tiles(mut board: Board, moves: &[Move]) -> Result<(), String> {
    for (number, &step) in (1..).zip(moves) {
        let next = board.after(step);
        board = next.ok_or_else(|| format!("move {number}: the blank leaves the board"))?;
    }
    if board.is_solved() {
        return Ok(());
    }
    Err(format!("the board is not solved after its {} moves", moves.len()))
}

fn place(cell: Cell) -> String {
    format!("({},{})", cell.x, cell.y)
}

fn replay_robots(grid: &Grid, steps: &[Vec<Cell>]) -> Result<(), String> {
    let count = grid.robots().len();
    if let Some(time) = steps.iter().position(|step| step.len() != count) {
        return Err(format!("step {time}: {} positions for {count} robots", steps[time].len()));
    }
    let (Some(first), Some(last)) = (steps.first(), steps.last()) else {
        return Err("the plan is empty".into());
    };
    let misplaced = |cells: &[Cell], wanted: Vec<Cell>| {
        let robot = cells.iter().zip(&wanted).position(|(cell, wanted)| cell != wanted)?;
        Some((robot_name(robot), place(cells[robot]), place(wanted[robot])))
    };
    if let Some((name, at, start)) = misplaced(first, grid.robots().map(|it| it.start).collect()) {
        return Err(format!("step 0: {name} is at {at}, but starts at {start}"));
    }
    for (time, pair) in (1..).zip(steps.windows(2)) {
        check_step(grid, &pair[0], &pair[1]).map_err(|fault| format!("step {time}: {fault}"))?;
    }
    match misplaced(last, grid.robots().map(|robot| robot.goal).collect()) {
        Some((name, at, goal)) => Err(format!("{name} ends at {at}, but its goal is {goal}")),
        None => Ok(()),
    }
}

fn check_step(grid: &Grid, old: &[Cell], new: &[Cell]) -> Result<(), String> {
    for (robot, (&from, &to)) in old.iter().zip(new).enumerate() {
        let name = robot_name(robot);
        if to.x >= grid.width || to.y >= grid.height {
            return Err(format!("{name} leaves the map"));
        }
        if from.x.abs_diff(to.x) + from.y.abs_diff(to.y) > 1 {
            return Err(format!("{name} jumps from {} to {}", place(from), place(to)));
        }
        if !grid.is_free(to) {
            return Err(format!("{name} walks into the wall at {}", place(to)));
        }
    }
    for (a, b) in (0..old.len()).flat_map(|a| (0..old.len()).map(move |b| (a, b))) {
        let (first, second) = (robot_name(a), robot_name(b));
        if a < b && new[a] == new[b] {
            return Err(format!("{first} and {second} collide at {}", place(new[a])));
        }
        if a != b && new[a] == old[b] && new[b] == old[a] {
            return Err(format!("{first} and {second} swap"));
        }
        if a != b && new[a] == old[b] && new[b] != old[b] && !grid.following {
            return Err(format!("{first} follows {second} into {}", place(new[a])));
        }
    }
    Ok(())
}
