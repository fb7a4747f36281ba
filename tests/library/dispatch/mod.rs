//! The dispatcher never lets robots collide, and keeps them moving.

mod floor;

use proptest::prelude::*;
use tinyida::grid::{
    Cell, DispatchError, Dispatcher, Following, Job, ProblemError, Readiness, dispatch_words_needed,
};

use self::floor::{Floor, with_floor};
use crate::support::seeded;

const DEPOT: [&str; 7] = [
    "...........",
    ".####.####.",
    "...........",
    ".####.####.",
    "...........",
    ".####.####.",
    "...........",
];
const COMB: [&str; 5] = ["...........", "...........", ".#.#.#.#.#.", ".#.#.#.#.#.", ".#.#.#.#.#."];
const TREE: [&str; 4] = ["...........", ".#.#.#.#.#.", ".#.#.#.#.#.", ".#.#.#.#.#."];

fn maps() -> impl Strategy<Value = Vec<String>> {
    (1..=40usize, 1..=7usize).prop_flat_map(|(width, height)| {
        let cell = prop_oneof![4 => Just('.'), 1 => Just('#')];
        let row = prop::collection::vec(cell, 1 + width % 11 + width / 38 * 30);
        let row = row.prop_map(|cells| cells.into_iter().collect::<String>());
        prop::collection::vec(row, height)
            .prop_filter("no free cell", |it| it.concat().contains('.'))
    })
}

fn cell(x: u16, y: u16) -> Cell {
    Cell { x, y }
}

/// Sets, changes and clears goals, and blocks and opens cells.
fn change(floor: &mut Floor, dispatcher: &mut Dispatcher<'_>) {
    for _ in 0..floor.random.usize(..3) {
        let (robot, cell) = (floor.random.usize(..floor.goals.len()), floor.any_cell());
        match floor.random.u8(..10) {
            0 => floor.send(dispatcher, robot, None),
            1 => floor.send(dispatcher, robot, floor.goals[0]),
            2 => floor.toggle(dispatcher, cell),
            3 => {
                let blocked = floor.free.iter().find(|it| floor.blocked.contains(it)).copied();
                floor.toggle(dispatcher, blocked.unwrap_or(floor.at(robot)));
            }
            _ => floor.send(dispatcher, robot, Some(cell)),
        }
    }
}

/// The rest of the window must be a legal plan too.
fn check_paths(floor: &Floor, dispatcher: &Dispatcher<'_>) {
    let paths: Vec<Vec<Cell>> =
        (0..floor.goals.len()).map(|it| dispatcher.path(it).collect()).collect();
    let step = |time: usize| paths.iter().map(|path| path[time]).collect();
    let plan: Vec<Vec<Cell>> = (0..paths[0].len()).map(step).collect();
    let mut world = floor.world.clone();
    world.goals.clone_from(plan.last().unwrap());
    assert!(world.is_legal(&plan), "{plan:?}");
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Changes also come in the middle of a tick's work. Robot 0 may be late for very long.
    #[test]
    fn nothing_collides_whatever_happens(
        rows in maps(), fleet in (1..=24usize, any::<bool>()), setup in (any::<u64>(), 100..200usize),
        most_budget in prop_oneof![Just(0), Just(40), Just(400), Just(4000u32)], lateness in 0.0..0.6,
    ) {
        with_floor(&rows, fleet, setup, |floor, dispatcher| {
            for _ in 0..120 {
                floor.report(dispatcher, |robot| if robot == 0 { 0.95 } else { lateness });
                for _ in 0..floor.random.usize(..4) {
                    change(floor, dispatcher);
                    dispatcher.step(floor.random.u32(..=most_budget));
                }
                floor.commit(dispatcher);
                check_paths(floor, dispatcher);
            }
        });
    }

    #[test]
    fn a_move_is_safe_after_the_stated_work(rows in maps(), fleet in (1..=60usize, any::<bool>()), seed: u64) {
        with_floor(&rows, fleet, (seed, 100), |floor, dispatcher| {
            for _ in 0..40 {
                change(floor, dispatcher);
                floor.report(dispatcher, |_| 0.3);
                assert_ne!(dispatcher.step(dispatcher.safe_work()), Readiness::Unready);
                dispatcher.step(floor.random.u32(..4000));
                floor.commit(dispatcher);
            }
        });
    }

    #[test]
    fn a_goal_is_unreachable_just_if_no_way_leads_there(rows in maps(), fleet in (1..=8usize, any::<bool>()), seed: u64) {
        with_floor(&rows, fleet, (seed, 100), |floor, dispatcher| {
            for _ in 0..60 {
                change(floor, dispatcher);
                floor.report(dispatcher, |_| 0.0);
                while dispatcher.step(50) < Readiness::Guided {}
                for (robot, goal) in floor.goals.iter().enumerate() {
                    let is_cut_off = goal.is_some_and(|it| floor.distance(floor.at(robot), it).is_none());
                    assert_eq!(matches!(dispatcher.job(robot), Some(Job::Unreachable(_))), is_cut_off);
                }
                floor.commit(dispatcher);
            }
        });
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_moves_depend_on_neither_slices_nor_junk(
        rows in maps(), fleet in (1..=16usize, any::<bool>()), seed: u64, slice in prop_oneof![Just(1), Just(20), Just(300)],
    ) {
        let moves = |slice: u32| with_floor(&rows, fleet, (seed, 100), |floor, dispatcher| {
            let tick = |_| {
                change(floor, dispatcher);
                floor.report(dispatcher, |_| 0.2);
                (0..1200 / slice).for_each(|_| _ = dispatcher.step(slice));
                floor.commit(dispatcher);
                floor.world.starts.clone()
            };
            (0..40).map(tick).collect::<Vec<_>>()
        });
        prop_assert_eq!(moves(slice), moves(1200));
    }

    /// This is the guarantee. Every two neighbours of the depot lie on a cycle.
    #[test]
    fn the_oldest_goal_is_reached_in_its_distance_and_a_window(
        robots in 2..=50usize, seed: u64, budget in prop_oneof![Just(0), Just(1000), Just(10_000)],
    ) {
        with_floor(&DEPOT, (robots, true), (seed, 100), |floor, dispatcher| {
            let (stations, mut queue) = (floor.free.clone(), Vec::new());
            let (mut leader, mut deadline) = (None, 0);
            for _ in 0..300 {
                let idle: Vec<usize> = (0..robots).filter(|&it| floor.goals[it].is_none()).collect();
                floor.hand_out(dispatcher, &stations);
                queue.retain(|it| !idle.contains(it));
                queue.extend(idle.into_iter().filter(|&it| floor.goals[it].is_some()));
                let first = queue.first().map(|&it| (it, floor.goals[it].unwrap()));
                if let Some((robot, goal)) = first.filter(|_| first != leader) {
                    (leader, deadline) = (first, floor.ticks + floor.distance(floor.at(robot), goal).unwrap() + 24);
                }
                assert!(floor.ticks < deadline);
                floor.report(dispatcher, |_| 0.0);
                dispatcher.step(budget);
                floor.commit(dispatcher);
            }
        });
    }

    /// Without the rules for dead ends, or the leader's giving up, some robot would wait for ever.
    #[test]
    fn dead_ends_starve_nobody(
        (rows, robots) in prop_oneof![Just((&COMB[..], 12)), Just((&TREE[..], 6))],
        following: bool, seed: u64, budget in prop_oneof![Just(0), Just(1000)],
    ) {
        with_floor(rows, (robots, following), (seed, 100), |floor, dispatcher| {
            floor.run(dispatcher, 1500, budget, 0.1);
            assert!(floor.longest < 400, "{}", floor.longest);
        });
    }

    #[test]
    fn all_are_served_at_one_station_and_then_rest(following: bool, seed: u64, budget in prop_oneof![Just(0), Just(3000)]) {
        with_floor(&COMB, (10, following), (seed, 100), |floor, dispatcher| {
            let station = floor.any_cell();
            floor.hand_out(dispatcher, &[station]);
            for tick in 0..400 {
                let before = floor.world.starts.clone();
                floor.report(dispatcher, |_| 0.0);
                dispatcher.step(budget);
                floor.commit(dispatcher);
                assert!(tick < 370 || before == floor.world.starts, "an idle robot wanders");
            }
            assert_eq!(floor.goals, [None; 10]);
        });
    }
}

#[test]
fn a_robot_alone_takes_a_shortest_way_with_any_work() {
    for (seed, budget) in (0..30).zip([0, 300, 30_000].into_iter().cycle()) {
        with_floor(&DEPOT, (1, seed % 2 == 0), (seed, 100), |floor, dispatcher| {
            for _ in 0..5 {
                let goal = floor.any_cell();
                floor.send(dispatcher, 0, Some(goal));
                for _ in 0..floor.distance(floor.at(0), goal).unwrap() {
                    floor.report(dispatcher, |_| 0.0);
                    dispatcher.step(budget);
                    floor.commit(dispatcher);
                }
                assert_eq!(floor.at(0), goal, "{seed}");
            }
        });
    }
}

#[test]
fn more_work_reaches_more_goals() {
    let reached = |budget| {
        with_floor(&DEPOT, (14, false), (1, 100), |floor, dispatcher| {
            floor.run(dispatcher, 500, budget, 0.1);
            floor.reached
        })
    };
    let [none, some, much] = [0, 600, 6000].map(reached);
    assert!(none < some && some < much && 3 * none < 2 * much, "{none} {some} {much}");
}

#[test]
fn the_others_go_round_a_robot_that_is_late_for_ever() {
    for seed in 0..10 {
        with_floor(&DEPOT, (8, false), (seed, 100), |floor, dispatcher| {
            let stations = [cell(0, 0), cell(10, 0), cell(0, 6), cell(10, 6), cell(5, 3)];
            for _ in 0..600 {
                let held = [Some(floor.at(0)), floor.leaving[0]];
                let open: Vec<Cell> =
                    stations.into_iter().filter(|&it| !held.contains(&Some(it))).collect();
                floor.hand_out(dispatcher, &open);
                floor.report(dispatcher, |robot| if robot == 0 { 1.0 } else { 0.0 });
                dispatcher.step(3000);
                floor.commit(dispatcher);
            }
            assert!(floor.leaving[0].is_some() && floor.reached > 100, "{seed}: {}", floor.reached);
        });
    }
}

/// The buffer is all the memory that there is, so that cannot grow.
#[test]
fn waiting_does_not_grow_in_100_000_ticks() {
    with_floor(&DEPOT, (12, false), (7, 100), |floor, dispatcher| {
        let tenth = |_| {
            (floor.reached, floor.longest) = (0, 0);
            floor.run(dispatcher, 10_000, 600, 0.1);
            (floor.reached, floor.longest)
        };
        let tenths: Vec<(u32, u32)> = (0..10).map(tenth).collect();
        let is_steady =
            |&(reached, longest): &(u32, u32)| 10 * reached > 9 * tenths[0].0 && longest < 200;
        assert!(tenths.iter().all(is_steady), "{tenths:?}");
    });
}

#[test]
fn a_bad_call_changes_nothing() {
    let moves = |is_abused: bool| {
        with_floor(&DEPOT, (9, true), (3, 100), |floor, dispatcher| {
            for _ in 0..50 {
                change(floor, dispatcher);
                dispatcher.step(500);
                for bad in
                    [cell(1, 1), cell(11, 0), cell(0, u16::MAX)].into_iter().filter(|_| is_abused)
                {
                    assert_eq!(dispatcher.set_goal(0, Some(bad)), Err(DispatchError::BadCell(bad)));
                    assert_eq!(dispatcher.block(bad), Err(DispatchError::BadCell(bad)));
                    assert_eq!(dispatcher.unblock(bad), Err(DispatchError::BadCell(bad)));
                    assert_eq!(dispatcher.set_goal(9, None), Err(DispatchError::BadRobot(9)));
                    assert_eq!(dispatcher.set_late(0), Err(DispatchError::LateWithFollowing));
                    assert_eq!((dispatcher.job(9), dispatcher.path(9).count()), (None, 0));
                }
                floor.report(dispatcher, |_| 0.0);
                floor.commit(dispatcher);
            }
            (floor.world.starts.clone(), dispatcher.work())
        })
    };
    assert_eq!(moves(true), moves(false));
}

#[test]
fn a_floor_that_cannot_be_is_refused() {
    let refusal = |starts: &[Cell], words| {
        Dispatcher::new(tinyida::map!["..#"], starts, Following::Allowed, &mut vec![0; words]).err()
    };
    let (words, robots) =
        (dispatch_words_needed(3, 1, 2), |error| Some(DispatchError::Robots(error)));
    assert_eq!(refusal(&[], words), robots(ProblemError::NoRobots));
    assert_eq!(refusal(&[cell(0, 0), cell(2, 0)], words), robots(ProblemError::BadStart(1)));
    assert_eq!(refusal(&[cell(0, 0); 2], words), robots(ProblemError::SharedStart(0, 1)));
    let starts = [cell(0, 0), cell(1, 0)];
    let Some(DispatchError::Memory(least)) = refusal(&starts, 0) else { panic!() };
    assert!(
        least <= words
            && refusal(&starts, least - 1).is_some()
            && refusal(&starts, least).is_none()
    );
    assert_eq!(dispatch_words_needed(u16::MAX, 1, 1), usize::MAX);
}
