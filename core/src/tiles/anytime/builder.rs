//! Solves one line of a board as a person would, with no search (compare Parberry 1995).
//!
//! Tiles are brought home one at a time and then left alone. The last two of a line go in together,
//! because the very last could not enter its corner without moving the one before it.

use heapless::Vec;

use super::area::{Area, Line};
use super::moves::Moves;
use crate::direction::{Direction, Directions};
use crate::engine::Fuel;
use crate::tiles::atlas::Atlas;
use crate::tiles::position::{Position, Tile, cell_of};
use crate::tiles::shape::{Cell, MAX_CELLS, MAX_SIDE};

/// The position that is being worked on, and the plan that has led to it.
pub(super) struct Bench<'a> {
    pub atlas: &'a Atlas,
    pub area: Area,
    pub position: &'a mut Position,
    pub plan: &'a mut Moves,
    pub memory: &'a mut [u32],
    /// How many moves have been made here, and how many cells were looked at to find them.
    pub moves: Fuel,
    pub cells_seen: Fuel,
}

/// How far the builder has got with the area's next line.
#[derive(Clone, Copy)]
pub(super) enum Builder {
    /// So many tiles of the line are at home.
    Placed(u8),
    /// All but the last two are at home, and the first of those waits in the last cell.
    Parked,
}

impl Builder {
    pub const START: Self = Self::Placed(0);

    /// Takes one tile one cell or so. Returns true once the line, or the last 2x2 area, is solved.
    pub fn step(&mut self, bench: &mut Bench<'_>) -> bool {
        let Some((line, _)) = bench.area.peel() else { return bench.turn_last_square() };
        let (before_last, last) = (line.cell(line.length - 2), line.cell(line.length - 1));
        match *self {
            Self::Placed(count) if count < line.length - 2 => {
                let (home, fixed) = (line.cell(count), first_cells(line, count));
                if bench.bring(bench.owner(home), home, &fixed) {
                    *self = Self::Placed(count + 1);
                }
            }
            Self::Placed(_) if bench.is_right(before_last) && bench.is_right(last) => return true,
            Self::Placed(count) => {
                if bench.bring(bench.owner(before_last), last, &first_cells(line, count)) {
                    *self = Self::Parked;
                }
            }
            Self::Parked => return bench.close(line, before_last, last),
        }
        false
    }
}

/// Cells of the area whose tiles must not move.
type Fixed = Vec<Cell, { MAX_SIDE as usize }>;

fn first_cells(line: Line, count: u8) -> Fixed {
    line.cells().take(count.into()).collect()
}

impl Bench<'_> {
    /// The tile that belongs in a cell.
    fn owner(&self, home: Cell) -> Tile {
        Tile::belonging_in(home, self.position.blank_home)
    }

    fn is_right(&self, cell: Cell) -> bool {
        self.position.tiles[cell.index()] == self.owner(cell)
    }

    fn play(&mut self, directions: impl IntoIterator<Item = Direction>) {
        for direction in directions {
            self.position.slide(direction);
            self.plan.push_or_cancel(self.memory, direction);
            self.moves += 1;
        }
    }

    /// Takes a tile one cell nearer to `goal`, or returns true if it is there.
    ///
    /// Of the two cells that may be nearer, it goes to the one that the blank reaches first. So it
    /// zigzags, at three moves a cell instead of five.
    fn bring(&mut self, tile: Tile, goal: Cell, fixed: &[Cell]) -> bool {
        let (atlas, at) = (self.atlas, cell_of(self.position.tiles(), tile));
        if at == goal {
            return true;
        }
        let distance = |cell: Cell| atlas.point(cell).distance(atlas.point(goal));
        let way_to_tile = |cell: Cell| {
            Directions::ALL.into_iter().find(|&it| atlas.neighbour(cell, it) == Some(at))
        };
        let is_ahead = |cell: Cell| distance(cell) < distance(at) && way_to_tile(cell).is_some();
        self.fetch_blank(is_ahead, |cell| cell == at || fixed.contains(&cell));
        self.play(way_to_tile(self.position.blank));
        false
    }

    /// Walks the blank by a shortest way to a cell that is wanted, by breadth-first search.
    ///
    /// There always is a way: the cells that are not fixed make a rectangle with sides of two or
    /// more and a part of the line beside it, and no one tile can cut the blank off there.
    fn fetch_blank(&mut self, is_wanted: impl Fn(Cell) -> bool, is_barred: impl Fn(Cell) -> bool) {
        let (atlas, start) = (self.atlas, self.position.blank);
        let (mut queue, mut entered_by) = (Vec::<Cell, MAX_CELLS>::new(), [None; MAX_CELLS]);
        let (mut cell, mut next) = (start, 0);
        while !is_wanted(cell) {
            for direction in Direction::ALL {
                let Some(to) = atlas.neighbour(cell, direction) else { continue };
                let is_new = to != start && entered_by[to.index()].is_none();
                if is_new && self.area.contains(atlas.point(to)) && !is_barred(to) {
                    entered_by[to.index()] = Some(direction);
                    queue.extend([to]);
                }
            }
            debug_assert!(next < queue.len(), "the blank is cut off");
            let Some(&following) = queue.get(next) else { return };
            (cell, next) = (following, next + 1);
        }
        self.cells_seen += next as Fuel;
        let mut backwards = Vec::<Direction, MAX_CELLS>::new();
        while let Some(direction) = entered_by[cell.index()] {
            backwards.extend([direction]);
            cell = atlas.shape.beside(cell, direction.opposite());
        }
        self.play(backwards.into_iter().rev());
    }

    /// Brings the line's last tile next to the parked one, and turns both into the line. Returns
    /// true once that is done.
    fn close(&mut self, line: Line, before_last: Cell, last: Cell) -> bool {
        let (shape, tile, along, inward) =
            (self.atlas.shape, self.owner(last), line.along, line.inward);
        let mut fixed = first_cells(line, line.length - 2);
        fixed.extend([last]);
        let (at, ready) = (cell_of(self.position.tiles(), tile), shape.beside(last, inward));
        let is_barred = |cell: Cell| cell == at || fixed.contains(&cell);
        if at == ready {
            self.fetch_blank(|cell| cell == before_last, is_barred);
            self.play([along, inward]);
            return true;
        }
        if at == before_last {
            // The two lie in each other's homes. These are the fewest moves that swap them; they
            // use only the two cells and the four that lie inward from them.
            let (back, out) = (along.opposite(), inward.opposite());
            self.fetch_blank(|cell| cell == shape.beside(before_last, inward), is_barred);
            self.play([out, along, inward, back, inward, along, out, out, back]);
            self.play([inward, along, inward, back, out, out, along, inward]);
            return true;
        }
        if self.position.blank == before_last {
            // With the parked tile fixed, this cell is a dead end, which the tile could close.
            self.play([inward]);
        } else {
            self.bring(tile, ready, &fixed);
        }
        false
    }

    /// The three tiles of a 2x2 area can only go round, and parity has put them in the right cyclic
    /// order. So once one of them and the blank are at home, all are. Returns true then.
    fn turn_last_square(&mut self) -> bool {
        let blank_home = self.position.blank_home;
        let Some(home) = self.area.cells().find(|&cell| cell != blank_home) else { return true };
        let is_home = self.bring(self.owner(home), home, &[]);
        if is_home {
            self.fetch_blank(|cell| cell == blank_home, |cell| cell == home);
            debug_assert_eq!(*self.position, self.position.solved());
        }
        is_home
    }
}
