//! Raises the lower bound where robots must queue.
//!
//! A *passage* is a door, which is one cell, or a corridor between two end cells. This finds the
//! passages on a route, and the trips of the robots that cannot get home within the bound without
//! going through one. [`queue`](super::queue) then says how long they take.

use super::Site;
use super::plane::{Floor, Spot};
use super::queue::{Queue, Trip};
use super::ripple::Ripple;
use crate::direction::{Direction, Directions};
use crate::engine::Fuel;
use crate::grid::index::RobotId;

#[derive(Clone, Copy)]
struct Passage {
    /// A cell that is on every way through. In a corridor it is not one of the ends.
    middle: Spot,
    ends: [Spot; 2],
    /// The steps from one end to the other.
    length: u32,
}

const TRIP_WORDS: usize = size_of::<Trip>() / size_of::<u32>();

enum Phase {
    /// Looks for the next narrow cell on the suspect's route.
    Follow,
    /// Moves one end of a corridor outwards.
    Extend { end: usize, heading: Direction },
    /// Finds a robot's detour, and then its distance from each end. The suspect goes first.
    Measure { turn: usize, ripple: Ripple, detour: Option<u32>, to_first_end: Option<u32> },
    /// Tries the sets of trips that begin with this one.
    Schedule { trip: usize },
}

/// Examines the passages on the route of one robot that is hard to fit. They include all that it
/// cannot avoid.
pub(super) struct Inspection {
    suspect: RobotId,
    time: u32,
    at: Spot,
    /// Whether `at` is inside the corridor that was examined last.
    is_inside: bool,
    passage: Passage,
    /// The trips that have been found. They are kept in order of falling tails.
    trips: usize,
    phase: Phase,
}

impl Inspection {
    pub fn new(suspect: RobotId, site: &Site<'_>) -> Self {
        let at = site.traffic.start(suspect);
        let passage = Passage { middle: at, ends: [at; 2], length: 0 };
        Self { suspect, time: 0, at, is_inside: false, passage, trips: 0, phase: Phase::Follow }
    }

    /// Does one piece of the work, raising `lower` if it can, and says whether that was the last.
    pub fn work(&mut self, site: &mut Site<'_>, lower: &mut u32, fuel: &mut Fuel) -> bool {
        let (floor, robots) = (site.floor, site.traffic.entries.len());
        let Some((trips, planes)) = site.scratch.split_at_mut_checked(TRIP_WORDS * robots) else {
            return true;
        };
        let (trips, traffic): (&mut [Trip], _) = (bytemuck::cast_slice_mut(trips), &site.traffic);
        if planes.len() < Ripple::PLANES * floor.geometry.words {
            return true;
        }
        // A corridor ends where a robot starts or stops, so that each goes right through or not at all.
        let is_inner = |spot: Spot| {
            open_ways(&floor, spot).len() == 2
                && traffic
                    .robots()
                    .all(|robot| traffic.start(robot) != spot && traffic.goal(robot) != spot)
        };
        let robot_of = |turn: usize| RobotId::new((self.suspect.index() + turn) % robots);
        let measure = |turn: usize, passage: &Passage| {
            let ripple = Ripple::new(traffic.start(robot_of(turn)), Some(passage.middle));
            Phase::Measure { turn, ripple, detour: None, to_first_end: None }
        };
        let passage = &mut self.passage;
        match &mut self.phase {
            Phase::Follow if self.time == traffic.deadline => return true,
            Phase::Follow => {
                let action = traffic.row(self.time)[self.suspect];
                (self.time, self.at) = (self.time + 1, floor.geometry.after(self.at, action));
                if action.direction().is_none() {
                    return false;
                }
                let was_inside = core::mem::replace(&mut self.is_inside, is_inner(self.at));
                *fuel -= traffic.fuel();
                if is_narrow(&floor, self.at) && !(was_inside && self.is_inside) {
                    (*passage, self.trips) =
                        (Passage { middle: self.at, ends: [self.at; 2], length: 0 }, 0);
                    self.phase = match open_ways(&floor, self.at).first() {
                        Some(heading) if self.is_inside => Phase::Extend { end: 0, heading },
                        _ => measure(0, passage),
                    };
                }
            }
            Phase::Extend { end, heading } => {
                let next = floor.geometry.beside(passage.ends[*end], *heading);
                (passage.ends[*end], passage.length) = (next, passage.length + 1);
                *fuel -= traffic.fuel();
                let onward = open_ways(&floor, next).find(|&way| way != heading.opposite());
                self.phase = match (onward, open_ways(&floor, passage.middle).nth(1)) {
                    (Some(heading), _) if is_inner(next) => Phase::Extend { end: *end, heading },
                    (_, Some(heading)) if *end == 0 => Phase::Extend { end: 1, heading },
                    _ => measure(0, passage),
                };
            }
            Phase::Measure { turn, .. } if *turn == robots => {
                self.phase = Phase::Schedule { trip: 0 }
            }
            Phase::Measure { turn, ripple, detour, to_first_end } => {
                let robot = robot_of(*turn);
                let target = match (*detour, *to_first_end) {
                    (None, _) => traffic.goal(robot),
                    (_, None) => passage.ends[0],
                    _ => passage.ends[1],
                };
                let Some(steps) = ripple.seek(target, &floor, planes, fuel) else { return false };
                *ripple = Ripple::new(traffic.start(robot), None);
                match (*detour, *to_first_end) {
                    (None, _) if steps > *lower => *detour = Some(steps),
                    (None, _) if *turn == 0 => self.phase = Phase::Follow,
                    (None, _) => self.phase = measure(*turn + 1, passage),
                    (_, None) => *to_first_end = Some(steps),
                    (Some(detour), Some(first)) => {
                        // Its shortest way goes through the passage, since no detour is as short.
                        let release = first.min(steps);
                        let tail =
                            u32::from(traffic.entries[robot].solo) - release - passage.length;
                        let [release, tail, detour] =
                            [release, tail, detour].map(|it| it.min(u16::MAX.into()) as u16);
                        let place =
                            trips[..self.trips].iter().take_while(|it| it.tail >= tail).count();
                        trips.copy_within(place..self.trips, place + 1);
                        trips[place] =
                            Trip { release, tail, detour, entry: (steps < first).into() };
                        self.trips += 1;
                        self.phase = measure(*turn + 1, passage);
                    }
                }
            }
            Phase::Schedule { trip } if *trip == self.trips => self.phase = Phase::Follow,
            Phase::Schedule { trip } => {
                let queue = Queue {
                    length: passage.length,
                    gap: if traffic.task.following { 1 } else { 2 },
                };
                *lower = (*lower).max(queue.bound(&trips[..self.trips], *trip));
                *trip += 1;
                *fuel -= traffic.fuel();
            }
        }
        false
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
