//! What a search may use, and when it must stop.

use std::time::Duration;

use tinyida::grid::Objective;
use tinyida::tiles::TableSet;
use tinyida::{Options, Weight};
use tinyida_wire::{Features, KnownBoard, fleet_words};

use super::imitated::Imitated;
use super::sizes;
use crate::puzzle::Puzzle;
use crate::report::setting::MINIMIZE;
use crate::report::{Error, Result};

/// What a search may use, and when it must stop.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The bytes of working memory; `None` fits them to each problem.
    pub ram: Option<usize>,
    /// `None` for an estimate that needs no tables.
    pub tables: Option<TableSet>,
    /// The board whose exact results are wanted.
    pub board: Option<Imitated>,
    /// What a plan for robots should have least of. Every cost and bound speaks of it.
    pub objective: Objective,
    /// Seeds the random choices of the robots' search.
    pub seed: u32,
    /// A plan may cost so many hundredths of the optimum.
    pub weight_percent: u16,
    /// A search stops after generating so many nodes.
    pub max_nodes: Option<u64>,
    /// A search stops after this long.
    pub timeout: Option<Duration>,
    /// Whether to find some plan first, and then better ones.
    pub anytime: bool,
    /// Whether each iteration ends a slice, so that it can be measured.
    pub by_iteration: bool,
    /// A bit for each of the robots' strategies that is switched off, to measure the others.
    #[doc(hidden)]
    pub without: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            ram: None,
            tables: Some(TableSet::Desktop),
            board: None,
            objective: Objective::Makespan,
            seed: 0,
            weight_percent: 100,
            max_nodes: None,
            timeout: None,
            anytime: false,
            by_iteration: false,
            without: 0,
        }
    }
}

impl Settings {
    /// The most working memory that is of use, in bytes.
    pub const MAX_RAM: u64 = 4 << 30;

    /// A weight of 1 or more in hundredths. It is rounded down, which keeps the promise.
    pub fn percent(weight: f64) -> Option<u16> {
        (1.0..f64::INFINITY).contains(&weight).then_some((weight * 100.0 + 1e-9) as u16)
    }

    /// Takes this board's memory, tables and features.
    pub fn imitate(&mut self, KnownBoard { spec, scope, features, .. }: &KnownBoard) {
        self.ram = Some(size_of::<u32>() * spec.memory_words);
        self.tables = Some(spec.tables.set());
        self.board = Some(Imitated::new(spec.name, *scope, *features));
    }

    pub(crate) fn options(&self) -> Options {
        let has = |feature| self.board.is_none_or(|board| board.features.has(feature));
        Options::new()
            .weight(Weight::from_percent(self.weight_percent).unwrap_or(Weight::ONE))
            .anytime(self.anytime)
            .fleets(self.board.is_none_or(|board| board.scope.fleet_robots > 0))
            .sums(has(Features::SUMS))
            .learning(has(Features::LEARNING))
            .without(self.without)
            .pause_between_iterations(self.by_iteration)
    }

    /// Refuses a puzzle to which the objective does not apply.
    pub(crate) fn admit(&self, puzzle: &Puzzle) -> Result<()> {
        match (puzzle, self.objective) {
            (Puzzle::Tiles(_), Objective::SumOfCosts) => Err(Error::input(format_args!(
                "{MINIMIZE} sum-of-costs is for robots and ghosts; tiles have only a number of moves"
            ))),
            _ => Ok(()),
        }
    }

    /// Whether the user has set anything that could stop a search.
    pub fn has_limits(&self) -> bool {
        self.ram.is_some() || self.max_nodes.is_some() || self.timeout.is_some()
    }

    /// The words of working memory that the solver gets for this puzzle.
    pub(crate) fn words(&self, puzzle: &Puzzle) -> usize {
        let words = |bytes: usize| bytes / size_of::<u32>();
        match (self.ram, puzzle) {
            // A board has nowhere else to keep a fleet's robots.
            (Some(ram), Puzzle::Grid(grid)) if self.board.is_some() && grid.is_fleet() => {
                words(ram).saturating_sub(fleet_words(grid.robots().len()))
            }
            (Some(ram), _) => words(ram),
            (None, _) => words(sizes::default(puzzle, self.objective)),
        }
    }
}
