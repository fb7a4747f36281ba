//! Pattern databases for pairs: the steps that two members need if they are alone on the map.
//!
//! Unlike each member's own distance, these see that two robots must get past each other. An exact
//! table has a byte for every two vertices. In less memory, neighbouring places on the
//! [line](super::corridors) share a byte, which holds the least of their distances (min
//! compression, Felner et al. 2007). So the estimate weakens by degrees as memory shrinks.
//! [`flood`](super::flood) fills the tables.

use super::Member;
use super::corridors::Place;

/// How many tables there are, and how coarse. By default there are none.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    /// The first so many pairs have one, in the order (0, 1), (0, 2), (1, 2), (0, 3) and on.
    pub tables: usize,
    /// Two to the power of these is how many places share a row, and how many a column.
    row_shift: u8,
    column_shift: u8,
    columns: usize,
    pub bytes_a_table: usize,
}

impl Shape {
    /// Tables that are halved in size `halvings` times.
    pub fn new(tables: usize, places: usize, halvings: u8) -> Self {
        let (row_shift, column_shift) = (halvings / 2, halvings.div_ceil(2));
        let [rows, columns] = [row_shift, column_shift].map(|shift| places.div_ceil(1 << shift));
        Self { tables, row_shift, column_shift, columns, bytes_a_table: rows * columns }
    }

    pub fn is_exact(&self) -> bool {
        self.column_shift == 0
    }

    pub fn words(&self) -> usize {
        self.tables.saturating_mul(self.bytes_a_table).div_ceil(size_of::<u32>())
    }

    /// The two members whose distances are in this table.
    pub fn members(table: usize) -> [Member; 2] {
        let mut pairs = (1..).flat_map(|second| (0..second).map(move |first| [first, second]));
        pairs.nth(table).unwrap_or_default().map(Member::new)
    }

    pub fn entry(&self, [first, second]: [Place; 2]) -> usize {
        (first.index() >> self.row_shift) * self.columns + (second.index() >> self.column_shift)
    }
}

/// The finished tables.
#[derive(Clone, Copy)]
pub struct Pairs<'a> {
    pub shape: Shape,
    pub bytes: &'a [u8],
}

impl Pairs<'_> {
    /// At most the steps that two members, the earlier one first, need from these places.
    pub fn steps(&self, [first, second]: [Member; 2], places: [Place; 2]) -> u32 {
        let table = second.index() * (second.index() - 1) / 2 + first.index();
        let entry = table * self.shape.bytes_a_table + self.shape.entry(places);
        self.bytes.get(entry).map_or(0, |&steps| steps.into())
    }
}
