//! Lays out the tables of some recipes in the caller's buffer.

use bytemuck::{Pod, Zeroable};
use heapless::Vec;

use super::automaton;
use super::database::{self, MOST_PASSED, Size};
use super::error::BufferTooSmall;
use super::format::{
    Directory, Format, Header, Lookup, MAX_PATTERNS, MAX_VIEWS, NO_PATTERN, Slide, Span, Table,
    VERSION, words_in,
};
use super::placement::{FACTORIAL, MAX_TILES};
use super::recipe::{Recipe, View};
use crate::direction::Direction;
use crate::tiles::cell_set::{CellSet, SET_CELLS};
use crate::tiles::position::Tile;
use crate::tiles::shape::{Cell, Shape, Symmetry};

const MAX_SYMMETRIES: usize = 8;

/// The homes and the size of each table of a recipe.
fn tables(recipe: &Recipe) -> impl Iterator<Item = (CellSet, Size)> {
    // Counting classes takes a while, so it is done once for each number of tiles.
    let mut sizes = [None; MAX_TILES + 1];
    recipe.distinct_patterns().into_iter().map(move |homes| {
        (homes, *sizes[homes.len()].get_or_insert_with(|| Size::new(recipe.shape, homes.len())))
    })
}

pub(super) fn buffer_words<F: Format>(recipes: &[Recipe]) -> usize {
    let for_each_cell =
        MAX_VIEWS * words_in::<F::Entry>() + MAX_SYMMETRIES * words_in::<[F::Slide; 4]>();
    let section = |recipe: &Recipe| {
        let table = |(homes, size): (CellSet, Size)| {
            F::index_words(recipe.shape, homes.len()) + size.table_words()
        };
        words_in::<F::Directory>()
            + F::CELLS * for_each_cell
            + automaton::most_words(recipe.automaton_depth)
            + tables(recipe).map(table).sum::<usize>()
    };
    words_in::<Header>() + recipes.iter().map(section).sum::<usize>()
}

pub(super) fn scratch_words(recipes: &[Recipe]) -> usize {
    let databases = recipes.iter().flat_map(tables).map(|(_, size)| size.scratch_words());
    let automata = recipes.iter().map(|it| automaton::scratch_words(it.shape, it.automaton_depth));
    databases.chain(automata).max().unwrap_or(0)
}

pub(super) fn generate<'a, F: Format>(
    recipes: &[Recipe],
    out: &'a mut [u32],
    scratch: &mut [u32],
    progress: &mut dyn FnMut(u64, u64),
) -> Result<&'a [u8], BufferTooSmall> {
    if out.len() < buffer_words::<F>(recipes) || scratch.len() < scratch_words(recipes) {
        return Err(BufferTooSmall);
    }
    let (mut done, total) = (0, recipes.iter().flat_map(tables).map(|it| it.1.entries()).sum());
    let progress = &mut |settled: usize| {
        done += settled as u64;
        progress(done, total);
    };
    let directory_at = |number: usize| words_in::<Header>() + number * words_in::<F::Directory>();
    let mut writer = Writer { out, end: directory_at(recipes.len()), scratch, progress };
    for (number, recipe) in recipes.iter().enumerate() {
        let directory = writer.section::<F>(recipe)?;
        writer.put(directory_at(number), F::write_directory(directory, recipe.blank_home));
    }
    let (words, sections) = (writer.end as u32, recipes.len() as u32);
    writer.put(0, Header { magic: F::MAGIC, version: VERSION, words, sections });
    Ok(bytemuck::cast_slice(&out[..words as usize]))
}

#[cfg(all(test, feature = "big-boards"))]
pub(crate) fn generate_for_test<F: Format>(recipe: Recipe) -> super::Tables<'static> {
    let recipes = &[recipe];
    let out = std::vec![0; buffer_words::<F>(recipes)].leak();
    let scratch = &mut std::vec![0; scratch_words(recipes)];
    super::Tables::new(generate::<F>(recipes, out, scratch, &mut |_, _| {}).unwrap()).unwrap()
}

struct Writer<'a> {
    out: &'a mut [u32],
    end: usize,
    scratch: &'a mut [u32],
    progress: &'a mut dyn FnMut(usize),
}

impl Writer<'_> {
    fn put<T: Pod>(&mut self, at: usize, record: T) {
        let out = bytemuck::cast_slice_mut(&mut self.out[at..][..words_in::<T>()]);
        out.copy_from_slice(bytemuck::bytes_of(&record));
    }

    fn append<T: Pod>(&mut self, record: T) {
        self.put(self.end, record);
        self.end += words_in::<T>();
    }

    fn since(&self, at: usize) -> Span {
        Span { at: at as u32, words: (self.end - at) as u32 }
    }

    /// Writes the databases, each after its index if that is new, then the entries, the slides and
    /// the automaton.
    fn section<F: Format>(&mut self, recipe: &Recipe) -> Result<Directory, BufferTooSmall> {
        debug_assert!(recipe.views_are_partitions());
        let shape = recipe.shape;
        let mut indexes = [None; MAX_TILES + 1];
        let mut written: Vec<(CellSet, Table), { MAX_VIEWS * MAX_PATTERNS }> = Vec::new();
        for (homes, size) in tables(recipe) {
            let index = *indexes[homes.len()].get_or_insert_with(|| {
                let at = self.end;
                self.end += F::write_index(shape, homes.len(), &mut self.out[at..]);
                at
            });
            written.extend([(homes, self.table::<F>(recipe, homes, size, index))]);
        }

        let (at, mut symmetries) = (self.end, Vec::new());
        for tile in (0..F::CELLS as u8).map(Tile) {
            for view in &recipe.views {
                self.append(entry::<F>(recipe, view, tile, &written, &mut symmetries));
            }
        }
        let entries = self.since(at);

        let at = self.end;
        for symmetry in symmetries {
            for blank in (0..F::CELLS as u8).map(Cell) {
                self.append(Direction::ALL.map(|way| slide::<F>(shape, symmetry, blank, way)));
            }
        }
        let slides = self.since(at);

        let at = self.end;
        let room = &mut self.out[at..][..automaton::most_words(recipe.automaton_depth)];
        self.end += automaton::build(shape, recipe.automaton_depth, room, self.scratch)?;
        let (width, height) = (shape.width.into(), shape.height.into());
        Ok(Directory { width, height, entries, slides, automaton: self.since(at) })
    }

    fn table<F: Format>(
        &mut self,
        recipe: &Recipe,
        homes: CellSet,
        size: Size,
        index_word: usize,
    ) -> Table {
        let at = self.end;
        self.end += size.table_words();
        let (before, bits) = self.out[..self.end].split_at_mut(at);
        let (index, bits) = (&before[index_word..], bytemuck::cast_slice_mut(bits));
        let goal = (homes, recipe.blank_home);
        database::fill::<F>((recipe.shape, size), goal, index, bits, self.scratch, self.progress);
        debug_assert!(size.row_bytes() <= u16::MAX.into());
        let (index_word, row_bytes) = (index_word as u32, size.row_bytes() as u16);
        Table { index_word, bits_byte: 4 * at as u32, row_bytes, ..Table::zeroed() }
    }
}

/// What a view does when a tile moves. The table's symmetry joins `symmetries` if it is new.
fn entry<F: Format>(
    recipe: &Recipe,
    view: &View,
    tile: Tile,
    tables: &[(CellSet, Table)],
    symmetries: &mut Vec<Symmetry, MAX_SYMMETRIES>,
) -> F::Entry {
    let (home, mut passing) = (tile.home(recipe.blank_home), [0; SET_CELLS]);
    let found = view.iter().position(|pattern| pattern.contains(home)).and_then(|slot| {
        tables.iter().find_map(|&it| Some((slot, it, recipe.symmetry(view[slot], it.0)?)))
    });
    let Some((slot, (homes, table), symmetry)) = found else {
        let lookup = Lookup { pattern: NO_PATTERN, ..Lookup::zeroed() };
        return F::write_entry(lookup, &passing, CellSet::EMPTY);
    };
    if !symmetries.contains(&symmetry) {
        symmetries.extend([symmetry]);
    }
    let earlier_symmetries = symmetries.iter().take_while(|&&it| it != symmetry).count();
    let first_slide = (earlier_symmetries * F::CELLS * Direction::ALL.len()) as u16;
    let label = |home: Cell| homes.place_of(recipe.shape.reflect(symmetry, home));
    for other in view[slot].members().filter(|&other| other != home) {
        // Going forward past a larger label makes an inversion, and past a smaller one mends one.
        let weight = FACTORIAL[label(home).max(label(other))];
        passing[Tile::belonging_in(other, recipe.blank_home).index()] =
            if label(other) > label(home) { weight } else { weight.wrapping_neg() };
    }
    F::write_entry(Lookup { table, pattern: slot as u8, symmetry, first_slide }, &passing, homes)
}

/// One move of the blank, as a table sees it through a symmetry.
fn slide<F: Format>(shape: Shape, symmetry: Symmetry, blank: Cell, way: Direction) -> F::Slide {
    let Some(target) = shape.neighbour(blank, way).filter(|_| blank.index() < shape.area()) else {
        return *F::NO_SLIDE;
    };
    let (from, to) = (shape.reflect(symmetry, target), shape.reflect(symmetry, blank));
    let is_between = |seen: Cell| from.min(to) < seen && seen < from.max(to);
    let passed = shape.cells().filter(|&cell| is_between(shape.reflect(symmetry, cell)));
    let mut passes = [blank; MOST_PASSED];
    passes.iter_mut().zip(passed).for_each(|(slot, cell)| *slot = cell);
    let sign = if from.0.abs_diff(to.0) == 1 { 0 } else { to.cmp(&from) as i16 };
    let toggles = CellSet::only(from).with(to);
    F::write_slide(&Slide { passes: &passes, blank: from, toggles, sign })
}
