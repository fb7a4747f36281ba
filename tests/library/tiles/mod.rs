//! Tiles against breadth-first search, with every set of tables.

#[cfg(feature = "big-boards")]
mod anytime;
#[cfg(feature = "big-boards")]
mod extensions;
mod goals;
mod optimal;
mod ordered;
mod tables;

use std::collections::{HashMap, VecDeque};
use std::sync::LazyLock;

use proptest::prelude::*;
use tinyida::tiles::{Board, Goal, MAX_CELLS, Move, Solver, TableSet, Tables};
use tinyida::{Options, Stats, Status};

static GENERATED: LazyLock<[Vec<u32>; 3]> = LazyLock::new(|| {
    [TableSet::Small, TableSet::Medium, TableSet::Desktop].map(|set| {
        let (mut out, mut scratch) = (vec![!0; set.buffer_words()], vec![!0; set.scratch_words()]);
        bytemuck::cast_slice(set.generate(&mut out, &mut scratch, |_, _| {}).unwrap()).to_vec()
    })
});

fn all_tables() -> [Tables<'static>; 4] {
    let [small, medium, desktop] =
        GENERATED.each_ref().map(|it| Tables::new(bytemuck::cast_slice(it)).unwrap());
    [Tables::NONE, small, medium, desktop]
}

fn solved(width: u8, height: u8, goal: Goal) -> Board {
    let mut tiles: Vec<u8> = (0..width * height).collect();
    tiles.rotate_left(usize::from(goal == Goal::BlankLast));
    Board::new(width, height, &tiles, goal).unwrap()
}

/// Every board within so many moves of the goal, nearest first.
fn flood(goal: Board, most: u32) -> Vec<(Board, u32)> {
    let mut seen = HashMap::from([(goal.tiles().to_vec(), 0)]);
    let (mut queue, mut found) = (VecDeque::from([(goal, 0)]), Vec::new());
    while let Some((board, moves)) = queue.pop_front() {
        found.push((board, moves));
        for next in
            Move::ALL.into_iter().filter_map(|step| board.after(step)).filter(|_| moves < most)
        {
            seen.entry(next.tiles().to_vec()).or_insert_with(|| {
                queue.push_back((next, moves + 1));
                moves + 1
            });
        }
    }
    found
}

fn solve(
    board: &Board,
    tables: Tables<'_>,
    words: usize,
    options: Options,
    slice: u32,
) -> (Status, u32, Stats) {
    let mut memory = vec![!0; words];
    let mut solver = Solver::new(board, tables, &mut memory, options);
    while solver.step(slice) == Status::Running {}
    if let Status::Solved { cost, .. } = solver.status() {
        assert_eq!(solver.plan().len(), cost as usize);
        assert!(solver.plan().try_fold(*board, Board::after).unwrap().is_solved());
    }
    (solver.status(), solver.lower_bound(), solver.stats())
}

#[track_caller]
fn assert_costs(board: &Board, tables: Tables<'_>, cost: u32) {
    let (status, ..) = solve(board, tables, 600, Options::new(), u32::MAX);
    assert_eq!(status, Status::Solved { cost, optimal: true }, "{board:?} with {tables:?}");
}

fn scrambled() -> impl Strategy<Value = Board> {
    let shapes =
        prop::sample::select(vec![(4, 4), (4, 4), (3, 4), (5, 3), (2, 8), (7, 2), (2, 6), (3, 3)]);
    (shapes, prop::collection::vec(0..4usize, 0..150)).prop_map(|((width, height), moves)| {
        let start = solved(width, height, Goal::BlankLast);
        moves.into_iter().fold(start, |board, step| board.after(Move::ALL[step]).unwrap_or(board))
    })
}

fn fewest(board: &Board) -> u32 {
    solve(board, Tables::NONE, 600, Options::new(), u32::MAX).1
}

/// A solved board whose goal is a random arrangement.
fn random_goal(width: u8, height: u8, random: &mut fastrand::Rng) -> Board {
    let mut tiles = Vec::from_iter(0..width * height);
    random.shuffle(&mut tiles);
    let goal = Board::new(width, height, &tiles, Goal::default()).unwrap();
    goal.with_goal(&goal).unwrap()
}

/// A random solvable board with this one's goal.
fn shuffled(board: &Board, random: &mut fastrand::Rng) -> Board {
    let arrange = || random_goal(board.width(), board.height(), random).with_goal(&board.solved());
    std::iter::repeat_with(arrange).map(Result::unwrap).find(Board::is_solvable).unwrap()
}

/// The board after so many random moves, none of which takes back the one before.
fn walked(mut board: Board, moves: usize, random: &mut fastrand::Rng) -> Board {
    let mut previous = board;
    for _ in 0..moves {
        let onward = Move::ALL.into_iter().filter_map(|step| board.after(step));
        let next = random.choice(Vec::from_iter(onward.filter(|it| *it != previous))).unwrap();
        (previous, board) = (board, next);
    }
    board
}

fn open(words: &[u32]) -> Tables<'_> {
    Tables::new(bytemuck::cast_slice(words)).unwrap()
}

/// Whether the features of this build allow a board of this shape.
fn is_allowed(&(width, height): &(u8, u8)) -> bool {
    usize::from(width * height) <= MAX_CELLS
}

fn every_shape() -> impl Iterator<Item = (u8, u8)> {
    (2..=10).flat_map(|width| (2..=10).map(move |height| (width, height))).filter(is_allowed)
}
