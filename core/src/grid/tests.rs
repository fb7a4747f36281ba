//! The pair tables against a plain search, since a table that is too low would go unnoticed.

use std::collections::{HashMap, VecDeque};
use std::vec;

use proptest::prelude::*;

use super::graph::{Ends, Graph};
use super::pairs::PairFlood;
use super::survey::Survey;
use super::{Cell, Following, Map, Problem, Robot};
use crate::seeded;

fn plain_distances(graph: &Graph<'_>) -> HashMap<(u32, u32), u8> {
    let moves = |cell: u32| graph.neighbours(cell).map(|(_, next)| next).chain([cell]);
    let (mut distances, mut queue) =
        (HashMap::new(), VecDeque::from([((graph.goals[0], graph.goals[1]), 0)]));
    while let Some(((a, b), steps)) = queue.pop_front() {
        distances.entry((a, b)).or_insert_with(|| {
            let all = moves(a).flat_map(|x| moves(b).map(move |y| (x, y)));
            let legal = all.filter(|&(x, y)| {
                x != y && (x, y) != (b, a) && (graph.following || (x != b && y != a))
            });
            queue.extend(legal.map(|pair| (pair, steps + 1)));
            steps
        });
    }
    distances
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn pair_tables_are_exact_or_cut_short(walls: [u32; 2], following: bool, queue_words in prop::sample::select(vec![0, 100, 1200])) {
        let free = (!(walls[0] & walls[1]) | 0b101).to_le_bytes();
        let robots = [0, 2].map(|x| Robot { start: Cell { x, y: 0 }, goal: Cell { x, y: 0 } });
        let following = if following { Following::Allowed } else { Following::Forbidden };
        let problem = Problem::new(Map::new(8, 4, &free).unwrap(), &robots, following).unwrap();
        let (mut ends, mut memory, mut survey) = (Ends::default(), [!0; 200], Survey::START);
        while !survey.step(&problem, &mut ends, &mut memory, &mut 7) {}
        let (graph, _) = Graph::new(&problem, &ends, &mut memory);

        let (mut table, mut queue, mut flood) = (vec![!0; graph.cells().pow(2)], vec![!0; queue_words], PairFlood::START);
        while !flood.step(&graph, [graph.goals[0], graph.goals[1]], &mut table, &mut queue, &mut 7) {}
        let plain = plain_distances(&graph);
        for (index, steps) in (0..).zip(table) {
            let exact = plain.get(&(index / graph.cells() as u32, index % graph.cells() as u32));
            prop_assert!(steps == exact.copied().unwrap_or(0) || (steps == 0 && queue_words < 1200));
        }
    }
}
