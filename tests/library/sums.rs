//! The sum of costs, against Dijkstra's algorithm on joint states.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use proptest::prelude::*;
use tinyida::grid::{Cell, Objective, Solver};
use tinyida::{Options, Status, Weight};

use crate::support::seeded;
use crate::support::world::{Solved, World, hall, only, plan_of, sum_of_costs, worlds};

/// A robot on its goal may retire, and then never moves again. Each step costs one for every other.
fn least_sum(world: &World) -> Option<u32> {
    let pack = |cells: &[Cell]| cells.iter().map(|it| (it.x, it.y)).collect::<Vec<_>>();
    let (mut open, mut closed) =
        (BinaryHeap::from([(Reverse(0), pack(&world.starts), 0u32)]), HashSet::new());
    while let Some((Reverse(cost), at, retired)) = open.pop() {
        let (cells, working): (Vec<_>, Vec<_>) = (
            at.iter().map(|&(x, y)| Cell { x, y }).collect(),
            (0..at.len()).filter(|robot| retired >> robot & 1 == 0).collect(),
        );
        if working.is_empty() {
            return Some(cost);
        } else if !closed.insert((at.clone(), retired)) {
            continue;
        }
        for robot in working.iter().filter(|&&robot| cells[robot] == world.goals[robot]) {
            open.push((Reverse(cost), at.clone(), retired | 1 << robot));
        }
        for next in world.successors(&cells) {
            if (0..at.len()).all(|robot| working.contains(&robot) || next[robot] == cells[robot]) {
                open.push((Reverse(cost + working.len() as u32), pack(&next), retired));
            }
        }
    }
    None
}

fn solve(
    world: &World,
    words: usize,
    options: Options,
    slice: u32,
    stop: impl FnMut(&Solver) -> bool,
) -> Solved {
    world.minimize((Objective::SumOfCosts, 0), words, options, slice, stop)
}

fn small_worlds() -> impl Strategy<Value = World> {
    prop_oneof![worlds(6..=20, 1..=2), worlds(7..=12, 3..=3)]
}

#[track_caller]
fn assert_sound(world: &World, solved: &Solved, least: Option<u32>) {
    assert!(least.is_none_or(|it| solved.lower_bound <= it), "{world:?} {solved:?}");
    assert!(solved.is_solvable.is_none_or(|it| it == least.is_some()), "{world:?}");
    if let Status::Solved { cost, optimal } = solved.status {
        assert_eq!((cost, optimal), (sum_of_costs(&solved.plan), cost == solved.lower_bound));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[cfg(feature = "learning")]
    #[test]
    fn the_least_sum_is_proven(world in small_worlds()) {
        let solved = solve(&world, 1 << 18, Options::new(), 1000, |it| it.stats().generated > 20_000_000);
        let wanted = least_sum(&world).map_or(Status::Unsolvable, |cost| Status::Solved { cost, optimal: true });
        prop_assert_eq!(solved.status, wanted);
        // These two alone cannot prove that there is no plan.
        for name in ["learning", "independent-learning"].into_iter().filter(|_| wanted != Status::Unsolvable) {
            prop_assert_eq!(solve(&world, 1 << 18, only(name), 1000, |_| false).status, wanted);
        }
    }

    #[test]
    fn no_strategy_is_ever_wrong(world in small_worlds(), words in prop_oneof![0..1500usize, Just(20_000)]) {
        let least = least_sum(&world);
        for options in tinyida::grid::strategies().map(only).chain([Options::new(), Options::new().anytime(true)]) {
            assert_sound(&world, &solve(&world, words, options, 1000, |it| it.stats().generated > 5000), least);
        }
    }

    #[test]
    fn the_cost_never_rises_and_the_bound_never_falls(seed: u64, robots in 4..20usize, words in 300..6000usize) {
        let (world, mut last) = (hall(7, 5, robots, seed), (u32::MAX, 0));
        solve(&world, words, Options::new().anytime(true), 200, |solver| {
            let (plan, now) = (plan_of(solver), (solver.best_cost().unwrap_or(u32::MAX), solver.lower_bound()));
            assert!(now.0 <= last.0 && now.1 >= last.1 && now.1 <= now.0, "{now:?} after {last:?}");
            assert!(plan.is_empty() || (sum_of_costs(&plan) == now.0 && (now.0 == last.0 || world.is_legal(&plan))));
            last = now;
            solver.stats().generated > 10_000
        });
    }

    #[test]
    fn a_weight_bounds_the_sum(world in small_worlds(), percent in 101..200u16) {
        let options = Options::new().weight(Weight::from_percent(percent).unwrap());
        let solved = solve(&world, 1 << 16, options, 1000, |it| it.stats().generated > 50_000);
        assert_sound(&world, &solved, least_sum(&world));
        if let Status::Solved { cost, .. } = solved.status {
            prop_assert!(100 * cost <= u32::from(percent) * solved.lower_bound);
        }
    }

    #[test]
    fn slices_change_nothing(seed: u64, robots in 2..12usize, slice in 1..30u32, words in 300..20_000usize) {
        let (world, options) = (hall(7, 5, robots, seed), Options::new().weight(Weight::from_percent(130).unwrap()));
        let ample = solve(&world, words, options, 5000, |it| it.stats().generated > 20_000);
        if ample.status != Status::Running {
            prop_assert_eq!(solve(&world, words, options, slice, |_| false), ample);
        }
    }
}

#[test]
fn a_robot_leaves_its_goal_and_comes_back() {
    for following in [true, false] {
        let mut world = World::drawn(&["a.b.A", "##.##"], following);
        world.goals.push(world.starts[1]);
        let least = least_sum(&world);
        let solved = solve(&world, 1 << 16, Options::new().anytime(true), 1000, |it| {
            it.stats().generated > 100_000
        });
        assert_eq!(
            (Some(sum_of_costs(&solved.plan)), least),
            (least, Some(if following { 7 } else { 8 }))
        );
    }
}

/// Their quick routes all collide, and are far too many to try.
#[cfg(feature = "learning")]
#[test]
fn two_robots_that_must_cross_an_open_floor_are_proven_soon() {
    for following in [true, false] {
        let [starts, goals] = [[(0, 10), (10, 0)], [(99, 89), (89, 99)]]
            .map(|ends| ends.map(|(x, y)| Cell { x, y }).to_vec());
        let world = World { rows: vec![".".repeat(100); 100], starts, goals, following };
        let (trip, wait) = (99 + 79, if following { 1 } else { 2 });
        for (objective, cost) in
            [(Objective::Makespan, trip + wait), (Objective::SumOfCosts, 2 * trip + wait)]
        {
            let solved = world.minimize((objective, 0), 1 << 21, Options::new(), 1000, |it| {
                it.stats().generated > 2_000_000
            });
            assert_eq!(solved.status, Status::Solved { cost, optimal: true }, "{following}");
        }
    }
}

/// The sizes of memory suit drawn planes, SIPP on a large map, and sweeps.
#[test]
fn the_search_of_neighbourhoods_lowers_the_sum_with_each_router() {
    for (side, robots, words) in [(15, 60, 1 << 16), (200, 600, 1 << 22), (15, 60, 4200)] {
        let (world, mut first) = (World { following: true, ..hall(side, side, robots, 4) }, None);
        let solved =
            solve(&world, words, Options::new().anytime(true).learning(false), 1000, |it| {
                first = first.or(it.best_cost().map(|cost| (cost, it.stats().generated)));
                first.is_some_and(|first| it.stats().generated > first.1 + 1_500_000)
            });
        let [first, last] =
            [first.unwrap().0, sum_of_costs(&solved.plan)].map(|it| it - solved.lower_bound);
        assert!(2 * last < first, "{side}, {words}: from {first} above the bound to {last}");
    }
}

/// Clause learning makes headway in such crowds for a long time, and never finishes.
#[test]
fn a_far_proof_leaves_most_of_the_work_to_better_plans() {
    for (objective, robots) in [(Objective::SumOfCosts, 170), (Objective::Makespan, 330)] {
        for seed in 0..4 {
            let world = World { following: true, ..hall(21, 21, robots, seed) };
            let (mut proving, mut all) = (0, 0);
            world.minimize((objective, 0), 1 << 23, Options::new().anytime(true), 1000, |it| {
                let provers = it.reports().filter(|it| it.name.ends_with("learning"));
                proving = provers.map(|it| it.spent).sum::<u64>();
                all = it.reports().map(|it| it.spent).sum::<u64>();
                all > 1_500_000
            });
            assert!(3 * proving < all, "{objective:?}, {seed}: {proving} of {all}");
        }
    }
}

#[test]
fn repairs_take_turns_out_of_a_finished_plan() {
    let turns = |options: Options| -> usize {
        let plans = (0..10).map(|seed| {
            hall(13, 9, 20, seed)
                .solve_until(1 << 16, options, 1000, |it| it.stats().generated > 300_000)
                .plan
        });
        let in_plan = |plan: Vec<Vec<Cell>>| -> usize {
            let in_route = |robot: usize| {
                let ways = plan.windows(2).map(|it| {
                    (
                        it[1][robot].x.wrapping_sub(it[0][robot].x),
                        it[1][robot].y.wrapping_sub(it[0][robot].y),
                    )
                });
                let mut ways: Vec<_> = ways.filter(|&way| way != (0, 0)).collect();
                ways.dedup();
                ways.len().saturating_sub(1)
            };
            (0..20).map(in_route).sum()
        };
        plans.map(in_plan).sum()
    };
    let straighten = tinyida::grid::strategies().position(|it| it == "straighten").unwrap();
    let [with, without] = [0, 1 << straighten].map(|off| turns(Options::new().without(off)));
    assert!(10 * with < 9 * without, "{with} against {without}");
}
