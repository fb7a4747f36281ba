//! The examples' rules under the checker and against plain oracles.
//!
//! These tests are here because a packaged example cannot depend on the checker.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use fastrand::Rng;
use tinyida::patterns::Database;
use tinyida::{Options, Planner, Puzzle, Status};
use tinyida_check::{check, check_puzzle};

#[path = "../../core/examples"]
#[allow(dead_code, reason = "the examples' programs use the rest")]
mod sources {
    pub mod bridge {
        pub mod domain;
    }
    pub mod cube {
        pub mod rules;
        pub mod tables;
    }
    pub mod in_place {
        pub mod pancakes;
    }
    pub mod klotski {
        pub mod layout;
        pub mod rules;
    }
    pub mod maze {
        pub mod drawing;
        pub mod rules;
    }
    pub mod rush_hour {
        pub mod domain;
    }
    pub mod sokoban {
        pub mod rules;
        pub mod xsb;
    }
}

use sources::{bridge, cube, in_place, klotski, maze, rush_hour, sokoban};

/// The planner's cost, or `None` if it proves that there is no plan.
fn planned<P: Puzzle>(puzzle: &P, start: P::State, bytes: usize) -> Option<u64> {
    match Planner::new(puzzle, start, &mut vec![0; bytes / 4], Options::new()).step(2_000_000) {
        Status::Solved { cost, optimal: true } => Some(cost.into()),
        Status::Unsolvable => None,
        status => panic!("{status:?} from {start:?}"),
    }
}

/// Each state within `most` moves of the start, with its distance.
fn breadth_first<S: Copy + Eq + Hash>(
    start: S,
    most: u64,
    successors: impl Fn(S) -> Vec<S>,
) -> HashMap<S, u64> {
    let (mut distances, mut queue) = (HashMap::from([(start, 0)]), VecDeque::from([(start, 0)]));
    while let Some((state, distance)) = queue.pop_front().filter(|it| it.1 < most) {
        for next in successors(state) {
            distances.entry(next).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    distances
}

fn lines(text: &str) -> Vec<&str> {
    text.lines().collect()
}

#[test]
fn the_domains_keep_the_rules() {
    let pancakes = check(&in_place::pancakes::Pancakes, [3, 7, 0, 5, 2, 6, 1, 4], 50_000);
    assert_eq!(pancakes.unwrap().states, 40_320);
    assert_eq!(check(&bridge::domain::Bridge, bridge::domain::START, 1000).unwrap().cost, Some(55));
    let (rules, start) = rush_hour::domain::RushHour::parse(rush_hour::domain::HARDEST).unwrap();
    assert_eq!(check(&rules, start, 10_000).unwrap().cost, Some(51));
}

#[test]
fn klotski_keeps_the_rules() {
    let start = klotski::layout::parse(&lines(klotski::layout::SAMPLE)).unwrap();
    assert_eq!(check_puzzle(&klotski::rules::Klotski, start, 30_000).unwrap().cost, Some(81));
}

#[test]
fn mazes_with_walls_taken_out_keep_the_rules_and_fit_8_kib() {
    for seed in 0..30 {
        let rng = &mut Rng::with_seed(seed);
        let thinned = |it| if it == '|' && rng.u64(..30) < seed { ' ' } else { it };
        let text: String = maze::drawing::SAMPLE.chars().map(thinned).collect();
        let (rules, start) = maze::drawing::parse(&lines(&text)).unwrap();
        assert_eq!(planned(&rules, start, 8192), check_puzzle(&rules, start, 1024).unwrap().cost);
    }
}

#[test]
fn sokoban_agrees_with_a_search_step_by_step() {
    const SIDE: usize = 7;
    let mut solvable = 0;
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let is_inside =
            |at: &usize| [at % SIDE, at / SIDE].iter().all(|it| (1..SIDE - 1).contains(it));
        let mut floor: Vec<usize> = (0..SIDE * SIDE).filter(is_inside).collect();
        rng.shuffle(&mut floor);
        floor.truncate(rng.usize(20..=25));
        let (player, count) = (floor[0], rng.usize(1..=3));
        let set = |cells: &[usize]| cells.iter().fold(0u64, |set, cell| set | 1 << cell);
        let (boxes, goals) = (set(&floor[1..=count]), set(&floor[rng.usize(..4)..][..count]));
        let (floor, has) = (set(&floor), |set: u64, cell: usize| set >> cell & 1 != 0);

        let steps = |(player, boxes): (usize, u64)| {
            let step = |by: isize| {
                let (to, beyond) =
                    (player.wrapping_add_signed(by), player.wrapping_add_signed(2 * by));
                match (has(floor, to), has(boxes, to)) {
                    (false, _) => None,
                    (true, false) => Some((to, boxes)),
                    (true, true) => {
                        has(floor & !boxes, beyond).then(|| (to, boxes ^ set(&[to, beyond])))
                    }
                }
            };
            [1, -1, SIDE as isize, -(SIDE as isize)].into_iter().filter_map(step).collect()
        };
        let reached = breadth_first((player, boxes), u64::MAX, steps);
        let optimum = reached.into_iter().filter(|it| it.0.1 == goals).map(|it| it.1).min();

        let symbol = |cell| match (has(floor, cell), cell == player, has(boxes, cell)) {
            (false, ..) => '#',
            (_, true, _) => ['@', '+'][usize::from(has(goals, cell))],
            (_, _, true) => ['$', '*'][usize::from(has(goals, cell))],
            _ => [' ', '.'][usize::from(has(goals, cell))],
        };
        let row = |y| (0..SIDE).map(|x| symbol(y * SIDE + x)).chain(['\n']).collect::<String>();
        let text: String = (0..SIDE).map(row).collect();
        let (rules, start) = sokoban::xsb::parse(&lines(&text)).unwrap();
        assert_eq!(check_puzzle(&rules, start, 50_000).unwrap().cost, optimum, "{text}");
        assert_eq!(planned(&rules, start, 32 * 1024), optimum, "{text}");
        solvable += usize::from(optimum.is_some_and(|steps| steps > 0));
    }
    assert!(solvable > 30, "{solvable}");
}

#[test]
fn the_cube_agrees_with_breadth_first_search() {
    let bytes = [cube::tables::orders().unwrap(), cube::tables::twists().unwrap()];
    let [orders, twists] = bytes.each_ref().map(|it| Database::new(it).unwrap());
    let rules = cube::rules::Cube { orders, twists };
    let turns = |state| {
        let mut all = Vec::new();
        cube::rules::turns(state, None, |_, next, _| all.push(next));
        all
    };
    let distances = breadth_first(cube::rules::SOLVED, 6, turns);
    // This is the known number of positions within six face turns.
    assert_eq!(distances.len(), 62_360);
    for (&state, &distance) in &distances {
        assert!(distance >= rules.estimate(state).into());
        if state % 101 == 0 {
            assert_eq!(planned(&rules, state, 1024), Some(distance));
        }
    }
}
