//! A user's own puzzle, through callbacks.

use core::cell::Cell;
use core::ffi::c_void;

use tinyida::{Options, Planner, Puzzle};

use crate::codes::{
    Code, Result, TINYIDA_ERROR_ARGUMENT, TINYIDA_ERROR_NO_PLAN, TINYIDA_ERROR_NULL, code_of,
};
use crate::handle::{Buffer, Handle, Solver, read};
use crate::options;
use crate::pointers::{check, input};

/// The bytes at the start of a buffer that the solver of your own puzzle keeps for itself.
pub const TINYIDA_PUZZLE_SOLVER_BYTES: usize = 512;

/// The previous move at the start, where there is none.
pub const TINYIDA_NO_MOVE: u32 = 0xffff_ffff;

/// The estimate of a state from which no plan exists.
pub const TINYIDA_DEAD_END: u32 = 0xffff_ffff;

/// Calls `tinyida_add_move` once for each legal move from `state`, in the same order every time.
///
/// `previous` is the move that led to `state`, or `TINYIDA_NO_MOVE`. You may ignore it, or leave
/// out a move if it and `previous` together are a detour: they lead back to where they began, or
/// one move leads to the same state for no more, or any moves do for strictly less. Keeping only
/// one order of two moves that commute is not safe.
pub type Successors = Option<
    unsafe extern "C" fn(context: *mut c_void, state: *const u32, previous: u32, moves: *mut Moves),
>;

/// Whether the puzzle is solved.
pub type IsGoal = Option<unsafe extern "C" fn(context: *mut c_void, state: *const u32) -> bool>;

/// At most the cost of the cheapest plan from `state`, or `TINYIDA_DEAD_END`.
pub type Estimate = Option<unsafe extern "C" fn(context: *mut c_void, state: *const u32) -> u32>;

/// Overwrites `state` with one value for all the states that are symmetric to it, such as the
/// lesser of it and its mirror image. Plans still come out in the start's own orientation.
pub type Canonical = Option<unsafe extern "C" fn(context: *mut c_void, state: *mut u32)>;

/// Takes a state's moves. It lasts only for the callback that it is passed to.
pub struct Moves<'a> {
    add: &'a mut dyn FnMut(u32, *const u32, u32) -> Result,
}

/// Adds a move that leads to the state `next`, which is copied. `step` is your own number for the
/// move, and saves memory if it is below 65536. It must not be `TINYIDA_NO_MOVE`. `cost` may be zero.
///
/// This may call your `estimate` and `canonical` before it returns, so those must not share scratch
/// memory with `successors`.
///
/// If a move is refused, every later call on the solver gives the same error, so the callback need
/// not check the result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_add_move(
    moves: *mut Moves,
    step: u32,
    next: *const u32,
    cost: u32,
) -> Code {
    code_of(|| {
        check(moves, 1)?;
        // SAFETY: it is the pointer that the running callback was given, and nothing else uses it.
        (unsafe { &mut *moves }.add)(step, next, cost)
    })
}

/// The callbacks, which were checked for null where they are needed.
pub(crate) struct Callbacks {
    context: *mut c_void,
    successors: unsafe extern "C" fn(*mut c_void, *const u32, u32, *mut Moves),
    is_goal: unsafe extern "C" fn(*mut c_void, *const u32) -> bool,
    estimate: Estimate,
    canonical: Canonical,
}

/// A puzzle whose states have `WORDS` words.
pub(crate) struct Rules<const WORDS: usize> {
    callbacks: Callbacks,
    /// A search that has missed a move could give a wrong answer, so the error is kept.
    health: Cell<Result>,
}

impl<const WORDS: usize> Rules<WORDS> {
    pub(crate) fn new(callbacks: Callbacks) -> Self {
        Self { callbacks, health: Cell::new(Ok(())) }
    }

    pub(crate) fn health(&self) -> Result {
        self.health.get()
    }
}

impl<const WORDS: usize> Puzzle for Rules<WORDS> {
    type State = [u32; WORDS];
    type Move = u32;

    fn successors(
        &self,
        state: [u32; WORDS],
        previous: Option<u32>,
        mut add: impl FnMut(u32, [u32; WORDS], u32),
    ) {
        let add = &mut |step, next: *const u32, cost| {
            // SAFETY: the header's contract, by which every state has this many words.
            let next = unsafe { input(next.cast()) };
            let next = if step == TINYIDA_NO_MOVE { Err(TINYIDA_ERROR_ARGUMENT) } else { next };
            next.map(|&next| add(step, next, cost))
                .inspect_err(|&error| self.health.set(Err(error)))
        };
        let Callbacks { context, successors, .. } = self.callbacks;
        let previous = previous.unwrap_or(TINYIDA_NO_MOVE);
        // SAFETY: the callback gets what its type promises, for as long as it runs.
        unsafe { successors(context, state.as_ptr(), previous, &mut Moves { add }) }
    }

    fn is_goal(&self, state: [u32; WORDS]) -> bool {
        // SAFETY: the callback gets what its type promises.
        unsafe { (self.callbacks.is_goal)(self.callbacks.context, state.as_ptr()) }
    }

    fn estimate(&self, state: [u32; WORDS]) -> u32 {
        let Callbacks { context, estimate, .. } = self.callbacks;
        // SAFETY: the callback gets what its type promises.
        estimate.map_or(0, |estimate| unsafe { estimate(context, state.as_ptr()) })
    }

    fn canonical(&self, mut state: [u32; WORDS]) -> [u32; WORDS] {
        if let Some(canonical) = self.callbacks.canonical {
            // SAFETY: the callback gets what its type promises.
            unsafe { canonical(self.callbacks.context, state.as_mut_ptr()) }
        }
        state
    }
}

/// The part of [`Solver`] that both planners have. They share these methods' names, but no trait.
macro_rules! planner_methods {
    () => {
        fn health(&self) -> Result {
            self.puzzle().health()
        }

        fn moves(&self, visit: &mut dyn FnMut(u32)) -> Result {
            self.plan().for_each(visit);
            Ok(())
        }

        fn hint(&self) -> Result<(u32, bool)> {
            self.hint().map(|hint| (hint.first_move, hint.proven)).ok_or(TINYIDA_ERROR_NO_PLAN)
        }

        fn went_depth_first(&self) -> Result<bool> {
            Ok(self.went_depth_first())
        }
    };
}
pub(crate) use planner_methods;

impl<const WORDS: usize> Solver for Planner<'_, Rules<WORDS>> {
    planner_methods!();
}

/// How many words of 32 bits a state has. Each type has code of its own, and a program links only
/// that of the types that it names. Keep every unused bit of a state zero.
pub struct StateType {
    pub(crate) start: unsafe fn(Buffer, Callbacks, *const u32, Options) -> Result,
}

impl StateType {
    fn of<const WORDS: usize>() -> *const Self {
        &const { Self { start: start_with::<WORDS> } }
    }
}

/// `start` must keep the header's contract.
unsafe fn start_with<const WORDS: usize>(
    buffer: Buffer,
    callbacks: Callbacks,
    start: *const u32,
    options: Options,
) -> Result {
    // SAFETY: the caller's promise.
    let start = *unsafe { input(start.cast())? };
    let rules = Rules::<WORDS>::new(callbacks);
    buffer.fill::<TINYIDA_PUZZLE_SOLVER_BYTES, _>(|memory| {
        Planner::new(rules, start, memory, options)
    })
}

/// States of one word.
#[unsafe(no_mangle)]
pub extern "C" fn tinyida_state_1_word() -> *const StateType {
    StateType::of::<1>()
}

/// States of 2 words.
#[unsafe(no_mangle)]
pub extern "C" fn tinyida_state_2_words() -> *const StateType {
    StateType::of::<2>()
}

/// States of 3 words.
#[unsafe(no_mangle)]
pub extern "C" fn tinyida_state_3_words() -> *const StateType {
    StateType::of::<3>()
}

/// States of 4 words.
#[unsafe(no_mangle)]
pub extern "C" fn tinyida_state_4_words() -> *const StateType {
    StateType::of::<4>()
}

/// States of 8 words.
#[unsafe(no_mangle)]
pub extern "C" fn tinyida_state_8_words() -> *const StateType {
    StateType::of::<8>()
}

/// States of 16 words.
#[unsafe(no_mangle)]
pub extern "C" fn tinyida_state_16_words() -> *const StateType {
    StateType::of::<16>()
}

/// Starts a search of your own puzzle from `start`, in constant time. It runs no callback yet.
///
/// `buffer` has `bytes` bytes of any contents; `TINYIDA_PUZZLE_WORDS` sizes it. `state_type` is
/// `tinyida_state_1_word()`, `tinyida_anytime_state_1_word()` or one of their like. `estimate` and
/// `canonical` may be null. `context` is passed to every callback, and may be null. `options` is zero
/// or a `TINYIDA_WEIGHT`.
///
/// It sets `*solver` to the new solver, or to null if there is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_start_puzzle(
    solver: *mut *mut Handle,
    buffer: *mut c_void,
    bytes: usize,
    state_type: *const StateType,
    start: *const u32,
    successors: Successors,
    is_goal: IsGoal,
    estimate: Estimate,
    canonical: Canonical,
    context: *mut c_void,
    options: u32,
) -> Code {
    code_of(|| {
        // SAFETY: the header's contract.
        let (buffer, state_type) =
            unsafe { (Buffer::new(solver, buffer, bytes)?, input(state_type)?) };
        let (successors, is_goal) = successors.zip(is_goal).ok_or(TINYIDA_ERROR_NULL)?;
        let callbacks = Callbacks { context, successors, is_goal, estimate, canonical };
        let options = options::unpack(options, 0)?;
        // SAFETY: the header's contract.
        unsafe { (state_type.start)(buffer, callbacks, start, options) }
    })
}

/// Says whether the frontier of your own puzzle has outgrown the buffer, so that the search has gone
/// on depth-first. That is quick where plans are short and the estimate is good. Elsewhere it may not
/// end in any useful time, and this is the moment to give up or to start again in a larger buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_went_depth_first(solver: *const Handle, went: *mut bool) -> Code {
    // SAFETY: the header's contract.
    unsafe { read(solver, went, |solver| solver.went_depth_first()) }
}
