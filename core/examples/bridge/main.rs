//! Unequal move costs, and a search that shares its thread with another async task.

mod domain;

use std::cell::Cell;

use domain::{Bridge, MINUTES, START};
use futures_lite::future::{block_on, or, yield_now};
use tinyida::{Domain, Options, Search, Status, words_needed};

const DEPTH: usize = 64;

/// Works on any executor, Embassy included. Dropping the future cancels the search.
async fn solve<D: Domain>(search: &mut Search<'_, D>) -> Status {
    while search.step(200) == Status::Running {
        yield_now().await;
    }
    search.status()
}

/// The result, and how many turns another task got meanwhile.
fn cross() -> (Status, u32) {
    let mut memory = [0; words_needed::<Bridge>(DEPTH, 300)];
    let mut search = Search::new(Bridge, START, &mut memory, DEPTH, Options::new());
    let turns = Cell::new(0);
    let other_task = async {
        loop {
            turns.set(turns.get() + 1);
            yield_now().await;
        }
    };
    let status = block_on(or(solve(&mut search), other_task));
    for ([quicker, slower], way) in search.plan().zip(["over", "back"].iter().cycle()) {
        let company =
            if quicker == slower { String::new() } else { format!(" with {}", MINUTES[quicker]) };
        println!("{} goes {way}{company}", MINUTES[slower]);
    }
    (status, turns.get())
}

fn main() {
    let (status, turns) = cross();
    println!("{status:?}; the other task ran {turns} times");
}

#[test]
fn the_crossing_is_quickest_and_the_other_task_runs() {
    let (status, turns) = cross();
    assert_eq!(status, Status::Solved { cost: 55, optimal: true });
    assert!(turns > 1);
}
