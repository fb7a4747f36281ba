//! Solves Rush Hour's hardest level in 32 KiB, and again after the player has moved.

mod domain;

use domain::{HARDEST, RushHour, Slide, Traffic};
use tinyida::{Options, Search, Status, bytes_needed, words_needed};

const DEPTH: usize = 60;
const ENTRIES: usize = 3900;
const _: () =
    assert!(bytes_needed::<RushHour>(DEPTH, ENTRIES) + size_of::<Search<RushHour>>() <= 32 * 1024);

fn solve(search: &mut Search<'_, RushHour>, traffic: Traffic) -> Vec<Slide> {
    search.restart(traffic);
    while search.step(10_000) == Status::Running {}
    let plan: Vec<Slide> = search.plan().collect();
    let moves: Vec<String> =
        plan.iter().map(|slide| format!("{}{:+}", slide.name, slide.by)).collect();
    println!("{:?} after {} nodes: {}", search.status(), search.stats().expanded, moves.join(" "));
    plan
}

/// The level as it starts and after three of the player's moves, each with its plan.
fn play() -> [(Traffic, Vec<Slide>); 2] {
    let (rules, start) = RushHour::parse(HARDEST).expect("the level is well formed");
    let mut memory = [0; words_needed::<RushHour>(DEPTH, ENTRIES)];
    let mut search = Search::new(rules, start, &mut memory, DEPTH, Options::new());
    let plan = solve(&mut search, start);

    // The player takes two hints, then changes their mind about the second.
    let (mut traffic, mut back) = (start, plan[1]);
    back.by = -back.by;
    for slide in [plan[0], plan[1], back] {
        search.domain().play(&mut traffic, slide);
    }
    [(start, plan), (traffic, solve(&mut search, traffic))]
}

fn main() {
    play();
}

#[test]
fn both_plans_are_legal_and_shortest() {
    use tinyida::Domain;

    let (rules, _) = RushHour::parse(HARDEST).unwrap();
    for ((mut traffic, plan), length) in play().into_iter().zip([51, 50]) {
        assert_eq!(plan.len(), length);
        plan.into_iter().for_each(|slide| rules.play(&mut traffic, slide));
        assert!(rules.is_goal(&traffic));
    }
}
