//! Eight pancakes as a `Domain`.

#![no_std]
#![no_main]

#[path = "../../../../core/examples/in_place/pancakes.rs"]
mod pancakes;

use pancakes::Pancakes;
use tinyida::{Options, Search, words_needed};
use tinyida_footprint::{exit, measure};

const DEPTH: usize = 12;
const WORDS: usize = words_needed::<Pancakes>(DEPTH, 200);

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MEMORY: [u32; WORDS] = [0; WORDS];
    let mut stack = core::hint::black_box([3, 7, 0, 5, 2, 6, 1, 4]);
    let mut search = Search::new(Pancakes, stack, MEMORY, DEPTH, Options::new());
    measure(size_of_val(&search), &mut |budget| search.step(budget));
    search.plan().for_each(|count| stack[..count].reverse());
    exit(stack.is_sorted())
}
