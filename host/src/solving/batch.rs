//! Solves a stream of puzzles side by side, and hands back the results in order.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use tinyida_host::formats::Puzzles;
use tinyida_host::puzzle::Puzzle;
use tinyida_host::solve::{Run, Search, Settings, Solver};

use super::monitor::Monitor;
use super::shared;
use crate::console::{Failure, Result, tell};

/// How far the other jobs may run ahead of a slow problem. Their results wait in memory.
const MOST_WAITING: usize = 10_000;
/// The address space of a thread: its stack, and the 64 MiB that glibc reserves for its heap.
const THREAD_BYTES: usize = 68 << 20;

/// Results that are waiting for earlier ones.
struct Queue<F> {
    /// The number of the problem that `waiting` starts with.
    next: usize,
    waiting: VecDeque<Option<Result<(Puzzle, Run)>>>,
    deliver: F,
    failure: Option<Failure>,
}

impl<F: FnMut(usize, &Puzzle, Run) -> Result<()>> Queue<F> {
    /// Delivers all that this result was holding up.
    fn add(&mut self, number: usize, result: Result<(Puzzle, Run)>, monitor: &Monitor) {
        let place = number - self.next;
        self.waiting.resize_with(self.waiting.len().max(place + 1), || None);
        self.waiting[place] = Some(result);
        while self.failure.is_none()
            && let Some(result) = self.waiting.front_mut().and_then(Option::take)
        {
            let deliver = |(puzzle, run)| (self.deliver)(self.next, &puzzle, run);
            self.failure = monitor.suspend(|| result.and_then(deliver)).err();
            self.waiting.pop_front();
            self.next += 1;
        }
    }

    fn is_full(&self) -> bool {
        self.waiting.len() >= MOST_WAITING && self.failure.is_none()
    }
}

/// Calls `deliver` with each puzzle's number from 1, in order, up to the first failure.
pub fn solve_all(
    mut puzzles: Puzzles<'_>,
    settings: Settings,
    monitor: &Monitor,
    jobs: usize,
    deliver: impl FnMut(usize, &Puzzle, Run) -> Result<()> + Send,
) -> Result<()> {
    let room = Solver::room_for(jobs, &settings, THREAD_BYTES).max(1);
    let first: Vec<_> = puzzles.by_ref().take(jobs).collect();
    let is_shared = first.len() < jobs && can_share(&settings, &first);
    let puzzles = Mutex::new((1..).zip(first.into_iter().chain(puzzles)));
    let queue = Mutex::new(Queue { next: 1, waiting: VecDeque::new(), deliver, failure: None });
    let (stopped, has_room) = (&AtomicBool::new(false), Condvar::new());
    let take = || lock(&puzzles).next().filter(|_| !stopped.load(Ordering::Relaxed));
    let work = || {
        let mut solver = Solver::new(settings);
        while let Some((number, puzzle)) = take() {
            let result = puzzle.and_then(|puzzle| {
                let mut watch = monitor.watcher(number, &puzzle);
                let watch = move |search: &Search| match stopped.load(Ordering::Relaxed) {
                    true => ControlFlow::Break(()),
                    false => watch(search),
                };
                let run = match is_shared {
                    true => shared::solve(&puzzle, settings, room, watch)?,
                    false => solver.solve(&puzzle, watch)?,
                };
                Ok((puzzle, run))
            });
            let mut queue = lock(&queue);
            let was_full = queue.is_full();
            queue.add(number, result.map_err(Failure::from), monitor);
            stopped.store(queue.failure.is_some(), Ordering::Relaxed);
            if was_full {
                has_room.notify_all();
            }
            drop(has_room.wait_while(queue, |queue| queue.is_full()));
        }
    };
    std::thread::scope(|scope| {
        // The threads that the system refuses leave their share to the others.
        let start_one = |_: &usize| std::thread::Builder::new().spawn_scoped(scope, work).is_ok();
        let started = if is_shared { room } else { 1 + (1..room).take_while(start_one).count() };
        if started < jobs {
            tell(format_args!("note: this machine has room for {started} of the {jobs} jobs"));
        }
        work();
    });
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).failure.map_or(Ok(()), Err)
}

/// Only the search for a tile board's shortest plan has parts. A board's exact counts need one job.
fn can_share(settings: &Settings, puzzles: &[tinyida_host::Result<Puzzle>]) -> bool {
    let is_plain = !settings.anytime && settings.weight_percent == 100 && settings.board.is_none();
    is_plain && puzzles.iter().flatten().all(|puzzle| matches!(puzzle, Puzzle::Tiles(_)))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
