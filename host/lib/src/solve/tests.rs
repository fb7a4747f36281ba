//! A search as a web page or another language drives it.

use std::ops::ControlFlow;

use tinyida::grid::{Cell, Robot};

use super::{Limit, Outcome, Search, Settings, Solver, advice, sizes};
use crate::formats;
use crate::puzzle::{Grid, Puzzle};
use crate::report::{ErrorKind, Result};
use crate::source::Source;

fn read(text: &str) -> Result<Puzzle> {
    let source = Source::new("text".into(), text.as_bytes());
    formats::read(&source, &Default::default(), &mut Vec::new())?.1.next().unwrap()
}

#[test]
fn a_search_outlives_its_solver_and_has_its_best_plan_between_any_two_slices() {
    fn start() -> Search {
        let puzzle = read("0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1").unwrap();
        Solver::new(Settings { anytime: true, ..Settings::default() }).start(&puzzle).unwrap()
    }
    let mut search = start();
    assert_eq!(search.run().unwrap().solution.outcome, Outcome::Stopped(Limit::Time));
    let mut costs = Vec::new();
    for _ in 0..30 {
        assert!(search.advance());
        let solution = search.run().unwrap().solution;
        assert_eq!(solution.cost(), search.best_cost().map(|cost| cost as usize));
        assert!(solution.lower_bound <= 80);
        costs.extend(solution.cost());
    }
    assert!(costs.is_sorted_by(|a, b| a >= b) && costs.last() < costs.first(), "{costs:?}");
}

#[test]
fn an_error_has_its_place_and_leaves_the_spelling_of_settings_to_the_caller() {
    let error = read("1 2 3\n4 é 0\n7 8 8\n").unwrap_err();
    let place = error.place.unwrap();
    assert_eq!(
        (error.kind, &place.file[..], place.line, place.column),
        (ErrorKind::Input, "text", 2, 3)
    );
    assert_eq!(&place.excerpt[place.span], "é");

    let message = read("1 2 3 4 5 0").unwrap_err().message;
    assert!(message.to_string().ends_with("add size WxH"));
    assert!(message.spelled(|name| format!("<{name}>")).ends_with("add <size> WxH"));
}

#[cfg(target_pointer_width = "64")]
#[test]
fn more_memory_is_not_advised_at_the_most() {
    let puzzle = read("1 2\n..\n1\n0 0 0 1\n").unwrap();
    let run = Solver::new(Settings::default()).solve_unwatched(&puzzle).unwrap();
    for (ram, is_advised) in [(Settings::MAX_RAM / 2, true), (Settings::MAX_RAM, false)] {
        let settings = Settings { ram: Some(ram as usize), ..Settings::default() };
        for words in
            [advice::for_memory(&puzzle, &settings, &run), advice::for_speed(&puzzle, &settings)]
        {
            assert_eq!(words.to_string().contains("ram"), is_advised, "{words}");
        }
    }
}

/// A square map with robots between random cells.
fn fleet(side: u16, is_free: fn(Cell) -> bool, robots: usize, following: bool) -> Grid {
    let mut grid = Grid::new(side, side, following);
    let cells: Vec<Cell> = grid.all_cells().filter(|&cell| is_free(cell)).collect();
    cells.iter().for_each(|&cell| grid.set_free(cell));
    let [starts, goals] = [1, 2].map(|seed| {
        let mut cells = cells.clone();
        fastrand::Rng::with_seed(seed).shuffle(&mut cells);
        cells
    });
    let ends = starts.into_iter().zip(goals).take(robots);
    ends.for_each(|(start, goal)| grid.add(Robot { start, goal }));
    grid
}

#[test]
fn the_memory_that_is_advised_gives_a_first_plan() {
    let winding = |Cell { x, y }| y % 3 != 2 || if y % 6 == 2 { x >= 57 } else { x < 2 };
    for grid in [
        fleet(300, |_| true, 200, true),
        fleet(20, |_| true, 360, true),
        fleet(20, |_| true, 250, false),
        fleet(21, |Cell { x, y }| x != 10 || y == 10, 150, true),
        fleet(59, winding, 100, false),
    ] {
        let (ram, max_nodes) = (Some(sizes::for_a_first_plan(&grid) as usize), Some(20_000_000));
        let mut solver =
            Solver::new(Settings { ram, max_nodes, anytime: true, ..Settings::default() });
        let until_a_plan = |search: &Search| match search.best_cost() {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        };
        let robots = grid.robots().len();
        let run = solver.solve(&Puzzle::Grid(grid), until_a_plan).unwrap();
        assert!(run.solution.plan().is_some(), "{robots} robots in {ram:?}: {run:?}");
    }
}
