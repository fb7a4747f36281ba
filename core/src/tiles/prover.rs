//! IDA* with the strongest estimate that the tables offer for a position.

#[cfg(feature = "big-boards")]
use super::conflicts::{self, Conflicts};
use super::manhattan::{self, Manhattan};
use super::patterns::{self, Measuring, Patterns};
use super::position::Position;
#[cfg(feature = "big-boards")]
use super::tables::Wide;
use super::tables::{Format, Narrow};
use super::{Board, Tables};
use crate::direction::Direction;
use crate::engine::{Fuel, Machine, Share, frame_words};
use crate::{Domain, Options, Stats, Status, Weight};

/// No board of up to 16 cells needs more. The longest is 2x8, with 140 moves to a goal whose blank is
/// in a corner, and 4 more at each end for any other. The rest of the memory orders the search.
const MOST_SHORTEST_MOVES_IF_SMALL: usize = 160;
/// With a weight: twice as many, and more.
const MOST_MOVES_IF_SMALL: usize = 512;
const MOST_MOVES: usize = 4096;
/// What one step of [`Patterns::measure`] costs.
const MEASURING_FUEL: Fuel = 16;

/// The words of memory in which a [`Solver`](super::Solver) finds any plan of up to `moves` moves,
/// with any tables.
///
/// A shortest plan has at most 31 moves on 3x3 and 80 on 4x4. With a weight, multiply by it. On up
/// to 16 cells, the words beyond those for 160 moves put the best subtrees first; 10 KiB in all will do.
///
/// ```
/// let memory = [0u32; tinyida::tiles::words_needed(80)];
/// assert!(size_of_val(&memory) < 3 * 1024);
/// ```
pub const fn words_needed(moves: usize) -> usize {
    // The frames of the pattern search are the largest, and alike for any tables.
    moves.saturating_add(1).saturating_mul(frame_words::<Patterns<'_, Narrow, 2>>())
}

// There is no heap to put the larger ones in.
#[expect(clippy::large_enum_variant)]
enum Search<'t> {
    /// The first slice sets the search up.
    Waiting(Tables<'t>),
    Manhattan(Manhattan, manhattan::State),
    TwoViews(Patterns<'t, Narrow, 2>, patterns::State<Narrow, 2>),
    FourViews(Patterns<'t, Narrow, 4>, patterns::State<Narrow, 4>),
    #[cfg(feature = "big-boards")]
    WideViews(Patterns<'t, Wide, 2>, patterns::State<Wide, 2>),
    #[cfg(feature = "big-boards")]
    Conflicts(Conflicts, conflicts::State),
}

/// Every call must be given the same board and memory.
pub(super) struct Prover<'t> {
    search: Search<'t>,
    pub machine: Machine,
    pub share: Share,
    measuring: Measuring,
    options: Options,
    /// The work that was done with tables that turned out to be damaged.
    wasted: Stats,
}

impl<'t> Prover<'t> {
    pub fn new(tables: Tables<'t>, options: Options) -> Self {
        let (share, measuring, wasted) = Default::default();
        Self {
            search: Search::Waiting(tables),
            machine: Machine::idle(0),
            share,
            measuring,
            options,
            wasted,
        }
    }

    /// Works until the fuel is gone or the search is over. It leaves fuel only then, or to pause.
    pub fn step(&mut self, board: &Board, memory: &mut [u32], fuel: &mut Fuel) {
        self.run(board, memory, fuel);
        if self.machine.status() == Status::Unsolvable {
            // Parity has shown that there is a plan, so only a damaged automaton can have pruned
            // every path. The search starts again without tables, which costs only time.
            (self.search, self.wasted) = (Search::Waiting(Tables::NONE), self.stats());
            self.run(board, memory, fuel);
        }
    }

    fn run(&mut self, board: &Board, memory: &mut [u32], fuel: &mut Fuel) {
        if let Search::Waiting(tables) = self.search {
            let root = &Position::new(board);
            self.set_up(root, tables, memory.len());
            self.machine.share(memory, self.share);
            // This is not part of `set_up`, so that the two are not on a small stack at once.
            if let Search::Manhattan(domain, _) = &mut self.search {
                domain.prepare(root);
            }
        }
        let Self { search, machine, measuring, .. } = self;
        // If measuring is not over it has used all the fuel, so the machine then does nothing.
        match search {
            Search::Waiting(_) => {}
            Search::Manhattan(domain, state) => machine.step(domain, state, memory, fuel),
            Search::TwoViews(domain, state) => {
                measure(domain, state, measuring, fuel);
                machine.step(domain, state, memory, fuel);
            }
            Search::FourViews(domain, state) => {
                measure(domain, state, measuring, fuel);
                machine.step(domain, state, memory, fuel);
            }
            #[cfg(feature = "big-boards")]
            Search::WideViews(domain, state) => {
                measure(domain, state, measuring, fuel);
                machine.step(domain, state, memory, fuel);
            }
            #[cfg(feature = "big-boards")]
            Search::Conflicts(domain, state) => machine.step(domain, state, memory, fuel),
        }
    }

    /// This is kept out of line, so that its temporaries are off a small stack during the search.
    #[inline(never)]
    fn set_up(&mut self, root: &Position, tables: Tables<'t>, words: usize) {
        self.machine = machine::<Patterns<Narrow, 2>>(root, words, self.options);
        if let Some((domain, state)) = with_tables(tables, root) {
            return self.search = Search::TwoViews(domain, state);
        }
        if let Some((domain, state)) = with_tables(tables, root) {
            return self.search = Search::FourViews(domain, state);
        }
        #[cfg(feature = "big-boards")]
        if let Some((domain, state)) = with_tables(tables, root) {
            return self.search = Search::WideViews(domain, state);
        }
        #[cfg(feature = "big-boards")]
        if root.shape.area() > manhattan::MOST_CELLS {
            self.machine = machine::<Conflicts>(root, words, self.options);
            let (domain, state) = Conflicts::new(root);
            return self.search = Search::Conflicts(domain, state);
        }
        self.machine = machine::<Manhattan>(root, words, self.options);
        self.search = Search::Manhattan(Manhattan::EMPTY, manhattan::State::new(root));
    }

    pub fn has_begun(&self) -> bool {
        !matches!(self.search, Search::Waiting(_))
    }

    pub fn status(&self) -> Status {
        self.machine.status()
    }

    pub fn lower_bound(&self) -> u32 {
        self.machine.lower_bound()
    }

    /// Whether every plan is now known to have more moves than `words` have frames.
    #[cfg(feature = "big-boards")]
    pub fn has_outgrown(&self, words: usize) -> bool {
        let frame_words = match self.search {
            Search::Manhattan(..) => frame_words::<Manhattan>(),
            Search::Conflicts(..) => frame_words::<Conflicts>(),
            _ => words_needed(0),
        };
        self.lower_bound() as usize > words / frame_words
    }

    pub fn stats(&self) -> Stats {
        self.wasted.then(self.machine.stats())
    }

    /// One move of the plan on the upright board, if the plan is that long.
    pub fn direction(&self, memory: &[u32], index: usize) -> Option<Direction> {
        match &self.search {
            Search::Waiting(_) => None,
            Search::Manhattan(domain, _) => self.describe(domain, memory, index),
            Search::TwoViews(domain, _) => self.describe(domain, memory, index),
            Search::FourViews(domain, _) => self.describe(domain, memory, index),
            #[cfg(feature = "big-boards")]
            Search::WideViews(domain, _) => self.describe(domain, memory, index),
            #[cfg(feature = "big-boards")]
            Search::Conflicts(domain, _) => self.describe(domain, memory, index),
        }
    }

    fn describe<D: Domain>(&self, domain: &D, memory: &[u32], index: usize) -> Option<D::Move> {
        let (key, cursor, _) = self.machine.plan_move::<D>(memory, index)?;
        Some(domain.describe(key, &cursor))
    }
}

fn with_tables<'t, F: Format, const VIEWS: usize>(
    tables: Tables<'t>,
    root: &Position,
) -> Option<(Patterns<'t, F, VIEWS>, patterns::State<F, VIEWS>)> {
    Patterns::new(tables.section(root)?, root)
}

fn measure<F: Format, const VIEWS: usize>(
    domain: &Patterns<'_, F, VIEWS>,
    root: &mut patterns::State<F, VIEWS>,
    measuring: &mut Measuring,
    fuel: &mut Fuel,
) {
    while *fuel > 0 && domain.measure(root, measuring) {
        *fuel -= MEASURING_FUEL;
    }
}

fn machine<D: Domain>(root: &Position, words: usize, options: Options) -> Machine {
    let (most_moves, weight) = limits(root, words / frame_words::<D>(), options.weight);
    Machine::new::<D>(words, most_moves, 0, options.weight(weight))
}

/// The most moves that a plan may have, and the weight to use with room for so many frames.
fn limits(root: &Position, frames: usize, weight: Weight) -> (usize, Weight) {
    let most_moves = match root.shape.area() <= manhattan::MOST_CELLS {
        true if weight == Weight::ONE => MOST_SHORTEST_MOVES_IF_SMALL,
        true => MOST_MOVES_IF_SMALL,
        false => MOST_MOVES,
    };
    let depth = frames.saturating_sub(1).min(most_moves);
    // A weighted search wanders to the full length that its weight allows, so the weight is kept to
    // what the frames hold. That takes a generous guess at the length of a shortest plan.
    let away =
        root.manhattan_distance() + u32::from(root.shape.distance(root.blank, root.blank_home));
    let guess = away + away / 2 + 12;
    (most_moves, weight.min(Weight::LARGEST_USEFUL).keeping_within(guess, depth as u32))
}
