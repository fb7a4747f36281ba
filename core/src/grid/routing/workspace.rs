//! The memory in which robots are routed, and the changes that can be made to their routes.

use core::task::{Poll, ready};

use bytemuck::Zeroable;

#[cfg(feature = "sums")]
use super::drawn::Drawn;
use super::reservations::{Bookings, Heads, Reservations};
use super::traffic::{Entry, Score, Standing, Traffic};
use crate::engine::{BYTES_A_UNIT, Fuel};
use crate::grid::common::{Action, Floor, FloorParts, Geometry, Random, RobotId, fill, spend};
use crate::grid::incumbent::Candidate;
use crate::grid::problem::{Instance, MAX_STEPS};
use crate::grid::strategy::Context;
use crate::layout::{layout, words_of};
use crate::{Options, Stats};

/// On a map whose planes have more words than this, SIPP repairs a plan sooner than a sweep does.
#[cfg(feature = "sums")]
const MOST_DRAWN_WORDS: usize = 1000;
/// The most robots in one repair. Larger groups seldom find room.
pub const MOST_REPAIRED: usize = 4;
/// The most in a [wide](Repairs::Wide) one, whose robots mostly have time to spare.
pub const MOST_WIDENED: usize = 8;

/// Which of a robot's routes is wanted.
#[derive(Clone, Copy)]
pub struct Aim {
    pub order: Order,
    /// The latest arrival, beside the deadline.
    pub latest: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    /// One that arrives first.
    Arrival,
    /// The one with the best score, if that beats this.
    Score(Score),
    /// The one with the fewest turns among those of up to so many moves, if it has fewer than these.
    Turns { moves: u16, turns: u16 },
    /// One that has visited the goal first, or else is nearest to it at the deadline. It may end on
    /// any cell. A late robot cannot move in the first step.
    #[cfg(feature = "dispatch")]
    Progress { is_late: bool },
}

impl Order {
    /// Whether a route need not end on the goal.
    #[inline]
    pub(super) fn is_open_ended(self) -> bool {
        !matches!(self, Self::Arrival | Self::Score(_) | Self::Turns { .. })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Found,
    NoRoute,
    /// The memory is too small to tell.
    NoRoom,
}

layout! {
    struct Parts(ledger: &Ledger, robots: usize) {
        entries: [Entry; robots],
        allowances: [u16; if ledger.has_allowances() { robots } else { 0 }],
        actions: [Action; if ledger.is_in_place { 0 } else { robots * ledger.deadline as usize }],
        route: [Action; ledger.deadline as usize],
        old_routes: [Action; ledger.old_routes() * ledger.deadline as usize],
    }
}

/// A sweep needs a start, a layer that is being made, and the one that it is made from.
pub const LEAST_LAYERS: usize = 3;

/// Which routes the repairs in a workspace ask for.
#[derive(Clone, Copy, PartialEq)]
#[allow(dead_code, reason = "a build may lack the code that makes some")]
pub enum Repairs {
    /// Only the earliest, which can be found on drawn planes.
    Early,
    Any,
    /// Any, and for larger groups.
    Wide,
}

/// What a [`Workspace`] keeps outside the memory.
#[derive(Clone, Copy, Default)]
pub struct Ledger {
    pub deadline: u32,
    /// Whether the routes are the incumbent's plan itself.
    is_in_place: bool,
    /// Whether each robot has a latest arrival of its own.
    pub has_allowances: bool,
    pub repairs: Option<Repairs>,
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
            + Parts::words(self, robots)
            <= context.memory.len()
    }

    /// Makes an empty workspace for repairs, and says whether the memory holds it.
    #[cfg(feature = "sums")]
    pub fn prepare_repairs(
        &mut self,
        repairs: Repairs,
        deadline: u32,
        context: &mut Context<'_>,
        fuel: &mut Fuel,
    ) -> bool {
        self.repairs = Some(repairs);
        let fits = self.latest_deadline(context) >= Some(deadline);
        if fits {
            Workspace::new(context, self).clear();
            self.set_deadline(deadline, context, fuel);
        }
        fits
    }

    /// For repairs of the context's plan, which has so many steps, in place.
    #[cfg(feature = "dispatch")]
    pub const fn of_window(deadline: u32) -> Self {
        Self {
            deadline,
            is_in_place: true,
            has_allowances: false,
            repairs: Some(Repairs::Any),
            is_sweeping: false,
            bookings: Bookings::NONE,
        }
    }

    /// The words between the floor and the router's scratch.
    #[cfg(feature = "dispatch")]
    pub const fn words(&self, robots: usize) -> usize {
        Parts::words(self, robots)
    }

    /// Whether the reservations have run out of room.
    #[cfg(feature = "dispatch")]
    pub fn is_full(&self) -> bool {
        self.bookings.is_full
    }

    /// The scratch memory has been moved or put to another use.
    pub fn forget_scratch(&mut self) {
        self.bookings = Bookings::default();
    }

    const fn has_allowances(&self) -> bool {
        cfg!(feature = "sums") && self.has_allowances
    }

    const fn old_routes(&self) -> usize {
        match self.repairs {
            Some(Repairs::Wide) if cfg!(feature = "sums") => MOST_WIDENED,
            Some(_) if cfg!(any(feature = "sums", feature = "dispatch")) => MOST_REPAIRED,
            _ => 0,
        }
    }

    /// The words that do not grow with the deadline: the floor's, the robots' and the least scratch.
    pub fn least_words(&self, instance: &Instance<'_>, tables: usize) -> usize {
        let (geometry, robots) = (Geometry::of(&instance.map), instance.robots.len());
        let parts = Parts::words(&Self { deadline: 0, ..*self }, robots);
        FloorParts::words(&geometry, robots, tables) + parts + LEAST_LAYERS * (1 + geometry.words)
    }

    /// The latest deadline that the memory holds, if it holds any.
    pub fn latest_deadline(&self, context: &Context<'_>) -> Option<u32> {
        // Each part that grows with the deadline may leave most of a word unused.
        let spare = context
            .memory
            .len()
            .checked_sub(self.least_words(&context.instance, context.tables) + 3)?;
        let spare = spare.min(u32::MAX as usize / size_of::<u32>()) * size_of::<u32>();
        Some(
            (spare / (context.instance.robots.len() + 1 + self.old_routes()))
                .min(MAX_STEPS as usize) as u32,
        )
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
    /// The routes that a repair has replaced.
    pub(super) old_routes: &'a mut [Action],
    pub scratch: &'a mut [u32],
    /// The words before the scratch.
    pub(super) kept_words: usize,
    pub(super) options: Options,
    pub ledger: &'a mut Ledger,
    /// The incumbent's plan, unless that is the traffic's.
    #[cfg_attr(not(feature = "fleets"), allow(dead_code, reason = "only `load_plan` reads it"))]
    plan: &'a [Action],
    pub random: &'a mut Random,
    pub stats: &'a mut Stats,
}

impl<'a> Workspace<'a> {
    #[inline(never)]
    pub fn new(context: &'a mut Context<'_>, ledger: &'a mut Ledger) -> Self {
        let Context { instance, plan, memory, tables, random, stats, options, .. } = context;
        let words = memory.len();
        let (floor, rest) = Floor::new(instance, *tables, memory);
        let Parts { entries, allowances, actions, route, old_routes, rest: scratch } =
            Parts::carve(ledger, instance.robots.len(), rest);
        let (actions, plan) =
            if ledger.is_in_place { (&mut **plan, actions) } else { (actions, &mut **plan) };
        let traffic = Traffic {
            instance,
            geometry: floor.geometry,
            entries,
            allowances,
            actions,
            #[cfg(feature = "dispatch")]
            held: &[],
        };
        let (kept_words, options) = (words - scratch.len(), *options);
        Self {
            floor,
            traffic,
            route,
            old_routes,
            scratch,
            kept_words,
            options,
            ledger,
            plan,
            random,
            stats,
        }
    }

    /// Leaves every robot on its own, and without a route.
    pub fn clear(&mut self) {
        self.traffic
            .robots()
            .for_each(|group| self.traffic.entries[group] = Entry { group, ..Entry::zeroed() });
    }

    /// The time by which a robot must be home.
    pub fn latest(&self, robot: RobotId) -> u32 {
        self.traffic.allowances.get(robot.index()).map_or(self.ledger.deadline, |&it| it.into())
    }

    /// The routes as a plan. Every robot must have one.
    pub fn candidate(&self) -> Candidate {
        let words = [&*self.traffic.actions, self.route, self.old_routes]
            .map(|it| words_of::<Action>(it.len()));
        Candidate::new(self.kept_words - words.iter().sum::<usize>(), self.ledger.deadline)
    }

    /// Gives the robots from `done` on their routes in the incumbent's plan, where those are in time.
    #[cfg(feature = "fleets")]
    pub fn load_plan(&mut self, done: &mut usize, fuel: &mut Fuel) -> Poll<()> {
        while *done < self.traffic.entries.len() {
            ready!(spend(fuel, 1));
            if super::traffic::read_route(self.route, self.plan, *done, self.traffic.entries.len())
            {
                self.adopt(RobotId::new(*done), Standing::ROUTED, fuel);
            }
            *done += 1;
        }
        Poll::Ready(())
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

    /// Says whether the reservations are up to date. If not, it enters one more robot's route.
    pub(super) fn book_next(&mut self, fuel: &mut Fuel) -> Poll<bool> {
        let (geometry, robot) = (self.floor.geometry, self.ledger.bookings.robots);
        if robot == self.traffic.entries.len() {
            return Poll::Ready(true);
        }
        let words = self.drawn_words().unwrap_or(Heads::words(&geometry));
        ready!(fill(&mut self.scratch[..words], 0, &mut self.ledger.bookings.cleared, fuel));
        ready!(spend(fuel, 1));
        self.ledger.bookings.robots += 1;
        self.book(RobotId::new(robot), true, fuel);
        Poll::Ready(false)
    }

    /// The words of the reservations, if they are drawn on planes.
    pub(super) fn drawn_words(&self) -> Option<usize> {
        #[cfg(feature = "sums")]
        if self.ledger.repairs == Some(Repairs::Early)
            && self.floor.geometry.words <= MOST_DRAWN_WORDS
        {
            return Some(Drawn::words(&self.floor.geometry, self.route.len()))
                .filter(|&it| it <= self.scratch.len());
        }
        None
    }

    /// Keeps the reservations in step with a robot's route.
    fn book(&mut self, robot: RobotId, is_in: bool, fuel: &mut Fuel) {
        let entry = self.traffic.entries[robot];
        if robot.index() >= self.ledger.bookings.robots || entry.standing == Standing::UNROUTED {
            return;
        }
        #[cfg(feature = "sums")]
        if self.drawn_words().is_some() {
            *fuel -= Traffic::fuel(self.route.len());
            return Drawn::carve(&self.floor.geometry, self.route.len(), self.scratch)
                .toggle(&self.traffic, robot);
        }
        let mut table = Reservations::growing(&self.floor.geometry, self.scratch);
        table.book(&mut self.ledger.bookings, &self.traffic, robot, is_in);
        *fuel -= Traffic::fuel(4 * usize::from(entry.score.arrival));
    }

    /// Whether the reservations have every robot's route.
    #[cfg(any(feature = "sums", feature = "dispatch"))]
    pub(super) fn is_booked(&self) -> bool {
        self.ledger.bookings.robots == self.traffic.entries.len()
    }

    /// The robot on a cell at this time. The routes must be [booked](Self::is_booked).
    #[cfg(any(feature = "sums", feature = "dispatch"))]
    pub(super) fn occupant(
        &mut self,
        spot: crate::grid::common::Spot,
        time: u32,
    ) -> Option<RobotId> {
        #[cfg(feature = "sums")]
        if self.drawn_words().is_some() {
            let drawn = Drawn::carve(&self.floor.geometry, self.route.len(), self.scratch);
            return drawn.occupant(&self.traffic, spot, time as usize);
        }
        let table = Reservations::growing(&self.floor.geometry, self.scratch);
        let visit = table.visits(spot).find(|visit| u32::from(visit.until) >= time)?;
        (u32::from(visit.from) <= time).then_some(visit.robot)
    }
}
