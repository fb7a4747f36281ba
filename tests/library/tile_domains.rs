//! The built-in tile domains under the checker.
//!
//! They are private, so this test is a crate of its own that compiles their sources against the
//! published `tinyida`. That also shows that they use nothing of the engine but its public API.

#![allow(dead_code, unused_imports, reason = "the solver that uses the rest is left out")]

#[path = "../../core/src/direction.rs"]
mod direction;
#[path = "../../core/src/tiles"]
mod tiles {
    pub mod atlas;
    pub mod board;
    pub mod cell_set;
    pub mod conflicts;
    pub mod goal;
    pub mod manhattan;
    pub mod patterns;
    pub mod position;
    pub mod shape;
    pub mod tables;
}

use std::collections::{HashMap, VecDeque};
use std::fmt::Debug;
use std::hash::Hash;

use tinyida::{Domain, Limit, Next, Repeats};

use self::direction::Directions;
use self::tiles::board::Board;
use self::tiles::conflicts::Conflicts;
use self::tiles::goal::Goal;
use self::tiles::manhattan::{self, Manhattan};
use self::tiles::patterns::{Measuring, Patterns};
use self::tiles::position::Position;
use self::tiles::shape::Cell;
use self::tiles::tables::{Format, Narrow, Recipe, Wide, generate_for_test};

/// The position that is farthest from its goal, and its distance by breadth-first search.
fn farthest(width: u8, height: u8, blank_home: u8) -> (Position, u64) {
    let mut tiles = Vec::from_iter(0..width * height);
    tiles.swap(0, blank_home.into());
    let goal = Board::new(width, height, &tiles, Goal::BlankFirst).unwrap();
    let goal = Position::new(&goal.with_goal(&goal).unwrap());
    let (mut moves, mut queue, mut last) =
        (HashMap::from([(goal, 0)]), VecDeque::from([goal]), goal);
    while let Some(position) = queue.pop_front() {
        last = position;
        for way in Directions::ALL.filter(|&it| goal.shape.neighbour(position.blank, it).is_some())
        {
            let (mut next, distance) = (position, moves[&position] + 1);
            next.slide(way);
            moves.entry(next).or_insert_with(|| {
                queue.push_back(next);
                distance
            });
        }
    }
    (last, moves[&last])
}

#[track_caller]
fn assert_passes<D: Domain<State: Clone + Eq + Hash + Debug>>(
    domain: &D,
    root: D::State,
    cost: u64,
) {
    assert_eq!(tinyida_check::check(domain, root, 2_000_000).unwrap().cost, Some(cost));
}

fn assert_patterns_pass<F: Format, const VIEWS: usize>(
    (root, cost): (Position, u64),
    tables_home: u8,
    views: [&'static [&'static [u8]]; VIEWS],
) {
    let tables = generate_for_test::<F>(Recipe::for_test(root.shape, Cell(tables_home), &views));
    let (domain, mut state) =
        Patterns::<F, VIEWS>::new(tables.section(&root).unwrap(), &root).unwrap();
    let mut measuring = Measuring::default();
    while domain.measure(&mut state, &mut measuring) {}
    assert_passes(&domain, state, cost);
}

#[test]
fn the_domains_without_tables_pass() {
    for (root, cost) in [farthest(2, 3, 0), farthest(2, 4, 2), farthest(3, 3, 4)] {
        let mut domain = Manhattan::EMPTY;
        domain.prepare(&root);
        assert_passes(&domain, manhattan::State::new(&root), cost);
        let (domain, state) = Conflicts::new(&root);
        assert_passes(&domain, state, cost);
    }
}

#[test]
fn the_pattern_domain_passes_in_both_formats_for_any_goal() {
    let [rows, columns]: [&[&[u8]]; 2] =
        [&[&[1, 2, 3], &[4, 5, 6, 7]], &[&[2, 4, 6], &[1, 3, 5, 7]]];
    for blank_home in [0, 2] {
        let hardest = farthest(2, 4, blank_home);
        assert_patterns_pass::<Narrow, 2>(hardest, 0, [rows, columns]);
        let others: [&[&[u8]]; 2] = [&[&[1, 2, 3, 4, 5], &[6, 7]], &[&[1], &[2, 3, 4], &[5, 6, 7]]];
        assert_patterns_pass::<Narrow, 4>(hardest, 0, [rows, columns, others[0], others[1]]);
    }
    let views: [&[&[u8]]; 2] = [&[&[0, 1, 3], &[4, 5, 6, 7]], &[&[0, 4, 6], &[1, 3, 5, 7]]];
    assert_patterns_pass::<Wide, 2>(farthest(2, 4, 2), 2, views);
}
