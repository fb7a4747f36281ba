//! A solver's place in the caller's buffer.
//!
//! The buffer starts with a fixed number of bytes for each kind of solver, which hold a [`Handle`]
//! and the solver. The rest is the search's memory, so it has the same size on every target.

use core::cell::Cell;
use core::ffi::c_void;
use core::ptr;
use core::sync::atomic::AtomicBool;

use tinyida::Resumable;
use tinyida::grid::Cell as GridCell;

use crate::codes::{
    Code, Result, TINYIDA_ERROR_BUSY, TINYIDA_ERROR_NO_PLAN, TINYIDA_ERROR_SHORT_BUFFER,
    TINYIDA_ERROR_WRONG_KIND, code_of,
};
use crate::pointers::{check, input, output, outputs};

/// The alignment, in bytes, of a solver's buffer and of tile tables. An array of `uint32_t` has it.
pub const TINYIDA_ALIGNMENT: usize = 4;

/// How C reads the plan of each kind of solver.
pub(crate) trait Solver: Resumable {
    /// The error of a callback that has spoilt the search, if one has.
    fn health(&self) -> Result {
        Ok(())
    }

    /// Visits the moves of the plan that is ready.
    fn moves(&self, _visit: &mut dyn FnMut(u32)) -> Result {
        Err(TINYIDA_ERROR_WRONG_KIND)
    }

    /// A first move, and whether it is proven.
    fn hint(&self) -> Result<(u32, bool)> {
        let mut first = None;
        self.moves(&mut |step| first = first.or(Some(step)))?;
        Ok((first.ok_or(TINYIDA_ERROR_NO_PLAN)?, self.best_cost() == Some(self.lower_bound())))
    }

    /// Whether a puzzle's frontier has outgrown the memory.
    fn went_depth_first(&self) -> Result<bool> {
        Err(TINYIDA_ERROR_WRONG_KIND)
    }

    /// Takes a puzzle's player to a state, which must keep the header's contract.
    unsafe fn follow(&mut self, _state: *const u32) -> Result {
        Err(TINYIDA_ERROR_WRONG_KIND)
    }

    /// Visits one robot's cells in the plan that is ready.
    fn path(&self, _robot: usize, _visit: &mut dyn FnMut(GridCell)) -> Result {
        Err(TINYIDA_ERROR_WRONG_KIND)
    }

    /// Seeds the search's random choices.
    fn set_seed(&mut self, _seed: u32) -> Result {
        Err(TINYIDA_ERROR_WRONG_KIND)
    }
}

/// A search. It lives in the buffer that it was started in.
pub struct Handle {
    solver: *mut dyn Solver,
    /// Set while a call has the solver, so that a callback cannot take it a second time.
    is_busy: Cell<bool>,
    pub(crate) is_cancelled: AtomicBool,
}

impl Handle {
    /// Lends the solver to `work`.
    pub(crate) fn lend<T>(&self, work: impl FnOnce(&mut dyn Solver) -> Result<T>) -> Result<T> {
        if self.is_busy.replace(true) {
            return Err(TINYIDA_ERROR_BUSY);
        }
        // SAFETY: `Buffer::fill` put it beside this handle, and the flag keeps the loan unique.
        let solver = unsafe { &mut *self.solver };
        let result = work(solver);
        self.is_busy.set(false);
        solver.health().and(result)
    }
}

/// The body of a function that reads one value from a solver.
pub(crate) unsafe fn read<T>(
    handle: *const Handle,
    value: *mut T,
    get: impl FnOnce(&dyn Solver) -> Result<T>,
) -> Code {
    code_of(|| {
        // SAFETY: the header's contract.
        let (handle, value) = unsafe { (input(handle)?, output(value)?) };
        value.write(handle.lend(|solver| get(solver))?);
        Ok(())
    })
}

/// The body of a function that copies as much of a plan as fits, and gives its whole length.
/// With no plan to copy that is zero, so that a caller who ignores the error reads nothing.
pub(crate) unsafe fn copy<T>(
    handle: *const Handle,
    (items, capacity): (*mut T, usize),
    length: *mut usize,
    visit: impl FnOnce(&dyn Solver, &mut dyn FnMut(T)) -> Result,
) -> Code {
    code_of(|| {
        // SAFETY: the header's contract.
        let (length, handle) = unsafe { (output(length)?.write(0), input(handle)?) };
        // SAFETY: the header's contract.
        let items = if capacity == 0 { &mut [] } else { unsafe { outputs(items, capacity)? } };
        handle.lend(|solver| {
            visit(solver, &mut |item| {
                items.get_mut(*length).map(|place| place.write(item));
                *length += 1;
            })?;
            solver.best_cost().ok_or(TINYIDA_ERROR_NO_PLAN)
        })?;
        if *length > capacity { Err(TINYIDA_ERROR_SHORT_BUFFER) } else { Ok(()) }
    })
}

/// The caller's buffer, and where the caller wants the handle.
pub(crate) struct Buffer<H = Handle> {
    handle: *mut *mut H,
    start: *mut u32,
    words: usize,
}

impl<H> Buffer<H> {
    /// Sets the caller's handle to null, so that it is refused if the start fails.
    ///
    /// The pointers must keep the header's contract for as long as the solver is used.
    pub(crate) unsafe fn new(
        handle: *mut *mut H,
        start: *mut c_void,
        bytes: usize,
    ) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe { output(handle)? }.write(ptr::null_mut());
        check(start.cast::<u8>(), bytes)?;
        let start = start.cast::<u32>();
        check(start, 0)?;
        Ok(Self { handle, start, words: bytes / size_of::<u32>() })
    }

    /// An aligned place for a `T` in the first `BYTES`, and the rest of the buffer.
    pub(crate) fn split<const BYTES: usize, T>(self) -> Result<(*mut T, &'static mut [u32])> {
        let padding = self.start.addr().wrapping_neg() % align_of::<T>();
        const {
            let most_padding = align_of::<T>() - TINYIDA_ALIGNMENT;
            assert!(most_padding + size_of::<T>() <= BYTES, "raise this solver's bytes");
        }
        let own_words = BYTES / size_of::<u32>();
        let words = self.words.checked_sub(own_words).ok_or(TINYIDA_ERROR_SHORT_BUFFER)?;
        // SAFETY: both are within the buffer, for which `new` has the caller's promise. Any bits are
        // a valid `u32`, and no solver depends on what the memory held before.
        unsafe {
            let memory = core::slice::from_raw_parts_mut(self.start.add(own_words), words);
            Ok((self.start.byte_add(padding).cast(), memory))
        }
    }
}

impl Buffer {
    /// Makes a solver in the first `BYTES`, lends it the rest, and gives the caller its handle.
    pub(crate) fn fill<const BYTES: usize, S: Solver + 'static>(
        self,
        make: impl FnOnce(&'static mut [u32]) -> S,
    ) -> Result {
        let callers = self.handle;
        let (pair, memory) = self.split::<BYTES, (Handle, S)>()?;
        // SAFETY: `split` has made room for the pair, and `new` has checked the caller's pointer.
        unsafe {
            let (handle, solver) = (&raw mut (*pair).0, &raw mut (*pair).1);
            solver.write(make(memory));
            handle.write(Handle { solver, is_busy: false.into(), is_cancelled: false.into() });
            callers.write(handle);
        }
        Ok(())
    }
}
