//! The dispatcher, for robots that keep getting jobs, run late and meet blocked cells.

use core::ffi::c_void;

use tinyida::grid::{self, Cell, DispatchError, Job, MAX_FLEET, Readiness};

use crate::codes::{
    Code, Result, TINYIDA_ERROR_ARGUMENT, TINYIDA_ERROR_ROBOTS, TINYIDA_ERROR_SHORT_BUFFER,
    TINYIDA_GUIDED, TINYIDA_IDLE, TINYIDA_OK, TINYIDA_RUNNING, TINYIDA_SAFE, TINYIDA_SETTLED,
    TINYIDA_UNDER_WAY, TINYIDA_UNREACHABLE, code_of,
};
use crate::handle::Buffer;
use crate::options::TINYIDA_NO_FOLLOWING;
use crate::pointers::{check, input, inputs, output, outputs};
use crate::robots::{following, read_map};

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

/// The body of a function that may change a dispatcher.
unsafe fn change(
    dispatcher: *mut Dispatcher,
    work: impl FnOnce(&mut grid::Dispatcher<'_>) -> core::result::Result<(), DispatchError>,
) -> Code {
    code_of(|| {
        check(dispatcher, 1)?;
        // SAFETY: the header's contract. There is no callback that could take it a second time.
        work(unsafe { &mut (*dispatcher).0 }).map_err(code_of_error)
    })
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
/// The buffer and the map are as for `tinyida_start_robots`, and the map is borrowed. `starts` has an
/// x and a y for each robot. `options` may have `TINYIDA_NO_FOLLOWING`, which real robots need. One
/// `seed`, size of buffer and series of calls give the same moves on every target.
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
        if robot_count > MAX_FLEET {
            return Err(TINYIDA_ERROR_ROBOTS);
        } else if options & !TINYIDA_NO_FOLLOWING != 0 {
            return Err(TINYIDA_ERROR_ARGUMENT);
        }
        // SAFETY: the header's contract. A `Cell` is laid out as an x and a y of 16 bits each.
        let starts: &[Cell] = unsafe { inputs(starts.cast(), robot_count)? };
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

/// Gives a robot a goal. Robots may share one, and reach it in turn. A robot that does not exist, or
/// a cell that is a wall or off the map, is `TINYIDA_ERROR_ARGUMENT` here and below, and changes nothing.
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
    let mut readiness = Readiness::Unready;
    let step = |it: &mut grid::Dispatcher<'_>| {
        readiness = it.step(budget);
        Ok(())
    };
    // SAFETY: the header's contract.
    match (unsafe { change(dispatcher, step) }, readiness) {
        (TINYIDA_OK, Readiness::Unready) => TINYIDA_RUNNING,
        (TINYIDA_OK, Readiness::Guided) => TINYIDA_GUIDED,
        (TINYIDA_OK, Readiness::Settled) => TINYIDA_SETTLED,
        (TINYIDA_OK, _) => TINYIDA_SAFE,
        (error, _) => error,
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
    let commit = |it: &mut grid::Dispatcher<'_>| {
        it.commit();
        Ok(())
    };
    // SAFETY: the header's contract.
    unsafe { change(dispatcher, commit) }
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
        let (Dispatcher(dispatcher), cells, length) = unsafe {
            (input(dispatcher)?, outputs(cells.cast::<Cell>(), capacity)?, output(length)?)
        };
        dispatcher.job(robot).ok_or(TINYIDA_ERROR_ARGUMENT)?;
        length.write(
            cells.iter_mut().zip(dispatcher.path(robot)).map(|(to, cell)| to.write(cell)).count(),
        );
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
