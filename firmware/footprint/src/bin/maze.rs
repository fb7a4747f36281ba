//! The sample maze, with the planner.

#![no_std]
#![no_main]

#[path = "../../../../core/examples/maze/rules.rs"]
mod rules;

include!(concat!(env!("OUT_DIR"), "/maze.rs"));

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MEMORY: [u32; WORDS] = [0; WORDS];
    tinyida_footprint::plan(&MAZE, START, MEMORY, &HOST)
}
