//! Each of the robots' strategies alone, against breadth-first search.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use tinyida::Status;
use tinyida::grid::strategies;

use crate::support::seeded;
use crate::support::world::{Solved, World, assert_sound, only, worlds};

fn solve(world: &World, name: &str, words: usize, slice: u32) -> Solved {
    world.solve_until(words, only(name), slice, |solver| solver.stats().generated > 10_000)
}

fn small_worlds() -> impl Strategy<Value = World> {
    prop_oneof![worlds(6..=24, 1..=2), worlds(6..=14, 3..=3), worlds(5..=9, 4..=4)]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn none_is_ever_wrong(world in small_worlds(), words in prop_oneof![0..600usize, Just(20_000)]) {
        let fewest = world.fewest_steps();
        for name in strategies() {
            assert_sound(&world, &solve(&world, name, words, 1000), fewest);
        }
    }

    #[test]
    fn slices_change_nothing(world in small_worlds(), words in 100..3000usize, slice in 1..20u32) {
        for name in strategies() {
            let ample = solve(&world, name, words, 1000);
            if ample.status != Status::Running {
                prop_assert_eq!(world.solve_until(words, only(name), slice, |_| false), ample);
            }
        }
    }
}

/// A strategy that did nothing would never be wrong either.
#[test]
fn each_does_its_job() {
    let mut runner = TestRunner::new(seeded(1));
    let mut cases = || small_worlds().new_tree(&mut runner).unwrap().current();
    let cases: Vec<_> = (0..200).map(|_| cases()).map(|it| (it.fewest_steps(), it)).collect();
    let solvable = cases.iter().filter(|it| it.0.is_some()).count();
    // Of the solvable problems, the least percentage with a plan, and with the true bound.
    let jobs = [
        ("joint", 100, 100),
        ("independent-joint", 90, 90),
        #[cfg(feature = "fleets")]
        ("prioritised", 50, 50),
        #[cfg(feature = "fleets")]
        ("queues", 0, 60),
        #[cfg(feature = "learning")]
        ("independent-learning", 90, 90),
        #[cfg(feature = "learning")]
        ("learning", 90, 90),
        #[cfg(feature = "learning")]
        ("breadth-first", 90, 90),
        #[cfg(feature = "fleets")]
        ("shortening", 80, 50),
        #[cfg(feature = "fleets")]
        ("lacam", 95, 50),
    ];
    for (name, plans, bounds) in jobs {
        let results =
            cases.iter().map(|(fewest, world)| (*fewest, solve(world, name, 20_000, 1000)));
        let (mut planned, mut bounded) = (0, 0);
        for (fewest, solved) in results {
            planned += usize::from(!solved.plan.is_empty());
            bounded += usize::from(Some(solved.lower_bound) == fewest);
        }
        let [planned, bounded] = [planned, bounded].map(|it| 100 * it / solvable);
        assert!(planned >= plans && bounded >= bounds, "{name}: {planned}% and {bounded}%");
    }
}

#[cfg(feature = "learning")]
proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn learning_proves_the_fewest_steps_in_its_stated_size(world in small_worlds()) {
        let Some(fewest) = world.fewest_steps().filter(|&it| it <= 16) else { return Ok(()) };
        let [width, height, robots] =
            [world.rows[0].len(), world.rows.len(), world.starts.len()].map(|it| it as u16);
        let words = tinyida::grid::learning_words_needed(width, height, robots, fewest as u16);
        let solved = world.solve_until(words, only("learning"), 1000, |_| false);
        prop_assert_eq!(solved.status, Status::Solved { cost: fewest, optimal: true });

        let weight = tinyida::Weight::from_percent(150).unwrap();
        let solved = world.solve_until(words, only("learning").weight(weight), 1000, |_| false);
        assert_sound(&world, &solved, Some(fewest));
        assert!(matches!(solved.status, Status::Solved { cost, .. } if 2 * cost <= 3 * fewest));
    }
}
