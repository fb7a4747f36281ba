//! Runs a solver of any kind, and reads its results.

use core::sync::atomic::Ordering;

use tinyida::Status;

use crate::codes::{
    Code, TINYIDA_CANCELLED, TINYIDA_ERROR_ARGUMENT, TINYIDA_ERROR_NO_PLAN, code_of, code_of_status,
};
use crate::handle::{Handle, copy, read};
use crate::pointers::{input, output};

/// Does about `budget` units of work, and gives the status. A unit is about one node, and the
/// result does not depend on how the work is sliced. A budget of zero only gives the status.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_step(solver: *mut Handle, budget: u32) -> Code {
    // SAFETY: the header's contract.
    let status = unsafe { input(solver) }.and_then(|handle| {
        let is_cancelled = handle.is_cancelled.load(Ordering::Relaxed);
        Ok(match handle.lend(|solver| Ok(solver.step(if is_cancelled { 0 } else { budget })))? {
            Status::Running if is_cancelled => TINYIDA_CANCELLED,
            status => code_of_status(status),
        })
    });
    status.unwrap_or_else(|error| error)
}

/// Makes every later `tinyida_step` of an unfinished search give `TINYIDA_CANCELLED`. An interrupt,
/// a callback or another thread may call it. Hints, bounds and any plan can still be read.
///
/// A loop that simply stops calling `tinyida_step` has no need of this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_cancel(solver: *mut Handle) -> Code {
    // SAFETY: the header's contract. Only the atomic flag is touched.
    code_of(|| unsafe { input(solver) }.map(|it| it.is_cancelled.store(true, Ordering::Relaxed)))
}

/// Gives a cost that no plan is below. It is proven at any moment.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_lower_bound(solver: *const Handle, bound: *mut u32) -> Code {
    // SAFETY: the header's contract.
    unsafe { read(solver, bound, |solver| Ok(solver.lower_bound())) }
}

/// Gives the cost of the plan, or `TINYIDA_ERROR_NO_PLAN`. For tiles it is the number of moves, and
/// for robots the number of steps, or with `TINYIDA_SUM_OF_COSTS` that sum.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_cost(solver: *const Handle, cost: *mut u32) -> Code {
    // SAFETY: the header's contract.
    unsafe { read(solver, cost, |solver| solver.best_cost().ok_or(TINYIDA_ERROR_NO_PLAN)) }
}

/// Copies the plan for your own puzzle or for tiles, and gives its `length` in moves. A move of
/// tiles is where the blank goes: 'U', 'L', 'R' or 'D'.
///
/// If the plan has more than `capacity` moves, only so many are copied, and the result is
/// `TINYIDA_ERROR_SHORT_BUFFER`. `moves` may be null if `capacity` is zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_plan(
    solver: *const Handle,
    moves: *mut u32,
    capacity: usize,
    length: *mut usize,
) -> Code {
    // SAFETY: the header's contract.
    unsafe { copy(solver, (moves, capacity), length, |solver, visit| solver.moves(visit)) }
}

/// Gives a first move, and whether it is `proven` to begin a cheapest plan.
///
/// Your own puzzle has one at any moment, which may take a round of callbacks. Tiles have one when
/// they have a plan. A start that is solved, or known to be unsolvable, has `TINYIDA_ERROR_NO_PLAN`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_hint(
    solver: *const Handle,
    first_move: *mut u32,
    proven: *mut bool,
) -> Code {
    code_of(|| {
        // SAFETY: the header's contract.
        let (handle, first_move, proven) =
            unsafe { (input(solver)?, output(first_move)?, output(proven)?) };
        let hint = handle.lend(|solver| solver.hint())?;
        first_move.write(hint.0);
        proven.write(hint.1);
        Ok(())
    })
}

/// A hint's grade: the best guess so far.
pub const TINYIDA_HINT_GUESS: u32 = 0;
/// A hint's grade: it begins a whole plan, so it cannot lose the game.
pub const TINYIDA_HINT_BEGINS_PLAN: u32 = 1;
/// A hint's grade: it begins a cheapest plan.
pub const TINYIDA_HINT_PROVEN: u32 = 2;

/// Like `tinyida_hint`, but it gives a `grade` such as `TINYIDA_HINT_GUESS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_graded_hint(
    solver: *const Handle,
    first_move: *mut u32,
    grade: *mut u32,
) -> Code {
    code_of(|| {
        // SAFETY: the header's contract.
        let (handle, first_move, grade) =
            unsafe { (input(solver)?, output(first_move)?, output(grade)?) };
        let ((step, proven), cost) = handle.lend(|it| Ok((it.hint()?, it.best_cost())))?;
        first_move.write(step);
        grade.write(match cost {
            Some(_) if proven => TINYIDA_HINT_PROVEN,
            Some(_) => TINYIDA_HINT_BEGINS_PLAN,
            None => TINYIDA_HINT_GUESS,
        });
        Ok(())
    })
}

/// A statistic: the successors that were looked at.
pub const TINYIDA_GENERATED: u32 = 0;
/// A statistic: the nodes whose moves were tried.
pub const TINYIDA_EXPANDED: u32 = 1;
/// A statistic: the iterations of IDA* that have ended.
pub const TINYIDA_ITERATIONS: u32 = 2;
/// A statistic: the look-ups that found their state in the search's table.
pub const TINYIDA_TABLE_HITS: u32 = 3;
/// A statistic: the states that the search forgot to make room for others.
pub const TINYIDA_TABLE_EVICTIONS: u32 = 4;
/// A statistic: the most bytes that the search has used, beyond the solver's own.
pub const TINYIDA_MEMORY_BYTES: u32 = 5;

/// Gives one statistic, such as `TINYIDA_GENERATED`. Each is the same on every target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_statistic(
    solver: *const Handle,
    which: u32,
    value: *mut u64,
) -> Code {
    let pick = |stats: tinyida::Stats| match which {
        TINYIDA_GENERATED => Ok(stats.generated),
        TINYIDA_EXPANDED => Ok(stats.expanded),
        TINYIDA_ITERATIONS => Ok(stats.iterations.into()),
        TINYIDA_TABLE_HITS => Ok(stats.table_hits),
        TINYIDA_TABLE_EVICTIONS => Ok(stats.table_evictions),
        TINYIDA_MEMORY_BYTES => Ok(stats.memory_bytes),
        _ => Err(TINYIDA_ERROR_ARGUMENT),
    };
    // SAFETY: the header's contract.
    unsafe { read(solver, value, |solver| pick(solver.stats())) }
}
