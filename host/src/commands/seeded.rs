//! The problems that `bench` uses when it is given none. They are the same on every run.

use fastrand::Rng;
use tinyida::grid::{Cell, Robot};
use tinyida::tiles::{Board, Goal};

use crate::puzzle::{Grid, Puzzle};

const SEED: u64 = 3523;
const SIDE: u16 = 16;

/// Each kind of problem, with its name.
pub fn suites() -> Vec<(String, Vec<Puzzle>)> {
    let mut random = Rng::with_seed(SEED);
    let ghosts = (0..60).map(|_| Puzzle::Grid(maze(&mut random))).collect();
    let boards = std::iter::repeat_with(|| {
        let mut tiles: Vec<u8> = (0..16).collect();
        random.shuffle(&mut tiles);
        Board::new(4, 4, &tiles, Goal::BlankLast).ok().filter(Board::is_solvable)
    });
    vec![
        ("ghosts".into(), ghosts),
        ("tiles".into(), boards.flatten().take(20).map(Puzzle::Tiles).collect()),
    ]
}

fn around(Cell { x, y }: Cell) -> [Cell; 4] {
    [Cell { x, y: y - 1 }, Cell { x: x - 1, y }, Cell { x: x + 1, y }, Cell { x, y: y + 1 }]
}

/// A tree of long corridors, as the judge's maps are. Three ghosts are on its longest.
fn maze(random: &mut Rng) -> Grid {
    let mut grid = Grid::new(SIDE, SIDE, true);
    let mut path = vec![Cell { x: random.u16(1..SIDE - 1), y: random.u16(1..SIDE - 1) }];
    let mut longest = Vec::new();
    while let Some(&here) = path.last() {
        grid.set_free(here);
        let mut ways = around(here);
        // Mostly it keeps to the top left, which leaves few junctions.
        if random.u8(..40) == 0 {
            random.shuffle(&mut ways);
        }
        let can_dig = |cell: &Cell| {
            [cell.x, cell.y].iter().all(|it| (1..SIDE - 1).contains(it))
                && !grid.is_free(*cell)
                && around(*cell).iter().filter(|&&it| grid.is_free(it)).count() == 1
        };
        if path.len() > longest.len() {
            longest.clone_from(&path);
        }
        match ways.into_iter().find(can_dig) {
            Some(next) => path.push(next),
            None => _ = path.pop(),
        }
    }
    let ends = [(); 2].map(|()| {
        random.shuffle(&mut longest);
        [longest[0], longest[1], longest[2]]
    });
    ends[0].into_iter().zip(ends[1]).for_each(|(start, goal)| grid.add(Robot { start, goal }));
    grid
}
