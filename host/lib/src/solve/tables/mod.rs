//! The tile tables: a few sets that the program carries, and others that come from a store.
//!
//! Tables are opened once, for all threads, and stay until the program ends.

mod identity;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use tinyida::tiles::{Board, Extension, TableSet, Tables};

use crate::report::{Error, ErrorKind, Result};

/// Gives the bytes of tables that a board needs and the program does not carry. It is asked for
/// each only until it succeeds.
pub type Store = fn(Table) -> Result<&'static [u8]>;

/// A smaller board is quick without tables, and a larger one has none.
const SERVED_CELLS: RangeInclusive<usize> = 12..=25;
/// Only an extension serves a larger board.
const MOST_CELLS_OF_A_SET: usize = 16;
const BROAD_BYTES: usize = 1_753_496;

static OPEN: Mutex<Open> = Mutex::new(Open { store: build_in_memory, tables: Vec::new() });

struct Open {
    store: Store,
    tables: Vec<(Table, &'static [u8])>,
}

/// Takes tables from this store, such as a cache on a disk. Until then they are built in memory.
pub fn set_store(store: Store) {
    OPEN.lock().unwrap_or_else(PoisonError::into_inner).store = store;
}

/// Tables that are made and stored as one. It displays as a name that suits a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Table(Kind);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Set(TableSet),
    Extension(Extension),
}

impl From<TableSet> for Table {
    fn from(set: TableSet) -> Self {
        Self(Kind::Set(set))
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Kind::Set(set) => format!("{set:?}").to_lowercase().fmt(f),
            Kind::Extension(extension) => extension.fmt(f),
        }
    }
}

impl Table {
    /// The tables for this board, if they are ones that no program carries.
    fn uncarried(set: TableSet, board: &Board) -> Option<Self> {
        let is_15_puzzle = (board.width(), board.height()) == (4, 4);
        let is_wanted = match set {
            TableSet::Large => is_15_puzzle,
            TableSet::Ample | TableSet::Broad => board.tiles().len() <= MOST_CELLS_OF_A_SET,
            _ => false,
        };
        set.extension(board).map(|it| Self(Kind::Extension(it))).or(is_wanted.then_some(set.into()))
    }

    /// The words that [`generate`](Self::generate) needs in `out`, and in `scratch`.
    pub fn words_to_generate(self) -> [usize; 2] {
        match self.0 {
            Kind::Set(set) => [set.buffer_words(), set.scratch_words()],
            Kind::Extension(extension) => [extension.buffer_words(), extension.scratch_words()],
        }
    }

    /// Writes the tables to the start of `out`, as [`TableSet::generate`] does.
    pub fn generate<'a>(
        self,
        out: &'a mut [u32],
        scratch: &mut [u32],
        progress: impl FnMut(u64, u64),
    ) -> Result<&'a [u8]> {
        let bytes = match self.0 {
            Kind::Set(set) => set.generate(out, scratch, progress),
            Kind::Extension(extension) => extension.generate(out, scratch, progress),
        };
        bytes.map_err(|error| Error::new(ErrorKind::Resources, error))
    }

    /// Whether the bytes, if they are undamaged tables, are these and not some others.
    pub fn is_held_by(self, bytes: &[u8]) -> bool {
        match (self.0, identity::extension_name(bytes)) {
            (Kind::Extension(extension), Some(name)) => name == extension.to_string(),
            // What a set holds never changes. This one is too near the ample set for the rule below.
            (Kind::Set(TableSet::Broad), None) => bytes.len() == BROAD_BYTES,
            // A set fills over half of its buffer, and each is over twice the size of the next.
            (Kind::Set(set), None) if bytes.len() != BROAD_BYTES => {
                let most = size_of::<u32>() * set.buffer_words();
                (most / 2..=most).contains(&bytes.len())
            }
            _ => false,
        }
    }

    fn open(self) -> Result<&'static [u8]> {
        let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(_, bytes)) = open.tables.iter().find(|(table, _)| *table == self) {
            return Ok(bytes);
        }
        let bytes = (open.store)(self)?;
        open.tables.push((self, bytes));
        Ok(bytes)
    }
}

fn build_in_memory(table: Table) -> Result<&'static [u8]> {
    let no_memory = |()| Error::new(ErrorKind::Resources, "there is no memory to build the tables");
    let [out, scratch] = table.words_to_generate().map(bytemuck::try_zeroed_vec);
    let (out, mut scratch) = (out.map_err(no_memory)?, scratch.map_err(no_memory)?);
    table.generate(out.leak(), &mut scratch, |_, _| {})
}

/// The sets that the build script has made.
fn carried(set: TableSet) -> Option<&'static [u8]> {
    #[cfg(feature = "carried-tables")]
    use tinyida::include_tables;
    match set {
        #[cfg(feature = "carried-tables")]
        TableSet::Small => Some(include_tables!(concat!(env!("OUT_DIR"), "/Small.bin"))),
        #[cfg(feature = "carried-tables")]
        TableSet::Medium => Some(include_tables!(concat!(env!("OUT_DIR"), "/Medium.bin"))),
        #[cfg(feature = "carried-tables")]
        TableSet::Desktop => Some(include_tables!(concat!(env!("OUT_DIR"), "/Desktop.bin"))),
        _ => None,
    }
}

/// The best tables for a board within a choice of set.
pub(super) fn for_board(choice: Option<TableSet>, board: &Board) -> Result<Tables<'static>> {
    let is_needed = |&set: &TableSet| {
        set != TableSet::Empty && could_serve(board) && board.is_solvable() && !board.is_solved()
    };
    let Some(set) = choice.filter(is_needed) else { return Ok(Tables::NONE) };
    let bytes = match Table::uncarried(set, board) {
        Some(table) => table.open()?,
        None => {
            // For every shape but 4x4, the large set holds the same tables as the desktop's.
            let set = if set == TableSet::Large { TableSet::Desktop } else { set };
            match carried(set) {
                Some(bytes) => bytes,
                None if board.tiles().len() <= MOST_CELLS_OF_A_SET => Table::from(set).open()?,
                None => return Ok(Tables::NONE),
            }
        }
    };
    Tables::new(bytes).map_err(Error::input)
}

/// Whether any tables are made for a board of this size.
pub(super) fn could_serve(board: &Board) -> bool {
    SERVED_CELLS.contains(&board.tiles().len())
}

/// Whether the large set gives this board better tables than the desktop's does.
pub(super) fn large_is_stronger(board: &Board) -> bool {
    Table::uncarried(TableSet::Large, board) != Table::uncarried(TableSet::Desktop, board)
}

#[cfg(test)]
mod tests {
    use tinyida::tiles::Goal;

    use super::*;

    fn in_order(width: u8, height: u8, goal: Goal) -> Board {
        Board::new(width, height, &Vec::from_iter(0..width * height), goal).unwrap()
    }

    #[test]
    fn tables_are_known_from_all_others() {
        let extension = |width, height, goal| {
            Table::uncarried(TableSet::Desktop, &in_order(width, height, goal)).unwrap()
        };
        let sets = [
            TableSet::Small,
            TableSet::Medium,
            TableSet::Ample,
            TableSet::Broad,
            TableSet::Desktop,
        ];
        let mut tables = sets.map(Table::from).to_vec();
        tables.extend([extension(4, 4, Goal::Spiral), extension(3, 6, Goal::BlankLast)]);
        let mut names = tables.clone();
        names.extend([
            TableSet::Large.into(),
            extension(3, 6, Goal::Spiral),
            extension(2, 9, Goal::BlankLast),
        ]);
        names.extend(Table::uncarried(TableSet::Large, &in_order(3, 6, Goal::BlankLast)));
        for table in tables {
            let bytes = match table.0 {
                Kind::Set(set) => carried(set),
                Kind::Extension(_) => None,
            };
            let bytes = bytes.unwrap_or_else(|| build_in_memory(table).unwrap());
            let holders: Vec<&Table> = names.iter().filter(|it| it.is_held_by(bytes)).collect();
            assert_eq!(holders, [&table]);
        }
    }

    #[test]
    fn a_board_asks_only_for_the_tables_that_serve_it() {
        let file = |set, width, height, goal| {
            Table::uncarried(set, &in_order(width, height, goal)).map(|table| table.to_string())
        };
        let large = |width, height, goal| file(TableSet::Large, width, height, goal);
        for (width, height) in [(2, 2), (3, 3), (4, 3), (5, 3), (2, 8), (6, 6)] {
            assert_eq!(large(width, height, Goal::BlankLast), None);
        }
        assert_eq!(large(4, 4, Goal::BlankLast).unwrap(), "large");
        assert_eq!(large(4, 4, Goal::Spiral).unwrap(), "4x4-home5-by6");
        assert_eq!(large(5, 5, Goal::BlankFirst).unwrap(), "5x5-home0-by6");
        assert_eq!(file(TableSet::Desktop, 4, 4, Goal::BlankLast), None);
        assert_eq!(file(TableSet::Medium, 5, 5, Goal::Spiral), None);
        assert!(large_is_stronger(&in_order(4, 5, Goal::Spiral)));
        assert!(!large_is_stronger(&in_order(4, 4, Goal::Spiral)));
    }
}
