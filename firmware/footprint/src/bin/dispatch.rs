//! The dispatcher in a small warehouse. A slice is one whole tick.

#![no_std]
#![no_main]

#[path = "../warehouse.rs"]
mod warehouse;

use cortex_m_semihosting::hprintln;
use tinyida::Status;
use tinyida_footprint::{exit, measure};
use warehouse::{Shift, TICKS, WORDS};

include!(concat!(env!("OUT_DIR"), "/dispatch.rs"));

const BYTES: usize = size_of::<[u32; WORDS]>() + size_of::<Shift<'_>>();
const _: () = assert!(BYTES <= 12 * 1024);

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MEMORY: [u32; WORDS] = [0; WORDS];
    let Ok(mut shift) = Shift::new(MEMORY) else { exit(false) };
    measure(BYTES, &mut |_| match shift.tick() {
        Ok(()) if shift.ticks < TICKS => Status::Running,
        _ => Status::Solved { cost: 0, optimal: false },
    });
    hprintln!("{} jobs given in {} ticks", shift.jobs, shift.ticks);
    exit((shift.ticks, shift.jobs, shift.moves) == HOST)
}
