//! The [`Platform`] for any Cortex-M board, from a few functions that know its pins and clocks.

#![no_std]

mod crash;
mod layout;
mod logger;

use core::cell::RefCell;

use critical_section::Mutex;
use heapless::Deque;
use tinyida_app::Platform;
use tinyida_wire::Drill;

/// Bytes that the port's interrupt has received. It holds `N`, which should be a whole request.
pub struct Inbox<const N: usize>(Mutex<RefCell<Deque<u8, N>>>);

impl<const N: usize> Inbox<N> {
    /// An empty inbox, for a `static`.
    #[expect(clippy::new_without_default, reason = "a static needs a const constructor")]
    pub const fn new() -> Self {
        Self(Mutex::new(RefCell::new(Deque::new())))
    }

    /// Call this from the interrupt. A byte that does not fit is lost, and the host sends again.
    pub fn push(&self, byte: u8) {
        let _ = critical_section::with(|cs| self.0.borrow_ref_mut(cs).push_back(byte));
    }
}

/// A board, as the application sees it.
pub struct Board<const N: usize, T> {
    inbox: &'static Inbox<N>,
    transmit: fn(u8),
    ticks: T,
    ticks_per_second: u32,
    sleeps: bool,
}

impl<const N: usize, T: FnMut() -> u32> Board<N, T> {
    /// `transmit` sends one byte, and must work from a fault handler too. `ticks` reads a
    /// free-running 32-bit counter.
    pub fn new(
        inbox: &'static Inbox<N>,
        transmit: fn(u8),
        ticks: T,
        ticks_per_second: u32,
    ) -> Self {
        crash::report_through(transmit);
        Self { inbox, transmit, ticks, ticks_per_second, sleeps: true }
    }

    /// Keeps the processor running while it is idle, for a chip that a probe cannot wake.
    pub fn staying_awake(self) -> Self {
        Self { sleeps: false, ..self }
    }

    /// Ends a crash report with this function in place of the Cortex-M's reset request. It runs
    /// with interrupts off, and must first send anything that `transmit` has only queued.
    pub fn resetting_with(self, reset: fn() -> !) -> Self {
        crash::reset_with(reset);
        self
    }
}

impl<const N: usize, T: FnMut() -> u32> Platform for Board<N, T> {
    fn receive(&mut self) -> Option<u8> {
        critical_section::with(|cs| self.inbox.0.borrow_ref_mut(cs).pop_front())
    }

    fn transmit(&mut self, bytes: &[u8]) {
        bytes.iter().copied().for_each(self.transmit);
    }

    fn idle(&mut self, may_sleep: bool) {
        if !(may_sleep && self.sleeps) {
            return;
        }
        // With interrupts masked, one that comes after the check still ends the sleep.
        critical_section::with(|cs| {
            if self.inbox.0.borrow_ref(cs).is_empty() {
                cortex_m::asm::wfi();
                // Some chips misread the instructions that they fetched before sleeping.
                cortex_m::asm::isb();
            }
        });
    }

    fn next_log_byte(&mut self) -> Option<u8> {
        logger::next_byte()
    }

    fn ticks(&mut self) -> u32 {
        (self.ticks)()
    }

    fn ticks_per_second(&self) -> u32 {
        self.ticks_per_second
    }

    fn stack(&self) -> (u32, u32) {
        (layout::stack_used() as u32, layout::stack().len() as u32)
    }

    fn code(&self) -> &[u8] {
        layout::code()
    }

    fn crash(&mut self, drill: Drill) {
        match drill {
            Drill::Fault => cortex_m::asm::udf(),
            Drill::Overflow => crash::overflow_the_stack(),
            _ => panic!("a drill"),
        }
    }
}
