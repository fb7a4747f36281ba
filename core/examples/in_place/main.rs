//! The program of `docs/domain.md`: IDA* on one state that is edited in place.

mod pancakes;

use pancakes::Pancakes;
use tinyida::{Options, Search, Status, bytes_needed, words_needed};

const DEPTH: usize = 12;
const ENTRIES: usize = 200;
const _: () = assert!(bytes_needed::<Pancakes>(DEPTH, ENTRIES) <= 2048);

fn main() {
    let mut stack = [3, 7, 0, 5, 2, 6, 1, 4];
    let mut memory = [0; words_needed::<Pancakes>(DEPTH, ENTRIES)];
    let mut search = Search::new(Pancakes, stack, &mut memory, DEPTH, Options::new());
    while search.step(100) == Status::Running {
        // Feed the watchdog, draw a frame, or give up.
    }
    for count in search.plan() {
        stack[..count].reverse();
        println!("flip {count}, giving {stack:?}");
    }
    assert!(stack.is_sorted());
}

#[test]
fn the_plan_sorts_the_stack() {
    main();
}
