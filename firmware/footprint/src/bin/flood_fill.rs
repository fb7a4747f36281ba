//! The sample maze without tinyida's search, for comparison: a flood fill that counts turns too.

#![no_std]
#![no_main]

#[path = "../../../../core/examples/maze/rules.rs"]
mod rules;

use core::hint::black_box;

use rules::{Maze, SIDE};
use tinyida::{Puzzle, Status};
use tinyida_footprint::{exit, is_optimal, measure};

#[expect(dead_code, reason = "the planner's memory is not needed")]
mod problem {
    use super::rules;
    include!(concat!(env!("OUT_DIR"), "/maze.rs"));
}

const POSES: usize = 4 * SIDE * SIDE;
/// Room for the poses that wait at once in the sample maze.
const QUEUE: usize = 256;

/// The cost of the cheapest plan. A pose is queued again whenever its cost falls.
fn flood(maze: &Maze, start: u32, costs: &mut [u16; POSES], queue: &mut [u16; QUEUE]) -> u16 {
    costs.fill(u16::MAX);
    (costs[start as usize], queue[0]) = (0, start as u16);
    let (mut taken, mut added, mut best) = (0, 1, u16::MAX);
    while taken < added {
        let pose = queue[taken % QUEUE];
        let so_far = costs[usize::from(pose)];
        taken += 1;
        if maze.is_goal(pose.into()) {
            best = best.min(so_far);
        }
        maze.successors(pose.into(), None, |_, next, step| {
            let cost = so_far + step as u16;
            if cost < costs[next as usize] {
                assert!(added - taken < QUEUE);
                (costs[next as usize], queue[added % QUEUE]) = (cost, next as u16);
                added += 1;
            }
        });
    }
    best
}

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut COSTS: [u16; POSES] = [0; POSES];
    static mut WAITING: [u16; QUEUE] = [0; QUEUE];
    let status = measure(size_of_val(COSTS) + size_of_val(WAITING), &mut |_| {
        let cost = flood(black_box(&problem::MAZE), problem::START, COSTS, WAITING).into();
        Status::Solved { cost, optimal: true }
    });
    exit(is_optimal(status, problem::HOST.cost))
}
