//! Independence detection (Standley 2010), around any strategy that finds shortest plans.
//!
//! Robots are routed one at a time within the lower bound. Those that keep ripping one another up
//! are merged into a *group*, which the inner strategy solves as if the others were not there.
//! Taking robots away leaves every plan valid, so what it proves of the group holds for all. The
//! others are then routed around the group's plan. At worst, one group is everyone.
//!
//! Under the sum of costs each robot must arrive when it would alone, or when it does in its group's
//! plan. The groups' least costs add up to a lower bound, so a plan that fits all is the cheapest.

use core::task::{Poll, ready};

use crate::Weight;
use crate::engine::Fuel;
use crate::grid::common::{RobotId, spend};
use crate::grid::incumbent::Incumbent;
use crate::grid::problem::{Instance, Robot};
use crate::grid::routing::{Fitting, Priorities, RipUp, Workspace, read_route};
use crate::grid::strategy::{Context, Event, Strategy};
use crate::layout::layout;

/// A robot is merged once it has ripped up others this often, and once more for each so many robots.
const MERGING_BLAME: usize = 3;
const ROBOTS_A_BLAME: usize = 16;
/// Under the makespan, the plan of a larger group is no headway. In a crowd the group grows by one
/// robot at a time until it is everyone, and solving them all at once is far quicker.
const FEW_MEMBERS: usize = 8;

layout! {
    /// The inner strategy has the rest.
    struct Scratch(members: usize) {
        robots: [Robot; members],
    }
}

enum Phase<S> {
    Fit,
    Solve(S),
    /// Imposes the group's plan. So many members have their routes, and so many robots are passed.
    Adopt(usize, usize),
}

pub struct Independence<S> {
    priorities: Priorities,
    phase: Phase<S>,
    /// The group that is being solved, its size, and what is known of its plan.
    group: RobotId,
    members: usize,
    /// The memory that the routes leave to it, at the end.
    scratch_words: usize,
    incumbent: Incumbent,
    /// Under the sum: the least cost of all the other robots.
    others: u32,
}

impl<S: Strategy + Default> Independence<S> {
    pub fn new() -> Self {
        Self {
            priorities: Priorities::default(),
            phase: Phase::Fit,
            group: RobotId(0),
            members: 0,
            scratch_words: 0,
            incumbent: Incumbent::new(0),
            others: 0,
        }
    }

    /// Makes one group of a robot, its victim and all who are in a group with either. If that adds
    /// nobody, the most blamed of the others joins too.
    // Like the other steps around the inner strategy, it keeps its temporaries off a small stack.
    #[inline(never)]
    fn merge(&mut self, rip_up: RipUp, context: &mut Context<'_>, fuel: &mut Fuel) -> Option<()> {
        self.priorities.ledger.forget_scratch();
        let mut space = Workspace::new(context, &mut self.priorities.ledger);
        let entries = &*space.traffic.entries;
        self.group = entries[rip_up.robot].group;
        let others = space.traffic.robots().filter(|&it| entries[it].group != self.group);
        let other =
            entries[others.max_by_key(|&it| (it == rip_up.victim, entries[it].blame))?].group;
        let mut least = 0;
        (self.members, self.others) = (0, 0);
        for robot in space.traffic.robots() {
            let entry = &mut space.traffic.entries[robot];
            let is_member = entry.group == self.group || entry.group == other;
            let allowance =
                space.traffic.allowances.get(robot.index()).map_or(0, |&it| u32::from(it));
            *if is_member { &mut least } else { &mut self.others } += allowance;
            if is_member {
                (entry.group, entry.blame, self.members) = (self.group, 0, self.members + 1);
                space.rip_up(robot, fuel);
                (Scratch::words(self.members) <= space.scratch.len()).then_some(())?;
                Scratch::carve(self.members, space.scratch).robots[self.members - 1] =
                    space.traffic.instance.robots[robot];
            }
        }
        self.scratch_words = space.scratch.len();
        let lower = if context.instance.is_sum() { least } else { context.incumbent.lower };
        self.incumbent = Incumbent::new(lower);
        Some(())
    }

    #[inline(never)]
    fn start_solving(&mut self) {
        self.phase = Phase::Solve(S::default());
    }

    /// Steps the inner strategy. Once it has a plan, that is at the end of the memory.
    fn solve(&mut self, context: &mut Context<'_>, fuel: &mut Fuel) -> Poll<Event> {
        let Phase::Solve(inner) = &mut self.phase else { return Poll::Pending };
        let (whole, spent, words) = (context.instance, context.spent, context.memory.len());
        let options =
            if whole.is_sum() { context.options.weight(Weight::ONE) } else { context.options };
        let Context { memory, random, stats, .. } = context;
        let scratch = &mut memory[words - self.scratch_words..];
        let Scratch { robots, rest: memory } = Scratch::carve(self.members, scratch);
        let (instance, incumbent, plan) = (Instance { robots, ..whole }, self.incumbent, &mut []);
        let (own_words, most_bytes) =
            (words - memory.len(), core::mem::take(&mut stats.memory_bytes));
        let mut part =
            Context { instance, options, incumbent, plan, memory, tables: 0, spent, random, stats };
        let event = inner.step(&mut part, fuel);
        stats.memory_bytes = most_bytes.max(stats.memory_bytes + 4 * own_words as u64);
        Poll::Ready(match ready!(event) {
            Event::Bound(lower) => {
                self.incumbent.lower = lower.max(self.incumbent.lower);
                Event::Bound(self.others + lower)
            }
            Event::Plan(plan) => {
                self.incumbent.offer(&instance, memory, plan);
                self.phase = Phase::Adopt(0, 0);
                if whole.is_sum() || self.members <= FEW_MEMBERS {
                    Event::Headway
                } else {
                    Event::NOTHING_NEW
                }
            }
            Event::Solvable => Event::NOTHING_NEW,
            // With other rip-ups the groups may stay smaller, unless even a pair is too much.
            Event::Failed(_) if self.members > 2 && !whole.packs() => Event::Stuck,
            event => event,
        })
    }

    /// Routes the robots and adopts the groups' plans, until there is a group to solve.
    #[inline(never)]
    fn fit(&mut self, context: &mut Context<'_>, fuel: &mut Fuel) -> Poll<Event> {
        let robots = context.instance.robots.len();
        loop {
            if let Phase::Solve(_) = self.phase {
                return Poll::Pending;
            }
            if !self.priorities.aim(self.incumbent.steps, context, fuel) {
                return Event::OUT_OF_MEMORY;
            }
            let Phase::Adopt(done, robot) = &mut self.phase else {
                let rip_up = match ready!(self.priorities.step(context, fuel)) {
                    Ok(rip_up) => rip_up,
                    Err(event) => return Poll::Ready(event),
                };
                let is_stuck =
                    usize::from(rip_up.blame) >= MERGING_BLAME + (robots / ROBOTS_A_BLAME).min(64);
                if is_stuck || (rip_up.was_pinned && !context.instance.is_sum()) {
                    let Some(()) = self.merge(rip_up, context, fuel) else {
                        return Event::OUT_OF_MEMORY;
                    };
                    self.start_solving();
                }
                continue;
            };
            let space = &mut Workspace::new(context, &mut self.priorities.ledger);
            if let Some(fitting) = &mut self.priorities.fitting {
                ready!(fitting.step(space, fuel));
                let arrival = space.traffic.entries[*robot].score.arrival;
                if let Some(allowance) = space.traffic.allowances.get_mut(*robot) {
                    *allowance = arrival;
                }
                (self.priorities.fitting, *done, *robot) = (None, *done + 1, *robot + 1);
            } else if *done == self.members {
                self.phase = Phase::Fit;
            } else if space.traffic.entries[*robot].group != self.group {
                *robot += 1;
            } else {
                ready!(spend(fuel, 1));
                let plan = (self.incumbent.words() <= space.scratch.len())
                    .then(|| self.incumbent.plan(space.scratch));
                if !plan.is_some_and(|plan| read_route(space.route, plan, *done, self.members)) {
                    return Event::OUT_OF_MEMORY;
                }
                self.priorities.fitting = Some(Fitting::impose(RobotId::new(*robot), space));
            }
        }
    }
}

impl<S: Strategy + Default> Strategy for Independence<S> {
    fn step(&mut self, context: &mut Context<'_>, fuel: &mut Fuel) -> Poll<Event> {
        match self.fit(context, fuel) {
            Poll::Pending => self.solve(context, fuel),
            event => event,
        }
    }
}
