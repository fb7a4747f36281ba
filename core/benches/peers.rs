//! The engine beside the `pathfinding` crate and a hand-written loop, on the 15-puzzle.
//!
//! All use Manhattan distance and the same move order, and none undoes its last move. Instructions
//! are counted by running this program again under valgrind.

use std::process::Command;
use std::time::{Duration, Instant};

use pathfinding::prelude::{astar, idastar};
use tinyida::tiles::{Board, Goal, Solver, Tables};
use tinyida::{Options, Status};

type Cells = [u8; 16];
type Solve = fn(Cells) -> u32;

/// Boards of 39 to 41 moves; the goal has the blank first.
const BOARDS: [Cells; 3] = [
    [4, 8, 15, 10, 9, 5, 3, 1, 6, 0, 2, 7, 12, 11, 14, 13],
    [2, 6, 12, 5, 8, 4, 1, 3, 14, 13, 11, 7, 9, 10, 15, 0],
    [10, 0, 11, 1, 2, 4, 3, 7, 8, 6, 13, 9, 14, 5, 12, 15],
];
const CONTESTANTS: [(&str, Solve); 4] = [
    ("tinyida", engine),
    ("hand-written", by_hand),
    ("idastar", peer_idastar),
    ("astar", peer_astar),
];
const NONE: usize = 16;

struct Rules {
    /// By tile, then cell.
    distance: [[u8; 16]; 16],
    /// Each list ends with `NONE`.
    neighbours: [[usize; 5]; 16],
}

impl Rules {
    fn new() -> Self {
        let apart = |a: usize, b: usize| ((a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)) as u8;
        let distance = std::array::from_fn(|tile| {
            std::array::from_fn(|cell| apart(tile, cell) * u8::from(tile > 0))
        });
        let neighbours = std::array::from_fn(|cell| {
            let mut around = (0..16).filter(|&other| apart(cell, other) == 1);
            std::array::from_fn(|_| around.next().unwrap_or(NONE))
        });
        Self { distance, neighbours }
    }

    fn start(&self, cells: Cells) -> Node {
        let estimate = (0..16).map(|cell| self.distance[usize::from(cells[cell])][cell]).sum();
        let blank = cells.iter().position(|&tile| tile == 0).unwrap_or(0) as u8;
        Node { cells, blank, from: NONE as u8, estimate }
    }

    fn successors(&self, node: Node) -> impl Iterator<Item = (Node, u32)> + use<'_> {
        let blank = usize::from(node.blank);
        let targets = self.neighbours[blank].iter().take_while(|&&cell| cell != NONE);
        targets.filter(move |&&cell| cell != node.from.into()).map(move |&target| {
            let (mut cells, distance) =
                (node.cells, &self.distance[usize::from(node.cells[target])]);
            cells.swap(blank, target);
            let estimate = node.estimate + distance[blank] - distance[target];
            (Node { cells, blank: target as u8, from: node.blank, estimate }, 1)
        })
    }
}

#[derive(Clone, Copy, Eq)]
struct Node {
    cells: Cells,
    blank: u8,
    from: u8,
    estimate: u8,
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.cells == other.cells
    }
}

impl std::hash::Hash for Node {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u128(u128::from_ne_bytes(self.cells));
    }
}

fn engine(cells: Cells) -> u32 {
    let board = Board::new(4, 4, &cells, Goal::BlankFirst).expect("the board is valid");
    let mut memory = [0; 512];
    let mut solver = Solver::new(&board, Tables::NONE, &mut memory, Options::new());
    while solver.step(1024) == Status::Running {}
    solver.plan().len() as u32
}

fn peer_idastar(cells: Cells) -> u32 {
    let rules = Rules::new();
    let found = idastar(
        &rules.start(cells),
        |it| rules.successors(*it),
        |it| it.estimate.into(),
        |it| it.estimate == 0,
    );
    found.map_or(0, |(_, cost)| cost)
}

fn peer_astar(cells: Cells) -> u32 {
    let rules = Rules::new();
    let found = astar(
        &rules.start(cells),
        |it| rules.successors(*it),
        |it| it.estimate.into(),
        |it| it.estimate == 0,
    );
    found.map_or(0, |(_, cost)| cost)
}

/// The textbook recursion, in place. Like the engine it gives a plan, a count and the next bound.
struct Recursion {
    rules: Rules,
    cells: Cells,
    bound: u32,
    next_bound: u32,
    generated: u64,
    plan: Vec<usize>,
}

impl Recursion {
    fn search(&mut self, blank: usize, from: usize, cost: u32, estimate: u32) -> bool {
        if estimate == 0 {
            return true;
        }
        for target in self.rules.neighbours[blank] {
            if target == NONE {
                break;
            }
            if target == from {
                continue;
            }
            self.generated += 1;
            let tile = self.cells[target];
            let distance = &self.rules.distance[usize::from(tile)];
            let after = estimate + u32::from(distance[blank]) - u32::from(distance[target]);
            if cost + 1 + after > self.bound {
                self.next_bound = self.next_bound.min(cost + 1 + after);
                continue;
            }
            self.cells[blank] = tile;
            if self.search(target, blank, cost + 1, after) {
                self.plan.push(target);
                return true;
            }
            self.cells[target] = tile;
        }
        false
    }
}

fn by_hand(cells: Cells) -> u32 {
    let rules = Rules::new();
    let Node { blank, estimate, .. } = rules.start(cells);
    let mut it = Recursion {
        rules,
        cells,
        bound: estimate.into(),
        next_bound: u32::MAX,
        generated: 0,
        plan: Vec::new(),
    };
    while !it.search(blank.into(), NONE, 0, estimate.into()) {
        it.bound = std::mem::replace(&mut it.next_bound, u32::MAX);
    }
    std::hint::black_box(it.generated);
    it.plan.len() as u32
}

fn solve_all(solve: Solve) -> Duration {
    let start = Instant::now();
    assert_eq!(std::hint::black_box(BOARDS).map(solve), [39, 40, 41]);
    start.elapsed()
}

fn instructions(name: &str) -> Option<f64> {
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--tool=callgrind", "--callgrind-out-file=/dev/null"]);
    let output =
        valgrind.arg(std::env::current_exe().ok()?).args(["--once", name]).output().ok()?;
    String::from_utf8_lossy(&output.stderr)
        .split("Collected :")
        .nth(1)?
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let Some((_, solve)) = CONTESTANTS.iter().find(|(name, _)| arguments == ["--once", name]) {
        solve_all(*solve);
        return;
    }
    let mut best = [f64::MAX; 4];
    for _ in 0..9 {
        for (best, (_, solve)) in best.iter_mut().zip(CONTESTANTS) {
            *best = best.min(solve_all(solve).as_secs_f64());
        }
    }
    println!("{:14}{:>12}{:>12}{:>16}", "", "best of 9", "of tinyida", "instructions");
    for (seconds, (name, _)) in best.iter().zip(CONTESTANTS) {
        let counted =
            instructions(name).map_or("needs valgrind".into(), |it| format!("{:.1}M", it / 1e6));
        println!("{name:14}{:>9.1} ms{:>11.2}x{counted:>16}", 1e3 * seconds, seconds / best[0]);
    }
}
