//! Robots against breadth-first search. Any unsound rule or estimate shows as a longer plan.

use proptest::prelude::*;
use tinyida::grid::{Cell, Following, Map, Problem, ProblemError, Robot, Solver, words_needed};
use tinyida::{Options, Status, Weight};

use crate::support::world::{Places, World, worlds};
use crate::support::{seeded, text};

const WORDS_IN_96K: usize = 24 * 1024;

#[track_caller]
fn assert_matches(world: &World, fewest: Option<u32>) {
    let solved = world.solve(WORDS_IN_96K);
    let wanted = fewest.map_or(Status::Unsolvable, |cost| Status::Solved { cost, optimal: true });
    assert_eq!(solved.status, wanted, "{world:#?}");
    if let Some(cost) = fewest {
        assert!(
            world.is_legal(&solved.plan) && solved.plan.len() == cost as usize + 1,
            "{world:#?}"
        );
        world.assert_best_routes(&solved.plan, true);
    }
}

/// One flood answers for many goals: the world's own, the farthest, and shuffles of that.
fn assert_matches_for_many_goals(world: &World) {
    let steps = world.flood(|_| false);
    let order = |places: &Places| places.iter().map(|it| (it.x, it.y)).collect::<Vec<_>>();
    let farthest = steps.iter().max_by_key(|(places, steps)| (**steps, order(places))).unwrap().0;
    let mut goals =
        vec![world.goals.clone(), farthest.clone(), farthest.clone(), world.starts.clone()];
    goals[2].rotate_left(1);
    goals[3].reverse();
    for goals in goals {
        assert_matches(
            &World { goals: goals.clone(), ..world.clone() },
            steps.get(&goals).copied(),
        );
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn up_to_three_match_the_oracle(world in worlds(2..=16, 1..=3)) {
        assert_matches_for_many_goals(&world);
    }

    #[test]
    fn two_in_long_corridors_match_the_oracle(world in worlds(20..=50, 2..=2)) {
        assert_matches_for_many_goals(&world);
    }

    #[test]
    fn four_match_the_oracle(world in worlds(4..=10, 4..=4)) {
        assert_matches_for_many_goals(&world);
    }

    #[test]
    fn five_in_a_crowd_match_the_oracle(world in worlds(5..=7, 5..=5)) {
        assert_matches_for_many_goals(&world);
    }

    #[test]
    fn little_memory_never_gives_a_wrong_answer(world in worlds(4..=12, 1..=4), words in 0..700usize) {
        let solved = world.solve_until(words, Options::new(), 500, |it| it.stats().generated > 20_000);
        let fewest = world.fewest_steps();
        match solved.status {
            Status::Solved { cost, optimal } => prop_assert!(optimal && Some(cost) == fewest && world.is_legal(&solved.plan)),
            Status::Unsolvable => prop_assert_eq!(fewest, None),
            _ => prop_assert!(fewest.is_none_or(|it| solved.lower_bound <= it) && solved.plan.is_empty()),
        }
    }

    #[test]
    fn slices_change_nothing(world in worlds(4..=14, 1..=4), slice in 1..20u32) {
        prop_assert_eq!(world.solve_until(3000, Options::new(), slice, |_| false), world.solve(3000));
    }

    #[test]
    fn a_weight_bounds_the_steps(world in worlds(4..=12, 1..=4), percent in 101..300u16) {
        let options = Options::new().weight(Weight::from_percent(percent).unwrap());
        let solved = world.solve_until(WORDS_IN_96K, options, 1000, |_| false);
        match (solved.status, world.fewest_steps()) {
            (Status::Solved { cost, optimal }, Some(fewest)) => {
                prop_assert!(world.is_legal(&solved.plan) && solved.plan.len() == cost as usize + 1);
                prop_assert!(100 * cost <= u32::from(percent) * fewest && solved.lower_bound <= fewest);
                prop_assert_eq!(optimal, cost == solved.lower_bound);
            }
            other => prop_assert_eq!(other, (Status::Unsolvable, None)),
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn three_in_long_corridors_match_the_oracle(world in worlds(20..=32, 3..=3)) {
        assert_matches_for_many_goals(&world);
    }

    #[test]
    fn four_in_corridors_match_the_oracle(world in worlds(12..=14, 4..=4)) {
        assert_matches_for_many_goals(&world);
    }
}

/// Rings, blocks joined by cells and bridges, and trees, from empty to full.
#[test]
fn solvability_is_exact_in_crowds() {
    let shapes: [&[&str]; 12] = [
        &["..", ".."],
        &["...", "..#"],
        &["...", "..."],
        &["....", "#..#"],
        &["....", "..##"],
        &["..#", "...", "#.."],
        &["...", ".#.", "..."],
        &["....", "...#"],
        &["..##", "....", "##.."],
        &["#.#", "...", "#.#"],
        &[".....", "#.#.#"],
        &["..#..", "..#.."],
    ];
    let mut random = fastrand::Rng::with_seed(1984);
    for rows in shapes {
        let cells = rows.concat().matches('.').count();
        for (robots, following) in (2..=cells).flat_map(|it| [(it, false), (it, true)]) {
            let rows: Vec<String> = rows.iter().map(|&row| row.into()).collect();
            let world = World { following, ..World::populated(rows.clone(), robots, &mut random) };
            let reached = world.flood(|_| false);
            let mut some: Vec<&Places> = reached.keys().collect();
            some.sort_by_key(|places| places.iter().map(|it| (it.x, it.y)).collect::<Vec<_>>());
            for turn in 0..60 {
                // Random goals, goals that can be reached, and those with two robots traded.
                let mut goals = some[random.usize(..some.len())].clone();
                match turn % 3 {
                    0 => goals = World::populated(rows.clone(), robots, &mut random).goals,
                    1 => goals.swap(random.usize(..robots), random.usize(..robots)),
                    _ => {}
                }
                let world = World { goals, ..world.clone() };
                let solved =
                    world.solve_until(4000, Options::new(), 50, |it| it.stats().expanded > 0);
                assert_eq!(
                    solved.is_solvable,
                    Some(reached.contains_key(&world.goals)),
                    "{world:#?}"
                );
            }
        }
    }
}

#[test]
fn a_full_ring_turns_only_with_following() {
    let mut world = World::drawn(&["ab", "dc"], true);
    world.goals = [1, 2, 3, 0].map(|robot| world.starts[robot]).into();
    assert_matches(&world, Some(1));
    assert_matches(&World { following: false, ..world }, None);
}

#[test]
fn six_robots_on_1024_cells_and_four_on_65536() {
    for (side, robots, words) in [(32, 6, WORDS_IN_96K), (256, 4, 1 << 20)] {
        let mut random = fastrand::Rng::with_seed(side as u64);
        for _ in 0..5 {
            let world = World::populated(vec![".".repeat(side); side], robots, &mut random);
            let apart = world
                .starts
                .iter()
                .zip(&world.goals)
                .map(|(a, b)| a.x.abs_diff(b.x) + a.y.abs_diff(b.y));
            let solved = world.solve(words);
            assert_eq!(
                solved.status,
                Status::Solved { cost: apart.max().unwrap().into(), optimal: true }
            );
            assert!(world.is_legal(&solved.plan));
        }
    }
}

/// Two must pass in a long corridor while four others idle in a room.
#[test]
fn idle_robots_do_not_slow_a_conflict_elsewhere() {
    let mut rows =
        vec![format!("aB{}Ab", ".".repeat(26)), format!("{}.{}", "#".repeat(6), "#".repeat(23))];
    rows.extend(vec![".".repeat(30); 20]);
    rows.push(format!("cdef{}FEDC", ".".repeat(22)));
    let world = World::drawn(&rows.iter().map(String::as_str).collect::<Vec<_>>(), true);
    let pair = World {
        starts: world.starts[..2].into(),
        goals: world.goals[..2].into(),
        rows: rows[..2].into(),
        following: true,
    };
    assert_matches(&world, pair.fewest_steps());
}

#[test]
fn bad_problems_are_refused() {
    let (map, at) = (Map::new(3, 1, &[0b1111_1011]).unwrap(), |x| Cell { x, y: 0 });
    let refusal = |ends: &[(u16, u16)]| {
        let robots: Vec<Robot> =
            ends.iter().map(|&(a, b)| Robot { start: at(a), goal: at(b) }).collect();
        Problem::new(map, &robots, Following::Allowed).unwrap_err()
    };
    assert_eq!(map.free_cells(), 2);
    assert_eq!(refusal(&[]), ProblemError::NoRobots);
    assert_eq!(refusal(&[(2, 0)]), ProblemError::BadStart(0));
    assert_eq!(refusal(&[(0, 3)]), ProblemError::BadGoal(0));
    assert_eq!(refusal(&[(0, 0), (0, 1)]), ProblemError::SharedStart(0, 1));
    assert_eq!(refusal(&[(0, 0), (1, 0)]), ProblemError::SharedGoal(0, 1));
    assert_eq!(refusal(&[(0, 0); 17]), ProblemError::TooManyRobots(16));
    assert_eq!(Map::new(0, 1, &[]), Err(ProblemError::MapSize));
    assert_eq!(Map::new(9, 1, &[0]), Err(ProblemError::MapBytes));
}

/// Maps that were made to be hard from the starts, with pair tables that are coarse in 10 KiB.
#[test]
fn work_grows_smoothly_as_memory_shrinks() {
    let (maps, answers) = (text("tests/cases/hard.in"), text("tests/cases/hard.out"));
    let lines: Vec<&str> = maps.lines().collect();
    let nodes = [96, 32, 16, 10, 8].map(|kib| {
        let solve = |(map, answer): (&[&str], &str)| {
            let world = World::drawn(&map[1..], true);
            let solved = world.solve(kib * 256);
            assert_eq!(
                solved.status,
                Status::Solved { cost: answer.parse().unwrap(), optimal: true }
            );
            assert!(world.is_legal(&solved.plan));
            solved.stats.generated
        };
        lines.chunks_exact(17).zip(answers.lines()).map(solve).sum::<u64>()
    });
    assert!(nodes.windows(2).all(|pair| pair[1] < 3 * pair[0]), "{nodes:?}");
}

#[test]
fn nine_robots_on_ten_cells() {
    let mut world = World::drawn(&["#.#.", "....", "....", "####"], false);
    world.starts = world.cells().filter(|&cell| world.is_free(cell)).take(9).collect();
    let steps = world.flood(|_| false);
    let order = |places: &Places| places.iter().map(|it| (it.x, it.y)).collect::<Vec<_>>();
    let (goals, &cost) =
        steps.iter().max_by_key(|(places, steps)| (**steps, order(places))).unwrap();
    let solved = World { goals: goals.clone(), ..world }.solve(1 << 18);
    assert_eq!(solved.status, Status::Solved { cost, optimal: true });
    assert!(cost > 30 && solved.stats.generated < 3_000_000, "{cost} in {:?}", solved.stats);
}

#[test]
fn a_solver_takes_another_problem_and_gives_its_memory_back() {
    const WORDS: usize = words_needed(3, 2, 2, 4);
    let (map, at) = (Map::new(3, 2, &[0b010_111]).unwrap(), |x| Cell { x, y: 0 });
    let robots = [Robot { start: at(0), goal: at(2) }, Robot { start: at(2), goal: at(0) }];
    let problem = |count| Problem::new(map, &robots[..count], Following::Allowed).unwrap();
    let memory: &'static mut [u32] = vec![0; WORDS].leak();
    let mut solver = Solver::new(&problem(2), memory, Options::new());
    assert_eq!(solver.step(10_000), Status::Solved { cost: 4, optimal: true });
    solver.restart(&problem(1));
    assert_eq!((solver.best_cost(), solver.path(0).len(), solver.stats().generated), (None, 0, 0));
    assert_eq!(solver.step(10_000), Status::Solved { cost: 2, optimal: true });
    assert!(solver.path(0).eq([0, 1, 2].map(at)) && solver.path(1).len() == 0);
    let memory: &'static mut [u32] = solver.into_memory();
    assert_eq!(memory.len(), WORDS);
}

#[test]
fn a_memory_in_which_nothing_can_start_is_refused_at_once() {
    let (map, at) = (Map::new(3, 1, &[0b111]).unwrap(), |x| Cell { x, y: 0 });
    let robots = [Robot { start: at(0), goal: at(2) }];
    let problem = Problem::new(map, &robots, Following::Allowed).unwrap();
    assert_eq!(Solver::new(&problem, &mut [0; 2], Options::new()).status(), Status::OutOfMemory);
    assert_eq!(words_needed(u16::MAX, u16::MAX, 2, 10), usize::MAX);
}

#[test]
fn a_map_of_any_width_can_be_written_as_text() {
    const ROWS: [&str; 3] = ["..#.......@", "#........#.", ".#.#.#.#..."];
    const MAP: Map = tinyida::map![ROWS[0], ROWS[1], ROWS[2]];
    let world = World::drawn(&ROWS.map(|row| &*row.replace('@', "#").leak()), true);
    assert_eq!(Ok(MAP), Map::new(11, 3, &world.bits()));
    assert_eq!(MAP.free_cells(), 25);
}
