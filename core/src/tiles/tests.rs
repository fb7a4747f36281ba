//! The estimates against plain oracles, and incremental ones against recomputed ones.

use std::collections::{HashMap, VecDeque};
use std::sync::LazyLock;
use std::vec;
use std::vec::Vec;

use proptest::prelude::*;

use super::manhattan::Manhattan;
use super::patterns::{Patterns, Walk};
use super::shape::Shape;
use super::{Board, Goal, Move, TableSet, Tables};
use crate::{Cursor, Domain, Limit, Next, seeded};

static MEDIUM: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let set = TableSet::Medium;
    let (mut out, mut scratch) = (vec![0; set.buffer_words()], vec![0; set.scratch_words()]);
    bytemuck::cast_slice(set.generate(&mut out, &mut scratch, |_, _| {}).unwrap()).to_vec()
});

fn with_patterns<const VIEWS: usize>(
    board: &Board,
) -> (Patterns<'static, VIEWS>, super::patterns::State<VIEWS>) {
    let section = Tables::new(bytemuck::cast_slice(&MEDIUM)).unwrap().section(board.shape).unwrap();
    let (domain, mut state) = Patterns::new(section, board).unwrap();
    domain.measure(&mut state, &mut Walk::default(), &mut { i32::MAX });
    (domain, state)
}

fn boards(width: u8, height: u8) -> impl Strategy<Value = Board> {
    let shuffled = Just((0..width * height).collect::<Vec<u8>>()).prop_shuffle();
    let board = move |tiles: Vec<u8>| Board::new(width, height, &tiles, Goal::BlankFirst).unwrap();
    shuffled.prop_map(board).prop_filter("solvable", Board::is_solvable)
}

/// Walks down through the nth move of each node, taking back those before it.
fn assert_incremental<D: Domain<Move = usize>>(
    mut board: Board,
    picks: &[usize],
    fresh: impl Fn(&Board) -> (D, D::State),
) {
    let (domain, mut state) = fresh(&board);
    for &pick in picks {
        let (before, mut cursor) = (domain.key(&state), D::Cursor::START);
        for turn in 0..=pick {
            if domain.advance(&mut state, &mut cursor, &mut Limit::new(999)) == Next::Done {
                return;
            }
            let after = board.after(Move::ALL[domain.describe(before, &cursor)]).unwrap();
            let (_, recomputed) = fresh(&after);
            assert_eq!(domain.key(&state), domain.key(&recomputed));
            assert_eq!(domain.estimate(&state), domain.estimate(&recomputed));
            if turn == pick {
                board = after;
            } else {
                domain.undo(&mut state, before, &cursor);
            }
        }
    }
}

/// The moves of these tiles alone, for each placing of the blank and them.
fn plain_database(shape: Shape, tiles: &[u8]) -> HashMap<Vec<u8>, u32> {
    let (mut distances, mut queue) =
        (HashMap::new(), VecDeque::from([([&[0], tiles].concat(), 0)]));
    while let Some((cells, moves)) = queue.pop_front() {
        distances.entry(cells).or_insert_with_key(|cells| {
            for target in (0..4).filter_map(|direction| shape.neighbour(cells[0], direction)) {
                let mut next: Vec<u8> =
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

const VIEWS_3X4: [[&[u8]; 3]; 2] =
    [[&[1, 2, 3, 4], &[6, 7, 9, 10], &[5, 8, 11]], [&[1, 2, 4, 5], &[7, 8, 10, 11], &[3, 6, 9]]];

type Databases = [[HashMap<Vec<u8>, u32>; 3]; 2];

static PLAIN_3X4: LazyLock<Databases> = LazyLock::new(|| {
    VIEWS_3X4.map(|view| view.map(|tiles| plain_database(Shape { width: 3, height: 4 }, tiles)))
});

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn incremental_estimates_equal_recomputed_ones(
        square in boards(4, 4),
        tall in boards(3, 5),
        picks in prop::collection::vec(prop::sample::select(vec![0, 0, 0, 0, 0, 1, 1, 2]), 40),
    ) {
        assert_incremental(square, &picks, with_patterns::<4>);
        assert_incremental(tall, &picks, with_patterns::<2>);
        assert_incremental(tall, &picks, |board| {
            let mut domain = Manhattan::EMPTY;
            domain.prepare(board);
            (domain, super::manhattan::State::new(board))
        });
    }

    #[test]
    fn one_bit_tables_equal_plain_pattern_databases(board in boards(3, 4)) {
        let cell_of = |tile: &u8| board.tiles().iter().position(|it| it == tile).unwrap() as u8;
        let sum = |view: usize| -> u32 {
            let placing = |tiles: &[u8]| [0].iter().chain(tiles).map(cell_of).collect::<Vec<u8>>();
            VIEWS_3X4[view].iter().zip(&PLAIN_3X4[view]).map(|(tiles, plain)| plain[&placing(tiles)]).sum()
        };
        let (domain, state) = with_patterns::<2>(&board);
        prop_assert_eq!(domain.estimate(&state), sum(0).max(sum(1)));
    }
}
