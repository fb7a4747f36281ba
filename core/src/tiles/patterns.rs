//! The tile search with pattern databases.
//!
//! A *view* splits the tiles into patterns. A pattern's distance counts only the moves of its own
//! tiles, so the distances of one view add up to a lower bound, and so is the best of the views.

use bytemuck::{Pod, Zeroable};

use super::Board;
use super::shape::{Steps, pack, slide};
use super::tables::{Descent, MAX_PATTERNS, Placement, Section};
use crate::bits::first_direction;
use crate::engine::Fuel;
use crate::{Domain, Limit, Next, Repeats};

pub(super) struct Patterns<'t, const VIEWS: usize> {
    section: Section<'t>,
    lookups: &'t [[super::tables::Lookup; VIEWS]; 16],
    steps: Steps,
}

pub(super) struct State<const VIEWS: usize> {
    cells: [u8; 16],
    key: u64,
    placements: [[Placement; MAX_PATTERNS]; VIEWS],
    distances: [[u8; MAX_PATTERNS]; VIEWS],
    sums: [u8; VIEWS],
    /// By direction, the placements after each move of the node that was expanded last.
    ahead: [[Placement; VIEWS]; 4],
    automaton: u16,
    blank: u8,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Cursor {
    /// Directions within the bound and not yet taken: the low four bits lead no farther from the
    /// goal and go first.
    pending: u8,
    started: u8,
    direction: u8,
    blank: u8,
    automaton: u16,
    /// Four bits a direction: the views whose sum it raises. It lowers the others.
    rises: u16,
    /// What the move replaced in each view.
    replaced: [Placement; 4],
}

impl<'t, const VIEWS: usize> Patterns<'t, VIEWS> {
    /// Four views come with tables too small to miss a cache. There it pays to ask the highest view
    /// first, and to stop at one that is over the bound.
    const SMALL: bool = VIEWS == 4;

    /// `None` if the section has another number of views. The state's distances are still zero.
    pub fn new(section: Section<'t>, board: &Board) -> Option<(Self, State<VIEWS>)> {
        let lookups = bytemuck::try_from_bytes(bytemuck::cast_slice(section.lookups)).ok()?;
        let state = State {
            cells: board.cells(),
            key: pack(&board.cells()),
            placements: [[Placement::zeroed(); MAX_PATTERNS]; VIEWS],
            distances: [[0; MAX_PATTERNS]; VIEWS],
            sums: [0; VIEWS],
            ahead: [[Placement::zeroed(); VIEWS]; 4],
            automaton: 0,
            blank: board.blank(),
        };
        Some((Self { section, lookups, steps: Steps::new(board.shape) }, state))
    }

    /// Finds the distances of the state's patterns as the fuel allows. It leaves fuel once it is done.
    pub fn measure(&self, state: &mut State<VIEWS>, walk: &mut Walk, fuel: &mut Fuel) {
        while walk.pattern < VIEWS * MAX_PATTERNS && *fuel > 0 {
            let (view, slot) = (walk.pattern / MAX_PATTERNS, walk.pattern % MAX_PATTERNS);
            *fuel -= Descent::STEP_COST;
            if let Some(descent) = &mut walk.descent {
                if descent.step(&self.section) {
                    let distance = &mut state.distances[view][slot];
                    *distance = distance.wrapping_add(1);
                    state.sums[view] = state.sums[view].wrapping_add(1);
                    continue;
                }
                walk.descent = None;
            } else {
                let of_view = self.lookups.iter().map(|views| &views[view]);
                walk.descent = Descent::new(&self.section, of_view, slot, &state.cells);
                if let Some(descent) = &walk.descent {
                    state.placements[view][slot] = descent.placement();
                    continue;
                }
            }
            walk.pattern += 1;
        }
    }

    /// Looks up every child before it branches on any, so that their cache misses overlap.
    #[inline(always)]
    fn expand(&self, state: &mut State<VIEWS>, cursor: &mut Cursor, limit: &mut Limit) {
        let blank = usize::from(state.blank & 15);
        let onward = self.section.onward(state.automaton);
        let mut untried = u32::from(self.steps.open[blank]) & onward;
        let here = self.estimate(state);
        let (mut pending, mut rises, mut highest) = (0, 0, 0);
        while Self::SMALL && highest < VIEWS - 1 && u32::from(state.sums[highest]) < here {
            highest += 1;
        }
        while untried != 0 {
            let direction = first_direction(untried);
            untried &= untried - 1;
            let tile = state.cells[usize::from(self.steps.target[blank][direction] & 15)];
            let (mut estimate, mut raised) = (0, 0);
            let lookups = &self.lookups[usize::from(tile & 15)];
            for turn in 0..VIEWS {
                let view = (turn + highest) % VIEWS;
                let lookup = &lookups[view];
                let slide = self.section.slide(lookup, blank, direction);
                let moved =
                    lookup.moved(state.placements[view][lookup.slot()], slide, &state.cells);
                state.ahead[direction][view] = moved;
                // The distance goes up or down by one, and those two differ in bit 1.
                let down = state.distances[view][lookup.slot()].wrapping_sub(1) >> 1;
                let rise = (self.section.bit(&lookup.table, moved, slide.blank) ^ down) & 1;
                raised |= u32::from(rise) << view;
                estimate = estimate.max(state.sums[view].wrapping_add(2 * rise).wrapping_sub(1));
                if Self::SMALL && u32::from(estimate) >= limit.slack() {
                    break;
                }
            }
            rises |= raised << (4 * direction);
            let order = direction + 4 * usize::from(u32::from(estimate) > here);
            pending |= u32::from(limit.admits_branchless(1, estimate.into())) << order;
        }
        (cursor.pending, cursor.rises) = (pending as u8, rises as u16);
        (cursor.started, cursor.blank, cursor.automaton) = (1, state.blank, state.automaton);
    }

    /// Adds the move's changes of distance to the state, times `sign`.
    #[inline(always)]
    fn shift(state: &mut State<VIEWS>, cursor: &Cursor, view: usize, slot: usize, sign: i8) {
        let rise = u32::from(cursor.rises) >> (4 * (cursor.direction & 3)) >> view & 1;
        let change = (2 * rise as i8 - 1) * sign;
        state.distances[view][slot] = state.distances[view][slot].wrapping_add_signed(change);
        state.sums[view] = state.sums[view].wrapping_add_signed(change);
    }
}

/// How far [`Patterns::measure`] has got.
#[derive(Default)]
pub(super) struct Walk {
    pattern: usize,
    descent: Option<Descent>,
}

impl<const VIEWS: usize> Domain for Patterns<'_, VIEWS> {
    type State = State<VIEWS>;
    type Key = u64;
    type Cursor = [u32; 6];
    type Move = usize;
    // The automaton removes nearly all that a table would, for less.
    const REPEATS: Repeats = Repeats::Unchecked;

    #[inline(always)]
    fn key(&self, state: &State<VIEWS>) -> u64 {
        state.key
    }

    #[inline(always)]
    fn is_goal(&self, state: &State<VIEWS>) -> bool {
        state.key == self.section.goal
    }

    #[inline(always)]
    fn estimate(&self, state: &State<VIEWS>) -> u32 {
        let mut best = 0;
        for sum in &state.sums {
            best = best.max(*sum);
        }
        best.into()
    }

    #[inline(always)]
    fn advance(&self, state: &mut State<VIEWS>, cursor: &mut [u32; 6], limit: &mut Limit) -> Next {
        let cursor: &mut Cursor = bytemuck::cast_mut(cursor);
        let fresh = cursor.started == 0;
        if fresh {
            self.expand(state, cursor, limit);
        }
        if cursor.pending == 0 {
            return Next::Done;
        }
        let pending = u32::from(cursor.pending);
        let direction = first_direction(if pending & 15 != 0 { pending } else { pending >> 4 });
        cursor.pending &= cursor.pending - 1;
        cursor.direction = direction as u8;
        let blank = usize::from(state.blank & 15);
        let target = usize::from(self.steps.target[blank][direction] & 15);
        let tile = state.cells[target] & 15;
        for (view, lookup) in self.lookups[usize::from(tile)].iter().enumerate() {
            let placement = &mut state.placements[view][lookup.slot()];
            cursor.replaced[view] = *placement;
            *placement = if fresh {
                state.ahead[direction][view]
            } else {
                lookup.moved(*placement, self.section.slide(lookup, blank, direction), &state.cells)
            };
            Self::shift(state, cursor, view, lookup.slot(), 1);
        }
        (state.cells[blank], state.cells[target], state.blank) = (tile, 0, target as u8);
        state.key = slide(state.key, tile, target, blank);
        state.automaton = self.section.transitions(state.automaton)[direction];
        Next::Moved { cost: 1 }
    }

    #[inline(always)]
    fn undo(&self, state: &mut State<VIEWS>, before: u64, cursor: &[u32; 6]) {
        let cursor: &Cursor = bytemuck::cast_ref(cursor);
        let (blank, target) = (usize::from(cursor.blank & 15), usize::from(state.blank & 15));
        let tile = state.cells[blank] & 15;
        for (view, lookup) in self.lookups[usize::from(tile)].iter().enumerate() {
            state.placements[view][lookup.slot()] = cursor.replaced[view];
            Self::shift(state, cursor, view, lookup.slot(), -1);
        }
        (state.cells[blank], state.cells[target]) = (0, tile);
        (state.key, state.blank, state.automaton) = (before, cursor.blank, cursor.automaton);
    }

    fn describe(&self, _: u64, cursor: &[u32; 6]) -> usize {
        bytemuck::cast_ref::<_, Cursor>(cursor).direction.into()
    }
}
