//! A first plan, by lazy constraints addition search (LaCAM; Okumura 2023).
//!
//! It searches depth first over configurations, and takes each one's successors from
//! [PIBT](crate::grid::pibt). If that leads to one that it has seen, it tries again with the first
//! few robots' actions forced, in every way, so in time it meets all the successors.
//!
//! The stack is the plan itself. What has been seen is only a lossy table of hashes, which may hide
//! a configuration or forget one. So this search finds plans, but never proves anything.

use core::task::{Poll, ready};

use bytemuck::cast_slice_mut;

use crate::direction::Direction;
use crate::engine::Fuel;
use crate::grid::common::{Action, Flood, Floor, FloorParts, Geometry, RobotId, fill, spend};
use crate::grid::incumbent::Candidate;
use crate::grid::pibt::{Choice, Pibt, PibtParts, Timetable, TimetableParts};
use crate::grid::problem::{Instance, MAX_STEPS};
use crate::grid::strategy::{Context, Event, Strategy};
use crate::layout::{layout, words_of};

/// A search that has wandered to the end of its memory starts again, but only so often.
const MOST_RESTARTS: u8 = 8;
/// Hashes take up to one part in so many of the spare memory, and at most so many words.
const HASH_SHARE: usize = 8;
const MOST_HASHES: usize = 1 << 17;

layout! {
    /// The rest is the plan.
    struct Parts(hashes: usize, scratch_words: usize) {
        seen: [u32; hashes],
        /// For floods, and then for the timetable.
        scratch: [u32; scratch_words],
    }
}

#[derive(Default)]
enum Phase {
    #[default]
    Place,
    /// Extends the tables of the robots that have left them, from this one on.
    Guide(usize, Option<Flood>),
    Constrain,
    Choose(Choice),
    /// So many words of the timetable have been cleared.
    Rewind(usize),
    /// So many of the steps have been replayed, which has made so many.
    Replay(usize, usize),
}

#[derive(Default)]
pub struct Lacam {
    phase: Phase,
    /// The words that have been cleared, and the robots that have been placed.
    cleared: usize,
    placed: usize,
    /// The longest solo distance.
    longest: usize,
    steps: usize,
    /// The number of the next set of constraints. They are numbered breadth first.
    constraints: u32,
    /// The least sum of distances that it has come to.
    nearest: Option<u32>,
    restarts: u8,
}

impl Lacam {
    /// The words after the floor in which it can make a plan of so many steps.
    pub const fn words(
        geometry: &Geometry,
        free_cells: usize,
        robots: usize,
        steps: usize,
    ) -> usize {
        let plan = words_of::<Action>(robots.saturating_mul(steps + 1));
        (PibtParts::words(geometry, robots) + scratch_words(geometry, free_cells, robots))
            .saturating_add(plan.saturating_add(plan / (HASH_SHARE - 1) + 2))
    }

    /// Forces the actions that the next set of constraints names. `None` if there are no more sets.
    fn constrain(&mut self, pibt: &mut Pibt<'_>) -> Option<bool> {
        let (mut number, mut is_legal) = (self.constraints, true);
        self.constraints = number.checked_add(1)?;
        let mut rank = 0;
        while let Some(rest) = number.checked_sub(1) {
            let robot = *pibt.parts.order.get(rank)?;
            let (at, floor) = (pibt.parts.agents[robot].at, &pibt.floor);
            let ways = Direction::ALL
                .into_iter()
                .filter(|&way| floor.geometry.beside(at, way).is_in(floor.free));
            let count = 1 + ways.clone().count() as u32;
            let action = ways.map(Action::go).nth((rest % count) as usize).unwrap_or(Action::WAIT);
            is_legal = is_legal && pibt.claim(robot, action);
            (number, rank) = (rest / count, rank + 1);
        }
        Some(is_legal)
    }

    fn restart(&mut self) -> Poll<Event> {
        *self = Self { restarts: self.restarts + 1, ..Self::default() };
        Poll::Ready(if self.restarts > MOST_RESTARTS { Event::Finished } else { Event::Headway })
    }
}

const fn scratch_words(geometry: &Geometry, free_cells: usize, robots: usize) -> usize {
    let (flood, timetable) =
        (Flood::scratch_words(geometry, free_cells), TimetableParts::words(geometry, robots));
    if flood > timetable { flood } else { timetable }
}

/// Notes the configuration that the robots' claims lead to, and says whether it seems to be new.
fn is_new(pibt: &Pibt<'_>, seen: &mut [u32]) -> bool {
    let spots = RobotId::all(pibt.parts.agents.len()).map(|robot| pibt.target(robot).0);
    let hash = spots
        .fold(0, |hash: u32, spot| (hash.rotate_left(13) ^ spot).wrapping_mul(0x9e37_79b1))
        | 1;
    let slot = &mut seen[((u64::from(hash) * seen.len() as u64) >> u32::BITS) as usize];
    core::mem::replace(slot, hash) != hash
}

/// Puts a robot on its start, and in the order after those whose trips are as long.
fn place(pibt: &mut Pibt<'_>, instance: &Instance<'_>, robot: RobotId) {
    let solo = pibt.floor.solos[robot];
    pibt.place(robot, pibt.floor.geometry.spot(instance.robots[robot].start), solo);
    let order = &mut pibt.parts.order[..=robot.index()];
    let rank = order[..robot.index()].partition_point(|&other| pibt.floor.solos[other] >= solo);
    order.copy_within(rank..robot.index(), rank + 1);
    order[rank] = robot;
}

impl Strategy for Lacam {
    fn step(&mut self, context: &mut Context<'_>, fuel: &mut Fuel) -> Poll<Event> {
        let Context { instance, tables, .. } = *context;
        let (geometry, robots, words) =
            (Geometry::of(&instance.map), instance.robots.len(), context.memory.len());
        let (free_cells, floor_words) =
            (instance.map.free_cells() as usize, FloorParts::words(&geometry, robots, tables));
        if tables < robots || words - floor_words < Self::words(&geometry, free_cells, robots, 1) {
            return Poll::Ready(Event::Finished);
        }
        let (pibt_words, scratch) =
            (PibtParts::words(&geometry, robots), scratch_words(&geometry, free_cells, robots));
        let hashes =
            ((words - floor_words - pibt_words - scratch) / HASH_SHARE).clamp(1, MOST_HASHES);
        let (floor, rest) = Floor::new(&instance, tables, context.memory);
        ready!(fill(&mut rest[..pibt_words + hashes], 0, &mut self.cleared, fuel));
        let (own, rest) = rest.split_at_mut(pibt_words);
        let pibt = &mut Pibt {
            floor,
            parts: PibtParts::carve(&geometry, robots, own),
            allows_rotations: instance.following,
            is_lifelong: false,
        };
        let Parts { seen, scratch, rest } = Parts::carve(hashes, scratch, rest);
        let (first_word, plan): (_, &mut [Action]) = (words - rest.len(), cast_slice_mut(rest));
        let most_steps = (plan.len() / robots).min(MAX_STEPS as usize);
        let found = |steps| Poll::Ready(Event::Plan(Candidate::new(first_word, steps as u32)));
        loop {
            context.stats.note_words(first_word + words_of::<Action>(robots * self.steps));
            match &mut self.phase {
                Phase::Place if self.placed < robots => {
                    ready!(spend(fuel, 1 + pibt.fuel() / 256));
                    place(pibt, &instance, RobotId::new(self.placed));
                    self.placed += 1;
                }
                Phase::Place => {
                    is_new(pibt, seen);
                    self.longest = pibt.floor.solos[pibt.parts.order[0]].into();
                    self.phase = Phase::Guide(0, None);
                }
                Phase::Guide(first, Some(flood)) => {
                    ready!(flood.step(&instance, &mut pibt.floor, scratch, fuel));
                    self.phase = Phase::Guide(*first + 1, None);
                    // A table only grows, so this headway ends.
                    return Poll::Ready(Event::Headway);
                }
                Phase::Guide(first, _) => {
                    let distances = &pibt.floor.distances;
                    let is_lost = |&robot: &RobotId| {
                        u32::from(pibt.parts.agents[robot].home) + 2 >= distances.radius(robot)
                    };
                    if let Some(robot) = (*first..robots).map(RobotId::new).find(is_lost) {
                        self.phase =
                            Phase::Guide(robot.index(), Some(Flood::new(robot, distances)));
                        continue;
                    }
                    let sum = pibt.parts.agents.iter().map(|agent| u32::from(agent.home)).sum();
                    self.phase = Phase::Constrain;
                    if sum == 0 && instance.following {
                        return found(self.steps);
                    } else if sum == 0 {
                        // The steps go to the end of the memory, and are replayed to its front.
                        plan.copy_within(..self.steps * robots, (most_steps - self.steps) * robots);
                        self.phase = Phase::Rewind(0);
                    } else if self.steps + 1 >= most_steps {
                        return self.restart();
                    } else if self.nearest.is_none_or(|it| sum < it)
                        || self.steps < 4 * self.longest
                    {
                        self.nearest = Some(self.nearest.map_or(sum, |it| it.min(sum)));
                        return Poll::Ready(Event::Headway);
                    }
                }
                Phase::Constrain => {
                    ready!(spend(fuel, 1 + pibt.fuel() / 4));
                    context.stats.generated += 1;
                    pibt.forget_claims();
                    match self.constrain(pibt) {
                        Some(true) => self.phase = Phase::Choose(Choice::default()),
                        Some(false) => {}
                        None if self.steps == 0 => return Poll::Ready(Event::Stuck),
                        // The order of the robots has changed, so the parent's sets start again.
                        None => {
                            (self.steps, self.constraints) = (self.steps - 1, 0);
                            let row = &mut plan[self.steps * robots..][..robots];
                            row.iter_mut().for_each(|action| *action = action.reversed());
                            pibt.forget_claims();
                            pibt.advance(row);
                        }
                    }
                }
                Phase::Choose(choice) => {
                    let before = *fuel;
                    let is_legal = pibt.choose(choice, context.random, fuel);
                    context.stats.generated += (before - *fuel) as u64;
                    let is_step = ready!(is_legal) && is_new(pibt, seen);
                    self.phase = Phase::Constrain;
                    if is_step {
                        let row = &mut plan[self.steps * robots..][..robots];
                        row.iter_mut()
                            .zip(&*pibt.parts.agents)
                            .for_each(|(action, agent)| *action = agent.next);
                        pibt.forget_claims();
                        pibt.advance(row);
                        (self.steps, self.constraints, self.phase) =
                            (self.steps + 1, 0, Phase::Guide(0, None));
                        (context.stats.expanded, *fuel) =
                            (context.stats.expanded + 1, *fuel - pibt.fuel());
                    }
                }
                Phase::Rewind(cleared) => {
                    ready!(fill(
                        &mut scratch[..TimetableParts::words(&geometry, robots)],
                        0,
                        cleared,
                        fuel
                    ));
                    pibt.parts.agents.iter().for_each(|agent| pibt.parts.occupants[agent.at] = 0);
                    for (robot, ends) in RobotId::all(robots).zip(instance.robots) {
                        pibt.place(robot, geometry.spot(ends.start), pibt.floor.solos[robot]);
                    }
                    self.phase = Phase::Replay(0, 0);
                }
                Phase::Replay(done, steps) if *done == self.steps => return found(*steps),
                Phase::Replay(done, steps) => {
                    ready!(spend(fuel, pibt.fuel()));
                    let (plan, row) = plan.split_at_mut((most_steps - self.steps + *done) * robots);
                    let parts = TimetableParts::carve(&geometry, robots, scratch);
                    if !(Timetable { parts, plan, steps }).replay(pibt, &row[..robots]) {
                        return self.restart();
                    }
                    pibt.advance(&row[..robots]);
                    *done += 1;
                }
            }
        }
    }
}
