//! The search with additive pattern databases (Korf and Felner 2002).
//!
//! A *view* partitions the tiles into patterns. A pattern's distance counts only the moves of its
//! own tiles, so the distances of one view add up to a lower bound, and so is the best of the views.
//! A move slides one tile, so it changes one distance in each view, up or down by one.
//!
//! A node is only a few hundred instructions, so calls would show. What it runs here and in the tables'
//! formats is always inlined into the engine's loop.

mod cursor;
mod measure;

use core::hash::{Hash, Hasher};

use bytemuck::Zeroable;

use self::cursor::{Cursor, CursorWords, Pending, Raised, Rises};
pub(crate) use self::measure::Measuring;
use super::cell_set::{SET_CELLS, Steps};
use super::position::{Field, Packed, Position, Tile};
use super::shape::Cell;
use super::tables::{Format, MAX_PATTERNS, PhaseBit, Progress, Section};
use crate::direction::Direction;
use crate::{Domain, Limit, Next, Repeats};

pub(crate) struct Patterns<'t, F: Format, const VIEWS: usize> {
    section: Section<'t, F>,
    entries: &'t F::PerTile<[F::Entry; VIEWS]>,
    steps: Steps,
    goal: [Tile; SET_CELLS],
    goal_key: Packed,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State<F: Format, const VIEWS: usize> {
    tiles: [Tile; SET_CELLS],
    key: Packed,
    placements: [[F::Placement; MAX_PATTERNS]; VIEWS],
    distances: [[u8; MAX_PATTERNS]; VIEWS],
    /// Each view's distances less the handicap. Near the goal that can be below zero.
    sums: [i32; VIEWS],
    progress: Progress,
    blank: Cell,
    /// For each direction, the placements of that child of the node that was expanded last.
    children: Scratch<[[F::Placement; VIEWS]; Direction::ALL.len()]>,
}

/// Working space, which has no part in what a state is.
#[derive(Clone, Debug)]
struct Scratch<T>(T);

impl<T> PartialEq for Scratch<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> Eq for Scratch<T> {}

impl<T> Hash for Scratch<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<F: Format, const VIEWS: usize> State<F, VIEWS> {
    fn tile(&self, cell: Cell) -> Tile {
        self.tiles[cell.index() % F::CELLS]
    }

    /// Slides a tile into the blank's cell, and leaves the blank in `from`.
    fn slide(&mut self, tile: Tile, from: Cell) {
        self.tiles[self.blank.index() % F::CELLS] = tile;
        self.tiles[from.index() % F::CELLS] = Tile::BLANK;
        self.blank = from;
    }

    /// A distance wraps because damaged tables can give any. A build for size would call this for
    /// each view of each move, which measurably slows a Cortex-M0.
    #[inline(always)]
    fn add(&mut self, view: usize, slot: usize, change: i32) {
        self.distances[view][slot] = self.distances[view][slot].wrapping_add(change as u8);
        self.sums[view] += change;
    }

    #[inline(always)]
    fn best_sum(&self) -> i32 {
        // A build for size would keep a loop over the views.
        let sum = |view: usize| self.sums[view % VIEWS];
        sum(0).max(sum(1)).max(sum(2)).max(sum(3)).max(0)
    }
}

impl<'t, F: Format, const VIEWS: usize> Patterns<'t, F, VIEWS> {
    /// Four views come with tables too small to miss a cache. There it pays to ask the highest view
    /// first, and to stop at one that is over the bound (lazy evaluation).
    const LAZY: bool = VIEWS == 4;

    /// `None` if the section has another number of views. The state's distances are unknown until
    /// [`measure`](Self::measure) has found them.
    pub fn new(section: Section<'t, F>, root: &Position) -> Option<(Self, State<F, VIEWS>)> {
        const { assert!(VIEWS <= 4 && VIEWS * size_of::<F::Placement>() <= size_of::<[u32; 4]>()) };
        let entries = bytemuck::try_from_bytes(bytemuck::cast_slice(section.entries)).ok()?;
        // The *handicap* is how many moves the tables' goal is from the true one. Those moves after
        // a plan make a plan to the tables' goal, so their estimate less this is a lower bound.
        let handicap = root.shape.distance(root.blank_home, section.blank_home);
        let (tiles, goal) = (named(root, handicap), named(&root.solved(), handicap));
        let state = State {
            tiles,
            key: Packed::new(&tiles),
            placements: [[Zeroable::zeroed(); MAX_PATTERNS]; VIEWS],
            distances: [[0; MAX_PATTERNS]; VIEWS],
            sums: [-i32::from(handicap); VIEWS],
            progress: Progress::START,
            blank: root.blank,
            children: Scratch(Zeroable::zeroed()),
        };
        let (steps, goal_key) = (Steps::new(root.shape), Packed::new(&goal));
        Some((Self { section, entries, steps, goal, goal_key }, state))
    }

    /// What each view does when this tile moves.
    fn entries(&self, tile: Tile) -> &[F::Entry; VIEWS] {
        &self.entries.as_ref()[tile.index() % F::CELLS]
    }

    /// Looks up every child before it branches on any, so that their cache misses overlap.
    #[inline(always)]
    fn expand(&self, state: &mut State<F, VIEWS>, cursor: &mut Cursor, limit: &mut Limit) {
        let (here, mut highest) = (state.best_sum(), 0);
        while Self::LAZY && highest < VIEWS - 1 && state.sums[highest] < here {
            highest += 1;
        }
        let (mut pending, mut rises) = (Pending::default(), Rises::default());
        let blank = state.blank;
        (cursor.expanded, cursor.blank, cursor.progress) = (1, blank, state.progress);
        for direction in self.steps.open(blank) & self.section.unpruned(state.progress) {
            let entries = self.entries(state.tile(self.steps.target(blank, direction)));
            let (mut best, mut raised) = (0, Raised::default());
            for turn in 0..VIEWS {
                let view = (turn + highest) % VIEWS;
                let (entry, lookup) = (&entries[view], F::lookup(&entries[view]));
                let slide = self.section.slide(lookup, blank, direction);
                let before = F::unpack(state.placements[view][lookup.slot()]);
                let after = slide.apply::<F>(before, entry, &state.tiles);
                state.children.0[direction.index()][view] = F::pack(after);
                let if_nearer = PhaseBit::of(state.distances[view][lookup.slot()].wrapping_sub(1));
                let rise =
                    self.section.bit(&lookup.table, after, slide.blank).difference(if_nearer);
                raised.record(view, rise);
                best = best.max(state.sums[view] + 2 * rise as i32 - 1);
                if Self::LAZY && best as u32 >= limit.slack() {
                    break;
                }
            }
            rises.record(direction, raised);
            pending.offer(direction, best > here, limit.admits_branchless(1, best as u32));
        }
        (cursor.pending, cursor.rises) = (pending, rises);
    }
}

/// The position's tiles, named after the tables' goal.
fn named(position: &Position, handicap: u8) -> [Tile; SET_CELLS] {
    let named = if handicap == 0 { position } else { &position.renamed_for_corner() };
    core::array::from_fn(|cell| named.tiles[cell])
}

impl<F: Format, const VIEWS: usize> Domain for Patterns<'_, F, VIEWS> {
    type State = State<F, VIEWS>;
    type Key = u64;
    type Cursor = CursorWords;
    type Move = Direction;
    // The automaton removes nearly all that a transposition table would, for less.
    const REPEATS: Repeats = Repeats::Ordered;

    fn key(&self, state: &Self::State) -> u64 {
        state.key.0
    }

    /// This asks the tiles and not the tables, so that no damage can make a plan illegal.
    fn is_goal(&self, state: &Self::State) -> bool {
        state.key == self.goal_key && state.tiles == self.goal
    }

    fn estimate(&self, state: &Self::State) -> u32 {
        state.best_sum() as u32
    }

    #[inline(always)]
    fn advance(&self, state: &mut Self::State, words: &mut CursorWords, limit: &mut Limit) -> Next {
        let cursor: &mut Cursor = bytemuck::cast_mut(words);
        let is_first_call = cursor.expanded == 0;
        if is_first_call {
            self.expand(state, cursor, limit);
        }
        let Some(direction) = cursor.pending.take() else { return Next::Done };
        cursor.taken = direction.index() as u8;
        let (from, to) = (self.steps.target(state.blank, direction), state.blank);
        let (tile, raised) = (state.tile(from), cursor.rises.of(direction));
        let replaced: &mut [F::Placement] = bytemuck::cast_slice_mut(&mut cursor.replaced);
        for (view, entry) in self.entries(tile).iter().enumerate() {
            let lookup = F::lookup(entry);
            let placement = &mut state.placements[view][lookup.slot()];
            let after = if is_first_call {
                state.children.0[direction.index()][view]
            } else {
                let slide = self.section.slide(lookup, to, direction);
                F::pack(slide.apply::<F>(F::unpack(*placement), entry, &state.tiles))
            };
            replaced[view] = core::mem::replace(placement, after);
            state.add(view, lookup.slot(), raised.change(view));
        }
        state.slide(tile, from);
        state.key = state.key.slid(tile, Field::of(from), Field::of(to));
        state.progress = self.section.after(state.progress, direction);
        Next::Moved { cost: 1 }
    }

    #[inline(always)]
    fn undo(&self, state: &mut Self::State, before: u64, words: &CursorWords) {
        let cursor: &Cursor = bytemuck::cast_ref(words);
        let (tile, raised) = (state.tile(cursor.blank), cursor.rises.of(cursor.taken()));
        let replaced: &[F::Placement] = bytemuck::cast_slice(&cursor.replaced);
        for (view, entry) in self.entries(tile).iter().enumerate() {
            let slot = F::lookup(entry).slot();
            state.placements[view][slot] = replaced[view];
            state.add(view, slot, -raised.change(view));
        }
        state.slide(tile, cursor.blank);
        (state.key, state.progress) = (Packed(before), cursor.progress);
    }

    fn describe(&self, _: u64, words: &CursorWords) -> Direction {
        bytemuck::cast_ref::<_, Cursor>(words).taken()
    }
}
