//! Sets of cells, and lists of neighbours, on the boards that are small enough for tables.

use bytemuck::{Pod, Zeroable};

use super::shape::{Cell, Shape, Symmetry};
use crate::direction::{Direction, Directions};

/// The length of an array that has an item for each cell of such a board. It is a power of two, so
/// that taking an index modulo it is cheaper than checking the index.
pub(crate) const SET_CELLS: usize = if cfg!(feature = "big-boards") { 32 } else { 16 };

/// A set of cells, in which bit `i` stands for cell `i`. It iterates in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct CellSet(pub u32);

impl CellSet {
    pub const EMPTY: Self = Self(0);

    pub fn only(cell: Cell) -> Self {
        Self(1u32.wrapping_shl(cell.0.into()))
    }

    /// The cells that come before this one.
    fn before(cell: Cell) -> Self {
        Self(Self::only(cell).0 - 1)
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.0 & Self::only(cell).0 != 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn with(self, cell: Cell) -> Self {
        Self(self.0 | Self::only(cell).0)
    }

    pub fn minus(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The cells that are in one of the two sets but not in both.
    pub fn toggled(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    /// The set after one member has moved to a cell that was not in it.
    pub fn moved(self, from: Cell, to: Cell) -> Self {
        self.toggled(Self::only(from).with(to))
    }

    /// How many members come before the cell.
    pub fn place_of(self, cell: Cell) -> usize {
        Self(self.0 & Self::before(cell).0).len()
    }

    pub fn first(self) -> Option<Cell> {
        (self != Self::EMPTY).then(|| Cell(self.0.trailing_zeros() as u8))
    }

    pub fn members(mut self) -> impl Iterator<Item = Cell> + Clone {
        core::iter::from_fn(move || {
            let first = self.first()?;
            self = self.minus(Self::only(first));
            Some(first)
        })
    }

    /// The next larger number that has as many bits set (Gosper's hack).
    fn successor(self) -> Self {
        let carried = self.0 + (self.0 & self.0.wrapping_neg());
        let run_of_ones = (self.0 ^ carried) >> self.0.trailing_zeros();
        Self(carried | (run_of_ones / 4))
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl Shape {
    pub fn all(self) -> CellSet {
        debug_assert!(self.area() < u32::BITS as usize);
        CellSet::before(Cell(self.area() as u8))
    }

    /// The leftmost column. Multiplying it by the cells of the top row copies those to every row.
    fn left_edge(self) -> u32 {
        self.all().0 / CellSet::before(Cell(self.width)).0
    }

    /// Every set of so many cells, in numeric order.
    pub fn sets_of(self, count: usize) -> impl Iterator<Item = CellSet> {
        let (first, all) = (CellSet::before(Cell(count as u8)), self.all());
        core::iter::successors(Some(first), |set| Some(set.successor()))
            .take_while(move |set| set.0 <= all.0)
    }

    /// The cells that are nearer to `cell` than to its neighbour `other`.
    pub fn nearer_to(self, cell: Cell, other: Cell) -> CellSet {
        let later = self.point(cell.max(other));
        let earlier_side = if cell.0.abs_diff(other.0) == 1 {
            CellSet(self.left_edge() * CellSet::before(Cell(later.x)).0)
        } else {
            CellSet::before(Cell(later.y * self.width))
        };
        if cell < other { earlier_side } else { self.all().minus(earlier_side) }
    }

    /// The cells that the blank can reach from `cell` without moving a tile in `occupied`.
    pub fn region(self, occupied: CellSet, cell: Cell) -> CellSet {
        let (left_edge, free) = (self.left_edge(), self.all().minus(occupied).0);
        let mut region = CellSet::only(cell).0;
        loop {
            // Shifting a set moves all its cells at once; none may wrap round the left edge.
            let (rightwards, leftwards) = ((region << 1) & !left_edge, (region & !left_edge) >> 1);
            let (downwards, upwards) = (region << self.width, region >> self.width);
            let grown = region | ((rightwards | leftwards | downwards | upwards) & free);
            if grown == region {
                return CellSet(region);
            }
            region = grown;
        }
    }

    pub fn reflect_set(self, symmetry: Symmetry, set: CellSet) -> CellSet {
        set.members().map(|cell| self.reflect(symmetry, cell)).collect()
    }
}

/// Where the blank can go from each cell, so that the searches need no division.
pub(crate) struct Steps {
    open: [Directions; SET_CELLS],
    targets: [[Cell; 4]; SET_CELLS],
}

impl Steps {
    pub fn new(shape: Shape) -> Self {
        let mut steps = Self { open: [Directions::NONE; SET_CELLS], targets: Zeroable::zeroed() };
        for cell in shape.cells() {
            for direction in Direction::ALL {
                if let Some(target) = shape.neighbour(cell, direction) {
                    steps.open[cell.index()] |= Directions::only(direction);
                    steps.targets[cell.index()][direction.index()] = target;
                }
            }
        }
        steps
    }

    /// The directions in which the cell has a neighbour.
    pub fn open(&self, cell: Cell) -> Directions {
        self.open[cell.index() % SET_CELLS]
    }

    /// The neighbour in an open direction.
    pub fn target(&self, cell: Cell, direction: Direction) -> Cell {
        self.targets[cell.index() % SET_CELLS][direction.index()]
    }
}
