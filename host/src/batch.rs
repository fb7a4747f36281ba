//! Solves a stream of puzzles side by side, and hands back the results in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::failure::{Failure, Result};
use crate::formats::Puzzles;
use crate::monitor::Monitor;
use crate::puzzle::Puzzle;
use crate::settings::Settings;
use crate::solver::{Run, Solver};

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
    monitor: &Monitor,
    jobs: usize,
    deliver: impl FnMut(usize, &Puzzle, Run) -> Result<()> + Send,
) -> Result<()> {
    let puzzles = Mutex::new((1..).zip(puzzles));
    let queue = Mutex::new(Queue { next: 1, waiting: BTreeMap::new(), deliver, failure: None });
    let stopped = AtomicBool::new(false);
    let take = || puzzles.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || {
        let mut solver = Solver::new(settings);
        while let Some((number, puzzle)) = take().filter(|_| !stopped.load(Ordering::Relaxed)) {
            let result = puzzle.and_then(|puzzle| {
                let mut watch = monitor.watcher(number, &puzzle);
                let run = solver.solve(&puzzle, |search, time| {
                    if stopped.load(Ordering::Relaxed) {
                        return ControlFlow::Break(());
                    }
                    watch(search, time)
                })?;
                drop(watch);
                Ok((puzzle, run))
            });
            let queue = &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
            queue.waiting.insert(number, result);
            while queue.failure.is_none()
                && let Some(result) = queue.waiting.remove(&queue.next)
            {
                let deliver = |(puzzle, run)| (queue.deliver)(queue.next, &puzzle, run);
                queue.failure = monitor.suspend(|| result.and_then(deliver)).err();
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
