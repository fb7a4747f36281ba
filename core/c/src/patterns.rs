//! Pattern databases for a user's own puzzle: their look-up, and the ranking that indexes them.

use core::ffi::c_void;

use tinyida::patterns::{self, Database};

use crate::codes::{Code, Result, TINYIDA_ERROR_TABLES, code_of};
use crate::pointers::inputs;

/// `table` must keep the header's contract.
unsafe fn open<'a>(table: *const c_void, bytes: usize) -> Result<Database<'a>> {
    // SAFETY: the caller's promise.
    Database::new(unsafe { inputs(table.cast(), bytes)? }).or(Err(TINYIDA_ERROR_TABLES))
}

/// Checks that `bytes` bytes are a whole pattern database with `entries` entries. They need no
/// alignment. Call it once, since a look-up in a bad table only gives zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_check_pattern_database(
    table: *const c_void,
    bytes: usize,
    entries: u32,
) -> Code {
    code_of(|| {
        // SAFETY: the header's contract.
        let database = unsafe { open(table, bytes)? };
        if database.entries() == entries { Ok(()) } else { Err(TINYIDA_ERROR_TABLES) }
    })
}

/// The distance that a pattern database holds at `index`, or `TINYIDA_DEAD_END`. Either can serve as
/// an estimate. An index that is out of range, or a bad table, gives a safe zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_pattern_distance(
    table: *const c_void,
    bytes: usize,
    index: u32,
) -> u32 {
    // SAFETY: the header's contract.
    unsafe { open(table, bytes) }.map_or(0, |database| database.distance(index))
}

/// The lexicographic rank of `count` distinct numbers below `n`, such as the places of some pieces.
///
/// It is below n! / (n - count)!. If that does not fit, or the numbers are not as described, the
/// result means nothing. A null pointer or a count above 256 gives `UINT32_MAX`, which is no index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_rank_permutation(places: *const u8, count: usize, n: u32) -> u32 {
    if count > 1 << u8::BITS {
        return u32::MAX;
    }
    // SAFETY: the header's contract.
    unsafe { inputs(places, count) }
        .map_or(u32::MAX, |places| patterns::rank_permutation(places, n))
}

/// The rank of a set of places, a bit each, among the sets of its size in numerical order.
///
/// For k of the first n places it is below "n choose k". If that does not fit, the result means nothing.
#[unsafe(no_mangle)]
pub extern "C" fn tinyida_rank_combination(places: u64) -> u32 {
    patterns::rank_combination(places.into())
}
