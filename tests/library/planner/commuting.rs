//! Moves that commute, beside the table, symmetry, detours and costs of zero.

use fastrand::Rng;
use tinyida::{Options, Planner, Puzzle, Status};
use tinyida_check::{Fault, check_puzzle};

const POSITIONS: u32 = 4;

/// Three alike dials, each of which turns along the edges of one random graph.
struct Dials {
    /// For each move: a dial, its position before and after, and the cost.
    moves: Vec<(usize, u32, u32, u32)>,
    goal: [u32; 3],
    /// Whether moves of two dials are said to commute, and whether those of one are too.
    commutes: (bool, bool),
}

impl Dials {
    fn random(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let (mut moves, costs) = (Vec::new(), [1..2, 0..2, 1..4][rng.usize(..3)].clone());
        for _ in 0..rng.usize(4..9) {
            let (from, to, cost) =
                (rng.u32(..POSITIONS), rng.u32(..POSITIONS), rng.u32(costs.clone()));
            moves.extend((0..3).map(|dial| (dial, from, to, cost)));
        }
        rng.shuffle(&mut moves);
        let mut goal = [(); 3].map(|()| rng.u32(..POSITIONS));
        goal.sort();
        Self { moves, goal, commutes: (true, false) }
    }

    /// Whether a dial gets from one position to another in one move or none, for at most this cost.
    fn has_short_cut(&self, from: u32, to: u32, cost: u32) -> bool {
        from == to || self.moves.iter().any(|it| (it.1, it.2) == (from, to) && it.3 <= cost)
    }
}

impl Puzzle for Dials {
    type State = [u32; 3];
    type Move = u8;

    fn successors(&self, at: [u32; 3], last: Option<u8>, mut add: impl FnMut(u8, [u32; 3], u32)) {
        let last = last.map(|step| self.moves[usize::from(step)]);
        // In the order of their words, even a table that skips ties would lose no plan.
        for (step, &(dial, from, to, cost)) in self.moves.iter().enumerate().rev() {
            let is_detour =
                last.is_some_and(|it| it.0 == dial && self.has_short_cut(it.1, to, it.3 + cost));
            if at[dial] == from && !is_detour {
                let mut next = at;
                next[dial] = to;
                add(step as u8, next, cost);
            }
        }
    }

    fn is_goal(&self, at: [u32; 3]) -> bool {
        self.canonical(at) == self.goal
    }

    fn canonical(&self, mut at: [u32; 3]) -> [u32; 3] {
        at.sort();
        at
    }

    fn commute(&self, first: u8, second: u8) -> bool {
        let [first, second] = [first, second].map(|step| self.moves[usize::from(step)].0);
        if first == second { self.commutes.1 } else { self.commutes.0 }
    }
}

#[test]
fn one_order_loses_no_plan_at_any_size_of_memory() {
    let mut depth_first = 0;
    for seed in 0..400 {
        let dials = Dials::random(seed);
        let optimum = check_puzzle(&dials, [0; 3], 100).unwrap().cost;
        for words in (20..150).step_by(3) {
            let mut memory = vec![0; words];
            let mut planner = Planner::new(&dials, [0; 3], &mut memory, Options::new());
            let cost = match planner.step(200_000) {
                Status::Solved { cost, optimal: true } => Some(cost.into()),
                Status::Unsolvable => None,
                _ => continue,
            };
            assert_eq!(cost, optimum, "seed {seed} in {words} words");
            depth_first += usize::from(planner.went_depth_first() && cost.is_some());
        }
    }
    assert!(depth_first > 1000, "{depth_first}");
}

#[test]
fn the_later_plans_have_only_one_order() {
    let moves = (0..3).map(|dial| (dial, 0, 1, 1)).collect::<Vec<_>>();
    // The first plan has the order of the successors, and the one other that of the words.
    for (commutes, count) in [(false, 6), (true, 2)] {
        let dials = Dials { moves: moves.clone(), goal: [1; 3], commutes: (commutes, false) };
        let mut memory = [0; 256];
        let (mut planner, mut plans) =
            (Planner::new(dials, [0; 3], &mut memory, Options::new()), 0);
        while let Status::Solved { .. } = planner.step(10_000) {
            plans += 1;
            planner.next_plan();
        }
        assert_eq!(plans, count);
    }
}

#[test]
fn the_checker_names_moves_that_cannot_change_places() {
    let moves =
        vec![(0, 1, 2, 1), (1, 1, 2, 1), (2, 1, 2, 1), (0, 0, 1, 1), (1, 0, 1, 1), (2, 0, 1, 1)];
    let dials = Dials { moves, goal: [2; 3], commutes: (true, true) };
    let fault = Fault::NotCommuting { before: [0, 0, 0], state: [0, 0, 1], successor: [0, 0, 2] };
    assert_eq!(check_puzzle(&dials, [0; 3], 100), Err(fault));
}
