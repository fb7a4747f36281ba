//! Tile boards, from solved ones to the deepest that a judge sets.

use fastrand::Rng;
use tinyida::tiles::{Board, Goal, Move};

use super::level::Level;
use super::random::{below, shuffle};
use crate::formats::{Format, Settings, checked_size};
use crate::puzzle::{Puzzle, other_parity, rearranged};
use crate::report::setting::{GOAL, SIZE};
use crate::report::{Error, Result};
use crate::solve::Solver;

/// ALDS1_13_C and UVa 10181 both promise that this many moves are enough.
const JUDGES_MOST_MOVES: usize = 45;
/// Of all 3x3 boards, only these two need as many as 31 moves (Reinefeld 1993). No walk would
/// find them.
const DEEPEST_3X3: [[u8; 9]; 2] = [[8, 6, 7, 2, 5, 4, 3, 0, 1], [6, 4, 7, 8, 5, 0, 3, 2, 1]];
const DEEPEST_3X3_MOVES: usize = 31;
/// A shuffled board with more cells than this could not be solved in good time.
const MOST_SHUFFLED_CELLS: usize = 16;
/// Where a judge has unsolvable boards, one in so many is.
const UNSOLVABLE_EVERY: usize = 5;
/// A small board may have no position as deep as is wanted, so the climb to it must give up.
const MOST_WALKS: usize = 200;
/// A walk goes up to this much farther than it needs to, to get past a local maximum.
const MOST_SPARE_MOVES: usize = 6;

pub struct Boards {
    format: Format,
    goal: Board,
    solvable_in_a_row: usize,
}

impl Boards {
    pub fn new(format: Format, settings: &Settings) -> Result<Self> {
        let usual = if format.is_eight() { (3, 3) } else { (4, 4) };
        let size = settings.size.or(settings.goal.as_ref().and_then(|it| it.likely_size()));
        let size @ (width, height) = checked_size(size.unwrap_or(usual))?;
        if !(size == usual || format == Format::Tiles || format == Format::Alds1 && size == (3, 3))
        {
            return Err(Error::input(format_args!(
                "format {} has no {width}x{height} boards; format tiles has any size",
                format.name()
            )));
        }
        let goal = settings.goal.clone().unwrap_or_default().solved_board(size).map_err(|_| {
            Error::input(format_args!("the {GOAL} is not {width}x{height}: add {SIZE} WxH"))
        })?;
        Ok(Self { format, goal, solvable_in_a_row: 0 })
    }

    pub fn next(&mut self, level: Level, random: &mut Rng, solver: &mut Solver) -> Result<Board> {
        let has_unsolvable = self.format.wants_moves();
        let is_at_an_end = level == Level::LOWEST || level == Level::HIGHEST;
        self.solvable_in_a_row += 1;
        if has_unsolvable && !is_at_an_end && self.solvable_in_a_row >= UNSOLVABLE_EVERY {
            self.solvable_in_a_row = 0;
            // Loyd's board, with only its last two tiles swapped, is the lowest of these.
            let moves = level.or_lower(random).between(0, 2 * JUDGES_MOST_MOVES);
            return Ok(walk(other_parity(&self.goal), moves, random));
        }
        let cells = self.goal.tiles().len();
        let is_8_puzzle = cells == DEEPEST_3X3[0].len();
        let most = if is_8_puzzle { DEEPEST_3X3_MOVES } else { JUDGES_MOST_MOVES };
        let moves = level.between(0, most);
        if moves == most && is_8_puzzle && self.goal.goal() == Goal::BlankLast {
            return Ok(rearranged(&self.goal, &DEEPEST_3X3[below(DEEPEST_3X3.len(), random)]));
        }
        if moves == most && self.format == Format::Tiles && cells <= MOST_SHUFFLED_CELLS {
            return Ok(shuffled(&self.goal, random));
        }
        climb(self.goal, moves, random, solver)
    }
}

/// Each solvable board is as likely as any other.
pub fn shuffled(goal: &Board, random: &mut Rng) -> Board {
    let mut tiles = goal.tiles().to_vec();
    shuffle(&mut tiles, random);
    let board = rearranged(goal, &tiles);
    if board.is_solvable() { board } else { other_parity(&board) }
}

/// Random moves, none of which undoes the one before.
fn walk(mut board: Board, moves: usize, random: &mut Rng) -> Board {
    let mut before = board;
    for _ in 0..moves {
        let ways = Move::ALL.into_iter().filter_map(|step| board.after(step));
        let ways: Vec<Board> = ways.filter(|&next| next != before).collect();
        (before, board) = (board, ways[below(ways.len(), random)]);
    }
    board
}

/// A board whose shortest plan has this many moves, or else nearly as many. A walk alone would fall
/// far short, since it mostly has shortcuts.
fn climb(mut board: Board, moves: usize, random: &mut Rng, solver: &mut Solver) -> Result<Board> {
    let mut depth = 0;
    for _ in 0..MOST_WALKS {
        if depth == moves {
            break;
        }
        let next = walk(board, moves - depth + below(MOST_SPARE_MOVES + 1, random), random);
        let found = solver.solve_unwatched(&Puzzle::Tiles(next))?.solution.cost();
        if let Some(found) = found.filter(|found| (depth..=moves).contains(found)) {
            (board, depth) = (next, found);
        }
    }
    Ok(board)
}
