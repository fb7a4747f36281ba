//! Makes this tick's window: it replays the last one, and then extends that by PIBT.
//!
//! Without following, each cell keeps its order of visits and each move comes as early as that order
//! and the late robots allow. So lateness delays moves, and can cause neither a collision nor a deadlock.
//!
//! Any first rows of a legal plan are legal, and so the draft can be taken after any row.

use core::ops::Range;
use core::task::{Poll, ready};

use super::errand::{Errand, Fact};
use super::site::{MOST_STEPS, Site, SiteParts, home, instance};
use crate::engine::Fuel;
use crate::grid::common::{Action, Floor, Geometry, RobotId, fill, spend};
use crate::grid::pibt::{Choice, Pibt, PibtParts, Timetable, TimetableParts};
use crate::grid::problem::Robot;
use crate::layout::layout;

/// A robot that has lost so many steps on its trip may keep the repairs from undoing its way out
/// of a dead end.
const PATIENCE: u8 = 12;
/// Without following, a robot whose moves reach so far beyond the horizon gets no more, or they
/// would pile up.
const BACKLOG: usize = 4;

layout! {
    pub struct DraftParts(geometry: &Geometry, robots: usize) {
        /// PIBT's parts and then the timetable's.
        zeroed: [u32; PibtParts::words(geometry, robots) + TimetableParts::words(geometry, robots)],
        row: [Action; robots],
        plan: [Action; robots * MOST_STEPS],
    }
}

#[derive(Default)]
enum Phase {
    #[default]
    Place,
    /// These rows of the last window have yet to be replayed.
    Replay(Range<usize>),
    Extend,
    Choose(Choice),
}

#[derive(Default)]
pub struct Draft {
    phase: Phase,
    cleared: usize,
    /// As in the [`Site`].
    steps: usize,
    depth: usize,
    is_safe: bool,
}

impl Draft {
    /// Whether it has come far enough to be the window.
    pub fn is_safe(&self) -> bool {
        self.is_safe
    }

    /// Works until the draft is so deep.
    pub fn step(&mut self, site: &mut Site<'_>, horizon: usize, fuel: &mut Fuel) -> Poll<()> {
        let (geometry, robots, following) = (site.geometry, site.robots(), site.following);
        let SiteParts { ends, errands, queue, window, rest, .. } = &mut site.parts;
        let (floor, rest) = Floor::new(&instance(site.map, ends, following), robots, rest);
        let DraftParts { zeroed, row, plan, .. } = DraftParts::carve(&geometry, robots, rest);
        ready!(fill(zeroed, 0, &mut self.cleared, fuel));
        let (parts, times) = zeroed.split_at_mut(PibtParts::words(&geometry, robots));
        let parts = PibtParts::carve(&geometry, robots, parts);
        let pibt = &mut Pibt { floor, parts, allows_rotations: following, is_lifelong: true };
        let parts = TimetableParts::carve(&geometry, robots, times);
        let timetable = &mut Timetable { parts, plan, steps: &mut self.steps };
        loop {
            match &mut self.phase {
                Phase::Place => {
                    ready!(spend(fuel, 2 * pibt.fuel()));
                    place(pibt, timetable, ends, errands, queue);
                    // PIBT can make better use of steps in which nobody moves.
                    let mut rows = window[..site.steps * robots].chunks_exact(robots);
                    let last = rows.rposition(|row| row.iter().any(|&it| it != Action::WAIT));
                    self.phase = Phase::Replay(0..last.map_or(0, |last| last + 1));
                }
                Phase::Replay(rows) => {
                    ready!(spend(fuel, pibt.fuel()));
                    let (done, row) =
                        (rows.start, rows.next().map(|it| &window[it * robots..][..robots]));
                    match row.filter(|row| is_open(pibt, errands, row)) {
                        Some(row) => append(pibt, timetable, ends, row),
                        None => (self.depth, self.phase) = (site.depth.min(done), Phase::Extend),
                    }
                }
                Phase::Extend if self.depth >= horizon => return Poll::Ready(()),
                Phase::Extend => {
                    ready!(spend(fuel, pibt.fuel()));
                    pibt.forget_claims();
                    for robot in RobotId::all(robots) {
                        let is_busy =
                            usize::from(timetable.parts.ready_from[robot]) >= horizon + BACKLOG;
                        if is_busy || errands[robot].is(Fact::Stalled) {
                            pibt.claim(robot, Action::WAIT);
                        }
                    }
                    self.phase = Phase::Choose(Choice::default());
                }
                Phase::Choose(choice) => {
                    // The earlier claims are all to wait, so no robot has lost its cell to one.
                    ready!(pibt.choose(choice, &mut site.random, fuel));
                    row.iter_mut()
                        .zip(&*pibt.parts.agents)
                        .for_each(|(it, agent)| *it = agent.next);
                    pin_pairs(pibt, errands, (*timetable.steps).max(self.depth) + 2);
                    pibt.forget_claims();
                    append(pibt, timetable, ends, row);
                    (self.depth, self.is_safe, self.phase) = (self.depth + 1, true, Phase::Extend);
                    *fuel -= pibt.fuel();
                }
            }
        }
    }

    /// Makes the draft the window.
    pub fn publish(&self, site: &mut Site<'_>) {
        let (robots, SiteParts { ends, window, rest, .. }) = (site.robots(), &mut site.parts);
        let (_, rest) = Floor::new(&instance(site.map, ends, site.following), robots, rest);
        let plan = &DraftParts::carve(&site.geometry, robots, rest).plan[..self.steps * robots];
        (site.steps, site.depth) = (self.steps.max(self.depth), self.depth);
        window[..plan.len()].copy_from_slice(plan);
        window[plan.len()..site.steps * robots].fill(Action::WAIT);
    }
}

/// Puts the robots on their cells. The older a robot's goal is, the higher is its priority.
fn place(
    pibt: &mut Pibt<'_>,
    timetable: &mut Timetable<'_>,
    ends: &[Robot],
    errands: &[Errand],
    queue: &[RobotId],
) {
    let geometry = pibt.floor.geometry;
    for robot in RobotId::all(ends.len()) {
        let (at, errand) = (geometry.spot(ends[robot].start), &errands[robot]);
        pibt.place(robot, at, home(&pibt.floor, robot, ends[robot], errand));
        if errand.is(Fact::Late) {
            timetable.parts.ready_from[robot] = 1;
            timetable.parts.open_from[geometry.after(at, errand.last.reversed())] = 1;
        }
    }
    pibt.parts.order.copy_from_slice(queue);
    pibt.demote_those_at_home();
}

/// Whether no move of a row leads into a blocked cell, or is a stalled robot's.
fn is_open(pibt: &Pibt<'_>, errands: &[Errand], row: &[Action]) -> bool {
    let Floor { geometry, free, .. } = &pibt.floor;
    row.iter().zip(&*pibt.parts.agents).zip(errands).all(|((&action, agent), errand)| {
        action == Action::WAIT
            || (geometry.after(agent.at, action).is_in(free) && !errand.is(Fact::Stalled))
    })
}

/// Adds one step of all the robots to the draft.
fn append(pibt: &mut Pibt<'_>, timetable: &mut Timetable<'_>, ends: &[Robot], row: &[Action]) {
    if pibt.allows_rotations {
        timetable.plan[*timetable.steps * row.len()..][..row.len()].copy_from_slice(row);
        *timetable.steps += 1;
    } else {
        timetable.replay(pibt, row);
    }
    let geometry = pibt.floor.geometry;
    for ((agent, &action), ends) in pibt.parts.agents.iter_mut().zip(row).zip(ends) {
        if geometry.after(agent.at, action) == geometry.spot(ends.goal) {
            agent.home = 0;
        }
    }
    pibt.advance(row);
}

/// To back out of a dead end and draw another robot along is a loss for both until it is over, and
/// that may be beyond the window. A repair would undo it each time, so it is kept for so many ticks.
fn pin_pairs(pibt: &Pibt<'_>, errands: &mut [Errand], ticks: usize) {
    for robot in RobotId::all(errands.len()) {
        if let Some(partner) = pibt.drawn_by(robot).filter(|_| errands[robot].lost >= PATIENCE) {
            (errands[robot].pinned, errands[partner].pinned) = (ticks as u8, ticks as u8);
        }
    }
}
