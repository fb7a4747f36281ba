//! What is generated keeps its judge's promises, covers its range, and reads back.

use std::collections::{BTreeSet, HashSet};

use tinyida::grid::Cell;

use super::{Generator, Level, shrink, text};
use crate::formats::{self, Format, Settings};
use crate::puzzle::{Grid, Plan, Puzzle};
use crate::report::Result;
use crate::solve::Solver;
use crate::source::Source;

/// Puzzles over the whole range, each with a shortest plan if it has one.
fn sample(format: Format, settings: &Settings, count: usize) -> Vec<(Puzzle, Option<Plan>)> {
    let mut generator = Generator::new(format, settings, None, 5).unwrap();
    let levels = generator.spread_levels(count);
    let puzzles: Vec<Puzzle> = levels.iter().map(|&it| generator.problem(it).unwrap()).collect();
    let written: Result<String> = text(format, "", puzzles.iter().cloned().map(Ok)).collect();
    let source = Source::new("text".into(), written.unwrap().as_bytes());
    let read_back: Result<Vec<Puzzle>> =
        formats::read(&source, settings, &mut Vec::new()).unwrap().1.collect();
    assert_eq!(read_back.unwrap(), puzzles);
    let mut solver = Solver::new(Default::default());
    let with_plan = |puzzle| {
        let solution = solver.solve_unwatched(&puzzle).unwrap().solution;
        assert_eq!(solution.limit(), None);
        (puzzle, solution.plan().cloned())
    };
    puzzles.into_iter().map(with_plan).collect()
}

fn is_connected(mut cells: HashSet<(i32, i32)>) -> bool {
    let mut open: Vec<_> = cells.iter().copied().take(1).collect();
    while let Some((x, y)) = open.pop() {
        if cells.remove(&(x, y)) {
            open.extend([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
        }
    }
    cells.is_empty()
}

fn assert_keeps_the_promises(puzzle: &Puzzle) -> &Grid {
    let Puzzle::Grid(grid) = puzzle else { panic!("{puzzle:?}") };
    let Grid { width, height, .. } = *grid;
    assert!([width, height].iter().all(|side| (4..=16).contains(side)));
    assert!((1..=3).contains(&grid.robots().len()) && grid.problem().is_ok());
    for Cell { x, y } in grid.free_cells() {
        assert!(x > 0 && y > 0 && x < width - 1 && y < height - 1);
        let square = [(x + 1, y), (x, y + 1), (x + 1, y + 1)];
        assert!(!square.iter().all(|&(x, y)| grid.is_free(Cell { x, y })));
    }
    for is_free in [true, false] {
        let cells = grid.all_cells().filter(|&cell| grid.is_free(cell) == is_free);
        assert!(is_connected(cells.map(|cell| (cell.x.into(), cell.y.into())).collect()));
    }
    let ends: HashSet<Cell> = grid.robots().iter().flat_map(|it| [it.start, it.goal]).collect();
    assert_eq!(ends.len(), 2 * grid.robots().len());
    grid
}

#[test]
fn ghost_maps_and_their_shrinkings_keep_the_promises() {
    let (mut shapes, mut longest, mut delayed) = (BTreeSet::new(), 0, 0);
    let mut solver = Solver::new(Default::default());
    for (puzzle, plan) in sample(Format::Halloween, &Settings::default(), 300) {
        let (grid, cost) = (assert_keeps_the_promises(&puzzle), plan.as_ref().unwrap().length());
        shapes.insert((grid.width, grid.height, grid.robots().len()));
        longest = longest.max(cost);
        let alone = grid.robots().iter().map(|&robot| {
            let lone = Puzzle::Grid(grid.with_robots(vec![robot]));
            solver.solve_unwatched(&lone).unwrap().solution.cost().unwrap()
        });
        delayed += usize::from(alone.max() < Some(cost));
        for simpler in shrink::candidates(Format::Halloween, &puzzle, plan.as_ref()) {
            assert_keeps_the_promises(&simpler);
        }
    }
    assert!(shapes.contains(&(4, 4, 1)) && shapes.contains(&(16, 16, 3)), "{shapes:?}");
    assert!(shapes.iter().any(|&(width, height, _)| width >= 3 * height));
    assert!(shapes.iter().any(|&(width, height, _)| height >= 3 * width));
    assert!(longest > 100 && delayed > 100, "{longest} steps at most, {delayed} with a delay");
}

#[test]
fn boards_go_from_solved_to_the_judge_s_deepest() {
    let eight = Settings { size: Some((3, 3)), ..Settings::default() };
    for (format, settings, deepest, has_unsolvable) in [
        (Format::Alds1, &Settings::default(), 45, false),
        (Format::Alds1, &eight, 31, false),
        (Format::Uva10181, &Settings::default(), 45, true),
        (Format::Uva652, &Settings::default(), 31, true),
        (Format::Poj1077, &Settings::default(), 31, true),
    ] {
        let boards = sample(format, settings, 100);
        let costs: BTreeSet<_> = boards.iter().map(|it| it.1.as_ref().map(Plan::length)).collect();
        assert_eq!(costs.last(), Some(&Some(deepest)));
        assert!(costs.contains(&Some(0)) && costs.len() > deepest / 2);
        assert_eq!(costs.contains(&None), has_unsolvable);
    }
}

#[test]
fn boards_have_any_size_and_goal() {
    for (size, goal) in [((2, 2), "blank-last"), ((4, 2), "blank-first"), ((3, 3), "blank-first")] {
        let goal = Some(formats::Goal::read(&Source::new("goal".into(), goal.as_bytes())).unwrap());
        let settings = Settings { size: Some(size), goal, ..Settings::default() };
        assert!(sample(Format::Tiles, &settings, 20).iter().all(|(_, plan)| plan.is_some()));
    }
}

#[test]
fn robots_have_a_plan_even_in_a_crowded_corridor() {
    let map = Source::new("map".into(), b"height 2\nwidth 7\nmap\n.....@.\n@@.@@@.\n");
    for seed in 0..50 {
        let settings = Settings { robots: Some(4), no_following: true, ..Settings::default() };
        let mut generator = Generator::new(Format::Movingai, &settings, Some(&map), seed).unwrap();
        let puzzle = generator.problem(Level::HIGHEST).unwrap();
        let run = Solver::new(Default::default()).solve_unwatched(&puzzle).unwrap();
        assert!(run.solution.plan().is_some(), "{puzzle:?}");
    }
    for format in [Format::Yaml, Format::Usc] {
        assert!(sample(format, &Settings::default(), 1)[0].1.is_some());
    }
}
