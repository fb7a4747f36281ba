//! Starts searches, and lends them its memory.

use std::ops::ControlFlow;

use tinyida::tiles::Tables;

use super::search::{Run, Search};
use super::settings::Settings;
use super::{memory, refusal, sizes, tables};
use crate::puzzle::Puzzle;
use crate::report::{Error, Result};

/// Solves puzzles one after another, and keeps its memory from each to the next.
pub struct Solver {
    pub(crate) settings: Settings,
    memory: Vec<u32>,
}

impl Solver {
    /// It takes no memory until it has a puzzle.
    pub fn new(settings: Settings) -> Self {
        Self { settings, memory: Vec::new() }
    }

    /// How many of the `wanted` solvers this machine has room for at once, if each needs so many
    /// `more_bytes` beside its own. Under a cap on memory, one too many would starve all the others.
    pub fn room_for(wanted: usize, settings: &Settings, more_bytes: usize) -> usize {
        let ram = settings.ram.unwrap_or(sizes::least_default(settings.objective));
        let bytes = ram.saturating_add(more_bytes + memory::HEADROOM);
        (0..wanted).map_while(|_| memory::reserve(bytes)).collect::<Vec<_>>().len()
    }

    /// Prepares a search for the caller to drive. This may have to build [`tables`] first.
    pub fn start(&mut self, puzzle: &Puzzle) -> Result<Search> {
        let settings = self.settings;
        settings.admit(puzzle)?;
        if let Some(board) = settings.board
            && let Some(refusal) = refusal::refusal(board, puzzle, &settings)
        {
            return Err(Error::input(format_args!("the {} {refusal}", board.name)));
        }
        let tables = match puzzle {
            Puzzle::Tiles(board) => tables::for_board(settings.tables, board)?,
            Puzzle::Grid(_) => Tables::NONE,
        };
        let words = settings.words(puzzle);
        // Memory that is too small goes before the new is asked for.
        let kept = Some(std::mem::take(&mut self.memory)).filter(|kept| kept.len() >= words);
        let memory = kept.map_or_else(|| memory::working(words, settings.ram.is_none()), Ok)?;
        Search::new(puzzle, settings, tables, memory)
    }

    /// Drives a search to its end. `watch` sees it after each slice, and may stop it, which counts
    /// as running out of time.
    pub fn solve(
        &mut self,
        puzzle: &Puzzle,
        mut watch: impl FnMut(&Search) -> ControlFlow<()>,
    ) -> Result<Run> {
        let mut search = self.start(puzzle)?;
        while search.advance() && watch(&search).is_continue() {}
        let run = search.run();
        self.memory = search.into_memory();
        run
    }

    /// Drives a search to its end or to a limit.
    pub fn solve_unwatched(&mut self, puzzle: &Puzzle) -> Result<Run> {
        self.solve(puzzle, |_| ControlFlow::Continue(()))
    }
}
