//! Measures a search on an emulated Cortex-M0. Each example is a program of its own in `bin`, so
//! that its code can be weighed against that of `idle`.

#![no_std]

use core::hint::black_box;

use cortex_m_semihosting::{debug, hprintln};
use nrf51_hal::pac::{Peripherals, TIMER0};
use panic_semihosting as _;
use tinyida::{Options, Planner, Puzzle, Status};

/// The units in each slice.
pub const BUDGET: u32 = 100;

const PAINT: u32 = 0xcccc_cccc;
const WATCHED_STACK: u32 = 4096;

/// QEMU runs an instruction a nanosecond, and the timer ticks at 16 MHz.
fn instructions(ticks: u32) -> u64 {
    u64::from(ticks) * 125 / 2
}

/// Calls `step` until the search is over, and prints what that took. `bytes` is the solver's size.
#[inline(never)]
pub fn measure(bytes: usize, step: &mut dyn FnMut(u32) -> Status) -> Status {
    let timer = start_timer();
    let now = || {
        // SAFETY: 1 triggers a task.
        timer.tasks_capture[0].write(|w| unsafe { w.bits(1) });
        timer.cc[0].read().bits()
    };
    let top = cortex_m::register::msp::read();
    let mut word = top - WATCHED_STACK;
    while word < top {
        // SAFETY: this is unused stack, and no interrupt is enabled.
        unsafe { (word as *mut u32).write_volatile(PAINT) };
        word += 4;
    }
    let (began, mut longest, mut status) = (now(), 0, Status::Running);
    while status == Status::Running {
        let start = now();
        status = black_box(&mut *step)(BUDGET);
        longest = longest.max(now() - start);
    }
    let total = now() - began;
    let mut lowest = top - WATCHED_STACK;
    // SAFETY: these words were painted above.
    while unsafe { (lowest as *const u32).read_volatile() } == PAINT {
        lowest += 4;
    }
    hprintln!(
        "{} instructions, {} in the longest slice",
        instructions(total),
        instructions(longest)
    );
    hprintln!("bytes: code {}, stack {}, solver {}", code_bytes(), top - lowest, bytes);
    status
}

fn start_timer() -> TIMER0 {
    let timer = Peripherals::take().expect("a program measures once").TIMER0;
    timer.bitmode.write(|w| w.bitmode()._32bit());
    // SAFETY: a prescaler of 0 is allowed, and 1 triggers a task.
    unsafe {
        timer.prescaler.write(|w| w.bits(0));
        timer.tasks_start.write(|w| w.bits(1));
    }
    timer
}

/// The length of the program's `.text` section.
fn code_bytes() -> usize {
    unsafe extern "C" {
        static __stext: u8;
        static __etext: u8;
    }
    (&raw const __etext).addr() - (&raw const __stext).addr()
}

/// What the build script's own search of a problem gave, on the host.
pub struct Expected {
    /// The cost of the plan.
    pub cost: u32,
    /// The nodes that were generated.
    pub nodes: u64,
}

/// Measures the planner, and ends the program. It fails unless the search was the same as the host's.
pub fn plan<P: Puzzle>(puzzle: P, start: P::State, memory: &mut [u32], host: &Expected) -> ! {
    let mut planner = Planner::new(puzzle, black_box(start), black_box(memory), Options::new());
    let status = measure(size_of_val(&planner), &mut |budget| planner.step(budget));
    black_box(planner.hint());
    exit(is_optimal(status, host.cost) && planner.stats().generated == host.nodes)
}

/// Whether a search has proven this cost.
pub fn is_optimal(status: Status, cost: u32) -> bool {
    status == Status::Solved { cost, optimal: true }
}

/// Stops the emulator.
pub fn exit(is_right: bool) -> ! {
    debug::exit(if is_right { debug::EXIT_SUCCESS } else { debug::EXIT_FAILURE });
    unreachable!("the emulator has stopped")
}
