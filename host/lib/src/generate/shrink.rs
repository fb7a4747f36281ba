//! Simpler problems that are like a given one, and keep its judge's promises but for a plan.

use std::collections::HashSet;

use tinyida::grid::{Cell, Robot};
use tinyida::tiles::{Board, Move};

use crate::formats::Format;
use crate::formats::halloween::LEAST_SIDE;
use crate::puzzle::{Grid, Plan, Puzzle, other_parity, rearranged};

/// Of two problems, the one with the lesser size is simpler. Shrinking ends because it only falls.
pub fn size(puzzle: &Puzzle, plan: Option<&Plan>) -> impl Ord + use<> {
    let cost = plan.map(Plan::length);
    match puzzle {
        Puzzle::Tiles(board) => [0, 0, 0, cost.unwrap_or_else(|| misplaced(board).count())],
        Puzzle::Grid(grid) => {
            [grid.robots().len(), grid.cells(), grid.free_cells().count(), cost.unwrap_or(0)]
        }
    }
}

/// Problems to try in place of one with this shortest plan, the boldest changes first.
pub fn candidates(format: Format, puzzle: &Puzzle, plan: Option<&Plan>) -> Vec<Puzzle> {
    match (puzzle, plan) {
        (Puzzle::Tiles(board), Some(Plan::Moves(moves))) => {
            nearer_boards(board, moves).map(Puzzle::Tiles).collect()
        }
        (Puzzle::Tiles(board), _) => tidier_boards(board).map(Puzzle::Tiles).collect(),
        (Puzzle::Grid(grid), plan) => {
            let mut grids: Vec<Grid> = fewer_robots(grid).collect();
            if let Some(Plan::Steps(steps)) = plan {
                grids.extend(shorter_trips(grid, steps));
            }
            // A scenario's map is the user's, so it stays as it is.
            if format != Format::Movingai {
                grids.extend(fewer_lines(grid).chain(fewer_dead_ends(grid)));
            }
            grids.retain(|grid| format != Format::Halloween || has_one_letter_a_cell(grid));
            grids.into_iter().map(Puzzle::Grid).collect()
        }
    }
}

/// The length, then its half, its quarter and so on down to 1.
fn halvings(length: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(length), |it| Some(it / 2)).take_while(|&it| it > 0)
}

fn nearer_boards(board: &Board, moves: &[Move]) -> impl Iterator<Item = Board> {
    let after = |made: usize| moves[..made].iter().try_fold(*board, |it, &step| it.after(step));
    // Another first move may lead to another shortest plan.
    let others = Move::ALL.into_iter().filter(|step| moves.first() != Some(step));
    halvings(moves.len()).filter_map(after).chain(others.filter_map(|step| board.after(step)))
}

fn misplaced(board: &Board) -> impl Iterator<Item = usize> {
    (0..board.tiles().len()).filter(|&at| board.tiles()[at] != board.goal_tiles()[at])
}

/// Unsolvable boards with all of the tiles that can be in their places, or with one more there.
fn tidier_boards(board: &Board) -> impl Iterator<Item = Board> {
    let with_one_placed = misplaced(board).filter_map(|home| {
        let mut tiles = board.tiles().to_vec();
        let at = tiles.iter().position(|&tile| tile == board.goal_tiles()[home])?;
        tiles.swap(at, home);
        Some(rearranged(board, &tiles))
    });
    let unsolvable = |it: Board| if it.is_solvable() { other_parity(&it) } else { it };
    [board.solved()].into_iter().chain(with_one_placed).map(unsolvable)
}

fn ends(grid: &Grid) -> impl Iterator<Item = Cell> {
    grid.robots().iter().flat_map(|robot| [robot.start, robot.goal])
}

fn has_one_letter_a_cell(grid: &Grid) -> bool {
    ends(grid).collect::<HashSet<_>>().len() == 2 * grid.robots().len()
}

/// Without one half of the robots, or one quarter, and so on down to one robot.
fn fewer_robots(grid: &Grid) -> impl Iterator<Item = Grid> {
    const MOST_CANDIDATES: usize = 32;
    let robots = grid.robots();
    let gaps = halvings(robots.len() / 2).flat_map(move |length| {
        (0..robots.len()).step_by(length).map(move |from| (from, robots.len().min(from + length)))
    });
    let without = |(from, to)| grid.with_robots([&robots[..from], &robots[to..]].concat());
    gaps.take(MOST_CANDIDATES).map(without)
}

/// With the robots starting later in their plan, or ending earlier.
fn shorter_trips(grid: &Grid, steps: &[Vec<Cell>]) -> impl Iterator<Item = Grid> {
    let last = steps.len() - 1;
    let spans = halvings(last / 2).flat_map(move |cut| [(cut, last), (0, last - cut)]);
    spans.map(|(from, to)| {
        let trips = steps[from].iter().zip(&steps[to]);
        grid.with_robots(trips.map(|(&start, &goal)| Robot { start, goal }).collect())
    })
}

/// Without a row or a column that repeats the one before it. That shortens the corridors that cross
/// it, or trims a margin, and changes nothing else.
fn fewer_lines(grid: &Grid) -> impl Iterator<Item = Grid> {
    let by_columns = fewer_rows(&transposed(grid)).into_iter().map(|it| transposed(&it));
    fewer_rows(grid).into_iter().chain(by_columns)
}

fn fewer_rows(grid: &Grid) -> Vec<Grid> {
    let row = |y| (0..grid.width).map(move |x| grid.is_free(Cell { x, y }));
    let is_spare = |&y: &u16| {
        let is_bare = |y| ends(grid).all(|cell| cell.y != y);
        grid.height > LEAST_SIDE && row(y).eq(row(y - 1)) && (is_bare(y) || is_bare(y - 1))
    };
    let without = |spare: u16| {
        let moved = |Cell { x, y }| Cell { x, y: y - u16::from(y >= spare) };
        redrawn(grid, (grid.width, grid.height - 1), moved)
    };
    (1..grid.height).filter(is_spare).map(without).collect()
}

fn transposed(grid: &Grid) -> Grid {
    redrawn(grid, (grid.height, grid.width), |Cell { x, y }| Cell { x: y, y: x })
}

/// A map of another size, to which each free cell, start and goal has moved.
fn redrawn(grid: &Grid, (width, height): (u16, u16), moved: impl Fn(Cell) -> Cell) -> Grid {
    let mut new = Grid::new(width, height, grid.following);
    grid.free_cells().for_each(|cell| new.set_free(moved(cell)));
    for robot in grid.robots() {
        new.add(Robot { start: moved(robot.start), goal: moved(robot.goal) });
    }
    new
}

/// With a dead end walled up, all the way to its junction or by one cell. A start or a goal in its
/// last cell moves one cell out.
fn fewer_dead_ends(grid: &Grid) -> impl Iterator<Item = Grid> {
    let only_exit = |grid: &Grid, cell| {
        let mut exits = grid.free_neighbours(cell);
        exits.next().filter(|_| exits.next().is_none())
    };
    let is_bare = |cell| ends(grid).all(|end| end != cell);
    let tips = move || grid.free_cells().filter_map(move |tip| Some((tip, only_exit(grid, tip)?)));
    let whole = tips().filter(move |&(tip, _)| is_bare(tip)).map(move |(mut cell, _)| {
        let mut new = grid.clone();
        while let Some(exit) = only_exit(&new, cell).filter(|_| is_bare(cell)) {
            new.set_wall(cell);
            cell = exit;
        }
        new
    });
    let by_one =
        tips().filter(move |&(tip, exit)| is_bare(tip) || is_bare(exit)).map(|(tip, exit)| {
            redrawn(grid, (grid.width, grid.height), |cell| if cell == tip { exit } else { cell })
        });
    whole.chain(by_one)
}
