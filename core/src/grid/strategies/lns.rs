//! Large neighbourhood search (Li et al. 2021): takes a few robots out of the incumbent's plan,
//! routes them again, and keeps the result if their arrival times add up to no more.
//!
//! Early in a turn it also keeps results that are worse, which leads out of local minima
//! (simulated annealing). It cools by the work done, and each turn is as long as all before it.
//!
//! Under the makespan no robot may arrive later than the last does, and the last count most.

use core::task::{Poll, ready};

use crate::engine::Fuel;
use crate::grid::common::{Action, Random, RobotId, spend};
use crate::grid::incumbent::{Candidate, Incumbent, Then};
use crate::grid::problem::MAX_STEPS;
use crate::grid::routing::{Aim, Group, Ledger, Order, Outcome, Repair, Repairs, Workspace};
use crate::grid::strategy::{Context, Event, Strategy};
use crate::layout::words_of;

/// Under the sum of costs, a plan may grow by so many steps in one turn.
const SPARE_STEPS: u32 = 8;
/// A first turn lasts for so many units for each robot and step.
const FIRST_WORK: u64 = 16;
/// The heat is the chance, in 256ths, of allowing each further step of loss. A longer turn has more
/// time to cool, so it starts hotter and can leave a deeper minimum.
const FIRST_HEAT: u64 = 96;
const HEAT_A_DOUBLING: u64 = 24;
const MOST_HEAT: u64 = 232;
/// Between two offers it works for a unit for each so many actions of the plan, which is several
/// times what handing one over takes.
const OFFER_SHARE: u64 = 4;
/// It claims headway this often, since it ends its turns itself.
const HEADWAY_WORK: u64 = 1 << 10;
/// Under the makespan, each of the last so many steps counts so many times.
const TAIL_STEPS: u32 = 4;
const TAIL_WEIGHT: u32 = 4;

#[derive(Default)]
pub struct Lns {
    ledger: Ledger,
    walk: Walk,
}

/// Where the walk from one plan to the next has come to.
#[derive(Default)]
struct Walk {
    loaded: usize,
    repair: Option<Repair>,
    /// By how much the group's costs may still rise above what its robots would need alone.
    allowance: u32,
    sum: u32,
    makespan: u32,
    /// The work of this turn so far, and its whole length.
    work: u64,
    length: u64,
    first_heat: u64,
    /// The work at which a plan may be handed over again.
    next_offer: u64,
    next_headway: u64,
}

impl Walk {
    /// The time after which each step of a route counts more.
    fn tail(&self, space: &Workspace<'_>) -> u32 {
        if space.traffic.instance.is_sum() {
            MAX_STEPS
        } else {
            self.makespan.saturating_sub(TAIL_STEPS)
        }
    }

    fn cost(&self, space: &Workspace<'_>, arrival: u16) -> u32 {
        u32::from(arrival) + (TAIL_WEIGHT - 1) * u32::from(arrival).saturating_sub(self.tail(space))
    }

    /// What a robot costs beyond what it would alone.
    fn excess(&self, space: &Workspace<'_>, robot: RobotId) -> u32 {
        self.cost(space, space.traffic.entries[robot].score.arrival)
            - self.cost(space, space.floor.solos[robot])
    }

    /// The latest arrival that the allowance leaves to a robot.
    fn latest(&self, space: &Workspace<'_>, robot: RobotId) -> u32 {
        let (most, tail) =
            (self.cost(space, space.floor.solos[robot]) + self.allowance, self.tail(space));
        let latest = most.min(tail) + most.saturating_sub(tail) / TAIL_WEIGHT;
        if space.traffic.instance.is_sum() { latest } else { latest.min(self.makespan) }
    }

    /// A loss that is allowed now. It is geometrically distributed, and falls to none as the turn ends.
    fn loss(&self, random: &mut Random) -> u32 {
        let heat = self.first_heat * (self.length - self.work) / self.length;
        (0..).take_while(|_| u64::from(random.below(256)) < heat).count() as u32
    }

    fn measure(&mut self, space: &Workspace<'_>) {
        let arrivals = space.traffic.entries.iter().map(|entry| u32::from(entry.score.arrival));
        (self.sum, self.makespan) =
            arrivals.fold((0, 0), |(sum, most), it| (sum + it, most.max(it)));
    }

    /// Routes one group again, or leaves it as it was.
    fn try_group(&mut self, space: &mut Workspace<'_>, fuel: &mut Fuel) -> Poll<Outcome> {
        loop {
            let Some(repair) = &self.repair else {
                ready!(spend(fuel, 4));
                let group = Group::pick(space, |space, robot| self.excess(space, robot), fuel);
                let excess: u32 = group.iter().map(|&robot| self.excess(space, robot)).sum();
                self.allowance = excess + self.loss(space.random);
                self.repair = Some(Repair::new(group, space, fuel));
                continue;
            };
            let Some(robot) = repair.next_robot() else {
                self.repair = None;
                return Poll::Ready(Outcome::Found);
            };
            let aim = Aim { order: Order::Arrival, latest: self.latest(space, robot) };
            let outcome = ready!(
                self.repair.as_mut().map_or(Poll::Pending, |it| it.route_next(aim, space, fuel))
            );
            if outcome != Outcome::Found {
                self.repair.take().inspect(|repair| repair.undo(space, fuel));
                return Poll::Ready(outcome);
            }
            self.allowance -= self.excess(space, robot);
        }
    }

    fn step(
        &mut self,
        space: &mut Workspace<'_>,
        incumbent: Incumbent,
        fuel: &mut Fuel,
    ) -> Poll<Event> {
        let robots = space.traffic.entries.len();
        if self.loaded < robots {
            ready!(space.load_plan(&mut self.loaded, fuel));
            self.measure(space);
        }
        let size = (robots * space.route.len()) as u64;
        loop {
            let fuel_before = *fuel;
            let outcome = self.try_group(space, fuel);
            self.work = self.length.min(self.work + (fuel_before - *fuel) as u64);
            match ready!(outcome) {
                Outcome::Found => self.measure(space),
                Outcome::NoRoute => {}
                Outcome::NoRoom => return Poll::Ready(Event::Finished),
            }
            let cost = if space.traffic.instance.is_sum() { self.sum } else { self.makespan };
            let is_due =
                self.work >= self.next_offer || self.work == self.length || cost <= incumbent.lower;
            // Under the makespan, a plan of the same cost is a better start for the next turn.
            let is_last = self.work == self.length;
            if is_due && (Some(cost) < incumbent.cost || (is_last && Some(cost) == incumbent.cost))
            {
                self.next_offer = self.work + size / OFFER_SHARE;
                return Poll::Ready(Event::Plan(Candidate {
                    then: if is_last { Then::Rest } else { Then::GoOn },
                    ..space.candidate()
                }));
            } else if is_last {
                return Poll::Ready(Event::Stuck);
            } else if self.work >= self.next_headway {
                self.next_headway = self.work + HEADWAY_WORK;
                return Poll::Ready(Event::Headway);
            }
        }
    }
}

impl Strategy for Lns {
    fn step(&mut self, context: &mut Context<'_>, fuel: &mut Fuel) -> Poll<Event> {
        let (incumbent, robots) = (context.incumbent, context.instance.robots.len());
        let is_new = self.walk.length == 0;
        let spare_steps = if context.instance.is_sum() { SPARE_STEPS } else { 0 };
        let deadline = if is_new {
            MAX_STEPS.min(incumbent.steps + spare_steps)
        } else {
            self.ledger.deadline
        };
        // The incumbent takes plans while the search goes on, so it needs room for the longest.
        let memory = core::mem::take(&mut context.memory);
        let end = (memory.len() + incumbent.words())
            .saturating_sub(words_of::<Action>(robots * deadline as usize));
        context.memory = &mut memory[..end];
        if is_new {
            if !self.ledger.prepare_repairs(Repairs::Early, deadline, context, fuel) {
                return Event::OUT_OF_MEMORY;
            }
            let first_length = FIRST_WORK * robots as u64 * u64::from(deadline);
            self.walk.length = context.spent.max(first_length);
            let doublings = u64::from((context.spent / (first_length + 1) + 1).ilog2());
            self.walk.first_heat = MOST_HEAT.min(FIRST_HEAT + HEAT_A_DOUBLING * doublings);
        }
        self.walk.step(&mut Workspace::new(context, &mut self.ledger), incumbent, fuel)
    }
}
