//! The estimates against plain oracles, and incremental ones against recomputed ones.

#[cfg(feature = "big-boards")]
mod big_boards;

use std::collections::{HashMap, VecDeque};
use std::sync::LazyLock;
use std::vec;
use std::vec::Vec;

use proptest::prelude::*;

use super::manhattan::{self, Manhattan};
use super::patterns::{self, Measuring, Patterns};
use super::position::{Position, Tile, cell_of};
use super::shape::{Cell, Shape};
use super::tables::{Format, Narrow};
use super::{Board, Goal, TableSet, Tables};
use crate::direction::{Direction, Directions};
use crate::{Cursor, Domain, Limit, Next, seeded};

static MEDIUM: LazyLock<Tables> = LazyLock::new(|| {
    let set = TableSet::Medium;
    let (out, mut scratch) = (vec![0; set.buffer_words()].leak(), vec![0; set.scratch_words()]);
    Tables::new(set.generate(out, &mut scratch, |_, _| {}).unwrap()).unwrap()
});

type Views = &'static [&'static [&'static [u8]]];

const VIEWS_3X4: Views =
    &[&[&[1, 2, 3, 4], &[6, 7, 9, 10], &[5, 8, 11]], &[&[1, 2, 4, 5], &[7, 8, 10, 11], &[3, 6, 9]]];

fn with_patterns<F: Format, const VIEWS: usize>(
    tables: Tables<'static>,
    root: &Position,
) -> (Patterns<'static, F, VIEWS>, patterns::State<F, VIEWS>) {
    let (domain, mut state) = Patterns::new(tables.section(root).unwrap(), root).unwrap();
    let mut measuring = Measuring::default();
    while domain.measure(&mut state, &mut measuring) {}
    (domain, state)
}

/// Upright boards whose blank belongs in this cell.
fn positions(width: u8, height: u8, blank_home: usize) -> impl Strategy<Value = Position> {
    let board = move |tiles: &[u8]| Board::new(width, height, tiles, Goal::BlankFirst).unwrap();
    let mut goal = Vec::from_iter(0..width * height);
    let shuffled = Just(goal.clone()).prop_shuffle();
    goal.swap(0, blank_home);
    let boards = shuffled.prop_map(move |tiles| board(&tiles).with_goal(&board(&goal)).unwrap());
    boards.prop_filter("solvable", Board::is_solvable).prop_map(|board| Position::new(&board))
}

/// Walks down through the nth move of each node, taking back those before it.
fn assert_incremental<D: Domain<Move = Direction, State: Clone + Eq>>(
    mut position: Position,
    picks: &[usize],
    fresh: impl Fn(&Position) -> (D, D::State),
) {
    let (domain, mut state) = fresh(&position);
    for &pick in picks {
        let (parent, before, mut cursor) = (state.clone(), domain.key(&state), D::Cursor::START);
        for turn in 0..=pick {
            if domain.advance(&mut state, &mut cursor, &mut Limit::new(9999)) == Next::Done {
                return;
            }
            let mut after = position;
            after.slide(domain.describe(before, &cursor));
            let (_, recomputed) = fresh(&after);
            assert_eq!(domain.key(&state), domain.key(&recomputed));
            assert_eq!(domain.estimate(&state), domain.estimate(&recomputed));
            if turn == pick {
                position = after;
            } else {
                domain.undo(&mut state, before, &cursor);
                assert!(state == parent);
            }
        }
    }
}

/// The moves of one pattern's tiles alone, for each list of cells of the blank and those tiles.
type Database = HashMap<Vec<Cell>, u32>;

fn plain_database(shape: Shape, blank_home: u8, homes: &[u8]) -> Database {
    let goal: Vec<Cell> = [blank_home].iter().chain(homes).map(|&it| Cell(it)).collect();
    let (mut distances, mut queue) = (HashMap::new(), VecDeque::from([(goal, 0)]));
    while let Some((cells, moves)) = queue.pop_front() {
        distances.entry(cells).or_insert_with_key(|cells| {
            for target in Directions::ALL.filter_map(|it| shape.neighbour(cells[0], it)) {
                let mut next: Vec<Cell> =
                    cells.iter().map(|&it| if it == target { cells[0] } else { it }).collect();
                next[0] = target;
                if cells.contains(&target) {
                    queue.push_back((next, moves + 1))
                } else {
                    queue.push_front((next, moves))
                }
            }
            moves
        });
    }
    distances
}

/// The best sum of plain pattern databases.
fn plain_estimate(shape: Shape, blank_home: u8, views: Views) -> impl Fn(&Position) -> u32 {
    let database = |homes: &&'static [u8]| (*homes, plain_database(shape, blank_home, homes));
    let views: Vec<Vec<_>> = views.iter().map(|it| it.iter().map(database).collect()).collect();
    move |position| {
        let cell = |&home: &u8| {
            cell_of(position.tiles(), Tile::belonging_in(Cell(home), Cell(blank_home)))
        };
        let distance = |(homes, database): &(&[u8], Database)| {
            database[&[blank_home].iter().chain(*homes).map(cell).collect::<Vec<_>>()]
        };
        views.iter().map(|view| view.iter().map(distance).sum()).max().unwrap()
    }
}

#[test]
fn one_bit_tables_equal_plain_pattern_databases() {
    let narrow = plain_estimate(Shape { width: 3, height: 4 }, 0, VIEWS_3X4);
    proptest!(seeded(500), |(small in positions(3, 4, 0))| {
        let (domain, state) = with_patterns::<Narrow, 2>(*MEDIUM, &small);
        prop_assert_eq!(domain.estimate(&state), narrow(&small));
    });
}

/// Which child a walk takes at each node.
fn picks() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(prop::sample::select(vec![0, 0, 0, 0, 0, 1, 1, 2]), 40)
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn incremental_estimates_equal_recomputed_ones(
        (square, centred) in (positions(4, 4, 0), positions(4, 4, 5)),
        tall in positions(3, 5, 3),
        picks in picks(),
    ) {
        assert_incremental(square, &picks, |it| with_patterns::<Narrow, 4>(*MEDIUM, it));
        assert_incremental(centred, &picks, |it| with_patterns::<Narrow, 4>(*MEDIUM, it));
        assert_incremental(tall, &picks, |it| with_patterns::<Narrow, 2>(*MEDIUM, it));
        assert_incremental(tall, &picks, |position| {
            let mut domain = Manhattan::EMPTY;
            domain.prepare(position);
            (domain, manhattan::State::new(position))
        });
    }
}
