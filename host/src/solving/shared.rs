//! Solves one hard tile board on several threads, which share the subtrees of each iteration.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};

use tinyida::Status;
use tinyida_host::Result;
use tinyida_host::puzzle::Puzzle;
use tinyida_host::solve::{Run, Search, Settings, Solver};

/// A board that takes fewer nodes is solved before threads would pay.
const NODES_ALONE: u64 = 200_000;

/// As [`Solver::solve`], with the same plan. The settings must allow [`Search::share`].
pub fn solve(
    puzzle: &Puzzle,
    mut settings: Settings,
    jobs: usize,
    mut watch: impl FnMut(&Search) -> ControlFlow<()> + Send,
) -> Result<Run> {
    let is_hard = |nodes| nodes >= NODES_ALONE;
    let alone =
        Solver::new(settings).solve(puzzle, |search| match is_hard(search.stats().generated) {
            true => ControlFlow::Break(()),
            false => watch(search),
        })?;
    if alone.ended_by.is_none() || !is_hard(alone.stats.generated) {
        return Ok(alone);
    }
    let nodes_left = settings.max_nodes.map(|most| most.saturating_sub(alone.stats.generated));
    settings.max_nodes = nodes_left.map(|nodes| nodes / jobs as u64);
    settings.timeout = settings.timeout.map(|timeout| timeout.saturating_sub(alone.time));
    let start = |index| Solver::new(settings).start(puzzle).map(|search| search.share(index, jobs));
    let mut searches: Vec<Search> = (0..jobs).map(start).collect::<Result<_>>()?;
    let last = loop {
        let end = iterate(&mut searches, &mut watch);
        // Of those that do not wait, the least advanced has the plan or the limit that counts.
        let ended = searches.iter().filter(|search| search.progress().is_some_and(|it| it <= end));
        if let Some(last) = ended.min_by_key(|it| (it.progress(), it.status() == Status::Running)) {
            break last;
        }
        let (first, others) = searches.split_first_mut().expect("there is at least one job");
        others.iter().for_each(|other| first.merge(other));
        others.iter_mut().for_each(|other| other.merge(first));
    };
    let others = searches.iter().filter(|&search| !std::ptr::eq(search, last));
    Ok(last.run()?.after(&alone, others))
}

/// Runs each search until it waits, ends, or has passed the place at which another has ended. It gives
/// the first such place.
fn iterate(
    searches: &mut [Search],
    watch: &mut (impl FnMut(&Search) -> ControlFlow<()> + Send),
) -> u32 {
    let (end, threads) = (AtomicU32::new(u32::MAX), searches.len());
    let (queue, watch) = (Mutex::new(searches.iter_mut()), Mutex::new(watch));
    let take = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let goes_on =
        |search: &Search| watch.try_lock().map_or(true, |mut it| it(search).is_continue());
    let work = || {
        while let Some(search) = take() {
            while search.advance()
                && search.progress() <= Some(end.load(Ordering::Relaxed))
                && goes_on(search)
            {}
            search.progress().map(|progress| end.fetch_min(progress, Ordering::Relaxed));
        }
    };
    std::thread::scope(|scope| {
        // The threads that the system refuses leave their searches to the others.
        (1..threads).for_each(|_| _ = std::thread::Builder::new().spawn_scoped(scope, work));
        work();
    });
    end.into_inner()
}
