//! What a solver or a user claims will solve a puzzle.

use tinyida::grid::{Cell, Objective};
use tinyida::tiles::Move;

/// A way from the start to the goal, unless a replay shows otherwise.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Plan {
    /// Where the blank goes.
    Moves(Vec<Move>),
    /// Where every robot is at each step from 0.
    Steps(Vec<Vec<Cell>>),
}

impl Plan {
    /// The number of moves or steps.
    pub fn length(&self) -> usize {
        match self {
            Self::Moves(moves) => moves.len(),
            Self::Steps(steps) => steps.len().saturating_sub(1),
        }
    }

    /// The sum, over the robots, of the step of each one's last move. Tiles have none.
    pub(crate) fn sum_of_costs(&self) -> Option<usize> {
        let Self::Steps(steps) = self else { return None };
        let mut last_moves = vec![0; steps.first()?.len()];
        for (time, pair) in (1..).zip(steps.windows(2)) {
            for (last_move, (from, to)) in last_moves.iter_mut().zip(pair[0].iter().zip(&pair[1])) {
                if from != to {
                    *last_move = time;
                }
            }
        }
        Some(last_moves.into_iter().sum())
    }

    /// The changes of direction between one move of a robot and its next, summed. To wait is no
    /// turn. Tiles have none.
    pub(crate) fn turns(&self) -> Option<usize> {
        let Self::Steps(steps) = self else { return None };
        let (mut headings, mut turns) = (vec![None; steps.first()?.len()], 0);
        for pair in steps.windows(2) {
            for (heading, (from, to)) in headings.iter_mut().zip(pair[0].iter().zip(&pair[1])) {
                let way = (to.x.cmp(&from.x), to.y.cmp(&from.y));
                if from != to && heading.replace(way).is_some_and(|last| last != way) {
                    turns += 1;
                }
            }
        }
        Some(turns)
    }
}

/// What a plan that works costs under each objective.
#[derive(Clone, Copy)]
pub struct Costs {
    pub length: usize,
    pub sum: usize,
}

impl Costs {
    /// Only the blank moves, so the two are the same.
    pub fn of_moves(count: usize) -> Self {
        Self { length: count, sum: count }
    }

    pub fn under(self, objective: Objective) -> usize {
        if objective == Objective::SumOfCosts { self.sum } else { self.length }
    }
}

pub fn move_of(letter: char) -> Option<Move> {
    Move::ALL.into_iter().find(|step| step.letter() == letter)
}

/// The cell that a move leads to. Past the top or the left it is one that no map or board has.
pub fn beside(Cell { x, y }: Cell, step: Move) -> Cell {
    match step {
        Move::Up => Cell { x, y: y.wrapping_sub(1) },
        Move::Left => Cell { x: x.wrapping_sub(1), y },
        Move::Right => Cell { x: x.wrapping_add(1), y },
        Move::Down => Cell { x, y: y.wrapping_add(1) },
    }
}
