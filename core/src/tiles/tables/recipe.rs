//! Says which pattern databases to make for one shape and one home of the blank.

use heapless::Vec;

use super::format::{MAX_PATTERNS, MAX_VIEWS};
use crate::tiles::cell_set::CellSet;
use crate::tiles::shape::{Cell, Shape, Symmetry};

/// Patterns as they are written down: for each, the cells in which its tiles belong.
pub(super) type Partition = &'static [&'static [u8]];

/// The same as sets.
pub(super) type View = Vec<CellSet, MAX_PATTERNS>;

pub(super) fn view(shape: Shape, partition: Partition, symmetry: Symmetry) -> View {
    let homes = |cells: &&[u8]| cells.iter().map(|&it| shape.reflect(symmetry, Cell(it))).collect();
    partition.iter().map(homes).collect()
}

pub(crate) struct Recipe {
    pub shape: Shape,
    pub blank_home: Cell,
    /// Two or four. Each has every cell but the blank's home in exactly one pattern.
    pub views: Vec<View, MAX_VIEWS>,
    /// The longest move sequence that the automaton prunes.
    pub automaton_depth: u8,
}

impl Recipe {
    /// The symmetry, if any, through which the table for `homes` serves `pattern` too.
    ///
    /// It must map the one set of homes onto the other. It need not keep the blank's home, but it
    /// must keep that within its region, which is all that a table knows of the blank.
    pub(super) fn symmetry(&self, pattern: CellSet, homes: CellSet) -> Option<Symmetry> {
        let Self { shape, blank_home, .. } = *self;
        shape.symmetries().find(|&symmetry| {
            shape.reflect_set(symmetry, pattern) == homes
                && shape.region(homes, blank_home).contains(shape.reflect(symmetry, blank_home))
        })
    }

    /// The patterns that need a table of their own.
    pub(super) fn distinct_patterns(&self) -> Vec<CellSet, { MAX_VIEWS * MAX_PATTERNS }> {
        let mut distinct = Vec::new();
        for &pattern in self.views.iter().flatten() {
            if distinct.iter().all(|&homes| self.symmetry(pattern, homes).is_none()) {
                distinct.extend([pattern]);
            }
        }
        distinct
    }

    /// Whether each view counts every tile once. A move then changes each view's sum by one.
    pub(super) fn views_are_partitions(&self) -> bool {
        self.views.iter().all(|view| {
            let covered = view.iter().flat_map(|homes| homes.members());
            covered.clone().count() + 1 == self.shape.area()
                && covered.chain([self.blank_home]).collect::<CellSet>() == self.shape.all()
        })
    }
}

#[cfg(all(test, feature = "big-boards"))]
impl Recipe {
    pub fn for_test(shape: Shape, blank_home: Cell, partitions: &[Partition]) -> Self {
        let views = partitions.iter().map(|it| view(shape, it, Symmetry::IDENTITY)).collect();
        Self { shape, blank_home, views, automaton_depth: 8 }
    }
}
