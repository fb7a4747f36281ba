//! Klotski without tinyida's search, for comparison: breadth-first search that keeps three layers.
//!
//! It has the same rules as the planner, and finds the cost but not the plan.

#![no_std]
#![no_main]

#[path = "../../../../core/examples/klotski/rules.rs"]
mod rules;

use core::hint::black_box;

use rules::Klotski;
use tinyida::{Puzzle, Status};
use tinyida_footprint::{exit, is_optimal, measure};

#[expect(dead_code, reason = "the planner's memory is not needed")]
mod problem {
    include!(concat!(env!("OUT_DIR"), "/klotski.rs"));
}

/// Room for the widest layer of the traditional layout.
const SLOTS: usize = 1024;
const EMPTY: u64 = 0;

/// A hash set of the layouts at one distance from the start, with linear probing.
type Layer = [u64; SLOTS];

/// The slot that holds a layout, or else the empty one where it would go.
fn slot(layer: &Layer, layout: u64) -> usize {
    let hash = (layout as u32 ^ (layout >> 29) as u32).wrapping_mul(0x9e37_79b1);
    let mut slot = (hash >> (u32::BITS - SLOTS.ilog2())) as usize;
    while layer[slot] != EMPTY && layer[slot] != layout {
        slot = (slot + 1) % SLOTS;
    }
    slot
}

/// Each move can be taken back, so a successor is new unless it is in one of the three layers.
fn fewest_moves(start: u64, [before, now, next]: &mut [Layer; 3]) -> u32 {
    let (mut before, mut now, mut next) = (before, now, next);
    let start = Klotski.canonical(start);
    now[slot(now, start)] = start;
    let mut moves = 0;
    loop {
        next.fill(EMPTY);
        for &layout in now.iter().filter(|&&layout| layout != EMPTY) {
            if Klotski.is_goal(layout) {
                return moves;
            }
            Klotski.successors(layout, None, |_, layout, _| {
                let layout = Klotski.canonical(layout);
                if before[slot(before, layout)] == EMPTY && now[slot(now, layout)] == EMPTY {
                    next[slot(next, layout)] = layout;
                }
            });
        }
        (before, now, next, moves) = (now, next, before, moves + 1);
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut LAYERS: [Layer; 3] = [[EMPTY; SLOTS]; 3];
    let status = measure(size_of_val(LAYERS), &mut |_| {
        let cost = fewest_moves(black_box(problem::START), LAYERS);
        Status::Solved { cost, optimal: true }
    });
    exit(is_optimal(status, problem::HOST.cost))
}
