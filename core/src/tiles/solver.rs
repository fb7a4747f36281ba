//! Picks the search for a board and drives it.

use super::manhattan::{self, Manhattan};
use super::patterns::{self, Patterns, Walk};
use super::tables::Section;
use super::{Board, Goal, Move, Tables};
use crate::engine::{Machine, fuel_for};
use crate::{Domain, Options, Stats, Status, words_needed};

/// More than any shortest plan on 16 cells, at more than the largest weight in use.
const MAX_DEPTH: usize = 512;

fn machine<D: Domain>(board: &Board, words: usize, options: Options) -> Machine {
    // A weighted search wanders to the full length that its weight allows, so the weight is kept
    // to what the frames hold. Above 2 it makes plans longer but hardly quicker.
    let depth = (words / words_needed::<D>(0, 0)).saturating_sub(1).min(MAX_DEPTH) as u32;
    let tiles = (0..).zip(board.tiles());
    let away: u32 = tiles.map(|(cell, &tile)| u32::from(board.shape.distance(cell, tile))).sum();
    let weight = options
        .weight
        .min(crate::Weight::LARGEST_USEFUL)
        .keeping_within(away + away / 2 + 12, depth);
    Machine::new::<D>(words, MAX_DEPTH, 0, options.weight(weight))
}

/// The direction of one move of the plan, if it is that long.
fn direction<D: Domain<Move = usize>>(
    domain: &D,
    solver: &Solver<'_>,
    index: usize,
) -> Option<usize> {
    let (key, cursor) = solver.machine.plan::<D>(solver.memory).nth(index)?;
    Some(domain.describe(key, &cursor))
}

// There is no heap to put the larger one in.
#[expect(clippy::large_enum_variant)]
enum Kind<'a> {
    /// The first slice sets the search up.
    Waiting(Option<Section<'a>>),
    Unsolvable,
    /// No search takes this size or goal.
    Unsupported,
    Manhattan(Manhattan, manhattan::State),
    TwoViews(Patterns<'a, 2>, patterns::State<2>),
    FourViews(Patterns<'a, 4>, patterns::State<4>),
}

/// A resumable search for the fewest moves. The [crate's first example](crate) runs one.
///
/// Its methods are those of [`Search`](crate::Search).
pub struct Solver<'a> {
    board: Board,
    kind: Kind<'a>,
    machine: Machine,
    walk: Walk,
    memory: &'a mut [u32],
}

impl<'a> Solver<'a> {
    /// Prepares a search, in constant time.
    ///
    /// `memory` may have any size and any contents. It holds only frames: 36 bytes for each move
    /// and one more, or 16 where `tables` has nothing for the board's shape.
    pub fn new(board: &Board, tables: Tables<'a>, memory: &'a mut [u32], options: Options) -> Self {
        let upright = board.upright();
        let section = if board.tiles().len() <= 16 { tables.section(upright.shape) } else { None };
        // Frames are alike for any number of views.
        let machine = if section.is_some() { machine::<Patterns<2>> } else { machine::<Manhattan> };
        Self {
            board: *board,
            kind: match board.goal() {
                _ if !board.is_solvable() => Kind::Unsolvable,
                Goal::BlankLast | Goal::BlankFirst if board.tiles().len() <= 16 => {
                    Kind::Waiting(section)
                }
                _ => Kind::Unsupported,
            },
            machine: machine(&upright, memory.len(), options),
            walk: Walk::default(),
            memory,
        }
    }

    /// Does about `budget` units of work, set-up included. A unit is about one node.
    pub fn step(&mut self, budget: u32) -> Status {
        if let Kind::Waiting(section) = self.kind {
            self.set_up(section);
        }
        let (Self { kind, machine, walk, memory, .. }, fuel) = (&mut *self, &mut fuel_for(budget));
        // A walk that is not over has used all the fuel, so the machine then does nothing.
        match kind {
            Kind::Waiting(_) | Kind::Unsolvable | Kind::Unsupported => {}
            Kind::Manhattan(domain, state) => machine.step(domain, state, memory, fuel),
            Kind::TwoViews(domain, state) => {
                domain.measure(state, walk, fuel);
                machine.step(domain, state, memory, fuel);
            }
            Kind::FourViews(domain, state) => {
                domain.measure(state, walk, fuel);
                machine.step(domain, state, memory, fuel);
            }
        }
        self.status()
    }

    #[inline(never)]
    fn set_up(&mut self, section: Option<Section<'a>>) {
        let board = self.board.upright();
        if let Some((domain, state)) = section.and_then(|it| Patterns::new(it, &board)) {
            self.kind = Kind::TwoViews(domain, state);
        } else if let Some((domain, state)) = section.and_then(|it| Patterns::new(it, &board)) {
            self.kind = Kind::FourViews(domain, state);
        } else {
            self.kind = Kind::Manhattan(Manhattan::EMPTY, manhattan::State::new(&board));
            if let Kind::Manhattan(domain, _) = &mut self.kind {
                domain.prepare(&board);
            }
        }
    }

    /// Where the search stands.
    pub fn status(&self) -> Status {
        match self.kind {
            Kind::Unsolvable => Status::Unsolvable,
            Kind::Unsupported => Status::OutOfMemory,
            _ => self.machine.status(),
        }
    }

    /// Proven: no plan is shorter.
    pub fn lower_bound(&self) -> u32 {
        // Before the first node there is no estimate yet.
        match self.machine.lower_bound() {
            0 => (!self.board.is_solved()).into(),
            bound => bound,
        }
    }

    /// Work done so far.
    pub fn stats(&self) -> Stats {
        self.machine.stats()
    }

    /// The blank's moves; none unless the search is [`Status::Solved`].
    pub fn plan(&self) -> impl ExactSizeIterator<Item = Move> {
        let length =
            if let Status::Solved { cost, .. } = self.status() { cost as usize } else { 0 };
        (0..length).map(|index| {
            let direction = match &self.kind {
                Kind::Waiting(_) | Kind::Unsolvable | Kind::Unsupported => None,
                Kind::Manhattan(domain, _) => direction(domain, self, index),
                Kind::TwoViews(domain, _) => direction(domain, self, index),
                Kind::FourViews(domain, _) => direction(domain, self, index),
            };
            self.board.move_for(direction.unwrap_or(0))
        })
    }
}
