//! Raises the lower bound where robots must queue.
//!
//! A *passage* is a door, which is one cell, or a corridor between two end cells. This finds each
//! passage, and the trips of the robots that cannot get home within the bound without going through
//! it. [`schedule`] then says how long they take.

mod schedule;

use core::task::{Poll, ready};

use schedule::{Queue, Trip};

use crate::direction::{Direction, Directions};
use crate::engine::Fuel;
use crate::grid::common::{Floor, Spot, Wavefront, spend};
use crate::grid::problem::{Cell, Robot};
use crate::grid::strategy::{Context, Event, Strategy};
use crate::layout::layout;

const ROBOTS_A_UNIT: usize = 32;

layout! {
    struct Scratch(robots: usize, plane_words: usize) {
        trips: [Trip; robots],
        planes: [u32; Wavefront::PLANES * plane_words],
    }
}

#[derive(Default)]
enum Phase {
    /// Looks for the next narrow cell.
    #[default]
    Scan,
    /// Moves one end of a corridor outwards.
    Extend { end: usize, heading: Direction },
    /// Looks for the next robot that may have to come through, from this one on.
    Pick(usize),
    /// Finds a robot's detour, and then its distance from each end.
    Measure { robot: usize, wave: Wavefront, detour: Option<u32>, to_first_end: Option<u32> },
    /// Tries the sets of trips that begin with this one.
    Schedule(usize),
}

#[derive(Default)]
pub struct Queues {
    phase: Phase,
    /// The cells that have been looked at, row by row.
    scanned: u32,
    /// A cell that is on every way through the passage. In a corridor it is not one of the ends.
    middle: Cell,
    ends: [Spot; 2],
    /// The steps from one end to the other.
    length: u32,
    /// The trips that have been found. They are kept in order of falling tails.
    trips: usize,
}

impl Strategy for Queues {
    fn step(&mut self, context: &mut Context<'_>, fuel: &mut Fuel) -> Poll<Event> {
        let Context { instance, incumbent, .. } = *context;
        let (floor, scratch) = Floor::new(&instance, context.tables, context.memory);
        let (geometry, robots, width) =
            (floor.geometry, instance.robots, u32::from(instance.map.width()));
        if scratch.len() < Scratch::words(robots.len(), geometry.words) {
            return Poll::Ready(Event::Finished);
        }
        let Scratch { trips, planes, .. } = Scratch::carve(robots.len(), geometry.words, scratch);
        // A corridor ends where a robot starts or stops, so that each goes right through or not at all.
        let is_inner = |spot: Spot| {
            let is_end =
                |it: &Robot| geometry.spot(it.start) == spot || geometry.spot(it.goal) == spot;
            open_ways(&floor, spot).len() == 2 && !robots.iter().any(is_end)
        };
        let pass_over_robots = (robots.len() / ROBOTS_A_UNIT) as Fuel;
        loop {
            let middle = geometry.spot(self.middle);
            if !matches!(self.phase, Phase::Measure { .. }) {
                ready!(spend(fuel, 1));
                context.stats.generated += 1;
            }
            self.phase = match &mut self.phase {
                Phase::Scan if self.scanned == width * u32::from(instance.map.height()) => {
                    return Poll::Ready(Event::Finished);
                }
                Phase::Scan => {
                    self.middle =
                        Cell { x: (self.scanned % width) as u16, y: (self.scanned / width) as u16 };
                    let middle = geometry.spot(self.middle);
                    (self.scanned, self.ends, self.length, self.trips) =
                        (self.scanned + 1, [middle; 2], 0, 0);
                    if !middle.is_in(floor.free) || !is_narrow(&floor, middle) {
                        continue;
                    }
                    *fuel -= pass_over_robots;
                    match open_ways(&floor, middle).first() {
                        Some(heading) if is_inner(middle) => Phase::Extend { end: 0, heading },
                        _ => Phase::Pick(0),
                    }
                }
                Phase::Extend { end, heading } => {
                    let next = geometry.beside(self.ends[*end], *heading);
                    (self.ends[*end], self.length) = (next, self.length + 1);
                    *fuel -= pass_over_robots;
                    let onward = open_ways(&floor, next).find(|&way| way != heading.opposite());
                    match (onward.filter(|_| is_inner(next)), open_ways(&floor, middle).nth(1)) {
                        // A corridor is examined only from its first narrow cell.
                        (Some(_), _) if next <= middle && is_narrow(&floor, next) => Phase::Scan,
                        (Some(heading), _) => Phase::Extend { end: *end, heading },
                        (_, Some(heading)) if *end == 0 => Phase::Extend { end: 1, heading },
                        _ => Phase::Pick(0),
                    }
                }
                Phase::Pick(first) => {
                    let may_pass = |&robot: &usize| {
                        let Robot { start, goal } = robots[robot];
                        start.steps_to(self.middle) + self.middle.steps_to(goal)
                            <= floor.solos[robot].into()
                    };
                    (*first..robots.len()).find(may_pass).map_or(Phase::Schedule(0), |robot| {
                        let wave = Wavefront::new(geometry.spot(robots[robot].start), Some(middle));
                        Phase::Measure { robot, wave, detour: None, to_first_end: None }
                    })
                }
                Phase::Measure { robot, wave, detour, to_first_end } => {
                    let target = match (*detour, *to_first_end) {
                        (None, _) => geometry.spot(robots[*robot].goal),
                        (_, None) => self.ends[0],
                        _ => self.ends[1],
                    };
                    let fuel_before = *fuel;
                    let steps = wave.step(target, (&geometry, floor.free), planes, fuel);
                    context.stats.generated += (fuel_before - *fuel) as u64;
                    let steps = ready!(steps).unwrap_or(u32::MAX);
                    *wave = Wavefront::new(geometry.spot(robots[*robot].start), None);
                    match (*detour, *to_first_end) {
                        (None, _) if steps <= incumbent.lower => {}
                        (Some(detour), Some(first)) => {
                            // Its shortest way goes through the passage, since no detour is as short.
                            let release = first.min(steps);
                            let tail = u32::from(floor.solos[*robot]) - release - self.length;
                            let [release, tail, detour] =
                                [release, tail, detour].map(|it| it.min(u16::MAX.into()) as u16);
                            let place =
                                trips[..self.trips].iter().take_while(|it| it.tail >= tail).count();
                            trips.copy_within(place..self.trips, place + 1);
                            trips[place] =
                                Trip { release, tail, detour, entry: (steps < first).into() };
                            self.trips += 1;
                        }
                        _ => {
                            *if detour.is_none() { detour } else { to_first_end } = Some(steps);
                            continue;
                        }
                    }
                    Phase::Pick(*robot + 1)
                }
                Phase::Schedule(trip) if *trip == self.trips => Phase::Scan,
                Phase::Schedule(trip) => {
                    let queue =
                        Queue { length: self.length, gap: if instance.following { 1 } else { 2 } };
                    let bound = queue.bound(&trips[..self.trips], *trip);
                    (*trip, *fuel) = (*trip + 1, *fuel - pass_over_robots);
                    if bound > incumbent.lower {
                        return Poll::Ready(Event::Bound(bound));
                    }
                    continue;
                }
            };
        }
    }
}

fn open_ways(floor: &Floor<'_>, spot: Spot) -> Directions {
    Directions::from_flags(
        Direction::ALL.map(|way| floor.geometry.beside(spot, way).is_in(floor.free)),
    )
}

/// Whether the cell's neighbours cannot all reach one another through the eight cells around it.
/// Each free corner between two of them joins those two.
fn is_narrow(floor: &Floor<'_>, spot: Spot) -> bool {
    use Direction::{Down, Left, Right, Up};
    let (open, beside) = (open_ways(floor, spot), |spot, way| floor.geometry.beside(spot, way));
    let joins = |&(a, b): &(Direction, Direction)| {
        open.contains(a) && open.contains(b) && beside(beside(spot, a), b).is_in(floor.free)
    };
    open.len()
        > 1 + [(Up, Left), (Up, Right), (Down, Left), (Down, Right)]
            .into_iter()
            .filter(joins)
            .count()
}
