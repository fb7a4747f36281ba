//! Picks the search for a board and drives it.

use super::manhattan::Manhattan;
use super::patterns::{Patterns, Walk};
use super::{Board, Move, Tables};
use crate::engine::{Fuel, Machine, fuel_for};
use crate::{Domain, Options, Stats, Status, words_needed};

/// More than any shortest plan on 16 cells, at more than the largest weight in use.
const MAX_DEPTH: usize = 512;

struct Run<D: Domain> {
    domain: D,
    state: D::State,
    machine: Machine,
}

impl<D: Domain<Move = usize>> Run<D> {
    fn new((domain, state): (D, D::State), board: &Board, words: usize, options: Options) -> Self {
        // A weighted search wanders to the full length that its weight allows, so the weight is
        // kept to what the frames hold. Above 2 it makes plans longer but hardly quicker.
        let depth = (words / words_needed::<D>(0, 0)).saturating_sub(1).min(MAX_DEPTH) as u32;
        let tiles = (0..).zip(board.tiles());
        let away: u32 =
            tiles.map(|(cell, &tile)| u32::from(board.shape.distance(cell, tile))).sum();
        let weight = options.weight.capped(1, 2).capped(away + away / 2 + 12, depth);
        Self {
            domain,
            state,
            machine: Machine::new::<D>(words, MAX_DEPTH, 0, options.weight(weight)),
        }
    }

    fn step(&mut self, memory: &mut [u32], fuel: &mut Fuel) {
        self.machine.step(&self.domain, &mut self.state, memory, fuel);
    }

    fn length(&self, memory: &[u32]) -> usize {
        self.machine.plan::<D>(memory).len()
    }

    fn direction(&self, memory: &[u32], index: usize) -> usize {
        let step = self.machine.plan::<D>(memory).nth(index);
        step.map_or(0, |(key, cursor)| self.domain.describe(key, &cursor))
    }
}

enum Kind<'a> {
    Manhattan(Run<Manhattan>),
    TwoViews(Run<Patterns<'a, 2>>),
    FourViews(Run<Patterns<'a, 4>>),
}

macro_rules! with_run {
    ($kind:expr, $run:ident => $body:expr) => {
        match $kind {
            Kind::Manhattan($run) => $body,
            Kind::TwoViews($run) => $body,
            Kind::FourViews($run) => $body,
        }
    };
}

/// A resumable search for the fewest moves. The [crate's first example](crate) runs one.
///
/// Its methods are those of [`Search`](crate::Search).
pub struct Solver<'a> {
    board: Board,
    solvable: bool,
    kind: Kind<'a>,
    walk: Walk,
    memory: &'a mut [u32],
}

impl<'a> Solver<'a> {
    /// Prepares a search, in constant time.
    ///
    /// `memory` may have any size and any contents. It holds only frames: 36 bytes for each move
    /// and one more, or 16 where `tables` has nothing for the board's shape.
    pub fn new(board: &Board, tables: Tables<'a>, memory: &'a mut [u32], options: Options) -> Self {
        let (upright, words) = (board.upright(), memory.len());
        let section = tables.section(upright.shape);
        let kind = if let Some(two) = section.and_then(|it| Patterns::new(it, &upright)) {
            Kind::TwoViews(Run::new(two, &upright, words, options))
        } else if let Some(four) = section.and_then(|it| Patterns::new(it, &upright)) {
            Kind::FourViews(Run::new(four, &upright, words, options))
        } else {
            Kind::Manhattan(Run::new(Manhattan::new(&upright), &upright, words, options))
        };
        Self { board: *board, solvable: board.is_solvable(), kind, walk: Walk::default(), memory }
    }

    /// Does about `budget` units of work, set-up included. A unit is about one node.
    pub fn step(&mut self, budget: u32) -> Status {
        let fuel = &mut fuel_for(budget);
        let ready = self.solvable
            && match &mut self.kind {
                Kind::Manhattan(_) => true,
                Kind::TwoViews(run) => run.domain.measure(&mut run.state, &mut self.walk, fuel),
                Kind::FourViews(run) => run.domain.measure(&mut run.state, &mut self.walk, fuel),
            };
        if ready {
            with_run!(&mut self.kind, run => run.step(self.memory, fuel));
        }
        self.status()
    }

    /// Where the search stands.
    pub fn status(&self) -> Status {
        if self.solvable {
            with_run!(&self.kind, run => run.machine.status())
        } else {
            Status::Unsolvable
        }
    }

    /// Proven: no plan is shorter.
    pub fn lower_bound(&self) -> u32 {
        with_run!(&self.kind, run => run.machine.lower_bound())
    }

    /// Work done so far.
    pub fn stats(&self) -> Stats {
        with_run!(&self.kind, run => run.machine.stats())
    }

    /// The blank's moves; none unless the search is [`Status::Solved`].
    pub fn plan(&self) -> impl ExactSizeIterator<Item = Move> {
        let length = with_run!(&self.kind, run => run.length(self.memory));
        (0..length).map(|index| {
            self.board.move_for(with_run!(&self.kind, run => run.direction(self.memory, index)))
        })
    }
}
