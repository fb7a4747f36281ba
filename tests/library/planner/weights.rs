//! A weight never loses an answer, and costs at most a constant factor where it does not help.

use tinyida::{Options, Planner, Puzzle, Status, Weight};

use super::network::{Network, Numbered};
use super::walk::Walk;

const SIDE: u32 = 48;

/// The status and the nodes, at the end of the search or once it has made `most_nodes`.
fn run<P: Puzzle>(
    puzzle: &P,
    start: P::State,
    words: usize,
    percent: u16,
    most_nodes: u64,
) -> (Status, u64) {
    let mut memory = vec![0; words];
    let options = Options::new().weight(Weight::from_percent(percent).unwrap());
    let mut planner = Planner::new(puzzle, start, &mut memory, options);
    while planner.step(100) == Status::Running && planner.stats().generated < most_nodes {}
    (planner.status(), planner.stats().generated)
}

/// Whether the search with no weight answers soon. If it does, so must each one with a weight.
fn weights_keep_up<P: Puzzle>(puzzle: &P, start: P::State, words: usize) -> bool {
    let (plain, nodes) = run(puzzle, start, words, 100, 50_000);
    if matches!(plain, Status::Running | Status::OutOfMemory) {
        return false;
    }
    for percent in [110, 150, 200, 1000] {
        let (weighted, _) = run(puzzle, start, words, percent, 8 * (nodes + words as u64));
        match (plain, weighted) {
            (Status::Solved { cost: least, .. }, Status::Solved { cost, .. }) => {
                assert!(100 * u64::from(cost) <= u64::from(percent) * u64::from(least));
            }
            _ => assert_eq!(weighted, plain, "weight {percent} in {words} words"),
        }
    }
    true
}

#[test]
fn walks_that_fit_a_small_buffer_fit_it_with_a_weight() {
    let walks = (0..30).map(|seed| Walk::random(SIDE, seed));
    let answered = |walk| [256, 512, 1024].map(|words| weights_keep_up(&walk, 0, words));
    assert!(walks.flat_map(answered).filter(|&it| it).count() >= 40);
}

#[test]
fn no_size_of_memory_answers_without_a_weight_and_fails_with_one() {
    let mut answered = 0;
    for seed in 3000..3100 {
        println!("seed {seed}");
        let network = Network::<u32>::random(seed);
        answered += (0..100).filter(|&words| weights_keep_up(&network, u32::of(0), words)).count();
    }
    assert!(answered > 4000);
}

#[test]
fn a_weight_still_saves_work_where_its_search_fits() {
    let (mut plain, mut weighted) = (0, 0);
    for walk in (0..30).map(|seed| Walk::random(SIDE, seed)) {
        let [without, with] = [100, 200].map(|percent| run(&walk, 0, 16_384, percent, u64::MAX));
        if without.0 != Status::Unsolvable {
            (plain, weighted) = (plain + without.1, weighted + with.1);
        }
    }
    assert!(4 * weighted < 3 * plain, "{weighted} against {plain}");
}
