//! The order of the subtrees changes no cost, and their sharing changes no plan.

use super::*;
use crate::support::{boards, seeded};

/// The frames of a board of up to 16 cells. What is beyond them orders the search.
const FRAME_WORDS: usize = tinyida::tiles::words_needed(160);

/// Runs so many solvers in turns, as threads would.
fn shared_plan(
    board: &Board,
    tables: Tables<'_>,
    words: usize,
    count: u16,
    slice: u32,
) -> Vec<Move> {
    let mut memories = vec![vec![slice.wrapping_mul(0x9e37_79b9); words]; count.into()];
    let mut solvers: Vec<Solver> = memories
        .iter_mut()
        .map(|memory| Solver::new(board, tables, memory, Options::new()))
        .collect();
    assert!((0..).zip(&mut solvers).all(|(index, solver)| solver.share(index, count)));
    loop {
        for solver in &mut solvers {
            while solver.step(slice) == Status::Running && solver.progress().is_some() {}
        }
        let solved = solvers.iter().filter(|solver| solver.best_cost().is_some());
        if let Some(first) = solved.min_by_key(|solver| solver.progress()) {
            return first.plan().collect();
        }
        let (first, others) = solvers.split_first_mut().unwrap();
        others.iter().for_each(|other| first.merge(other));
        others.iter_mut().for_each(|other| other.merge(first));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_number_of_solvers_find_one_shortest_plan(
        board in scrambled(), set in 0..4usize, spare in prop_oneof![0..120usize, 0..3000usize],
        count in 2..9u16, slice in 1..2000u32,
    ) {
        let (tables, words) = (all_tables()[set], FRAME_WORDS + spare);
        let plan = shared_plan(&board, tables, words, 1, u32::MAX);
        prop_assert_eq!(plan.len() as u32, fewest(&board));
        prop_assert_eq!(shared_plan(&board, tables, words, count, slice), plan);
    }
}

#[test]
fn spare_memory_saves_nodes_and_shared_work_finds_the_same_plans() {
    let (tables, mut nodes) = (all_tables()[1], [0; 2]);
    for ([_, moves, tiles], count) in boards("judge45").into_iter().zip((2..6).cycle()) {
        let tiles: Vec<u8> = tiles.split(' ').map(|it| it.parse().unwrap()).collect();
        let board = Board::new(4, 4, &tiles, Goal::BlankLast).unwrap();
        for (nodes, words) in nodes.iter_mut().zip([FRAME_WORDS, 2560]) {
            let (_, lower_bound, stats) = solve(&board, tables, words, Options::new(), 1000);
            assert_eq!(lower_bound.to_string(), moves);
            *nodes += stats.generated;
        }
        let plan = |count| shared_plan(&board, tables, 2560, count, 1000);
        assert_eq!(plan(count), plan(1));
    }
    assert!(5 * nodes[1] < 4 * nodes[0], "{nodes:?}");
}

#[test]
fn only_a_new_search_for_a_shortest_plan_is_shared() {
    let (board, mut memory) = (solved(3, 3, Goal::BlankLast).after(Move::Up).unwrap(), [0; 999]);
    let weighted = Options::new().weight(tinyida::Weight::from_percent(150).unwrap());
    assert!(!Solver::new(&board, Tables::NONE, &mut memory, weighted).share(0, 2));
    let mut solver = Solver::new(&board, Tables::NONE, &mut memory, Options::new());
    assert!(!solver.share(2, 2));
    solver.step(1);
    assert!(!solver.share(0, 2));
}
