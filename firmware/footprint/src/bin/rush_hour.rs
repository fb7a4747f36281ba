//! The hardest level of Rush Hour as a `Domain`.

#![no_std]
#![no_main]

#[path = "../../../../core/examples/rush_hour/domain.rs"]
#[expect(dead_code, reason = "no player moves here")]
mod domain;

use domain::{HARDEST, RushHour};
use tinyida::{Options, Search, words_needed};
use tinyida_footprint::{exit, is_optimal, measure};

const DEPTH: usize = 60;
const WORDS: usize = words_needed::<RushHour>(DEPTH, 3900);

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MEMORY: [u32; WORDS] = [0; WORDS];
    let Some((rules, start)) = RushHour::parse(HARDEST) else { exit(false) };
    let mut search = Search::new(rules, start, MEMORY, DEPTH, Options::new());
    exit(is_optimal(measure(size_of_val(&search), &mut |budget| search.step(budget)), 51))
}
