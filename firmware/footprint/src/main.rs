//! Runs the examples' domains on an emulated Cortex-M0, and prints what a slice of the engine costs.

#![no_std]
#![no_main]

#[path = "../../../core/examples/hint_button/pancakes.rs"]
mod pancakes;
#[path = "../../../core/examples/rush_hour/domain.rs"]
#[expect(dead_code, reason = "no player moves here")]
mod rush_hour;

use cortex_m_semihosting::{debug, hprintln};
use nrf51_hal::pac::{Peripherals, TIMER0};
use panic_semihosting as _;
use tinyida::{Domain, Options, Search, Status, words_needed};

const BUDGET: u32 = 100;
const WORDS: usize = words_needed::<rush_hour::RushHour>(60, 3900);
const PAINT: u32 = 0xcccc_cccc;
const WATCHED_STACK: u32 = 2048;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MEMORY: [u32; WORDS] = [0; WORDS];

    let timer = Peripherals::take().expect("taken only here").TIMER0;
    timer.bitmode.write(|w| w.bitmode()._32bit());
    // SAFETY: a prescaler of 0 is allowed, and 1 triggers a task.
    unsafe {
        timer.prescaler.write(|w| w.bits(0));
        timer.tasks_start.write(|w| w.bits(1));
    }
    let small = &mut MEMORY[..words_needed::<pancakes::Pancakes>(12, 200)];
    let stack = core::hint::black_box([3, 7, 0, 5, 2, 6, 1, 4]);
    measure(
        "pancakes",
        &mut Search::new(pancakes::Pancakes, stack, small, 12, Options::new()),
        &timer,
    );
    let (rules, start) = rush_hour::RushHour::parse(rush_hour::HARDEST).expect("it is well formed");
    measure("rush hour", &mut Search::new(rules, start, MEMORY, 60, Options::new()), &timer);
    debug::exit(debug::EXIT_SUCCESS);
    unreachable!("the emulator has stopped")
}

/// Everything that a slice runs is in or beneath this function.
#[inline(never)]
fn engine_step<D: Domain>(search: &mut Search<'_, D>) -> Status {
    search.step(core::hint::black_box(BUDGET))
}

#[inline(never)]
fn measure<D: Domain>(name: &str, search: &mut Search<'_, D>, timer: &TIMER0) {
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
    let (mut slices, mut longest, mut status) = (0u32, 0, Status::Running);
    while status == Status::Running {
        let start = now();
        status = engine_step(search);
        longest = longest.max(now().wrapping_sub(start));
        slices += 1;
    }
    let mut lowest = top - WATCHED_STACK;
    // SAFETY: these words were painted above.
    while unsafe { (lowest as *const u32).read_volatile() } == PAINT {
        lowest += 4;
    }
    assert!(matches!(status, Status::Solved { optimal: true, .. }));
    hprintln!(
        "{}: {} moves in {} slices of {}; longest slice {} instructions; stack {} bytes; Search {} bytes",
        name,
        search.plan().len(),
        slices,
        BUDGET,
        longest * 125 / 2,
        top - lowest,
        size_of_val(search)
    );
}
