//! Improves the window by repairs of small groups (compare Jiang et al. 2024). A repair is kept only
//! if the window then costs no more, so it is legal and no worse between any two of them.
//!
//! A robot loses a step by a wait, and two by a move away from its goal. Its losses count for more
//! the longer it has been on its way.

use core::task::{Poll, ready};

use super::errand::{Errand, Fact};
use super::site::{Site, SiteParts, home, instance};
use crate::engine::Fuel;
use crate::grid::common::{Action, RobotId, spend};
use crate::grid::incumbent::Incumbent;
use crate::grid::routing::{Aim, Group, Ledger, Order, Outcome, Repair, Standing, Workspace};
use crate::grid::strategy::Context;
use crate::{Options, Stats};

/// What a lost step costs at the end of the window. Each step that it is earlier adds 1, since a
/// late loss may yet be avoided. A move of a robot that rests costs 1.
const LOSS: u32 = 64;
/// A robot counts twice when it has been on its way for so many ticks, and then by the square.
const AGE: u32 = 16;
/// It stops growing here, so that a group's cost fits 32 bits.
const OLDEST: u16 = 1024;
/// It gives up after so many repairs in a row without a gain, for each robot and two more.
const FAILURES: usize = 8;

pub struct Improver {
    ledger: Ledger,
    walk: Walk,
}

#[derive(Default)]
struct Walk {
    /// The robots whose routes have been appraised, and those that are known not to be fresh.
    loaded: usize,
    refreshed: usize,
    repair: Option<Repair>,
    /// What the group's robots that have no new route yet may cost together.
    allowance: u32,
    /// The robot with the oldest goal, and the steps that it loses.
    leader: Option<(RobotId, u32)>,
    /// The robots whose routes cost anything.
    costly: usize,
    failures: usize,
    tries: usize,
}

/// The steps that a robot loses in the window, and what its route costs.
fn appraise(space: &Workspace<'_>, robot: RobotId) -> (u32, u16) {
    let (floor, traffic, steps) = (&space.floor, &space.traffic, space.route.len());
    let (mut at, mut home) = (traffic.start(robot), u32::from(floor.solos[robot]));
    let (mut losses, mut cost, goal) = (0, 0, traffic.goal(robot));
    for time in 0..steps {
        let action = traffic.action(robot, time);
        if home == 0 {
            cost += u32::from(action != Action::WAIT);
            continue;
        }
        let after = floor.home_after(robot, at, action, home);
        let loss = after + 1 - home;
        (losses, cost) = (losses + loss, cost + loss * (LOSS + (steps - time) as u32));
        at = floor.geometry.after(at, action);
        home = if at == goal { 0 } else { after };
    }
    (losses, cost as u16)
}

fn weight(errand: &Errand) -> u32 {
    AGE + u32::from(errand.waited.min(OLDEST)).pow(2) / AGE
}

fn is_movable(errand: &Errand) -> bool {
    errand.pinned == 0 && !errand.is(Fact::Stalled)
}

/// What a repair could gain from a robot.
fn excess(errand: &Errand) -> u32 {
    if is_movable(errand) { u32::from(errand.cost) * weight(errand) } else { 0 }
}

impl Improver {
    pub fn new(site: &Site<'_>) -> Self {
        let leader = site.leader().map(|it| (it, 0));
        Self {
            ledger: Ledger::of_window(site.steps as u32),
            walk: Walk { leader, ..Walk::default() },
        }
    }

    /// The repairs that it has tried.
    pub fn tries(&self) -> usize {
        self.walk.tries
    }

    /// Works until more is unlikely to help.
    pub fn step(&mut self, site: &mut Site<'_>, fuel: &mut Fuel) -> Poll<()> {
        with_workspace(site, &mut self.ledger, |space, errands| {
            self.walk.step(space, errands, fuel)
        })
    }

    /// Takes back a repair that is under way.
    pub fn stop(&mut self, site: &mut Site<'_>) {
        if let Some(repair) = self.walk.repair.take() {
            with_workspace(site, &mut self.ledger, |space, _| repair.undo(space, &mut 0));
        }
    }
}

fn with_workspace<T>(
    site: &mut Site<'_>,
    ledger: &mut Ledger,
    work: impl FnOnce(&mut Workspace<'_>, &mut [Errand]) -> T,
) -> T {
    let SiteParts { ends, errands, held, window, rest, .. } = &mut site.parts;
    let context = &mut Context {
        instance: instance(site.map, ends, site.following),
        options: Options::new(),
        incumbent: Incumbent::new(0),
        plan: &mut window[..site.steps * ends.len()],
        memory: rest,
        tables: ends.len(),
        spent: 0,
        random: &mut site.random,
        stats: &mut Stats::default(),
    };
    let space = &mut Workspace::new(context, ledger);
    space.traffic.held = held;
    work(space, errands)
}

impl Walk {
    fn step(
        &mut self,
        space: &mut Workspace<'_>,
        errands: &mut [Errand],
        fuel: &mut Fuel,
    ) -> Poll<()> {
        while let Some(errand) = errands.get(self.loaded) {
            ready!(spend(fuel, 1));
            let robot = RobotId::new(self.loaded);
            let ends = space.traffic.instance.robots[robot];
            space.floor.solos[robot] = home(&space.floor, robot, ends, errand);
            space.restore(robot, Standing::ROUTED, fuel);
            errands[robot].cost = 0;
            self.note(robot, space, errands);
            self.loaded += 1;
        }
        loop {
            if self.repair.is_some() {
                let is_gain = ready!(self.finish_repair(space, errands, fuel));
                self.failures *= usize::from(!is_gain);
            }
            if self.costly == 0
                || self.failures > FAILURES * (errands.len() + 2)
                || space.ledger.is_full()
            {
                return Poll::Ready(());
            }
            ready!(spend(fuel, 1));
            (self.tries, self.failures) = (self.tries + 1, self.failures + 1);
            let robot = self.first_robot(space, errands);
            if excess(&errands[robot]) > 0 {
                // Nobody is in the way of a robot that rests.
                let end = if errands[robot].is_under_way() { space.route.len() as u32 } else { 0 };
                let mut group = Group::around(robot, end, space, fuel);
                group.retain(|&it| is_movable(&errands[it]));
                self.allowance = group.iter().map(|&it| excess(&errands[it])).sum();
                self.repair = Some(Repair::new(group, space, fuel));
            }
        }
    }

    /// Robots with new goals come first, since the window was made while they rested.
    fn first_robot(&mut self, space: &mut Workspace<'_>, errands: &mut [Errand]) -> RobotId {
        while let Some(errand) = errands.get_mut(self.refreshed) {
            self.refreshed += 1;
            if errand.is(Fact::Fresh) {
                errand.set(Fact::Fresh, false);
                return RobotId::new(self.refreshed - 1);
            }
        }
        Group::first_robot(space, |_, robot| excess(&errands[robot]))
    }

    /// Takes note of what a robot's route now costs.
    fn note(&mut self, robot: RobotId, space: &Workspace<'_>, errands: &mut [Errand]) {
        let (losses, cost) = appraise(space, robot);
        self.costly = self.costly + usize::from(cost > 0) - usize::from(errands[robot].cost > 0);
        errands[robot].cost = cost;
        if let Some(leader) = self.leader.as_mut().filter(|leader| leader.0 == robot) {
            leader.1 = losses;
        }
    }

    /// Routes the rest of the group or undoes the repair, and says whether the window costs less.
    fn finish_repair(
        &mut self,
        space: &mut Workspace<'_>,
        errands: &mut [Errand],
        fuel: &mut Fuel,
    ) -> Poll<bool> {
        let Some(repair) = &mut self.repair else { return Poll::Ready(false) };
        while let Some(robot) = repair.next_robot() {
            let weight = weight(&errands[robot]);
            // PIBT costs the leader nothing where it can. If no repair does either, it must arrive.
            let leader = self.leader.filter(|leader| leader.0 == robot);
            let most_losses = leader.map_or(2 * space.route.len() as u32, |it| it.1);
            let most_losses = most_losses.min(self.allowance / (weight * LOSS));
            let aim = Aim {
                order: Order::Progress { is_late: errands[robot].is(Fact::Late) },
                latest: u32::from(space.floor.solos[robot]).max(space.route.len() as u32)
                    + most_losses,
            };
            let is_found = ready!(repair.route_next(aim, space, fuel)) == Outcome::Found;
            let (losses, cost) = appraise(space, robot);
            *fuel -= 1;
            match self.allowance.checked_sub(weight * u32::from(cost)) {
                Some(left) if is_found && losses <= most_losses => self.allowance = left,
                _ => {
                    self.repair.take().inspect(|repair| repair.undo(space, fuel));
                    return Poll::Ready(false);
                }
            }
        }
        let repair = self.repair.take();
        repair.iter().flat_map(Repair::group).for_each(|&robot| self.note(robot, space, errands));
        Poll::Ready(self.allowance > 0)
    }
}
