//! Robots on a grid.

use core::ffi::c_void;

use bytemuck::Pod;
use tinyida::grid::{self, Cell, Following, MAX_FLEET, Map, Problem};

use crate::codes::{
    Code, Result, TINYIDA_ERROR_ARGUMENT, TINYIDA_ERROR_MAP, TINYIDA_ERROR_NO_PLAN,
    TINYIDA_ERROR_ROBOTS, code_of,
};
use crate::handle::{Buffer, Handle, Solver, copy, read};
use crate::options::{self, TINYIDA_ANYTIME, TINYIDA_NO_FOLLOWING, TINYIDA_SUM_OF_COSTS};
use crate::pointers::{input, inputs};

/// The bytes at the start of a buffer that the solver of robots keeps for itself.
pub const TINYIDA_ROBOTS_SOLVER_BYTES: usize = 2048;
const SOLVER_WORDS: usize = TINYIDA_ROBOTS_SOLVER_BYTES / size_of::<u32>();

/// The words of a buffer for so many robots, and plans of up to `steps` steps, for sizes that are
/// known only at run time. `TINYIDA_ROBOTS_WORDS` gives the same or a little more.
#[unsafe(no_mangle)]
pub extern "C" fn tinyida_robots_words(width: u16, height: u16, robots: u16, steps: u16) -> usize {
    grid::words_needed(width, height, robots, steps).saturating_add(SOLVER_WORDS)
}

/// The words of a buffer in which even a dense crowd gets a first plan at once, if that plan has up
/// to `steps` steps. Allow four times the longest trip, or eight with `TINYIDA_NO_FOLLOWING`. It is
/// never less than `tinyida_robots_words`, and `TINYIDA_FIRST_PLAN_WORDS` gives the same or a little
/// more. It needs the feature `fleets`.
#[cfg(feature = "fleets")]
#[unsafe(no_mangle)]
pub extern "C" fn tinyida_first_plan_words(
    width: u16,
    height: u16,
    robots: u16,
    steps: u16,
) -> usize {
    grid::first_plan_words_needed(width, height, robots, steps)
        .saturating_add(SOLVER_WORDS)
        .max(tinyida_robots_words(width, height, robots, steps))
}

/// The words of a buffer in which clause learning always has room for so many robots, and plans of up
/// to `steps` steps. Far fewer are often enough, and with too few the solver uses its other searches.
/// It is `SIZE_MAX` if no buffer is so large. It needs the feature `learning`.
#[cfg(feature = "learning")]
#[unsafe(no_mangle)]
pub extern "C" fn tinyida_learning_words(
    width: u16,
    height: u16,
    robots: u16,
    steps: u16,
) -> usize {
    grid::learning_words_needed(width, height, robots, steps).saturating_add(SOLVER_WORDS)
}

pub(crate) unsafe fn read_map(
    width: u32,
    height: u32,
    free: *const u8,
    bytes: usize,
) -> Result<Map<'static>> {
    // SAFETY: the caller's promise.
    let free = unsafe { inputs(free, bytes)? };
    let side = |side: u32| u16::try_from(side).or(Err(TINYIDA_ERROR_MAP));
    Map::new(side(width)?, side(height)?, free).or(Err(TINYIDA_ERROR_MAP))
}

/// Reads `count` robots, of which C gives each as the numbers of one `T`.
pub(crate) unsafe fn read_robots<T: Pod>(
    numbers: *const u16,
    count: usize,
) -> Result<&'static [T]> {
    if count > MAX_FLEET {
        return Err(TINYIDA_ERROR_ROBOTS);
    }
    // SAFETY: the caller's promise. Any bits are a valid `T`.
    unsafe { inputs(numbers.cast(), count) }
}

pub(crate) fn following(options: u32) -> Following {
    if options & TINYIDA_NO_FOLLOWING == 0 { Following::Allowed } else { Following::Forbidden }
}

impl Solver for grid::Solver<'_> {
    fn path(&self, robot: usize, visit: &mut dyn FnMut(Cell)) -> Result {
        self.problem().robots().get(robot).ok_or(TINYIDA_ERROR_ARGUMENT)?;
        self.path(robot).for_each(visit);
        Ok(())
    }

    fn set_seed(&mut self, seed: u32) -> Result {
        self.set_seed(seed);
        Ok(())
    }
}

/// Starts a search for the fewest steps that take 1 to 10,000 robots to their goals. In one step
/// each moves to a side neighbour or waits. No two share a cell, and no two swap.
///
/// `buffer` has `bytes` bytes of any contents; `TINYIDA_ROBOTS_WORDS` sizes it. The map has sides of
/// 1 to 4096, and a bit for each cell, set where it is free: cell `i = y * width + x` is bit `i % 8`
/// of `map[i / 8]`, and `map_bytes` is `(width * height + 7) / 8`. `robots` has four numbers for
/// each of `robot_count` robots: its start's x and y, and its goal's x and y. Both are borrowed.
/// `options` may have `TINYIDA_NO_FOLLOWING`, `TINYIDA_ANYTIME`, `TINYIDA_SUM_OF_COSTS` and a
/// `TINYIDA_WEIGHT`.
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
        let (buffer, map) = unsafe {
            (Buffer::new(solver, buffer, bytes)?, read_map(width, height, map, map_bytes)?)
        };
        // SAFETY: the header's contract, by which the robots outlast the solver.
        let robots = unsafe { read_robots(robots, robot_count)? };
        let problem =
            Problem::fleet(map, robots, following(options)).or(Err(TINYIDA_ERROR_ROBOTS))?;
        #[cfg(feature = "sums")]
        let problem = match options & TINYIDA_SUM_OF_COSTS {
            0 => problem,
            _ => problem.minimize(grid::Objective::SumOfCosts),
        };
        let sums = if cfg!(feature = "sums") { TINYIDA_SUM_OF_COSTS } else { 0 };
        let anytime = if cfg!(feature = "fleets") { TINYIDA_ANYTIME } else { 0 };
        let options = options::unpack(options, anytime | sums | TINYIDA_NO_FOLLOWING)?;
        buffer.fill::<TINYIDA_ROBOTS_SOLVER_BYTES, _>(|memory| {
            grid::Solver::new(&problem, memory, options)
        })
    })
}

/// Seeds the random choices of a solver of robots. Call it before the first `tinyida_step`. The seed
/// is 0 at first, and one seed gives one plan on every target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_set_seed(solver: *mut Handle, seed: u32) -> Code {
    // SAFETY: the header's contract.
    code_of(|| unsafe { input(solver) }?.lend(|solver| solver.set_seed(seed)))
}

/// Gives the steps of the robots' plan, or `TINYIDA_ERROR_NO_PLAN`. Without `TINYIDA_SUM_OF_COSTS`,
/// that is its cost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_robot_steps(solver: *const Handle, steps: *mut u32) -> Code {
    let count = |solver: &dyn Solver| {
        let mut cells = 0u32;
        solver.path(0, &mut |_| cells += 1)?;
        cells.checked_sub(1).ok_or(TINYIDA_ERROR_NO_PLAN)
    };
    // SAFETY: the header's contract.
    unsafe { read(solver, steps, count) }
}

/// Copies where one robot is at each step of the plan, as an x and a y, and gives the `length` in
/// cells. That is one more than the plan's steps. `cells` has room for `2 * capacity` numbers.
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
