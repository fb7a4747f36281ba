//! The measuring code alone.

#![no_std]
#![no_main]

use tinyida::Status;
use tinyida_footprint::{exit, measure};

#[cortex_m_rt::entry]
fn main() -> ! {
    exit(measure(0, &mut |_| Status::Unsolvable) == Status::Unsolvable)
}
