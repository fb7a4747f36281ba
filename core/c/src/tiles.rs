//! Sliding tiles.

use core::ffi::c_void;

use tinyida::tiles::{self, Board, Goal, MAX_SIDE, Tables, TablesError};

use crate::codes::{
    Code, Result, TINYIDA_ERROR_BOARD, TINYIDA_ERROR_MISALIGNED, TINYIDA_ERROR_TABLES, code_of,
};
use crate::handle::{Buffer, Handle, Solver};
use crate::options::{self, TINYIDA_ANYTIME};
use crate::pointers::inputs;

/// The bytes at the start of a buffer that the solver of tiles keeps for itself.
pub const TINYIDA_TILES_SOLVER_BYTES: usize = 3072;

// These are the sums in `TINYIDA_TILES_WORDS` and `TINYIDA_ANYTIME_TILES_WORDS`, which are written in
// `cbindgen.toml`. They must give at least what the library asks for.
const _: () = assert!(tiles::words_needed(80) <= 9 * (80 + 1));
#[cfg(feature = "big-boards")]
const _: () = assert!(
    tiles::anytime_words_needed(5, 5) <= 4608 + 45 * 25
        && tiles::anytime_words_needed(10, 10) <= 4608 + 45 * 100
);

impl Solver for tiles::Solver<'_> {
    fn moves(&self, visit: &mut dyn FnMut(u32)) -> Result {
        self.plan().for_each(|step| visit(step.letter().into()));
        Ok(())
    }
}

/// `tiles` must keep the header's contract. It is read only if the size is allowed.
unsafe fn board(width: u32, height: u32, tiles: *const u8) -> Result<Board> {
    if width.max(height) > MAX_SIDE.into() {
        return Err(TINYIDA_ERROR_BOARD);
    }
    // SAFETY: the caller's promise.
    let tiles = unsafe { inputs(tiles, (width * height) as usize)? };
    Board::new(width as u8, height as u8, tiles, Goal::BlankLast).or(Err(TINYIDA_ERROR_BOARD))
}

/// Starts a search of a sliding-tile board with sides of 2 to 10.
///
/// `buffer` has `bytes` bytes of any contents; `TINYIDA_TILES_WORDS` sizes it. `tiles` and `goal`
/// go row by row, with 0 for the blank, and are copied. A null `goal` is 1, 2, 3 and so on with the
/// blank last. `tables` are what `tinyida tables` wrote, and are borrowed. With null and zero bytes
/// there are none, which does for 3x3. `options` may have `TINYIDA_ANYTIME` and a `TINYIDA_WEIGHT`.
///
/// It sets `*solver` to the new solver, or to null if there is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_start_tiles(
    solver: *mut *mut Handle,
    buffer: *mut c_void,
    bytes: usize,
    width: u32,
    height: u32,
    tiles: *const u8,
    goal: *const u8,
    tables: *const c_void,
    table_bytes: usize,
    options: u32,
) -> Code {
    code_of(|| {
        // SAFETY: the header's contract.
        let (buffer, mut start) =
            unsafe { (Buffer::new(solver, buffer, bytes)?, board(width, height, tiles)?) };
        if !goal.is_null() {
            // SAFETY: the header's contract.
            let goal = unsafe { board(width, height, goal)? };
            start = start.with_goal(&goal).or(Err(TINYIDA_ERROR_BOARD))?;
        }
        let tables = if tables.is_null() && table_bytes == 0 {
            Tables::NONE
        } else {
            // SAFETY: the header's contract, by which the tables outlast the solver.
            Tables::new(unsafe { inputs(tables.cast(), table_bytes)? }).map_err(
                |error| match error {
                    TablesError::Misaligned => TINYIDA_ERROR_MISALIGNED,
                    _ => TINYIDA_ERROR_TABLES,
                },
            )?
        };
        let options = options::unpack(
            options,
            if cfg!(feature = "big-boards") { TINYIDA_ANYTIME } else { 0 },
        )?;
        buffer.fill::<TINYIDA_TILES_SOLVER_BYTES, _>(|memory| {
            tiles::Solver::new(&start, tables, memory, options)
        })
    })
}
