//! The status LED: steady when ready, a slow blink while searching, a fast one after a failed
//! self-test.

use embedded_hal::digital::OutputPin;

pub struct Lamp<L> {
    pub led: L,
    pub healthy: bool,
}

impl<L: OutputPin> Lamp<L> {
    pub fn show(&mut self, searching: bool, ticks: u32, ticks_per_second: u32) {
        let changes_a_second = if self.healthy { 2 } else { 16 };
        let blink = (ticks / (ticks_per_second / changes_a_second).max(1)).is_multiple_of(2);
        // A broken LED has nowhere to be reported, and must not stop the solver.
        let _ = self.led.set_state(((self.healthy && !searching) || blink).into());
    }
}
