//! The dispatcher, for robots that keep getting jobs, run late and meet blocked cells.

use core::ffi::c_void;

use tinyida::grid::{self, Cell, DispatchError, Job, Readiness};

use crate::codes::{
    Code, Result, TINYIDA_ERROR_ARGUMENT, TINYIDA_ERROR_ROBOTS, TINYIDA_ERROR_SHORT_BUFFER,
    TINYIDA_GUIDED, TINYIDA_IDLE, TINYIDA_RUNNING, TINYIDA_SAFE, TINYIDA_SETTLED,
    TINYIDA_UNDER_WAY, TINYIDA_UNREACHABLE, code_of,
};
use crate::handle::Buffer;
use crate::options::TINYIDA_NO_FOLLOWING;
use crate::pointers::{check, input, output, outputs};
use crate::robots::{following, read_map, read_robots};

/// The bytes at the start of a buffer that a dispatcher keeps for itself.
pub const TINYIDA_DISPATCHER_BYTES: usize = 768;

/// Moves robots that keep getting jobs, one tick at a time. It lives in the buffer that it was
/// started in. All the functions for it need the feature `dispatch`.
pub struct Dispatcher(grid::Dispatcher<'static>);

fn code_of_error(error: DispatchError) -> Code {
    match error {
        DispatchError::Robots(_) => TINYIDA_ERROR_ROBOTS,
        DispatchError::Memory(_) => TINYIDA_ERROR_SHORT_BUFFER,
        _ => TINYIDA_ERROR_ARGUMENT,
    }
}

fn cell(x: u32, y: u32) -> Cell {
    // No map has a cell at the largest number.
    let [x, y] = [x, y].map(|it| it.try_into().unwrap_or(u16::MAX));
    Cell { x, y }
}

/// `dispatcher` must keep the header's contract.
unsafe fn borrow<'a>(dispatcher: *mut Dispatcher) -> Result<&'a mut grid::Dispatcher<'static>> {
    // SAFETY: the caller's promise. There is no callback that could take it a second time.
    check(dispatcher, 1).map(|()| unsafe { &mut (*dispatcher).0 })
}

/// The body of a function that tells a dispatcher of a change.
unsafe fn change(
    dispatcher: *mut Dispatcher,
    work: impl FnOnce(&mut grid::Dispatcher<'_>) -> core::result::Result<(), DispatchError>,
) -> Code {
    // SAFETY: the header's contract.
    code_of(|| work(unsafe { borrow(dispatcher)? }).map_err(code_of_error))
}

/// The words of a buffer for a dispatcher of so many robots, on any map of this size.
/// `TINYIDA_DISPATCH_WORDS` gives the same or a little more.
#[unsafe(no_mangle)]
pub extern "C" fn tinyida_dispatch_words(width: u16, height: u16, robots: u16) -> usize {
    grid::dispatch_words_needed(width, height, robots.into())
        .saturating_add(TINYIDA_DISPATCHER_BYTES / size_of::<u32>())
}

/// Starts a dispatcher with 1 to 10,000 idle robots. In each tick, say what has changed, lend
/// `tinyida_dispatch_step` what work you can spare, and call `tinyida_dispatch_commit`.
///
/// `buffer` has `bytes` bytes of any contents; `TINYIDA_DISPATCH_WORDS` sizes it. The map is as for
/// `tinyida_start_robots`, and is borrowed. `starts` has an x and a y for each robot, and is copied.
/// `options` may have `TINYIDA_NO_FOLLOWING`, which real robots need. One `seed`, size of buffer and
/// series of calls give the same moves on every target.
///
/// It sets `*dispatcher` to the new dispatcher, or to null if there is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_start_dispatcher(
    dispatcher: *mut *mut Dispatcher,
    buffer: *mut c_void,
    bytes: usize,
    width: u32,
    height: u32,
    map: *const u8,
    map_bytes: usize,
    starts: *const u16,
    robot_count: usize,
    options: u32,
    seed: u32,
) -> Code {
    code_of(|| {
        // SAFETY: the header's contract, by which the map outlasts the dispatcher.
        let (buffer, map) = unsafe {
            (Buffer::new(dispatcher, buffer, bytes)?, read_map(width, height, map, map_bytes)?)
        };
        // SAFETY: the header's contract.
        let starts = unsafe { read_robots(starts, robot_count)? };
        if options & !TINYIDA_NO_FOLLOWING != 0 {
            return Err(TINYIDA_ERROR_ARGUMENT);
        }
        let (place, memory) = buffer.split::<TINYIDA_DISPATCHER_BYTES, Dispatcher>()?;
        let mut new = grid::Dispatcher::new(map, starts, following(options), memory)
            .map_err(code_of_error)?;
        new.set_seed(seed);
        // SAFETY: `split` has made room for it, and `new` has checked the caller's pointer.
        unsafe {
            place.write(Dispatcher(new));
            dispatcher.write(place);
        }
        Ok(())
    })
}

/// Gives a robot a goal. Robots may share one, and reach it in turn. In any call on a dispatcher,
/// an unknown robot, a wall or a cell off the map is `TINYIDA_ERROR_ARGUMENT`, and changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_dispatch_goal(
    dispatcher: *mut Dispatcher,
    robot: usize,
    x: u32,
    y: u32,
) -> Code {
    // SAFETY: the header's contract.
    unsafe { change(dispatcher, |it| it.set_goal(robot, Some(cell(x, y)))) }
}

/// Takes a robot's goal away. It then stays where it is, and gives way to others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_dispatch_rest(dispatcher: *mut Dispatcher, robot: usize) -> Code {
    // SAFETY: the header's contract.
    unsafe { change(dispatcher, |it| it.set_goal(robot, None)) }
}

/// Says that a robot has not finished its last move, so that it holds both of its cells in this tick.
/// Say it again in each tick until it has. It needs `TINYIDA_NO_FOLLOWING`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_dispatch_late(dispatcher: *mut Dispatcher, robot: usize) -> Code {
    // SAFETY: the header's contract.
    unsafe { change(dispatcher, |it| it.set_late(robot)) }
}

/// No robot enters this cell until it is opened. One that is on it may leave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_dispatch_block(
    dispatcher: *mut Dispatcher,
    x: u32,
    y: u32,
) -> Code {
    // SAFETY: the header's contract.
    unsafe { change(dispatcher, |it| it.block(cell(x, y))) }
}

/// Opens a cell again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_dispatch_unblock(
    dispatcher: *mut Dispatcher,
    x: u32,
    y: u32,
) -> Code {
    // SAFETY: the header's contract.
    unsafe { change(dispatcher, |it| it.unblock(cell(x, y))) }
}

/// Works on this tick's moves for about so many units. It gives `TINYIDA_RUNNING` until a move is
/// ready, and then in turn `TINYIDA_SAFE`, `TINYIDA_GUIDED` and `TINYIDA_SETTLED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_dispatch_step(dispatcher: *mut Dispatcher, budget: u32) -> Code {
    // SAFETY: the header's contract.
    match unsafe { borrow(dispatcher) }.map(|it| it.step(budget)) {
        Ok(Readiness::Unready) => TINYIDA_RUNNING,
        Ok(Readiness::Guided) => TINYIDA_GUIDED,
        Ok(Readiness::Settled) => TINYIDA_SETTLED,
        Ok(_) => TINYIDA_SAFE,
        Err(error) => error,
    }
}

/// Gives the most units of work that a tick needs for a safe move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_dispatch_safe_work(
    dispatcher: *const Dispatcher,
    units: *mut u32,
) -> Code {
    code_of(|| {
        // SAFETY: the header's contract.
        let (dispatcher, units) = unsafe { (input(dispatcher)?, output(units)?) };
        units.write(dispatcher.0.safe_work());
        Ok(())
    })
}

/// Ends the tick, and moves each robot to its next cell. It first does any work that is lacking for
/// a safe move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_dispatch_commit(dispatcher: *mut Dispatcher) -> Code {
    // SAFETY: the header's contract.
    code_of(|| unsafe { borrow(dispatcher) }.map(grid::Dispatcher::commit))
}

/// Copies the cell to which a robot was last sent, and then those that are planned for it, as an x
/// and a y each. Only the first is certain. `cells` has room for `2 * capacity` numbers, and `length`
/// gets the number of cells that were copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_dispatch_path(
    dispatcher: *const Dispatcher,
    robot: usize,
    cells: *mut u16,
    capacity: usize,
    length: *mut usize,
) -> Code {
    code_of(|| {
        // SAFETY: the header's contract. A `Cell` is laid out as an x and a y of 16 bits each.
        let (length, Dispatcher(dispatcher), cells) = unsafe {
            (output(length)?.write(0), input(dispatcher)?, outputs(cells.cast::<Cell>(), capacity)?)
        };
        dispatcher.job(robot).ok_or(TINYIDA_ERROR_ARGUMENT)?;
        *length =
            cells.iter_mut().zip(dispatcher.path(robot)).map(|(to, cell)| to.write(cell)).count();
        Ok(())
    })
}

/// Says what a robot is doing: `TINYIDA_IDLE`, `TINYIDA_UNDER_WAY` or `TINYIDA_UNREACHABLE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tinyida_dispatch_job(dispatcher: *const Dispatcher, robot: usize) -> Code {
    // SAFETY: the header's contract.
    let dispatcher: Result<_> = unsafe { input(dispatcher) };
    match dispatcher.and_then(|it| it.0.job(robot).ok_or(TINYIDA_ERROR_ARGUMENT)) {
        Ok(Job::UnderWay(_)) => TINYIDA_UNDER_WAY,
        Ok(Job::Unreachable(_)) => TINYIDA_UNREACHABLE,
        Ok(_) => TINYIDA_IDLE,
        Err(error) => error,
    }
}
