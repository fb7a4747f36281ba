//! The timing of an SVG animation, as SMIL attributes.

use super::scene::step_seconds;

/// How long the first and the last position are held.
const HOLD_SECONDS: f64 = 1.2;

pub struct Clock {
    steps: usize,
    step_seconds: f64,
}

impl Clock {
    pub fn new(steps: usize) -> Self {
        Self { steps, step_seconds: step_seconds(steps) }
    }

    fn seconds(&self) -> f64 {
        self.steps as f64 * self.step_seconds + 2.0 * HOLD_SECONDS
    }

    /// When a step comes, as a fraction of the cycle, with just the digits to tell steps apart.
    pub fn key_time(&self, time: usize) -> String {
        let fraction = (HOLD_SECONDS + time as f64 * self.step_seconds) / self.seconds();
        let digits = (self.seconds() / self.step_seconds).log10().ceil() as usize + 1;
        format!("{fraction:.digits$}")
    }

    pub fn cycle(&self) -> String {
        format!("dur='{:.1}s' repeatCount='indefinite'", self.seconds())
    }

    /// The attributes that jump to each new value up to the `last` step, if there is any.
    pub fn jumps(&self, value: impl Fn(usize) -> String, last: usize) -> Option<String> {
        let changes = (1..=last).filter(|&time| value(time) != value(time - 1));
        let keys = changes.map(|time| (value(time), self.key_time(time)));
        let (values, times): (Vec<String>, Vec<String>) =
            [(value(0), "0".into())].into_iter().chain(keys).unzip();
        let (has_jumps, values, times) = (values.len() > 1, values.join(";"), times.join(";"));
        has_jumps.then(|| {
            format!("calcMode='discrete' values='{values}' keyTimes='{times}' {}", self.cycle())
        })
    }

    /// The attributes that animate through a value for each step.
    ///
    /// `change(time)` says what happens between that step and the next. A viewer interpolates
    /// between keys, so a step needs one only where that differs from what came before.
    pub fn track<C: Default + PartialEq>(
        &self,
        value: impl Fn(usize) -> String,
        change: impl Fn(usize) -> C,
    ) -> String {
        let before = |time: usize| time.checked_sub(1).map_or(C::default(), &change);
        let after = |time: usize| if time < self.steps { change(time) } else { C::default() };
        let turns = (0..=self.steps).filter(|&time| before(time) != after(time));
        let keys = turns.map(|time| (value(time), self.key_time(time)));
        let (first, last) = ((value(0), "0".into()), (value(self.steps), "1".into()));
        let (values, times): (Vec<String>, Vec<String>) =
            [first].into_iter().chain(keys).chain([last]).unzip();
        format!("values='{}' keyTimes='{}' {}", values.join(";"), times.join(";"), self.cycle())
    }
}
