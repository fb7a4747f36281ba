//! Reads the tables of one shape. Every read is checked, so damage can mislead a search but never
//! crash it.

use super::format::{Format, Lookup, PhaseBit, Progress, Slide, Table};
use super::placement::Placement;
use crate::direction::{Direction, Directions};
use crate::tiles::shape::{Cell, Shape};

#[derive(Clone, Copy)]
pub(crate) struct Section<'t, F: Format> {
    pub shape: Shape,
    /// Where the blank is in the goal for which the tables were made.
    pub blank_home: Cell,
    pub entries: &'t [F::Entry],
    pub(super) slides: &'t [F::Slide],
    pub(super) automaton: &'t [[Progress; 4]],
    /// All the words of the tables, from whose start a [`Table`] counts.
    pub(super) words: &'t [u32],
}

impl<'t, F: Format> Section<'t, F> {
    /// One view's lookup for each tile.
    pub(super) fn lookups(&self, view: usize) -> impl Iterator<Item = &'t Lookup> {
        let (entries, views) = (self.entries, self.entries.len() / F::CELLS);
        (0..F::CELLS).map_while(move |tile| entries.get(tile * views + view)).map(F::lookup)
    }

    #[inline]
    pub fn slide(&self, lookup: &Lookup, blank: Cell, direction: Direction) -> Slide<'t> {
        let from_blank = Direction::ALL.len() * blank.index() + direction.index();
        let slide = self.slides.get(usize::from(lookup.first_slide) + from_blank);
        F::read_slide(slide.unwrap_or(F::NO_SLIDE))
    }

    /// What the table stores of a placement's distance.
    #[inline(always)]
    pub fn bit(&self, table: &Table, placement: Placement, blank: Cell) -> PhaseBit {
        let Some(class) = F::class(self.words, table.index_word, placement.cells, blank) else {
            return PhaseBit::of(0);
        };
        let row = usize::from(placement.rank) * usize::from(table.row_bytes);
        let bytes: &[u8] = bytemuck::cast_slice(self.words);
        let byte = bytes.get(row.wrapping_add(table.bits_byte as usize).wrapping_add(class / 8));
        byte.map_or(PhaseBit::of(0), |&byte| PhaseBit::stored_in(byte, class % 8))
    }

    /// The directions that complete no pruned sequence.
    pub fn unpruned(&self, progress: Progress) -> Directions {
        let &[up, left, right, down] = self.transitions(progress);
        let is_kept = |next: Progress| next != Progress::PRUNED;
        Directions::from_flags([is_kept(up), is_kept(left), is_kept(right), is_kept(down)])
    }

    pub fn after(&self, progress: Progress, direction: Direction) -> Progress {
        self.transitions(progress)[direction.index()]
    }

    fn transitions(&self, progress: Progress) -> &[Progress; 4] {
        self.automaton.get(usize::from(progress.0)).unwrap_or(&[Progress::PRUNED; 4])
    }
}
