//! 100 random 3x3x3 cubes in Thistlethwaite's four phases, with the planner.

#![no_std]
#![no_main]

#[path = "../../../../core/examples/thistlethwaite"]
#[expect(dead_code, reason = "the build script and the example's program use the rest")]
mod example {
    pub mod cube;
    pub mod phases;
    pub mod solver;
}

use cortex_m_semihosting::hprintln;
use example::cube::{Cube, SOLVED, turn};
use example::solver::{Solver, WORDS};
use tinyida::Status;
use tinyida::patterns::Database;
use tinyida_footprint::{exit, measure};

include!(concat!(env!("OUT_DIR"), "/thistlethwaite.rs"));

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MEMORY: [u32; WORDS] = [0; WORDS];
    let tables = TABLES.map(|bytes| Database::new(bytes).unwrap_or_else(|_| exit(false)));
    let mut solver = Solver::new(CUBES[0], &tables, MEMORY);
    let (mut solved, mut turns, mut nodes) = (0, 0, 0);
    measure(size_of_val(&solver) + size_of_val(&tables), &mut |budget| {
        let status = solver.step(budget);
        let Status::Solved { cost, .. } = status else { return status };
        if solver.turns().iter().copied().fold(CUBES[solved], turn) != SOLVED {
            exit(false);
        }
        (solved, turns, nodes) = (solved + 1, turns + cost, nodes + solver.nodes);
        let Some(&cube) = CUBES.get(solved) else { return status };
        solver.restart(cube);
        Status::Running
    });
    hprintln!("{} cubes in {} turns and {} nodes", solved, turns, nodes);
    exit((turns, nodes) == (HOST.cost, HOST.nodes))
}
