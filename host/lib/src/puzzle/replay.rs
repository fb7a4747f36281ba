//! The rules that a plan must keep, checked in time linear in the plan.
//!
//! This takes only plain data from the core. It works out moves and collisions itself, so
//! that a fault in a search cannot hide behind the same fault here.

use std::num::NonZeroU16;

use tinyida::grid::{Cell, Robot};
use tinyida::tiles::{Board, Move};

use super::plan::{Costs, Plan, beside};
use super::problem::{Grid, Puzzle};

/// Plays the plan, and puts its first fault in words.
pub fn replay(plan: &Plan, puzzle: &Puzzle) -> Result<Costs, String> {
    match (plan, puzzle) {
        (Plan::Moves(moves), Puzzle::Tiles(board)) => tiles(board, moves.iter().copied().map(Ok)),
        (Plan::Steps(steps), Puzzle::Grid(grid)) => robots(grid, steps.iter().map(Ok)),
        _ => Err("the plan is for another kind of problem".into()),
    }
}

/// Plays moves as they are read.
pub fn tiles(
    board: &Board,
    moves: impl Iterator<Item = Result<Move, String>>,
) -> Result<Costs, String> {
    let (width, height) = (u16::from(board.width()), u16::from(board.height()));
    let index = |cell: Cell| usize::from(cell.y * width + cell.x);
    let mut tiles = board.tiles().to_vec();
    let first = tiles.iter().take_while(|&&tile| tile != 0).count() as u16;
    let (mut blank, mut count) = (Cell { x: first % width, y: first / width }, 0);
    for step in moves {
        let next = beside(blank, step?);
        count += 1;
        if next.x >= width || next.y >= height {
            return Err(format!("move {count}: the blank leaves the board"));
        }
        tiles.swap(index(blank), index(next));
        blank = next;
    }
    if tiles == board.goal_tiles() {
        return Ok(Costs::of_moves(count));
    }
    let moves = if count == 1 { "move" } else { "moves" };
    Err(format!("the board is not solved after its {count} {moves}"))
}

fn place(cell: Cell) -> String {
    format!("({},{})", cell.x, cell.y)
}

/// Plays each step's positions as they are read.
pub fn robots<Step: AsRef<[Cell]>>(
    grid: &Grid,
    steps: impl Iterator<Item = Result<Step, String>>,
) -> Result<Costs, String> {
    let count = grid.robots().len();
    let mut steps = steps.enumerate().map(|(time, step)| {
        let step = step?;
        match step.as_ref().len() {
            length if length == count => Ok(step),
            length => Err(format!("step {time}: {length} positions for {count} robots")),
        }
    });
    let misplaced = |cells: &[Cell], end: fn(&Robot) -> Cell| {
        let robot = cells.iter().zip(grid.robots()).position(|(&cell, it)| cell != end(it))?;
        Some((grid.name(robot), place(cells[robot]), place(end(&grid.robots()[robot]))))
    };
    let (mut now, mut time) = (steps.next().ok_or("the plan is empty")??, 0);
    if let Some((name, at, start)) = misplaced(now.as_ref(), |robot| robot.start) {
        return Err(format!("step 0: {name} is at {at}, but starts at {start}"));
    }
    let mut floor = Floor { grid, occupants: vec![None; grid.cells()] };
    floor.stand(now.as_ref())?;
    let mut last_moves = vec![0; count];
    for next in steps {
        let next = next?;
        time += 1;
        floor.step(now.as_ref(), next.as_ref()).map_err(|fault| format!("step {time}: {fault}"))?;
        for (last_move, (from, to)) in
            last_moves.iter_mut().zip(now.as_ref().iter().zip(next.as_ref()))
        {
            if from != to {
                *last_move = time;
            }
        }
        now = next;
    }
    match misplaced(now.as_ref(), |robot| robot.goal) {
        Some((name, at, goal)) => Err(format!("{name} ends at {at}, but its goal is {goal}")),
        None => Ok(Costs { length: time, sum: last_moves.into_iter().sum() }),
    }
}

/// Who stands where, so that no step has to compare every pair of robots.
struct Floor<'a> {
    grid: &'a Grid,
    /// For each cell, its robot's index plus one. An empty floor is all zeros, which are free to
    /// allocate on the largest map.
    occupants: Vec<Option<NonZeroU16>>,
}

impl Floor<'_> {
    fn occupant(&self, cell: Cell) -> Option<usize> {
        self.occupants[self.grid.index(cell)].map(|it| usize::from(it.get()) - 1)
    }

    /// Puts the robots on the empty floor.
    fn stand(&mut self, cells: &[Cell]) -> Result<(), String> {
        for (robot, &cell) in cells.iter().enumerate() {
            if let Some(first) = self.occupant(cell) {
                let (first, second) = (self.grid.name(first), self.grid.name(robot));
                return Err(format!("{first} and {second} collide at {}", place(cell)));
            }
            self.occupants[self.grid.index(cell)] = NonZeroU16::new(robot as u16 + 1);
        }
        Ok(())
    }

    /// Moves the robots from `old`, where they stand, to `new`.
    fn step(&mut self, old: &[Cell], new: &[Cell]) -> Result<(), String> {
        let grid = self.grid;
        for (robot, (&from, &to)) in old.iter().zip(new).enumerate() {
            let fault = |words: String| Err(format!("{} {words}", grid.name(robot)));
            if to.x >= grid.width || to.y >= grid.height {
                return fault("leaves the map".into());
            }
            if from.x.abs_diff(to.x) + from.y.abs_diff(to.y) > 1 {
                return fault(format!("jumps from {} to {}", place(from), place(to)));
            }
            if !grid.is_free(to) {
                return fault(format!("walks into the wall at {}", place(to)));
            }
            // Entering the cell of a robot that stays is a collision, which `stand` finds.
            match self.occupant(to).filter(|&other| new[other] != old[other]) {
                Some(other) if new[other] == from => {
                    return fault(format!("and {} swap", grid.name(other)));
                }
                Some(other) if !grid.following => {
                    return fault(format!("follows {} into {}", grid.name(other), place(to)));
                }
                _ => {}
            }
        }
        old.iter().for_each(|&cell| self.occupants[grid.index(cell)] = None);
        self.stand(new)
    }
}
