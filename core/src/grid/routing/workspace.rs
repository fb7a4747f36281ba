//! The memory in which robots are routed, and the changes that can be made to their routes.

use bytemuck::Zeroable;

use super::reservations::{Bookings, Reservations};
use super::traffic::{Entry, Score, Standing, Traffic};
use crate::engine::{BYTES_A_UNIT, Fuel};
use crate::grid::common::{Action, Floor, FloorParts, Geometry, Random, RobotId};
use crate::grid::incumbent::Candidate;
use crate::grid::problem::MAX_STEPS;
use crate::grid::strategy::Context;
use crate::layout::layout;
use crate::{Options, Stats};

/// Which of a robot's routes is wanted.
#[derive(Clone, Copy)]
pub struct Aim {
    /// With a score, it is the route with the best, if that beats this. Without, it is an early one.
    pub beat: Option<Score>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Found,
    NoRoute,
    /// The memory is too small to tell.
    NoRoom,
}

layout! {
    struct Parts(robots: usize, own_steps: usize, deadline: usize) {
        entries: [Entry; robots],
        actions: [Action; robots * own_steps],
        route: [Action; deadline],
    }
}

/// A sweep needs a start, a layer that is being made, and the one that it is made from.
pub const LEAST_LAYERS: usize = 3;

/// The words of scratch in which a sweep finds an early route for any deadline.
pub const fn least_scratch(geometry: &Geometry) -> usize {
    LEAST_LAYERS * (1 + geometry.words)
}

/// What a [`Workspace`] keeps outside the memory.
#[derive(Default)]
pub struct Ledger {
    pub deadline: u32,
    /// Whether the routes are the incumbent's plan itself.
    is_in_place: bool,
    pub(super) is_sweeping: bool,
    pub(super) bookings: Bookings,
}

impl Ledger {
    /// Has the routes be the incumbent's plan, which then stays whole between any two slices. It
    /// says whether the memory allows that.
    pub fn work_in_place(&mut self, context: &Context<'_>) -> bool {
        (self.deadline, self.is_in_place) = (context.incumbent.steps, true);
        let robots = context.instance.robots.len();
        FloorParts::words(&Geometry::of(&context.instance.map), robots, context.tables)
            + Parts::words(robots, 0, self.deadline as usize)
            <= context.memory.len()
    }

    /// The scratch memory has been moved or put to another use.
    pub fn forget_scratch(&mut self) {
        self.bookings = Bookings::default();
    }

    /// The words that a workspace needs after the floor, beside its scratch.
    pub const fn words(robots: usize, deadline: u32) -> usize {
        Parts::words(robots, deadline as usize, deadline as usize)
    }

    /// The latest deadline that leaves the least scratch, if any does.
    pub fn latest_deadline(context: &Context<'_>) -> Option<u32> {
        let (geometry, robots) =
            (Geometry::of(&context.instance.map), context.instance.robots.len());
        // Each of the two parts that grow with the deadline may leave most of a word unused.
        let fixed =
            FloorParts::words(&geometry, robots, context.tables) + Self::words(robots, 0) + 2;
        let spare = context.memory.len().checked_sub(fixed + least_scratch(&geometry))?;
        let spare = spare.min(u32::MAX as usize / size_of::<u32>()) * size_of::<u32>();
        Some((spare / (robots + 1)).min(MAX_STEPS as usize) as u32)
    }

    /// Moves the deadline, to one that fits. Routes that then arrive too late are ripped up.
    pub fn set_deadline(&mut self, deadline: u32, context: &mut Context<'_>, fuel: &mut Fuel) {
        let kept = core::mem::replace(&mut self.deadline, deadline).min(deadline) as usize;
        self.forget_scratch();
        let Traffic { entries, actions, .. } = Workspace::new(context, self).traffic;
        let new_rows = &mut actions[kept * entries.len()..];
        new_rows.fill(Action::WAIT);
        for entry in entries.iter_mut().filter(|it| u32::from(it.score.arrival) > deadline) {
            entry.standing = Standing::UNROUTED;
        }
        *fuel -= (new_rows.len() / BYTES_A_UNIT) as Fuel + Traffic::fuel(entries.len());
    }
}

pub struct Workspace<'a> {
    pub floor: Floor<'a>,
    pub traffic: Traffic<'a>,
    /// One robot's actions up to the deadline, on their way into the traffic.
    pub route: &'a mut [Action],
    pub scratch: &'a mut [u32],
    /// The words before the scratch.
    pub(super) kept_words: usize,
    pub(super) options: Options,
    pub ledger: &'a mut Ledger,
    /// The incumbent's plan, unless that is the traffic's.
    #[cfg_attr(not(feature = "fleets"), allow(dead_code, reason = "only `prioritised` reads it"))]
    pub plan: &'a [Action],
    pub random: &'a mut Random,
    pub stats: &'a mut Stats,
}

impl<'a> Workspace<'a> {
    #[inline(never)]
    pub fn new(context: &'a mut Context<'_>, ledger: &'a mut Ledger) -> Self {
        let Context { instance, plan, memory, tables, random, stats, options, .. } = context;
        let (words, deadline) = (memory.len(), ledger.deadline as usize);
        let (floor, rest) = Floor::new(instance, *tables, memory);
        let own_steps = if ledger.is_in_place { 0 } else { deadline };
        let Parts { entries, actions, route, rest: scratch } =
            Parts::carve(instance.robots.len(), own_steps, deadline, rest);
        let (actions, plan) =
            if ledger.is_in_place { (&mut **plan, actions) } else { (actions, &mut **plan) };
        let traffic = Traffic { instance, geometry: floor.geometry, entries, actions };
        let (kept_words, options) = (words - scratch.len(), *options);
        Self { floor, traffic, route, scratch, kept_words, options, ledger, plan, random, stats }
    }

    /// Leaves every robot on its own, and without a route.
    pub fn clear(&mut self) {
        self.traffic
            .robots()
            .for_each(|group| self.traffic.entries[group] = Entry { group, ..Entry::zeroed() });
    }

    /// The routes as a plan. Every robot must have one.
    pub fn candidate(&self) -> Candidate {
        let (robots, steps) = (self.traffic.entries.len(), self.ledger.deadline);
        let first_word = self.kept_words - Ledger::words(robots, steps) + Ledger::words(robots, 0);
        Candidate { first_word, steps, is_tidy: false }
    }

    /// Gives a robot the actions in `route`.
    pub fn adopt(&mut self, robot: RobotId, standing: Standing, fuel: &mut Fuel) {
        let robots = self.traffic.entries.len();
        for (time, &action) in self.route.iter().enumerate() {
            self.traffic.actions[time * robots + robot.index()] = action;
        }
        self.restore(robot, standing, fuel);
    }

    /// Gives a robot the actions that the traffic has for it.
    pub fn restore(&mut self, robot: RobotId, standing: Standing, fuel: &mut Fuel) {
        let mut score = Score::zeroed();
        for time in
            (0..self.route.len()).filter(|&it| self.traffic.action(robot, it) != Action::WAIT)
        {
            score = Score { moves: score.moves + 1, arrival: time as u16 + 1 };
        }
        let entry = &mut self.traffic.entries[robot];
        (entry.score, entry.standing) = (score, standing);
        *fuel -= Traffic::fuel(self.route.len());
        self.book(robot, true, fuel);
    }

    /// Takes a robot's route away. Its actions stay until it gets another.
    pub fn rip_up(&mut self, robot: RobotId, fuel: &mut Fuel) {
        self.book(robot, false, fuel);
        self.traffic.entries[robot].standing = Standing::UNROUTED;
    }

    /// Keeps the reservation table in step with a robot's route.
    pub(super) fn book(&mut self, robot: RobotId, is_in: bool, fuel: &mut Fuel) {
        let (entry, bookings) = (self.traffic.entries[robot], &mut self.ledger.bookings);
        if robot.index() < bookings.robots && entry.standing != Standing::UNROUTED {
            let mut table = Reservations::growing(&self.floor.geometry, self.scratch);
            table.book(bookings, &self.traffic, robot, is_in);
            *fuel -= Traffic::fuel(4 * usize::from(entry.score.arrival));
        }
    }
}
