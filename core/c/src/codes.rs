//! What the functions return.

use core::ffi::c_char;

use tinyida::Status;

/// Zero is success, a positive code says where a search stands, and a negative one is an error.
/// Later releases may add codes.
pub type Code = i32;

/// The call did what was asked.
pub const TINYIDA_OK: Code = 0;
/// Call `tinyida_step` again. Every other status is final, unless `tinyida_follow` moves the start.
pub const TINYIDA_RUNNING: Code = 1;
/// A plan is ready. It is proven cheapest if its cost equals the lower bound, as it always does
/// with no options.
pub const TINYIDA_SOLVED: Code = 2;
/// It is proven that no plan exists.
pub const TINYIDA_UNSOLVABLE: Code = 3;
/// A limit on the length or the cost of a path ended the search. A plan may exist. The
/// documentation of Rust's `tinyida::Status` says how this differs from `TINYIDA_OUT_OF_MEMORY`.
pub const TINYIDA_OUT_OF_DEPTH: Code = 4;
/// The buffer cannot hold what the search needs. A plan may exist.
pub const TINYIDA_OUT_OF_MEMORY: Code = 5;
/// `tinyida_cancel` stopped the search.
pub const TINYIDA_CANCELLED: Code = 6;

/// A dispatcher has a safe move. A robot whose way to a new goal is not known yet rests in it.
pub const TINYIDA_SAFE: Code = 20;
/// A dispatcher knows every robot's way, and more work may improve the move.
pub const TINYIDA_GUIDED: Code = 21;
/// A dispatcher has stopped work on this tick, because more is unlikely to help.
pub const TINYIDA_SETTLED: Code = 22;
/// A dispatcher's robot has no goal, or has been sent onto it.
pub const TINYIDA_IDLE: Code = 30;
/// A dispatcher's robot is on its way to its goal.
pub const TINYIDA_UNDER_WAY: Code = 31;
/// A dispatcher's robot has a goal that is blocked or cut off, and rests until that changes.
pub const TINYIDA_UNREACHABLE: Code = 32;

/// A pointer that is needed is null.
pub const TINYIDA_ERROR_NULL: Code = -1;
/// A pointer is not aligned for its type. Buffers and tables need `TINYIDA_ALIGNMENT`.
pub const TINYIDA_ERROR_MISALIGNED: Code = -2;
/// A buffer is too short for the solver itself or for a dispatcher, or an array for the plan.
pub const TINYIDA_ERROR_SHORT_BUFFER: Code = -3;
/// A number is out of range, or an option is unknown or not for this kind of solver.
pub const TINYIDA_ERROR_ARGUMENT: Code = -4;
/// A board's size is not allowed, or it or its goal does not hold each tile once.
pub const TINYIDA_ERROR_BOARD: Code = -5;
/// The tile tables or a pattern database are not whole, or are of a later release.
pub const TINYIDA_ERROR_TABLES: Code = -6;
/// A map's size is not allowed, or its bytes do not hold one bit for each cell.
pub const TINYIDA_ERROR_MAP: Code = -7;
/// There are no robots or too many, or a start or goal is not a free cell of its own.
pub const TINYIDA_ERROR_ROBOTS: Code = -8;
/// There is no plan or hint to give.
pub const TINYIDA_ERROR_NO_PLAN: Code = -9;
/// The function is for another kind of solver.
pub const TINYIDA_ERROR_WRONG_KIND: Code = -10;
/// A callback has called a function on the solver that called it.
pub const TINYIDA_ERROR_BUSY: Code = -11;

/// An error is a negative code.
pub(crate) type Result<T = ()> = core::result::Result<T, Code>;

/// Runs the body of a function that has nothing to return but success.
pub(crate) fn code_of(body: impl FnOnce() -> Result) -> Code {
    body().err().unwrap_or(TINYIDA_OK)
}

pub(crate) fn code_of_status(status: Status) -> Code {
    match status {
        Status::Running => TINYIDA_RUNNING,
        Status::Solved { .. } => TINYIDA_SOLVED,
        Status::Unsolvable => TINYIDA_UNSOLVABLE,
        Status::OutOfDepth => TINYIDA_OUT_OF_DEPTH,
        _ => TINYIDA_OUT_OF_MEMORY,
    }
}

/// A few words of English for any code. The text is constant, and never null.
#[unsafe(no_mangle)]
pub extern "C" fn tinyida_message(code: Code) -> *const c_char {
    let message = match code {
        TINYIDA_OK => c"ok",
        TINYIDA_RUNNING => c"running",
        TINYIDA_SOLVED => c"solved",
        TINYIDA_UNSOLVABLE => c"unsolvable",
        TINYIDA_OUT_OF_DEPTH => c"out of depth",
        TINYIDA_OUT_OF_MEMORY => c"out of memory",
        TINYIDA_CANCELLED => c"cancelled",
        #[cfg(feature = "dispatch")]
        TINYIDA_SAFE => c"safe",
        #[cfg(feature = "dispatch")]
        TINYIDA_GUIDED => c"guided",
        #[cfg(feature = "dispatch")]
        TINYIDA_SETTLED => c"settled",
        #[cfg(feature = "dispatch")]
        TINYIDA_IDLE => c"idle",
        #[cfg(feature = "dispatch")]
        TINYIDA_UNDER_WAY => c"under way",
        #[cfg(feature = "dispatch")]
        TINYIDA_UNREACHABLE => c"unreachable",
        TINYIDA_ERROR_NULL => c"a pointer is null",
        TINYIDA_ERROR_MISALIGNED => c"a pointer is misaligned",
        TINYIDA_ERROR_SHORT_BUFFER => c"a buffer is too short",
        TINYIDA_ERROR_ARGUMENT => c"a number or an option is not allowed",
        TINYIDA_ERROR_BOARD => c"the board's size or its tiles are wrong",
        TINYIDA_ERROR_TABLES => c"these are not whole tables",
        TINYIDA_ERROR_MAP => c"the map's size or its number of bytes is wrong",
        TINYIDA_ERROR_ROBOTS => c"the number of robots, a start or a goal is wrong",
        TINYIDA_ERROR_NO_PLAN => c"there is no plan",
        TINYIDA_ERROR_WRONG_KIND => c"that is for another kind of solver",
        TINYIDA_ERROR_BUSY => c"a callback has called its own solver",
        _ => c"unknown code",
    };
    message.as_ptr()
}
