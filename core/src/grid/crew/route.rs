//! Routes one robot among others whose paths are fixed. It is home by the deadline in the fewest
//! moves, and of such routes it takes one that arrives first.
//!
//! This is safe-interval path planning (Phillips and Likhachev 2011), breadth-first by moves. Within
//! a span of time in which a vertex is clear, arriving sooner is never worse: the robot can wait.

use bytemuck::{Pod, Zeroable};

use super::paths::Paths;
use crate::Stats;
use crate::engine::{Fuel, fill_sliced};
use crate::grid::graph::{Graph, Vertex};
use crate::grid::index::{RobotId, SmallSet};

/// Looking at one vertex at one time is a small part of a unit of fuel.
const LOOKS_A_UNIT: Fuel = 8;

/// What is known of one vertex.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Record {
    /// It is clear outside `busy_from..busy_until`.
    busy_from: u16,
    busy_until: u16,
    /// The newest arrival here, counted from 1.
    newest: u32,
}

/// A node of the search.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Arrival {
    at: Vertex,
    time: u16,
    /// The last time until which the robot may stay.
    until: u16,
    parent: u32,
    /// The arrival on this vertex before this one, counted from 1.
    older: u32,
}

const RECORD_WORDS: usize = size_of::<Record>() / size_of::<u32>();
const ARRIVAL_WORDS: usize = size_of::<Arrival>() / size_of::<u32>();

/// How good a route is. Less is better, and moves count first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Score {
    moves: u32,
    arrival: u16,
}

enum Phase {
    /// Notes where the others are at this time.
    Mark { time: u16 },
    /// The arrivals from `next` to `level_end` have made `moves` moves, and later ones one more.
    Search { next: usize, level_end: usize, moves: u32 },
    /// Writes the route to the paths, from the deadline back to this time.
    Write { arrival: usize, time: u16 },
}

pub(super) struct Route {
    pub robot: RobotId,
    others: SmallSet,
    /// The score of the robot's present route, if it has one.
    to_beat: Option<Score>,
    /// The words of the records that have been cleared.
    cleared: usize,
    arrivals: usize,
    phase: Phase,
}

impl Route {
    /// Looks for the robot's first route.
    pub fn first(robot: RobotId, others: SmallSet) -> Self {
        Self {
            robot,
            others,
            to_beat: None,
            cleared: 0,
            arrivals: 0,
            phase: Phase::Mark { time: 0 },
        }
    }

    /// Looks for a better route than the one in the paths.
    pub fn better(robot: RobotId, others: SmallSet) -> Self {
        Self { to_beat: Some(Score { moves: 0, arrival: 0 }), ..Self::first(robot, others) }
    }

    /// Works as the fuel allows, then says whether it wrote a route to `paths`. It writes none if
    /// `scratch` is too small.
    pub fn step(
        &mut self,
        graph: &Graph<'_>,
        paths: &mut Paths<'_>,
        scratch: &mut [u32],
        stats: &mut Stats,
        fuel: &mut Fuel,
    ) -> Option<bool> {
        let Some((records, pool)) = scratch.split_at_mut_checked(RECORD_WORDS * graph.vertices())
        else {
            return Some(false);
        };
        let pool = bytemuck::cast_slice_mut(pool.as_chunks_mut::<ARRIVAL_WORDS>().0);
        fill_sliced(records, 0, &mut self.cleared, fuel).then_some(())?;
        let records = bytemuck::cast_slice_mut(records);
        let mut scene = Scene { graph, paths, records, pool, others: self.others, looks: 0 };
        while *fuel > 0 {
            let outcome = self.work(&mut scene, stats);
            *fuel -= 1 + core::mem::take(&mut scene.looks) / LOOKS_A_UNIT;
            if outcome.is_some() {
                let words = scene.paths.vertices.len()
                    + RECORD_WORDS * graph.vertices()
                    + ARRIVAL_WORDS * self.arrivals;
                stats.memory_bytes = stats.memory_bytes.max(4 * words as u64);
                return outcome;
            }
        }
        None
    }

    fn work(&mut self, scene: &mut Scene<'_, '_>, stats: &mut Stats) -> Option<bool> {
        let (robot, graph, deadline) = (self.robot, scene.graph, scene.paths.deadline);
        match &mut self.phase {
            Phase::Mark { time } if *time <= deadline => {
                scene.mark(*time);
                if let Some(score) = &mut self.to_beat
                    && scene.paths.at(*time)[robot] != scene.paths.at(time.saturating_sub(1))[robot]
                {
                    *score = Score { moves: score.moves + 1, arrival: *time };
                }
                *time += 1;
            }
            Phase::Mark { .. } => {
                let start = graph.starts[robot];
                let is_perfect = self.to_beat.is_some_and(|it| it.arrival == graph.solo(robot));
                if is_perfect || scene.is_blocked(start, 0) {
                    return Some(false);
                }
                self.phase = Phase::Search { next: 0, level_end: 1, moves: 0 };
                return self.arrive(scene, start, 0, 0).is_none().then_some(false);
            }
            Phase::Search { next, .. } if *next == self.arrivals => return Some(false),
            Phase::Search { next, level_end, moves } => {
                if next == level_end {
                    (*moves, *level_end) = (*moves + 1, self.arrivals);
                }
                let (index, moves, before) = (*next, *moves, self.arrivals);
                *next += 1;
                let here = scene.pool[index];
                stats.expanded += 1;
                if here.at == graph.goals[robot] && here.until == deadline {
                    // Each newer arrival in an interval is an earlier one. None of those is of the
                    // next level, because a grid is bipartite.
                    let arrival = scene.newest_arrival(here.at, deadline).unwrap_or(index);
                    let score = Score { moves, arrival: scene.pool[arrival].time };
                    self.phase = Phase::Write { arrival, time: deadline };
                    return self.to_beat.is_some_and(|it| score >= it).then_some(false);
                }
                if self.expand(scene, index, moves).is_none() {
                    return Some(false);
                }
                stats.generated += (self.arrivals - before) as u64;
                scene.looks += LOOKS_A_UNIT * (self.arrivals - before) as Fuel;
            }
            Phase::Write { arrival, time } => {
                if *time < scene.pool[*arrival].time {
                    *arrival = scene.pool[*arrival].parent as usize;
                }
                scene.paths.set(*time, robot, scene.pool[*arrival].at);
                let Some(earlier) = time.checked_sub(1) else { return Some(true) };
                *time = earlier;
            }
        }
        None
    }

    /// Enters each clear interval of each neighbour as soon as it can. `None` if the pool is full.
    fn expand(&mut self, scene: &mut Scene<'_, '_>, index: usize, moves: u32) -> Option<()> {
        let here = scene.pool[index];
        for (_, next) in scene.graph.neighbours(here.at) {
            let home = scene.graph.distances(self.robot)[next];
            let at_best = Score {
                moves: moves + 1 + u32::from(home),
                arrival: home.saturating_add(here.time + 1),
            };
            if self.to_beat.is_some_and(|it| at_best >= it) {
                continue;
            }
            let Some(latest) = scene.paths.deadline.checked_sub(home) else { continue };
            let mut time = here.time + 1;
            while time <= latest.min(here.until + 1) {
                time = 1 + if let Some(known) = scene.newest_arrival(next, time) {
                    scene.pool[known].until
                } else if scene.is_blocked(next, time) || scene.swaps(here, next, time) {
                    time
                } else {
                    self.arrive(scene, next, time, index)?
                };
            }
        }
        Some(())
    }

    /// Records an arrival, and gives the end of its interval.
    fn arrive(
        &mut self,
        scene: &mut Scene<'_, '_>,
        at: Vertex,
        time: u16,
        parent: usize,
    ) -> Option<u16> {
        let until = scene.clear_until(at, time);
        let record = &mut scene.records[at];
        let arrival = Arrival { at, time, until, parent: parent as u32, older: record.newest };
        *scene.pool.get_mut(self.arrivals)? = arrival;
        self.arrivals += 1;
        record.newest = self.arrivals as u32;
        Some(until)
    }
}

/// The other robots' paths, and the arrivals so far.
struct Scene<'a, 'p> {
    graph: &'a Graph<'a>,
    paths: &'a mut Paths<'p>,
    records: &'a mut [Record],
    pool: &'a mut [Arrival],
    others: SmallSet,
    looks: Fuel,
}

impl Scene<'_, '_> {
    /// Without following, a robot keeps others off its vertex for a step before and after.
    fn shadow(&self, time: u16) -> (u16, u16) {
        let margin = u16::from(!self.graph.following);
        (time.saturating_sub(margin), (time + margin).min(self.paths.deadline))
    }

    fn mark(&mut self, time: u16) {
        let (from, to) = self.shadow(time);
        for other in self.others {
            let record = &mut self.records[self.paths.at(time)[other]];
            if record.busy_until == 0 {
                record.busy_from = from;
            }
            record.busy_until = to + 1;
        }
    }

    fn holder(&self, vertex: Vertex, time: u16) -> Option<usize> {
        let mut row = self.paths.at(time).iter().enumerate();
        row.position(|(other, &held)| held == vertex && self.others.contains(other))
    }

    fn is_blocked(&mut self, vertex: Vertex, time: u16) -> bool {
        let (record, (from, to)) = (self.records[vertex], self.shadow(time));
        self.looks += 1;
        (record.busy_from..record.busy_until).contains(&time)
            && (from..=to).any(|time| self.holder(vertex, time).is_some())
    }

    fn swaps(&self, here: Arrival, next: Vertex, time: u16) -> bool {
        time > here.until
            && self.holder(here.at, time).is_some_and(|it| self.paths.at(time - 1)[it] == next)
    }

    fn clear_until(&mut self, vertex: Vertex, time: u16) -> u16 {
        let record = self.records[vertex];
        let mut busy = record.busy_from.max(time + 1)..record.busy_until;
        busy.find(|&time| self.is_blocked(vertex, time))
            .map_or(self.paths.deadline, |time| time - 1)
    }

    /// The newest arrival that can be on the vertex at this time. It has no more moves than any
    /// that is still to come.
    fn newest_arrival(&self, vertex: Vertex, time: u16) -> Option<usize> {
        let mut link = self.records[vertex].newest as usize;
        while let Some(index) = link.checked_sub(1) {
            let arrival = self.pool[index];
            if (arrival.time..=arrival.until).contains(&time) {
                return Some(index);
            }
            link = arrival.older as usize;
        }
        None
    }
}
