//! Prioritised planning for a deadline.
//!
//! No plan is shorter than the lower bound, and on most maps some plan is that short. So one row of
//! the schedule aims straight at the bound. Another shortens the incumbent's plan: it brings the
//! deadline halfway to the bound, so that only the robots that then arrive too late lose their
//! routes, and it extends the deadline again whenever it is stuck.

use core::task::{Poll, ready};

use crate::engine::Fuel;
use crate::grid::routing::{Priorities, Workspace};
use crate::grid::strategy::{Context, Event, Strategy};

/// So many rip-ups at one deadline are normal, however few the robots are.
const NORMAL_RIP_UPS: usize = 16;

#[derive(Default)]
pub struct Prioritised {
    priorities: Priorities,
    is_shortening: bool,
    /// The deadline that it would settle for now.
    relaxed: u32,
    /// The robots that have been offered their routes from the incumbent's plan.
    loaded: usize,
    rip_ups: usize,
}

impl Prioritised {
    pub fn shortening() -> Self {
        Self { is_shortening: true, ..Self::default() }
    }
}

impl Strategy for Prioritised {
    fn step(&mut self, context: &mut Context<'_>, fuel: &mut Fuel) -> Poll<Event> {
        let (incumbent, robots) = (context.incumbent, context.instance.robots.len());
        let to_shorten = incumbent.cost.filter(|_| self.is_shortening);
        loop {
            let halfway = to_shorten.map_or(0, |cost| cost.midpoint(incumbent.lower));
            if !self.priorities.aim(self.relaxed.max(halfway), context, fuel) {
                return Event::OUT_OF_MEMORY;
            }
            if to_shorten.is_some() && self.loaded < robots {
                ready!(
                    Workspace::new(context, &mut self.priorities.ledger)
                        .load_plan(&mut self.loaded, fuel)
                );
            }
            if let Err(event) = ready!(self.priorities.step(context, fuel)) {
                return Poll::Ready(event);
            }
            // It is stuck once it has ripped up about every robot. It then gives itself a sixteenth
            // more steps, and half as many again as it has so far. Beyond a few for each robot,
            // more would not help.
            self.rip_ups += 1;
            if self.is_shortening && self.rip_ups > NORMAL_RIP_UPS + robots {
                let (deadline, lower) = (self.priorities.ledger.deadline, incumbent.lower);
                let stride = 1 + lower / 16 + deadline.saturating_sub(lower) / 2;
                self.relaxed = (deadline + stride).min(4 * (lower + robots as u32));
                self.rip_ups = 0;
            }
        }
    }
}
