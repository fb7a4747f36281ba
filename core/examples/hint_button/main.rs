//! The program of `docs/embedding.md`: a hint button in a 60 Hz loop.

mod pancakes;

use pancakes::{Pancakes, Stack};
use static_cell::ConstStaticCell;
use tinyida::{Options, Search, Status, bytes_needed, words_needed};

const DEPTH: usize = 12;
const ENTRIES: usize = 200;
const WORDS: usize = words_needed::<Pancakes>(DEPTH, ENTRIES);
const _: () = assert!(bytes_needed::<Pancakes>(DEPTH, ENTRIES) <= 2048);

static MEMORY: ConstStaticCell<[u32; WORDS]> = ConstStaticCell::new([0; WORDS]);

/// Units of search in one frame.
const BUDGET: u32 = 100;

struct HintButton {
    search: Search<'static, Pancakes>,
    thinking: bool,
}

impl HintButton {
    fn new(stack: Stack) -> Self {
        let search = Search::new(Pancakes, stack, MEMORY.take(), DEPTH, Options::new());
        Self { search, thinking: false }
    }

    fn press(&mut self, stack: Stack) {
        self.search.restart(stack);
        self.thinking = true;
    }

    fn cancel(&mut self) {
        self.thinking = false;
    }

    /// Call this once a frame. It gives the hint on the frame in which it is found.
    fn tick(&mut self) -> Option<usize> {
        if !self.thinking || self.search.step(BUDGET) == Status::Running {
            return None;
        }
        self.thinking = false;
        self.search.plan().next()
    }
}

fn main() {
    let mut stack: Stack = [3, 7, 0, 5, 2, 6, 1, 4];
    let mut button = HintButton::new(stack);

    // The player asks, then moves without waiting: that hint would be stale.
    button.press(stack);
    stack[..2].reverse();
    button.cancel();
    assert_eq!(button.tick(), None);

    button.press(stack);
    for frame in 0..600 {
        if let Some(count) = button.tick() {
            stack[..count].reverse();
            println!("frame {frame}: flip {count}, giving {stack:?}");
            button.press(stack);
        }
        // Firmware would draw here, and wait for its 60 Hz timer.
    }
    assert!(stack.is_sorted());
}

#[test]
fn the_domain_keeps_the_rules() {
    let report = tinyida_check::check(&Pancakes, [3, 7, 0, 5, 2, 6, 1, 4], 50_000).unwrap();
    assert_eq!(report.states, 40_320);
}

#[test]
fn following_the_hints_sorts_the_stack() {
    main();
}
