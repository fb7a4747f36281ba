//! Robots on a grid.

use core::ffi::c_void;

use tinyida::grid::{self, Cell, Following, MAX_FLEET, Map, Problem, Robot};

use crate::codes::{
    Code, Result, TINYIDA_ERROR_ARGUMENT, TINYIDA_ERROR_MAP, TINYIDA_ERROR_ROBOTS, code_of,
};
use crate::handle::{Buffer, Handle, Solver, copy};
use crate::options::{self, TINYIDA_ANYTIME, TINYIDA_NO_FOLLOWING};
use crate::pointers::inputs;

/// The bytes at the start of a buffer that the solver of robots keeps for itself.
pub const TINYIDA_ROBOTS_SOLVER_BYTES: usize = 2048;

/// The words of a buffer for so many robots, and plans of up to `steps` steps, for sizes that are
/// known only at run time. `TINYIDA_ROBOTS_WORDS` gives the same or a little more.
#[unsafe(no_mangle)]
pub extern "C" fn tinyida_robots_words(width: u16, height: u16, robots: u16, steps: u16) -> usize {
    grid::words_needed(width, height, robots, steps)
        .saturating_add(TINYIDA_ROBOTS_SOLVER_BYTES / size_of::<u32>())
}

impl Solver for grid::Solver<'_> {
    fn path(&self, robot: usize, visit: &mut dyn FnMut(Cell)) -> Result {
        self.problem().robots().get(robot).ok_or(TINYIDA_ERROR_ARGUMENT)?;
        self.path(robot).for_each(visit);
        Ok(())
    }
}

/// Starts a search for the fewest steps that take 1 to 1000 robots to their goals. In one step each
/// moves to a side neighbour or waits. No two share a cell, and no two swap.
///
/// `buffer` has `bytes` bytes of any contents; `TINYIDA_ROBOTS_WORDS` sizes it. The map has sides of
/// 1 to 4096, and a bit for each cell, set where it is free: cell `i = y * width + x` is bit `i % 8`
/// of `map[i / 8]`, and `map_bytes` is `(width * height + 7) / 8`. `robots` has four numbers for
/// each of `robot_count` robots: its start's x and y, and its goal's x and y. Both are borrowed.
/// `options` may have `TINYIDA_NO_FOLLOWING`, `TINYIDA_ANYTIME` and a `TINYIDA_WEIGHT`.
///
/// It sets `*solver` to the new solver, or to null if there is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_start_robots(
    solver: *mut *mut Handle,
    buffer: *mut c_void,
    bytes: usize,
    width: u32,
    height: u32,
    map: *const u8,
    map_bytes: usize,
    robots: *const u16,
    robot_count: usize,
    options: u32,
) -> Code {
    code_of(|| {
        // SAFETY: the header's contract, by which the map outlasts the solver.
        let (buffer, free) =
            unsafe { (Buffer::new(solver, buffer, bytes)?, inputs(map, map_bytes)?) };
        let side = |side: u32| u16::try_from(side).or(Err(TINYIDA_ERROR_MAP));
        let map = Map::new(side(width)?, side(height)?, free).or(Err(TINYIDA_ERROR_MAP))?;
        if robot_count > MAX_FLEET {
            return Err(TINYIDA_ERROR_ROBOTS);
        }
        // SAFETY: the header's contract, by which the robots outlast the solver.
        let robots: &[[u16; 4]] = unsafe { inputs(robots.cast(), robot_count)? };
        let robots: &[Robot] = bytemuck::cast_slice(robots);
        let following = match options & TINYIDA_NO_FOLLOWING {
            0 => Following::Allowed,
            _ => Following::Forbidden,
        };
        let problem = Problem::fleet(map, robots, following).or(Err(TINYIDA_ERROR_ROBOTS))?;
        let anytime = if cfg!(feature = "fleets") { TINYIDA_ANYTIME } else { 0 };
        let options = options::unpack(options, anytime | TINYIDA_NO_FOLLOWING)?;
        buffer.fill::<TINYIDA_ROBOTS_SOLVER_BYTES, _>(|memory| {
            grid::Solver::new(&problem, memory, options)
        })
    })
}

/// Copies where one robot is at each step of the plan, as an x and a y, and gives the `length` in
/// cells. That is one more than the plan's cost. `cells` has room for `2 * capacity` numbers.
///
/// If the path has more than `capacity` cells, only so many are copied, and the result is
/// `TINYIDA_ERROR_SHORT_BUFFER`. `cells` may be null if `capacity` is zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_robot_path(
    solver: *const Handle,
    robot: usize,
    cells: *mut u16,
    capacity: usize,
    length: *mut usize,
) -> Code {
    let cells = (cells.cast::<Cell>(), capacity);
    // SAFETY: the header's contract. A `Cell` is laid out as an x and a y of 16 bits each.
    unsafe { copy(solver, cells, length, |solver, visit| solver.path(robot, visit)) }
}
