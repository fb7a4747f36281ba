//! Prioritised planning (Erdmann and Lozano-Pérez 1987): fits one robot after another by
//! [`rip_up`](super::rip_up), until all are home by a deadline. It is not complete.

use core::task::{Poll, ready};

use super::rip_up::{Fit, Fitting, RipUp};
use super::workspace::{Ledger, Workspace};
use crate::Weight;
use crate::engine::Fuel;
use crate::grid::common::spend;
use crate::grid::strategy::{Context, Event};

#[derive(Default)]
pub struct Priorities {
    pub ledger: Ledger,
    pub fitting: Option<Fitting>,
    /// The fewest robots that have been without a route at this deadline; `None` before the start.
    fewest_unrouted: Option<usize>,
}

impl Priorities {
    /// Sets the deadline, unless a robot is being fitted, and says whether the memory holds it.
    ///
    /// Under the makespan it is the latest that would end the search, or `relaxed` if that is later,
    /// but it is always sooner than the incumbent's. Under the sum each robot is allowed its solo
    /// distance at first, and the deadline only has to hold the longest route, or `relaxed` steps.
    pub fn aim(&mut self, relaxed: u32, context: &mut Context<'_>, fuel: &mut Fuel) -> bool {
        let (lower, is_sum) = (context.incumbent.lower, context.instance.is_sum());
        self.ledger.has_allowances = is_sum;
        let Some(latest) = self.ledger.latest_deadline(context) else { return false };
        let mut longest = self.ledger.deadline;
        if self.fewest_unrouted.is_none() {
            let space = &mut Workspace::new(context, &mut self.ledger);
            space.clear();
            for (allowance, &solo) in space.traffic.allowances.iter_mut().zip(&*space.floor.solos) {
                (*allowance, longest) = (solo, longest.max(solo.into()));
            }
        }
        let deadline = if is_sum {
            longest.max(relaxed)
        } else {
            let acceptable = context.options.weight.min(Weight::LARGEST_USEFUL).inflate(lower);
            let better = context.incumbent.cost.map_or(latest, |cost| latest.min(cost - 1));
            acceptable.max(relaxed).min(better).max(lower)
        };
        let is_set = self.fewest_unrouted.is_some() && deadline == self.ledger.deadline;
        if deadline <= latest && self.fitting.is_none() && !is_set {
            self.ledger.set_deadline(deadline, context, fuel);
            self.fewest_unrouted = Some(usize::MAX);
        }
        deadline <= latest
    }

    /// Fits robots until one rips up another, or there is an event to pass on.
    pub fn step(
        &mut self,
        context: &mut Context<'_>,
        fuel: &mut Fuel,
    ) -> Poll<Result<RipUp, Event>> {
        let space = &mut Workspace::new(context, &mut self.ledger);
        Poll::Ready(loop {
            let Some(fitting) = &mut self.fitting else {
                ready!(spend(fuel, 1));
                let Some((fitting, unrouted)) = Fitting::next(space, fuel) else {
                    break Err(Event::Plan(space.candidate()));
                };
                self.fitting = Some(fitting);
                if Some(unrouted) < self.fewest_unrouted {
                    self.fewest_unrouted = Some(unrouted);
                    break Err(Event::Headway);
                }
                continue;
            };
            let fit = ready!(fitting.step(space, fuel));
            self.fitting = None;
            match fit {
                Fit::Freely => {}
                Fit::Over(rip_up) => break Ok(rip_up),
                Fit::Never => break Err(Event::Bound(space.ledger.deadline + 1)),
                Fit::NoRoom => return Event::OUT_OF_MEMORY.map(Err),
            }
        })
    }
}
