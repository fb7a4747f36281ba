//! Solves a 3x3x3 cube in Thistlethwaite's four phases: `thistlethwaite "R U' F2"`.
//!
//! With no scramble it solves 100 random cubes. The solutions are short, but not the shortest.

mod cube;
mod phases;
mod scramble;
mod solver;
mod tables;

use std::process::ExitCode;

use cube::{Cube, SOLVED, Turn};
use phases::PATTERNS;
use solver::Solver;
use tinyida::Status;
use tinyida::patterns::Database;

const CUBES: u64 = 100;

/// Makes the tables, and lends a solver that has them, with their size in bytes.
fn with_solver<T>(work: impl FnOnce(&mut Solver, usize) -> T) -> T {
    let bytes = PATTERNS.each_ref().map(|it| tables::build(it).expect("the indexes are sound"));
    let tables = bytes.each_ref().map(|it| Database::new(it).expect("it was just made"));
    let mut memory = [0; solver::WORDS];
    work(&mut Solver::new(SOLVED, &tables, &mut memory), bytes.iter().map(Vec::len).sum())
}

/// The turns that solve a cube, and the nodes that they took.
fn solve(start: Cube, solver: &mut Solver) -> (Vec<Turn>, u64) {
    solver.restart(start);
    while solver.step(100) == Status::Running {}
    assert_eq!(solver.turns().iter().copied().fold(start, cube::turn), SOLVED);
    (solver.turns().to_vec(), solver.nodes)
}

fn main() -> ExitCode {
    let words: Vec<_> =
        std::env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned()).collect();
    let Ok(start) = scramble::parse(&words.join(" ")).inspect_err(|it| eprintln!("error: {it}"))
    else {
        return ExitCode::from(2);
    };
    with_solver(|solver, bytes| {
        if words.is_empty() {
            let all: Vec<_> =
                (0..CUBES).map(|seed| solve(scramble::random(seed), solver)).collect();
            let turns = all.iter().map(|it| it.0.len()).sum::<usize>() as f64 / CUBES as f64;
            let nodes = all.iter().map(|it| it.1).sum::<u64>() / CUBES;
            println!(
                "{CUBES} cubes, {bytes} bytes of tables: means of {turns} turns and {nodes} nodes"
            );
        } else {
            let (turns, nodes) = solve(start, solver);
            let names: Vec<_> = turns.into_iter().map(scramble::name).collect();
            println!("{}\n{} turns, {nodes} nodes", names.join(" "), names.len());
        }
    });
    ExitCode::SUCCESS
}

#[test]
fn the_turns_are_those_of_a_real_cube() {
    let order =
        |turns: &str| (1..).find(|&times| scramble::parse(&turns.repeat(times)) == Ok(SOLVED));
    assert_eq!(
        ["R U", "R U'", "F L", "D B'", "R U R' U'"].map(order),
        [105, 63, 105, 63, 6].map(Some)
    );
    // The superflip leaves each piece at home, and each edge flipped.
    let superflip = scramble::parse("U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2").unwrap();
    let ([a, b, c, d, e], flipped) = (SOLVED, u32::from_le_bytes([cube::ORIENTATION; 4]));
    assert_eq!(superflip, [a, b, c + flipped, d + flipped, e + flipped]);
    assert!(["X", "R3", "r"].into_iter().all(|text| scramble::parse(text).is_err()));
}

#[test]
fn random_cubes_take_about_30_turns_with_50_kb_of_tables() {
    with_solver(|solver, bytes| {
        assert!(bytes < 50_000, "{bytes}");
        let turns = (0..20).map(|seed| solve(scramble::random(seed), solver).0.len());
        assert!(turns.sum::<usize>() <= 20 * 30);
        assert_eq!(solve(SOLVED, solver).0, []);
        assert_eq!(solve(scramble::parse("F").unwrap(), solver).0, [(4, 3)]);
    });
}
