//! The planner beside `pathfinding::astar` on the examples' games, and its work against memory.
//!
//! Both get the same rules and estimate, and both merge symmetric states. The peer cannot see the
//! previous move. Times are the best of several runs, and memory is the peak on the heap.

use std::hint::black_box;
use std::time::{Duration, Instant};

use pathfinding::prelude::astar;
use peak_alloc::PeakAlloc;
use tinyida::patterns::Database;
use tinyida::{Options, Planner, Puzzle, Status};

#[path = "../examples"]
#[allow(dead_code, reason = "the examples' programs use the rest")]
mod games {
    pub mod cube {
        pub mod rules;
        pub mod scramble;
        pub mod tables;
    }
    pub mod klotski {
        pub mod layout;
        pub mod rules;
    }
    pub mod maze {
        pub mod drawing;
        pub mod rules;
    }
    pub mod sokoban {
        pub mod rules;
        pub mod xsb;
    }
}

use games::{cube, klotski, maze, sokoban};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const KIB: usize = 1024;
const RUNS: usize = 21;
const MOST_NODES: u64 = 3_000_000;

fn planner<P: Puzzle>(puzzle: &P, start: P::State, bytes: usize) -> Option<u32> {
    let mut memory = vec![0; bytes / size_of::<u32>()];
    let mut planner = Planner::new(puzzle, start, &mut memory, Options::new());
    while planner.step(1024) == Status::Running {}
    let Status::Solved { cost, .. } = planner.status() else { return None };
    Some(cost)
}

/// The games' canonical forms are states themselves, so the peer can search them directly.
///
/// It has no notion of a dead end, so it is given only the successors that are `alive`.
fn peer<P: Puzzle>(puzzle: &P, start: P::State, alive: impl Fn(P::State) -> bool) -> Option<u32> {
    let successors = |&state: &P::State| {
        let mut all = heapless::Vec::<_, 16>::new();
        puzzle.successors(state, None, |_, next, cost| {
            if alive(next) {
                all.push((puzzle.canonical(next), cost)).expect("no sample has more moves");
            }
        });
        all
    };
    astar(&start, successors, |&it| puzzle.estimate(it), |&it| puzzle.is_goal(it)).map(|it| it.1)
}

fn compare<P: Puzzle>(
    name: &str,
    (puzzle, start): (P, P::State),
    bytes: usize,
    alive: impl Fn(&P, P::State) -> bool,
) {
    let ours = || planner(&puzzle, black_box(start), bytes);
    let theirs = || peer(&puzzle, black_box(start), |state| alive(&puzzle, state));
    let contestants: [(&str, &dyn Fn() -> Option<u32>); 2] =
        [("tinyida", &ours), ("astar", &theirs)];
    let cost = theirs().expect("the sample has a plan");
    let mut results = [(Duration::MAX, 0); 2];
    for _ in 0..RUNS {
        for ((_, solve), (best, peak)) in contestants.iter().zip(&mut results) {
            HEAP.reset_peak_usage();
            let (before, began) = (HEAP.current_usage(), Instant::now());
            assert_eq!(solve(), Some(cost));
            (*best, *peak) = (began.elapsed().min(*best), HEAP.peak_usage() - before);
        }
    }
    println!("\n{name}, cost {cost}");
    for ((contestant, _), (best, peak)) in contestants.iter().zip(results) {
        println!("{contestant:>10}{:>9.3} ms{peak:>10} bytes", 1e3 * best.as_secs_f64());
    }
    for bytes in [1, 2, 4, 8, 16, 32, 96].map(|kib| kib * KIB) {
        let mut memory = vec![0; bytes / size_of::<u32>()];
        let mut planner = Planner::new(&puzzle, start, &mut memory, Options::new());
        while planner.step(1024) == Status::Running && planner.stats().generated < MOST_NODES {}
        let (stats, status) = (planner.stats(), planner.status());
        let (nodes, iterations) = (stats.generated, stats.iterations);
        println!("{:>6} KiB{nodes:>9} nodes{iterations:>4} iterations  {status:?}", bytes / KIB);
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.lines().collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let start = klotski::layout::parse(&lines(klotski::layout::SAMPLE))?;
    compare("klotski", (klotski::rules::Klotski, start), 32 * KIB, |_, _| true);
    compare("maze", maze::drawing::parse(&lines(maze::drawing::SAMPLE))?, 8 * KIB, |_, _| true);
    let level = sokoban::xsb::parse(&lines(sokoban::xsb::SAMPLE))?;
    compare("sokoban", level, 32 * KIB, |level, state| level.estimate(state) != u32::MAX);

    let (orders, twists) = (cube::tables::orders()?, cube::tables::twists()?);
    let rules =
        cube::rules::Cube { orders: Database::new(&orders)?, twists: Database::new(&twists)? };
    let start = cube::scramble::parse(&lines(cube::scramble::SAMPLE))?;
    compare("cube", (rules, start), KIB, |_, _| true);
    Ok(())
}
