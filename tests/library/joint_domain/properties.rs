//! These tests live inside `grid`, to see its private items.

use std::hash::{Hash, Hasher};

use proptest::prelude::*;
use tinyida_check::check;

use super::domain::corridors::{Corridors, Tracer};
use super::domain::flood::{Flood, scratch_words};
use super::domain::pairs::{Pairs, Shape};
use super::domain::{Last, Member, Narrow, State, Wide};
use super::graph::{Ends, Graph, Survey, Vertex};
use crate::common::seeded;
use crate::grid::common::RobotId;
use crate::grid::problem::{Cell, Instance, Map, Robot};
use crate::world::{World, worlds};

/// The checker compares states, and the cached estimate is no part of what a state is.
impl<const N: usize> PartialEq for State<N> {
    fn eq(&self, other: &Self) -> bool {
        (self.at, self.last) == (other.at, other.last)
    }
}

impl<const N: usize> Eq for State<N> {}

impl<const N: usize> Hash for State<N> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.at, self.last.map(Last::code)).hash(hasher);
    }
}

/// Builds everything that the domain reads, in dirty memory and small slices.
fn with_tables(
    world: &World,
    (halvings, spare_words): (u8, isize),
    test: impl FnOnce(&Graph, Corridors, Pairs),
) {
    let (bits, cell) = (world.bits(), |it: &tinyida::grid::Cell| Cell { x: it.x, y: it.y });
    let map = Map::new(world.rows[0].len() as u16, world.rows.len() as u16, &bits).unwrap();
    let ends = world.starts.iter().zip(&world.goals);
    let robots: Vec<_> = ends.map(|(a, b)| Robot { start: cell(a), goal: cell(b) }).collect();
    let instance = Instance {
        map,
        robots: &robots,
        following: world.following,
        objective: Default::default(),
    };
    let (mut ends, mut memory, mut survey) = (Ends::default(), vec![!0; 20_000], Survey::default());
    while survey.step(&instance, &mut ends, &mut memory, &mut 7).is_pending() {}
    let (graph, _) = Graph::new(&instance, &ends, &mut memory);

    let count = graph.vertices();
    let (mut tracks, mut line, mut tracer) =
        (vec![!0u32; count], vec![!0; count], Tracer::default());
    let tracks = bytemuck::cast_slice_mut(&mut tracks);
    while tracer.step(&graph, tracks, &mut line, &mut 7).is_pending() {}
    let corridors = Corridors { tracks, line: &line };

    let tables = if count < 100 { robots.len() * (robots.len() - 1) / 2 } else { 0 };
    let shape = Shape::new(tables, count, halvings);
    let mut bytes = vec![7; shape.tables * shape.bytes_a_table];
    let mut scratch = vec![!0; scratch_words(count).saturating_add_signed(spare_words)];
    for (index, table) in bytes.chunks_mut(shape.bytes_a_table).enumerate() {
        let (goals, mut flood) =
            (Shape::members(index).map(|it| graph.goals[it]), Flood::default());
        while flood
            .step((&graph, &corridors), goals, (shape, table), &mut scratch, &mut 7)
            .is_pending()
        {}
    }
    test(&graph, corridors, Pairs { shape, bytes: &bytes });
}

/// The checker finds the cheapest plan that the rules leave, so this tests every rule and estimate.
fn assert_keeps_the_contract(world: &World, halvings: u8) {
    with_tables(world, (halvings, 0), |graph, corridors, pairs| {
        let robots: Vec<_> = RobotId::all(graph.robots()).collect();
        let fewest = world.fewest_steps().map(u64::from);
        for pairs in [Pairs { shape: Shape::default(), bytes: &[] }, pairs] {
            let wide = Wide::new(graph, &robots, corridors, pairs);
            let report = check(&wide, Wide::start(graph, &robots), 1 << 20);
            assert_eq!(report.map(|it| it.cost), Ok(fewest), "{world:#?}");
            if robots.len() == 3 {
                let narrow = Narrow::new(graph, &robots, corridors, pairs);
                let report = check(&narrow, Narrow::start(graph, &robots), 1 << 20);
                assert_eq!(report.map(|it| it.cost), Ok(fewest), "{world:#?}");
            }
        }
    });
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn two_in_long_corridors_pass_the_checker(world in worlds(10..=40, 2..=2), halvings in 0..7u8) {
        assert_keeps_the_contract(&world, halvings);
    }

    #[test]
    fn three_pass_the_checker(world in worlds(4..=13, 3..=3), halvings in 0..3u8) {
        assert_keeps_the_contract(&world, halvings);
    }

    #[test]
    fn crowds_pass_the_checker(world in worlds(5..=6, 4..=5)) {
        assert_keeps_the_contract(&world, 0);
    }

    /// An island of free cells makes the vertices so wide that the key has no room for history.
    #[test]
    fn five_without_history_pass_the_checker(mut world in worlds(5..=6, 5..=5)) {
        let (fewest, arrangements) = (world.fewest_steps(), world.flood(|_| false).len());
        let width = world.rows[0].len();
        world.rows.push("#".repeat(width));
        world.rows.extend(vec![".".repeat(width); 1024 / width + 1]);
        with_tables(&world, (0, 0), |graph, corridors, pairs| {
            let robots: Vec<_> = RobotId::all(5).collect();
            let wide = Wide::new(graph, &robots, corridors, pairs);
            let report = check(&wide, Wide::start(graph, &robots), 1 << 20).unwrap();
            assert_eq!(report.cost, fewest.map(u64::from));
            assert!(report.states <= arrangements, "history would make more states");
        });
    }

    /// A table that is too low would only slow the search, so no other test would notice.
    #[test]
    fn pair_tables_are_exact_unless_they_are_coarse_or_cut_short(
        world in worlds(12..=40, 2..=2),
        halvings in 0..3u8,
        is_cut_short: bool,
    ) {
        let cells: Vec<_> = world.cells().filter(|&cell| world.is_free(cell)).collect();
        let exact = World { starts: world.goals.clone(), ..world.clone() }.flood(|_| false);
        let spare_words = if is_cut_short { -4 * cells.len() as isize } else { 1000 };
        with_tables(&world, (halvings, spare_words), |_, corridors, pairs| {
            let place = |cell| corridors.place(Vertex::new(cells.iter().position(|it| it == cell).unwrap()));
            let mut least = vec![255; pairs.bytes.len()];
            for (at, &steps) in &exact {
                let places = [place(&at[0]), place(&at[1])];
                assert!(pairs.steps([Member(0), Member(1)], places) <= steps);
                least[pairs.shape.entry(places)] = least[pairs.shape.entry(places)].min(steps as u8);
            }
            assert!(is_cut_short || least == pairs.bytes);
        });
    }
}
