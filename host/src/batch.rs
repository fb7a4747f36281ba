//! Solves a stream of puzzles side by side, and hands back the results in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use crate::failure::{Failure, Result};
use crate::formats::Puzzles;
use crate::puzzle::Puzzle;
use crate::search::Search;
use crate::solver::{Run, Settings, Solver};

/// A line on the terminal that says how a long run is going. A short run never shows it.
pub struct Spinner {
    start: Instant,
    bar: OnceLock<ProgressBar>,
}

impl Spinner {
    pub fn new() -> Self {
        Self { start: Instant::now(), bar: OnceLock::new() }
    }

    pub fn update(&self, number: usize, lower_bound: u32, generated: u64) {
        if generated == 0 || self.start.elapsed() < Duration::from_millis(500) {
            return;
        }
        let bar = self.bar.get_or_init(ProgressBar::new_spinner);
        if !bar.is_hidden() {
            let nodes = indicatif::HumanCount(generated);
            bar.set_message(format!("problem {number}: at least {lower_bound}, {nodes} nodes"));
            bar.tick();
        }
    }

    pub fn watch(&self, number: usize, search: &Search<'_>) -> ControlFlow<()> {
        self.update(number, search.lower_bound(), search.stats().generated);
        ControlFlow::Continue(())
    }

    /// Keeps the line out of the way of other output.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        match self.bar.get() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

impl Drop for Spinner {
    fn drop(&mut self) {
        self.bar.get().inspect(|bar| bar.finish_and_clear());
    }
}

/// Results that are waiting for earlier ones.
struct Queue<F> {
    next: usize,
    waiting: BTreeMap<usize, Result<(Puzzle, Run)>>,
    deliver: F,
    failure: Option<Failure>,
}

/// Calls `deliver` with each puzzle's number from 1, in order, up to the first failure.
pub fn solve_all(
    puzzles: Puzzles<'_>,
    settings: Settings,
    jobs: usize,
    deliver: impl FnMut(usize, &Puzzle, Run) -> Result<()> + Send,
) -> Result<()> {
    let puzzles = Mutex::new((1..).zip(puzzles));
    let queue = Mutex::new(Queue { next: 1, waiting: BTreeMap::new(), deliver, failure: None });
    let (spinner, stopped) = (Spinner::new(), AtomicBool::new(false));
    let take = || puzzles.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || {
        let mut solver = Solver::new(settings);
        while let Some((number, puzzle)) = take().filter(|_| !stopped.load(Ordering::Relaxed)) {
            let result = puzzle.and_then(|puzzle| {
                let run = solver.solve(&puzzle, |search, _| {
                    if stopped.load(Ordering::Relaxed) {
                        return ControlFlow::Break(());
                    }
                    spinner.watch(number, search)
                })?;
                Ok((puzzle, run))
            });
            let queue = &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
            queue.waiting.insert(number, result);
            while queue.failure.is_none()
                && let Some(result) = queue.waiting.remove(&queue.next)
            {
                let deliver = |(puzzle, run)| (queue.deliver)(queue.next, &puzzle, run);
                queue.failure = spinner.suspend(|| result.and_then(deliver)).err();
                queue.next += 1;
            }
            stopped.store(queue.failure.is_some(), Ordering::Relaxed);
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..jobs {
            scope.spawn(work);
        }
        work();
    });
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).failure.map_or(Ok(()), Err)
}
