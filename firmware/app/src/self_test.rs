//! Two judge samples, solved at boot so that a board with no host can show that it works.

use tinyida::Options;
use tinyida::tiles::Tables;
use tinyida_wire::{Job, Limits, Outcome, Task};

/// ALDS1_13_C's sample, and the first of POJ 3523's (ICPC Asia Tokyo 2007, problem G).
const SAMPLES: [(Task<'static>, u32); 2] = [
    (
        Task::Tiles {
            width: 4,
            height: 4,
            blank_first: false,
            tiles: &[1, 2, 3, 4, 6, 7, 8, 0, 5, 10, 11, 12, 9, 13, 14, 15],
        },
        8,
    ),
    (
        Task::Grid {
            width: 3,
            height: 3,
            following: true,
            free: &[0b01_111_101, 0b1],
            robots: &[2, 0, 2, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 0, 0],
        },
        7,
    ),
];

#[inline(never)]
pub fn passes(tables: Tables<'_>, memory: &mut [u32]) -> bool {
    // Damaged tables could otherwise keep the search going for ever.
    let limits = Limits { max_nodes: Some(10_000), ..Limits::NONE };
    SAMPLES.iter().all(|&(task, cost)| {
        Job::new(task, limits, Options::new(), tables, memory).as_mut().is_some_and(|job| {
            while job.step(crate::SLICE) {}
            job.progress().outcome == Outcome::Solved { cost, optimal: true }
        })
    })
}
