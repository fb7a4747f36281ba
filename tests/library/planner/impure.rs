//! A puzzle that breaks the rules may get a wrong answer, but each slice ends and nothing panics.

use std::cell::{Cell, RefCell};

use fastrand::Rng;
use tinyida::{AnytimePlanner, Options, Planner, Puzzle, Status, Weight};

const STATES: u32 = 200;
const SLICE: u32 = 50;
/// A unit makes a few dozen calls at most.
const MOST_CALLS_IN_A_SLICE: u32 = 100 * SLICE;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Method {
    Successors,
    IsGoal,
    Estimate,
    Canonical,
}

/// A ring with short cuts and no goal, some of whose methods now and then answer at random.
struct Fickle<'a> {
    impure: &'a [Method],
    /// One call in this many is random.
    rarity: u32,
    rng: RefCell<Rng>,
    calls: Cell<u32>,
}

impl Fickle<'_> {
    fn answer(&self, method: Method, pure: u32, below: u32) -> u32 {
        self.calls.set(self.calls.get() + 1);
        assert!(self.calls.get() <= MOST_CALLS_IN_A_SLICE, "the slice does not end");
        let rng = &mut self.rng.borrow_mut();
        let is_random = self.impure.contains(&method) && rng.u32(..self.rarity) == 0;
        if is_random { rng.u32(..below) } else { pure }
    }
}

impl Puzzle for Fickle<'_> {
    type State = u32;
    type Move = u8;

    fn successors(&self, state: u32, _: Option<u8>, mut add: impl FnMut(u8, u32, u32)) {
        for step in 0..self.answer(Method::Successors, 2, 4) {
            let next = self.answer(Method::Successors, (state + 1 + 2 * step) % STATES, STATES);
            add(step as u8, next, self.answer(Method::Successors, 1 + 4 * step, 9));
        }
    }

    fn is_goal(&self, _: u32) -> bool {
        self.answer(Method::IsGoal, 1, 40) == 0
    }

    fn estimate(&self, state: u32) -> u32 {
        self.answer(Method::Estimate, 1 + state % 2, 40).wrapping_sub(1)
    }

    fn canonical(&self, state: u32) -> u32 {
        self.answer(Method::Canonical, state, STATES)
    }
}

#[test]
fn every_slice_ends_whatever_the_methods_answer() {
    use Method::{Canonical, Estimate, IsGoal, Successors};
    let all = [Successors, IsGoal, Estimate, Canonical];
    for impure in all.chunks(1).chain([&all[..]]) {
        for seed in 0..300 {
            println!("{impure:?} with seed {seed}");
            let mut rng = Rng::with_seed(seed);
            let (mut memory, rarity) = (vec![0; rng.usize(..400)], 1 << rng.u32(..8));
            let options = Options::new().weight(Weight::from_percent(100 << rng.u8(..2)).unwrap());
            let puzzle = Fickle { impure, rarity, rng: rng.into(), calls: 0.into() };
            let mut planner = Planner::new(&puzzle, 1, &mut memory, options);
            for _ in 0..200 {
                puzzle.calls.set(0);
                let status = planner.step(SLICE);
                assert!(planner.hint().is_none_or(|hint| hint.first_move < 4));
                planner.next_plan();
                if status != Status::Running && planner.status() != Status::Running {
                    break;
                }
            }
            let mut planner = AnytimePlanner::new(&puzzle, 1, &mut memory, options);
            for state in 0..100 {
                puzzle.calls.set(0);
                planner.step(SLICE);
                assert!(planner.hint().is_none_or(|hint| hint.first_move < 4));
                planner.follow(1 + state / 5 % 7);
            }
        }
    }
}
