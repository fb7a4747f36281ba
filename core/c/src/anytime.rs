//! Hints for a user's own puzzle, under a deadline.
//!
//! A flag would link this into every program. A type of state links only its own code, so that is
//! what asks for it.

use tinyida::{AnytimePlanner, Options};

use crate::codes::{Code, Result, TINYIDA_ERROR_NO_PLAN, code_of};
use crate::handle::{Buffer, Handle, Solver};
use crate::pointers::input;
use crate::puzzle::{Callbacks, Rules, StateType, planner_methods};

/// The bytes at the start of a buffer that the anytime solver of your own puzzle keeps for itself.
pub const TINYIDA_ANYTIME_PUZZLE_SOLVER_BYTES: usize = 1024;

impl<const WORDS: usize> Solver for AnytimePlanner<'_, Rules<WORDS>> {
    planner_methods!();

    unsafe fn follow(&mut self, state: *const u32) -> Result {
        // SAFETY: the caller's promise, by which every state has this many words.
        unsafe { input(state.cast()) }.map(|&state| self.follow(state))
    }
}

fn state_type<const WORDS: usize>() -> *const StateType {
    &const { StateType { start: start_with::<WORDS> } }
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
    buffer.fill::<TINYIDA_ANYTIME_PUZZLE_SOLVER_BYTES, _>(|memory| {
        AnytimePlanner::new(Rules::<WORDS>::new(callbacks), start, memory, options)
    })
}

/// States of one word, for a search that finds some plan first and then better ones, and that keeps
/// its work through `tinyida_follow`. The best plan so far can be read at any time.
///
/// `TINYIDA_ANYTIME_PUZZLE_WORDS` sizes its buffer. The moves of a state must have different numbers.
#[unsafe(no_mangle)]
pub extern "C" fn tinyida_anytime_state_1_word() -> *const StateType {
    state_type::<1>()
}

/// The same for states of 2 words.
#[unsafe(no_mangle)]
pub extern "C" fn tinyida_anytime_state_2_words() -> *const StateType {
    state_type::<2>()
}

/// The same for states of 3 words.
#[unsafe(no_mangle)]
pub extern "C" fn tinyida_anytime_state_3_words() -> *const StateType {
    state_type::<3>()
}

/// The same for states of 4 words.
#[unsafe(no_mangle)]
pub extern "C" fn tinyida_anytime_state_4_words() -> *const StateType {
    state_type::<4>()
}

/// The same for states of 8 words.
#[unsafe(no_mangle)]
pub extern "C" fn tinyida_anytime_state_8_words() -> *const StateType {
    state_type::<8>()
}

/// The same for states of 16 words.
#[unsafe(no_mangle)]
pub extern "C" fn tinyida_anytime_state_16_words() -> *const StateType {
    state_type::<16>()
}

/// Tells the anytime solver of your own puzzle that the player is now in `state`, by a hint or not.
/// Plans, costs, bounds and hints are from there, and a search that had ended may be running again.
///
/// The plan and the search are kept if that was the plan's next move, or if one move leads back.
/// From any other state the search starts afresh. This takes three calls of your `successors`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_follow(solver: *mut Handle, state: *const u32) -> Code {
    // SAFETY: the header's contract.
    code_of(|| unsafe { input(solver)?.lend(|solver| solver.follow(state)) })
}
