//! Fleets against breadth-first search, and on maps that are too large for it.
//!
//! The oracle can take only a few robots, which a joint search would get. So small worlds are given
//! an annex: a room of their own that either makes the joint search too large for the memory, or
//! holds so many idle robots that they do not pack into a key.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use tinyida::grid::{
    Cell, Following, MAX_FLEET, MAX_STEPS, Map, Problem, ProblemError, Robot, words_needed,
};
use tinyida::{Options, Status, Weight};

use crate::support::seeded;
use crate::support::world::{Solved, World, assert_sound, hall, plan_of, worlds};

const ANNEX_CELLS: usize = 200;
/// Too few for the graph of a world with its annex.
const FLEET_WORDS: usize = 1500;

fn with_annex(world: &World, idle_robots: usize) -> World {
    let (mut world, width, first_row) = (world.clone(), world.rows[0].len(), world.rows.len() + 1);
    world.rows.push("#".repeat(width));
    world.rows.extend(vec![".".repeat(width); ANNEX_CELLS / width + 1]);
    let idle = (0..idle_robots)
        .map(|it| Cell { x: (it % width) as u16, y: (first_row + it / width) as u16 });
    world.starts.extend(idle.clone());
    world.goals.extend(idle);
    world
}

fn solve_briefly(world: &World, words: usize, options: Options, slice: u32) -> Solved {
    world.solve_until(words, options, slice, |solver| solver.stats().generated > 15_000)
}

fn longest_solo(world: &World) -> Option<u32> {
    let alone = |(&start, &goal)| World { starts: vec![start], goals: vec![goal], ..world.clone() };
    world
        .starts
        .iter()
        .zip(&world.goals)
        .map(alone)
        .try_fold(0, |most, it| Some(it.fewest_steps()?.max(most)))
}

/// The router and its bounds alone. They are incomplete, so this also counts what they achieve.
#[test]
fn a_fleet_alone_is_never_wrong_and_mostly_right() {
    let mut runner = TestRunner::new(seeded(1));
    let (mut solvable, mut proven, mut raised) = (0, 0, [0; 2]);
    let kinds =
        prop_oneof![rooms(), worlds(8..=40, 2..=2), worlds(8..=22, 3..=3), worlds(8..=12, 4..=4)];
    for _ in 0..600 {
        let world = kinds.new_tree(&mut runner).unwrap().current();
        let (fewest, annexed) = (world.fewest_steps(), with_annex(&world, 0));
        let solved = solve_briefly(&annexed, FLEET_WORDS, Options::new(), 1000);
        assert_sound(&annexed, &solved, fewest);
        if let Status::Solved { cost, .. } = solved.status {
            assert_eq!(Some(cost), fewest, "{world:?}");
            annexed.assert_tidy(&solved.plan);
            proven += 1;
            raised[usize::from(world.following)] += usize::from(fewest > longest_solo(&world));
        }
        solvable += usize::from(fewest.is_some());
    }
    assert!(
        3 * proven > 2 * solvable && raised.iter().all(|&it| it > 10),
        "{proven} of {solvable}, {raised:?}"
    );
}

#[test]
fn a_weight_bounds_the_steps() {
    let (mut runner, mut plans) = (TestRunner::new(seeded(1)), 0);
    let cases = (worlds(8..=14, 2..=3), 101..300u16, any::<bool>());
    for _ in 0..250 {
        let (world, percent, anytime) = cases.new_tree(&mut runner).unwrap().current();
        let weight = Weight::from_percent(percent).unwrap();
        let (annexed, options) = (with_annex(&world, 20), Options::new().anytime(anytime));
        let solved = solve_briefly(&annexed, 20_000, options.weight(weight), 1000);
        assert_sound(&annexed, &solved, world.fewest_steps());
        if let Status::Solved { cost, .. } = solved.status {
            assert!(100 * cost <= u32::from(percent) * solved.lower_bound, "{world:?}");
            annexed.assert_tidy(&solved.plan);
            plans += 1;
        }
    }
    assert!(plans > 75, "{plans}");
}

/// Two rooms, joined by one corridor or two, with robots that start and end anywhere.
fn rooms() -> impl Strategy<Value = World> {
    (1..5usize, 2..=3usize, any::<bool>(), any::<u64>()).prop_map(
        |(length, robots, is_ring, seed)| {
            let row = |between: &str| format!("..{}..", between.repeat(length));
            let mut rows = vec![row("."), row("#"), row("#")];
            rows.extend(is_ring.then(|| row(".")));
            World::populated(rows, robots, &mut fastrand::Rng::with_seed(seed))
        },
    )
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn queues_never_raise_the_bound_too_far(world in rooms()) {
        let annexed = with_annex(&world, 0);
        assert_sound(&annexed, &solve_briefly(&annexed, FLEET_WORDS, Options::new(), 1000), world.fewest_steps());
    }

    #[test]
    fn little_memory_never_gives_a_wrong_answer(
        world in worlds(6..=16, 1..=3), words in 0..250usize, idle in 0..12usize, anytime: bool,
    ) {
        let annexed = with_annex(&world, idle);
        let solved = solve_briefly(&annexed, words, Options::new().anytime(anytime), 1000);
        assert_sound(&annexed, &solved, world.fewest_steps());
        assert!(anytime || !matches!(solved.status, Status::Solved { optimal: false, .. }));
    }

    /// What the router cannot settle, a joint search of the robots in trouble does.
    #[test]
    fn a_conflict_in_a_fleet_is_searched_jointly(world in worlds(5..=16, 2..=3)) {
        let (annexed, fewest) = (with_annex(&world, 20), world.fewest_steps());
        let solved = annexed.solve_until(20_000, Options::new(), 1000, |it| it.stats().generated > 3_000_000);
        assert_sound(&annexed, &solved, fewest);
        let wanted = fewest.map_or(Status::Unsolvable, |cost| Status::Solved { cost, optimal: true });
        prop_assert_eq!(solved.status, wanted);
        if fewest.is_some() {
            annexed.assert_tidy(&solved.plan);
        }
    }

    #[test]
    fn anytime_plans_are_whole_and_get_shorter(world in worlds(8..=14, 2..=4), idle in prop::sample::select(vec![0, 20])) {
        let (annexed, fewest) = (with_annex(&world, idle), world.fewest_steps());
        let (mut last, words) = (Vec::new(), if idle == 0 { FLEET_WORDS } else { 20_000 });
        let solved = annexed.solve_until(words, Options::new().anytime(true), 300, |solver| {
            let plan = plan_of(solver);
            assert!(plan == last || (annexed.is_legal(&plan) && (last.is_empty() || plan.len() <= last.len())));
            last = plan;
            solver.stats().generated > 15_000
        });
        assert_sound(&annexed, &solved, fewest);
    }

    #[test]
    fn slices_change_nothing(world in worlds(8..=14, 2..=3), slice in 1..30u32, anytime: bool) {
        let (annexed, options) = (with_annex(&world, 20), Options::new().anytime(anytime));
        let solve = |slice| annexed.solve_until(20_000, options, slice, |_| false);
        prop_assert_eq!(solve(slice), solve(100_000));
    }
}

/// With its guard, a row of these maps ends before, on and after the end of a word.
#[test]
fn less_memory_gives_as_short_and_tidy_a_plan() {
    for (seed, width) in [7, 30, 31, 32, 63].into_iter().enumerate() {
        let world = hall(width, 300 / width + 3, 24, seed as u64);
        let ample = words_needed(width as u16, world.rows.len() as u16, 24, 80);
        let solved = world.solve(ample);
        assert!(
            matches!(solved.status, Status::Solved { optimal: true, .. })
                && world.is_legal(&solved.plan)
        );
        world.assert_tidy(&solved.plan);
        let cramped = world.solve(ample / 2);
        assert_eq!(cramped.status, solved.status);
        world.assert_tidy(&cramped.plan);
    }
}

#[test]
fn a_weighted_anytime_search_ends_with_a_tidy_plan() {
    let options = Options::new().weight(Weight::from_percent(200).unwrap()).anytime(true);
    for seed in 0..60 {
        let world = hall(9, 7, 14, seed);
        let solved = world.solve_until(20_000, options, 1000, |_| false);
        assert!(world.is_legal(&solved.plan));
        world.assert_tidy(&solved.plan);
    }
}

/// The walls make a plane so large that only the joint search fits.
#[test]
fn an_anytime_search_needs_no_fleet() {
    let mut rows = vec!["aB.....Ab".to_string(), "##.######".into()];
    rows.extend(vec!["#".repeat(9); 2000]);
    let world = World::drawn(&rows.iter().map(String::as_str).collect::<Vec<_>>(), true);
    let solved = world.solve_until(1000, Options::new().anytime(true), 1, |_| false);
    assert_eq!(
        solved.status,
        Status::Solved { cost: world.fewest_steps().unwrap(), optimal: true }
    );
}

#[test]
fn one_robot_needs_only_a_few_planes() {
    let mut world = hall(63, 64, 1, 0);
    (world.starts, world.goals) = (vec![Cell { x: 0, y: 0 }], vec![Cell { x: 62, y: 62 }]);
    let solved = world.solve(5 * 64 * 64 / 32);
    assert_eq!(solved.status, Status::Solved { cost: 124, optimal: true });
    assert!(world.is_legal(&solved.plan));
}

#[test]
fn two_swap_between_large_rooms() {
    let mut rows = vec![format!("{0}{1}{0}", ".".repeat(40), "#".repeat(9)); 40];
    rows[0] = ".".repeat(89);
    let at = |x, y| Cell { x, y };
    let (starts, goals) = (vec![at(39, 5), at(49, 10)], vec![at(49, 8), at(39, 15)]);
    for (following, gap) in [(true, 1), (false, 2)] {
        let world =
            World { rows: rows.clone(), starts: starts.clone(), goals: goals.clone(), following };
        // The second is better first: 10 steps to the corridor, 10 each through it, and 8 home.
        let solved =
            world.solve_until(1 << 18, Options::new(), 1000, |it| it.stats().generated > 300_000);
        assert_eq!(solved.status, Status::Solved { cost: 38 + gap, optimal: true });
    }
}

#[test]
fn robots_queue_at_a_door() {
    let mut rows = vec![".........#.........".to_string(); 9];
    rows[4] = ".".repeat(19);
    // Nine robots are each 5 steps from the cell before the door, and their goals from the one after.
    let ring = |door: i32, side: i32| {
        (0..9)
            .map(|y| Cell { x: (door + side * (5 - (y - 4i32).abs())) as u16, y: y as u16 })
            .collect()
    };
    for (following, gap) in [(true, 1), (false, 2)] {
        let world =
            World { rows: rows.clone(), starts: ring(8, -1), goals: ring(10, 1), following };
        let solved =
            world.solve_until(20_000, Options::new(), 1000, |it| it.stats().generated > 300_000);
        assert_eq!(solved.status, Status::Solved { cost: 5 + 8 * gap + 2 + 5, optimal: true });
        world.assert_tidy(&solved.plan);
    }
}

#[test]
fn a_problem_that_cannot_be_decided_in_its_memory_ends() {
    let end = |world: &World, anytime| {
        world.solve_until(FLEET_WORDS, Options::new().anytime(anytime), 10_000, |it| {
            it.reports().map(|it| it.spent).sum::<u64>() > 50_000_000
        })
    };
    let stuck = with_annex(&World::drawn(&["aB..Ab"], true), 0);
    assert_eq!(end(&stuck, false).status, Status::OutOfMemory);
    // This one has a plan, which repairs could try to shorten for ever.
    let far_alcove = with_annex(&World::drawn(&["aBAb.......", "#########.#"], true), 0);
    assert_eq!(end(&far_alcove, false).status, Status::OutOfMemory);
    assert!(matches!(end(&far_alcove, true).status, Status::Solved { optimal: false, .. }));
    assert_eq!(stuck.solve(20_000).status, Status::Unsolvable);
}

#[test]
fn without_fleets_there_are_no_sweeps_and_no_anytime_plans() {
    let (world, options) = (hall(63, 64, 1, 0), Options::new().fleets(false).anytime(true));
    assert_eq!(world.solve_until(1000, options, 1000, |_| false).status, Status::OutOfMemory);
    let world = World::drawn(&["aB.....Ab", "##.######"], true);
    let solved = world.solve_until(1000, options, 1, |it| it.best_cost().is_some());
    assert!(matches!(solved.status, Status::Solved { optimal: true, .. }));
}

#[test]
fn the_bound_starts_at_the_manhattan_distance() {
    let world = World::drawn(&["a..#.", "...#A"], true);
    assert_eq!(world.solve_until(1000, Options::new(), 0, |_| true).lower_bound, 5);
}

#[test]
fn a_plan_of_too_many_steps_is_out_of_depth() {
    let row = |y: usize| match y % 4 {
        1 => "#".repeat(399) + ".",
        3 => ".".to_string() + &"#".repeat(399),
        _ => ".".repeat(400),
    };
    let (starts, goals) = (vec![Cell { x: 0, y: 0 }], vec![Cell { x: 0, y: 340 }]);
    let world = World { rows: (0..341).map(row).collect(), starts, goals, following: true };
    let solved = world.solve(1 << 21);
    assert_eq!((solved.status, solved.lower_bound > MAX_STEPS), (Status::OutOfDepth, true));
}

/// The work is the same on every machine, and stands in for the time.
#[test]
fn anytime_makes_a_proof_at_most_twice_as_slow() {
    let (mut plain, mut anytime) = (Vec::new(), Vec::new());
    for seed in 0..40 {
        let world = hall(7 + seed as usize % 9, 7, 3 + seed as usize % 16, seed);
        let solve = |anytime| {
            world.solve_until(1 << 16, Options::new().anytime(anytime), 1000, |it| {
                it.stats().generated > 200_000
            })
        };
        if let Solved { status: Status::Solved { .. }, work, .. } = solve(false) {
            plain.push(work);
            anytime.push(solve(true).work);
        }
    }
    // A first turn may go to another strategy, however easy the proof is.
    let is_quick = |(&plain, &anytime): (&u64, &u64)| anytime <= 2 * plain + 20_000;
    assert!(plain.len() > 30 && plain.iter().zip(&anytime).all(is_quick), "{plain:?} {anytime:?}");
}

#[test]
fn a_fleet_that_packs_does_as_well_as_with_robots_parked_beside_it() {
    let (mut alone, mut parked) = (0, 0);
    for seed in 0..30 {
        let world = hall(7, 5, 8, seed);
        let work = |world: &World| {
            world
                .solve_until(1 << 18, Options::new(), 1000, |it| it.stats().generated > 300_000)
                .work
        };
        (alone, parked) = (alone + work(&world), parked + work(&with_annex(&world, 20)));
    }
    assert!(alone <= 2 * parked, "{alone} against {parked}");
}

/// Released firmware sizes its arrays by it.
#[test]
fn words_needed_has_not_grown_and_is_enough() {
    let released = |width: usize, height: usize, robots: usize, steps: usize| {
        let plane = ((width + 1) * height).div_ceil(32) + 2 * ((width + 1) / 32 + 1);
        let fleet = (steps + 3) * (1 + 2 * plane)
            + 2 * (robots * steps).div_ceil(4)
            + 4 * robots
            + 5 * plane;
        let cells = width * height;
        let joint = 8 * cells + (cells * robots).div_ceil(2) + (steps + 1) * (robots + 14);
        let bits = (cells.max(2) - 1).ilog2() as usize + 1;
        if (2..=16.min(64 / bits)).contains(&robots) { fleet.max(joint) } else { fleet }
    };
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..10_000 {
        let sizes =
            [12, 12, 10, 15].map(|bits| 1 + (random.u16(..1 << bits) >> random.u16(..bits)));
        let ([width, height, robots, steps], wide) = (sizes, sizes.map(usize::from));
        assert!(
            words_needed(width, height, robots, steps)
                <= released(wide[0], wide[1], wide[2], wide[3]),
            "{sizes:?}"
        );
    }
    for (side, robots) in [(32, 1), (200, 1), (32, 60), (200, 20)] {
        let world = hall(side, side, robots, 2);
        let solved =
            world.solve(words_needed(side as u16, side as u16, robots as u16, 2 * side as u16));
        assert!(matches!(solved.status, Status::Solved { optimal: true, .. }));
        if side == 32 {
            world.assert_tidy(&solved.plan);
        }
    }
    assert!(
        4 * words_needed(32, 32, 1, 64) < 5 * 1024
            && 4 * words_needed(1000, 1000, 1, 2000) < 20 << 20
    );
}

#[test]
fn ten_thousand_robots_are_planned_and_no_more() {
    let world = World { following: true, ..hall(210, 210, MAX_FLEET, 1) };
    let solved = world
        .solve_until(1 << 25, Options::new().anytime(true), 100_000, |it| it.best_cost().is_some());
    assert!(solved.plan.len() > solved.lower_bound as usize);

    let (map, robot) =
        (Map::new(1, 1, &[1]).unwrap(), Robot { start: Cell::default(), goal: Cell::default() });
    let refusal = Problem::fleet(map, &[robot; MAX_FLEET + 1], Following::Allowed).unwrap_err();
    assert_eq!(refusal, ProblemError::TooManyRobots(MAX_FLEET));
}
