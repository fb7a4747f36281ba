//! The traditional Klotski layout, with the planner.

#![no_std]
#![no_main]

#[path = "../../../../core/examples/klotski/rules.rs"]
mod rules;

include!(concat!(env!("OUT_DIR"), "/klotski.rs"));

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MEMORY: [u32; WORDS] = [0; WORDS];
    tinyida_footprint::plan(rules::Klotski, START, MEMORY, &HOST)
}
