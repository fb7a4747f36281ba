//! Lays out a table set in the caller's buffer.

use core::fmt;

use bytemuck::{Pod, Zeroable};
use heapless::{LinearMap, Vec};

use super::format::{Directory, Header, Lookup, MAGIC, NO_PATTERN, Slide, Span, Table, VERSION};
use super::index::{FACTORIAL, HIGH_RANK_WORDS, layout, place_in, regions, sets_of};
use super::sets::Recipe;
use super::{MAX_PATTERNS, TableSet, automaton, database};
use crate::bits::members;
use crate::tiles::shape::Shape;

const MAX_VIEWS: usize = 4;
const TRANSPOSE: u8 = 4;

/// A buffer given to [`TableSet::generate`] is shorter than the set asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct BufferTooSmall;

impl fmt::Display for BufferTooSmall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a buffer is too small for these tables")
    }
}

impl core::error::Error for BufferTooSmall {}

impl TableSet {
    /// The words that [`generate`](Self::generate) needs in `out`. It uses somewhat fewer.
    pub fn buffer_words(self) -> usize {
        let section = |recipe: &Recipe| {
            let table = |homes: u16| {
                let tiles = homes.count_ones() as usize;
                index_words(recipe.shape, tiles) + table_words(recipe.shape, tiles)
            };
            let fixed = size_of::<(Directory, [Lookup; 16 * MAX_VIEWS], [Slide; 64 * 8])>() / 4;
            fixed
                + automaton::most_words(recipe.automaton_depth)
                + recipe.distinct_patterns().into_iter().map(table).sum::<usize>()
        };
        size_of::<Header>() / 4 + self.recipes().iter().map(section).sum::<usize>()
    }

    /// The words that [`generate`](Self::generate) needs in `scratch`.
    pub fn scratch_words(self) -> usize {
        let tables = self.tables().map(|(shape, tiles)| database::scratch_words(shape, tiles));
        let automata = self.recipes().iter().map(|it| automaton::scratch_words(it.automaton_depth));
        tables.chain(automata).max().unwrap_or(0)
    }

    /// Writes the tables to `out`, and returns the bytes for [`Tables::new`](super::Tables::new).
    ///
    /// `progress` is told how many entries are done, and of how many. See [`TableSet`] for an
    /// example.
    ///
    /// # Errors
    /// If a buffer is too small.
    pub fn generate<'a>(
        self,
        out: &'a mut [u32],
        scratch: &mut [u32],
        mut progress: impl FnMut(u64, u64),
    ) -> Result<&'a [u8], BufferTooSmall> {
        let entries = |(shape, tiles): (Shape, usize)| {
            database::classes(shape, tiles) as u64 * u64::from(FACTORIAL[tiles])
        };
        let (mut done, total) = (0, self.tables().map(entries).sum());
        let words = self.write(out, scratch, &mut |settled| {
            done += settled as u64;
            progress(done, total);
        })?;
        Ok(bytemuck::cast_slice(&out[..words]))
    }

    /// The shape and number of tiles of each table.
    fn tables(self) -> impl Iterator<Item = (Shape, usize)> {
        self.recipes().iter().flat_map(|recipe| {
            let patterns = recipe.distinct_patterns().into_iter();
            patterns.map(|homes| (recipe.shape, homes.count_ones() as usize))
        })
    }

    fn write(
        self,
        out: &mut [u32],
        scratch: &mut [u32],
        progress: &mut dyn FnMut(usize),
    ) -> Result<usize, BufferTooSmall> {
        if out.len() < self.buffer_words() || scratch.len() < self.scratch_words() {
            return Err(BufferTooSmall);
        }
        let sections = self.recipes().len();
        let end = (size_of::<Header>() + sections * size_of::<Directory>()) / 4;
        let mut writer = Writer { out, end, scratch, progress };
        for (number, recipe) in self.recipes().iter().enumerate() {
            let directory = writer.section(recipe)?;
            writer.put((size_of::<Header>() + number * size_of::<Directory>()) / 4, &[directory]);
        }
        let (words, sections) = (writer.end as u32, sections as u32);
        writer.put(0, &[Header { magic: MAGIC, version: VERSION, words, sections }]);
        Ok(writer.end)
    }
}

/// The cells in which each pattern's tiles belong.
type View = Vec<u16, MAX_PATTERNS>;

impl Recipe {
    fn views(&self) -> Vec<View, MAX_VIEWS> {
        let shape = self.shape;
        // Transposing a square keeps the goal, so it turns a partition into another good one.
        let symmetries = [0, TRANSPOSE].into_iter().filter(|&it| it < shape.symmetries());
        let view = |partition: &[&[u8]], symmetry: u8| {
            let homes = |tiles: &&[u8]| tiles.iter().fold(0, |set, tile| set | 1 << tile);
            partition.iter().map(|tiles| shape.reflect_set(symmetry, homes(tiles))).collect()
        };
        let views = self.partitions.iter();
        views.flat_map(|it| symmetries.clone().map(move |symmetry| view(it, symmetry))).collect()
    }

    /// The symmetry, if any, through which the table for `homes` serves `pattern` too.
    fn symmetry(&self, pattern: u16, homes: u16) -> Option<u8> {
        let shape = self.shape;
        (0..shape.symmetries()).find(|&symmetry| {
            shape.reflect_set(symmetry, pattern) == homes
                && shape.region(homes, 0) >> shape.reflect(symmetry, 0) & 1 != 0
        })
    }

    fn distinct_patterns(&self) -> Vec<u16, { MAX_VIEWS * MAX_PATTERNS }> {
        let mut distinct = Vec::new();
        for pattern in self.views().into_iter().flatten() {
            if distinct.iter().all(|&homes| self.symmetry(pattern, homes).is_none()) {
                distinct.extend([pattern]);
            }
        }
        distinct
    }
}

/// At most: no two sets might share a layout.
fn index_words(shape: Shape, tiles: usize) -> usize {
    HIGH_RANK_WORDS + 3 * sets_of(shape, tiles).count()
}

fn table_words(shape: Shape, tiles: usize) -> usize {
    database::table_bytes(shape, tiles) / 4
}

struct Writer<'a> {
    out: &'a mut [u32],
    end: usize,
    scratch: &'a mut [u32],
    progress: &'a mut dyn FnMut(usize),
}

impl Writer<'_> {
    fn put<T: Pod>(&mut self, at: usize, items: &[T]) {
        let out: &mut [u8] = bytemuck::cast_slice_mut(&mut self.out[at..]);
        out[..size_of_val(items)].copy_from_slice(bytemuck::cast_slice(items));
    }

    fn append<T: Pod>(&mut self, items: &[T]) {
        self.put(self.end, items);
        self.end += size_of_val(items) / 4;
    }

    fn since(&self, at: usize) -> Span {
        Span { at: at as u32, words: (self.end - at) as u32 }
    }

    fn section(&mut self, recipe: &Recipe) -> Result<Directory, BufferTooSmall> {
        let (shape, views) = (recipe.shape, recipe.views());
        let mut indexes: LinearMap<u32, usize, 8> = LinearMap::new();
        let mut tables: Vec<Table, { MAX_VIEWS * MAX_PATTERNS }> = Vec::new();
        for homes in recipe.distinct_patterns() {
            let tiles = homes.count_ones();
            let index = indexes.get(&tiles).copied();
            let index = index.unwrap_or_else(|| self.index(shape, tiles as usize));
            indexes.insert(tiles, index).map_err(|_| BufferTooSmall)?;
            tables.extend([self.table(shape, homes, index)]);
        }

        let (at, mut symmetries) = (self.end, Vec::<u8, 8>::new());
        for tile in 0..16 {
            for view in &views {
                self.append(&[lookup(recipe, view, tile, &tables, &mut symmetries)]);
            }
        }
        let lookups = self.since(at);

        let at = self.end;
        for symmetry in symmetries {
            for blank in 0..16 {
                self.append(&[0, 1, 2, 3].map(|way| slide(shape, symmetry, blank, way)));
            }
        }
        let slides = self.since(at);

        let at = self.end;
        let room = &mut self.out[at..][..automaton::most_words(recipe.automaton_depth)];
        self.end += automaton::build(shape, recipe.automaton_depth, room, self.scratch)?;
        let (width, height) = (shape.width.into(), shape.height.into());
        Ok(Directory { width, height, lookups, slides, automaton: self.since(at) })
    }

    fn index(&mut self, shape: Shape, tiles: usize) -> usize {
        let (at, mut high_ranks, mut classes) = (self.end, [u16::MAX; 256], 0);
        let layouts = at + HIGH_RANK_WORDS + sets_of(shape, tiles).count();
        self.end = layouts;
        for (rank, cells) in (0..).zip(sets_of(shape, tiles)) {
            let first = &mut high_ranks[usize::from(cells >> 8)];
            *first = rank.min(*first);
            let layout = layout(shape, cells);
            let known = self.out[layouts..self.end].as_chunks().0.iter();
            let place = layouts + 2 * known.take_while(|&&other| other != layout).count();
            if place == self.end {
                self.append(&layout);
            }
            self.out[at + HIGH_RANK_WORDS + usize::from(rank)] =
                ((place - at) << 16 | classes) as u32;
            classes += regions(shape, cells).count();
        }
        self.put(at, &high_ranks);
        at
    }

    fn table(&mut self, shape: Shape, homes: u16, index: usize) -> Table {
        let (at, tiles) = (self.end, homes.count_ones() as usize);
        self.end += table_words(shape, tiles);
        let (before, bits) = self.out[..self.end].split_at_mut(at);
        let bits = bytemuck::cast_slice_mut(bits);
        database::fill(shape, homes, &before[index..], bits, self.scratch, self.progress);
        let row_bytes = database::row_bytes(shape, tiles) as u16;
        Table { index_word: index as u32, bits_byte: 4 * at as u32, row_bytes, homes }
    }
}

/// Adds the symmetry that the tile's table needs to `symmetries`, if it is new.
fn lookup(
    recipe: &Recipe,
    view: &View,
    tile: u8,
    tables: &[Table],
    symmetries: &mut Vec<u8, 8>,
) -> Lookup {
    let found = view.iter().position(|pattern| pattern >> tile & 1 != 0).and_then(|slot| {
        tables.iter().find_map(|&it| Some((slot, it, recipe.symmetry(view[slot], it.homes)?)))
    });
    let Some((slot, table, symmetry)) = found else {
        return Lookup { pattern: NO_PATTERN, ..Lookup::zeroed() };
    };
    if !symmetries.contains(&symmetry) {
        symmetries.extend([symmetry]);
    }
    let first_slide = 64 * symmetries.iter().take_while(|&&it| it != symmetry).count() as u16;
    let label = |tile: u8| place_in(table.homes, recipe.shape.reflect(symmetry, tile));
    let mut passing = [0; 16];
    for other in members(view[slot] & !(1 << tile)) {
        // Passing a larger label makes an inversion, and passing a smaller one mends one.
        let weight = FACTORIAL[label(tile).max(label(other))];
        let larger = label(other) > label(tile);
        passing[usize::from(other)] = if larger { weight } else { weight.wrapping_neg() };
    }
    Lookup { passing, table, pattern: slot as u8, symmetry, first_slide }
}

fn slide(shape: Shape, symmetry: u8, blank: u8, direction: usize) -> Slide {
    let Some(target) = shape.neighbour(blank, direction).filter(|_| blank < shape.cells()) else {
        return Slide::zeroed();
    };
    let (from, to) = (shape.reflect(symmetry, target), shape.reflect(symmetry, blank));
    let between = from.min(to) + 1..from.max(to);
    let passed = (0..shape.cells()).filter(|&it| between.contains(&shape.reflect(symmetry, it)));
    let mut passes = [blank; 3];
    passes.iter_mut().zip(passed).for_each(|(slot, cell)| *slot = cell);
    let sign = if from < to { 1 } else { u16::MAX } * u16::from(from.abs_diff(to) > 1);
    Slide { passes, blank: from, toggles: 1 << from | 1 << to, sign }
}
