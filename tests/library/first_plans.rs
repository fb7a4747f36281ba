//! Every fleet gets a plan, however crowded it is.

use proptest::prelude::*;
use tinyida::grid::{Cell, first_plan_words_needed};
use tinyida::{Options, Status};

use crate::support::seeded;
use crate::support::world::{Solved, World, hall, only, worlds};

fn first_plan(world: &World, words: usize, options: Options, nodes: u64) -> Solved {
    world.solve_until(words, options, 1000, |it| {
        it.best_cost().is_some() || it.stats().generated > nodes
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Swaps, hindrance and the lossy table may only change which plan is found.
    #[test]
    fn lacam_finds_a_plan_wherever_there_is_one(world in prop_oneof![worlds(6..=30, 2..=2), worlds(6..=12, 3..=3), worlds(5..=8, 4..=4)]) {
        let solved = first_plan(&world, 1 << 16, only("lacam"), 300_000);
        prop_assert_eq!(!solved.plan.is_empty(), world.fewest_steps().is_some());
    }
}

#[test]
fn a_dense_crowd_has_a_plan_at_once_in_the_stated_memory() {
    for (seed, following) in (0..6).zip([true, false].into_iter().cycle()) {
        let (robots, steps) = if following { (300, 4 * 48) } else { (200, 8 * 48) };
        let world = World { following, ..hall(25, 25, robots.into(), seed) };
        let words = first_plan_words_needed(25, 25, robots, steps);
        let solved = first_plan(&world, words, Options::new().anytime(true), 300_000);
        assert!(!solved.plan.is_empty(), "{seed}: {:?}", solved.status);
    }
}

/// Its set-up is longer than a small problem's whole first turn.
#[test]
fn a_first_plan_for_many_robots_or_cells_takes_one_turn() {
    for (side, robots) in [(90, 3000), (700, 10)] {
        let (world, mut others) = (World { following: true, ..hall(side, side, robots, 2) }, 0);
        let solved = world.solve_until(1 << 23, Options::new().anytime(true), 100, |it| {
            let rest =
                it.reports().filter(|it| !["solvability", "solo", "lacam"].contains(&it.name));
            others = rest.map(|it| it.spent).sum();
            it.best_cost().is_some() || others > 1000
        });
        assert!(!solved.plan.is_empty(), "{side}, {robots}: {others} units went to others");
    }
}

#[test]
fn a_limit_is_still_a_limit_without_anytime() {
    let world = hall(25, 25, 400, 1);
    let solved = first_plan(&world, 1 << 18, Options::new(), 300_000);
    assert_eq!(
        (solved.status, solved.plan.len(), solved.is_solvable),
        (Status::Running, 0, Some(true))
    );
}

#[test]
fn a_memory_that_holds_no_plan_is_refused_soon() {
    let solved = first_plan(&hall(25, 25, 300, 1), 2000, Options::new().anytime(true), 100_000);
    assert_eq!(solved.status, Status::OutOfMemory);
}

#[test]
fn the_set_up_grows_with_the_cells_that_the_robots_need() {
    let work = |side: usize| {
        let (starts, goals) =
            (0..10).map(|it| (Cell { x: it, y: 0 }, Cell { x: 9 - it, y: 5 })).unzip();
        let world = World { rows: vec![".".repeat(side); side], starts, goals, following: true };
        first_plan(&world, 1 << 22, only("lacam"), u64::MAX).stats.generated
    };
    // A flood of the larger map would take 125,000 for each robot.
    assert!(work(1000) < work(100) + 10 * 1000, "{} against {}", work(1000), work(100));
}

#[test]
fn one_seed_gives_one_plan_and_another_gives_another() {
    let (world, options) = (hall(15, 15, 80, 3), Options::new().anytime(true));
    let plan = |seed| {
        world
            .minimize((Default::default(), seed), 1 << 16, options, 1000, |it| {
                it.best_cost().is_some()
            })
            .plan
    };
    assert!(plan(1) == plan(1) && plan(1) != plan(2));
}
