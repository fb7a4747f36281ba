//! Links the memory layout, and runs the planner and the dispatcher on the host for the board to match.

use std::error::Error;
use std::path::PathBuf;

use tinyida::patterns::Database;
use tinyida::{Options, Planner, Puzzle, Status};

#[path = "../../core/examples"]
mod games {
    pub mod klotski {
        pub mod layout;
        pub mod rules;
    }
    pub mod maze {
        pub mod drawing;
        pub mod rules;
    }
    #[expect(dead_code, reason = "the example's program uses the rest")]
    pub mod thistlethwaite {
        pub mod cube;
        pub mod phases;
        pub mod scramble;
        pub mod solver;
        pub mod tables;
    }
}

#[path = "src/warehouse.rs"]
mod warehouse;

use games::{klotski, maze, thistlethwaite};

/// The source of `START`, `WORDS` and `HOST`.
fn constants<P: Puzzle>(puzzle: P, start: P::State, bytes: usize) -> String {
    let (words, state) = (bytes / size_of::<u32>(), std::any::type_name::<P::State>());
    let mut memory = vec![0; words];
    let mut planner = Planner::new(puzzle, start, &mut memory, Options::new());
    let Status::Solved { cost, .. } = planner.step(1_000_000) else {
        panic!("it should be solved")
    };
    let nodes = planner.stats().generated;
    format!(
        "use tinyida_footprint::Expected;
        pub(crate) const START: {state} = {start:?};
        pub(crate) const WORDS: usize = {words};
        pub(crate) const HOST: Expected = Expected {{ cost: {cost}, nodes: {nodes} }};"
    )
}

/// The source of the 3x3x3 cube's `TABLES`, `CUBES` and `HOST`.
fn cube_constants() -> Result<String, Box<dyn Error>> {
    use thistlethwaite::{phases, scramble, solver, tables};
    let bytes = phases::PATTERNS.iter().map(tables::build).collect::<Result<Vec<_>, _>>()?;
    let tables = bytes.iter().map(|it| Database::new(it)).collect::<Result<Vec<_>, _>>()?;
    let cubes: Vec<_> = (0..100).map(scramble::random).collect();
    let mut memory = [0; solver::WORDS];
    let mut solver = solver::Solver::new(cubes[0], tables[..].try_into()?, &mut memory);
    let (mut cost, mut nodes) = (0, 0);
    for &cube in &cubes {
        solver.restart(cube);
        // The slices are those of the board, since a phase looks at its nodes only between them.
        while solver.step(100) == Status::Running {}
        (cost, nodes) = (cost + solver.turns().len(), nodes + solver.nodes);
    }
    let slices: String = bytes.iter().map(|it| format!("&{it:?},")).collect();
    Ok(format!(
        "use tinyida_footprint::Expected;
        static TABLES: [&[u8]; {}] = [{slices}];
        static CUBES: [Cube; {}] = {cubes:?};
        const HOST: Expected = Expected {{ cost: {cost}, nodes: {nodes} }};",
        bytes.len(),
        cubes.len()
    ))
}

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    let lines = |text: &'static str| text.lines().collect::<Vec<_>>();

    let start = klotski::layout::parse(&lines(klotski::layout::SAMPLE))?;
    std::fs::write(out.join("klotski.rs"), constants(klotski::rules::Klotski, start, 32 * 1024))?;

    let (walls, start) = maze::drawing::parse(&lines(maze::drawing::SAMPLE))?;
    let maze::rules::Maze { open, to_goal } = walls;
    let source = format!(
        "pub(crate) static MAZE: rules::Maze = rules::Maze {{ open: {open:?}, to_goal: {to_goal:?} }};"
    );
    std::fs::write(out.join("maze.rs"), source + &constants(walls, start, 8 * 1024))?;

    std::fs::write(out.join("thistlethwaite.rs"), cube_constants()?)?;

    let mut memory = [0; warehouse::WORDS];
    let mut shift = warehouse::Shift::new(&mut memory)?;
    (0..warehouse::TICKS).try_for_each(|_| shift.tick())?;
    let counts = (shift.ticks, shift.jobs, shift.moves);
    std::fs::write(out.join("dispatch.rs"), format!("const HOST: (u32, u32, u32) = {counts:?};"))?;

    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-changed=memory.x");
    Ok(())
}
