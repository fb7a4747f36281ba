//! Routes one robot among others whose plans are fixed: home by the deadline, in the fewest moves.
//!
//! It is a breadth-first search over safe intervals (Phillips and Likhachev 2011). Within a span
//! of time in which a cell is clear, arriving sooner is never worse, since the robot can wait.

use bytemuck::{Pod, Zeroable};

use super::graph::Graph;
use crate::Stats;
use crate::bits::members;
use crate::engine::{Fuel, fill_sliced};

/// Every robot's cell at each step.
pub(super) struct Paths<'a> {
    pub cells: &'a mut [u32],
    pub robots: usize,
    pub deadline: u16,
}

impl Paths<'_> {
    pub fn at(&self, time: u16) -> &[u32] {
        &self.cells[usize::from(time) * self.robots..][..self.robots]
    }

    pub fn set(&mut self, time: u16, robot: usize, cell: u32) {
        self.cells[usize::from(time) * self.robots + robot] = cell;
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Spot {
    /// The cell is clear outside `busy_from..busy_until`.
    busy_from: u16,
    busy_until: u16,
    /// The newest arrival here, counted from 1.
    newest: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Arrival {
    cell: u32,
    time: u16,
    /// The last time until which the robot may stay.
    until: u16,
    parent: u32,
    /// The arrival on this cell before this one, counted from 1.
    older: u32,
}

enum Phase {
    Forget { done: usize },
    Mark { time: u16 },
    Search { next: usize, moves: u32, level_end: usize },
    Write { arrival: usize, time: u16 },
}

pub(super) struct Route {
    robot: usize,
    /// The robots whose plans are fixed. If this one is among them, it looks only for fewer moves.
    planned: u16,
    /// The moves in the robot's present plan.
    to_beat: u32,
    arrivals: usize,
    phase: Phase,
}

impl Route {
    pub fn new(robot: usize, planned: u16) -> Self {
        let to_beat = if planned >> robot & 1 != 0 { 0 } else { u32::MAX };
        Self { robot, planned, to_beat, arrivals: 0, phase: Phase::Forget { done: 0 } }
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
        let Some((spots, pool)) = scratch.split_at_mut_checked(2 * graph.cells()) else {
            return Some(false);
        };
        let pool: &mut [Arrival] = bytemuck::cast_slice_mut(pool.as_chunks_mut::<4>().0);
        if let Phase::Forget { done } = &mut self.phase {
            fill_sliced(spots, 0, done, fuel).then_some(())?;
            self.phase = Phase::Mark { time: 0 };
        }
        let spots = bytemuck::cast_slice_mut(spots);
        let others = self.planned & !(1 << self.robot);
        let mut scene = Scene { graph, paths, spots, pool, others, looks: 0 };
        while *fuel > 0 {
            let outcome = self.work(&mut scene, stats);
            *fuel -= 1 + core::mem::take(&mut scene.looks) / 8;
            if outcome.is_some() {
                let words = scene.paths.cells.len() + 2 * graph.cells() + 4 * self.arrivals;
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
                if *time > 0 && self.to_beat != u32::MAX {
                    let moved = scene.paths.at(*time)[robot] != scene.paths.at(*time - 1)[robot];
                    self.to_beat += u32::from(moved);
                }
                *time += 1;
            }
            Phase::Forget { .. } | Phase::Mark { .. } => {
                let start = graph.starts[robot];
                if self.to_beat <= graph.solo(robot).into() || scene.is_blocked(start, 0) {
                    return Some(false);
                }
                self.phase = Phase::Search { next: 0, moves: 0, level_end: 1 };
                return self.arrive(scene, start, 0, 0).is_none().then_some(false);
            }
            Phase::Search { next, .. } if *next == self.arrivals => return Some(false),
            Phase::Search { next, moves, level_end } => {
                if next == level_end {
                    (*moves, *level_end) = (*moves + 1, self.arrivals);
                }
                let (index, moves, before) = (*next, *moves, self.arrivals);
                *next += 1;
                let here = scene.pool[index];
                if here.cell == graph.goals[robot] && here.until == deadline {
                    self.phase = Phase::Write { arrival: index, time: deadline };
                } else if self.expand(scene, index, moves).is_none() {
                    return Some(false);
                }
                stats.expanded += 1;
                stats.generated += (self.arrivals - before) as u64;
                scene.looks += 8 * (self.arrivals - before) as Fuel;
            }
            Phase::Write { arrival, time } => {
                if *time < scene.pool[*arrival].time {
                    *arrival = scene.pool[*arrival].parent as usize;
                }
                scene.paths.set(*time, robot, scene.pool[*arrival].cell);
                let Some(earlier) = time.checked_sub(1) else { return Some(true) };
                *time = earlier;
            }
        }
        None
    }

    /// Enters each clear interval of each neighbour as soon as it can. `None` if the pool is full.
    fn expand(&mut self, scene: &mut Scene<'_, '_>, index: usize, moves: u32) -> Option<()> {
        let here = scene.pool[index];
        for (_, cell) in scene.graph.neighbours(here.cell) {
            let home = scene.graph.distance(self.robot, cell);
            if moves + 1 + u32::from(home) >= self.to_beat {
                continue;
            }
            let Some(latest) = scene.paths.deadline.checked_sub(home) else { continue };
            let mut time = here.time + 1;
            while time <= latest.min(here.until + 1) {
                time = 1 + if let Some(until) = scene.reached(cell, time) {
                    until
                } else if scene.is_blocked(cell, time) || scene.swaps(here, cell, time) {
                    time
                } else {
                    self.arrive(scene, cell, time, index)?
                };
            }
        }
        Some(())
    }

    /// Records an arrival, and gives the end of its interval.
    fn arrive(
        &mut self,
        scene: &mut Scene<'_, '_>,
        cell: u32,
        time: u16,
        parent: usize,
    ) -> Option<u16> {
        let until = scene.clear_until(cell, time);
        let spot = &mut scene.spots[cell as usize];
        let arrival = Arrival { cell, time, until, parent: parent as u32, older: spot.newest };
        *scene.pool.get_mut(self.arrivals)? = arrival;
        self.arrivals += 1;
        spot.newest = self.arrivals as u32;
        Some(until)
    }
}

/// The other robots' plans, and the arrivals so far.
struct Scene<'a, 'p> {
    graph: &'a Graph<'a>,
    paths: &'a mut Paths<'p>,
    spots: &'a mut [Spot],
    pool: &'a mut [Arrival],
    others: u16,
    /// Work done, in eighths of a unit.
    looks: Fuel,
}

impl Scene<'_, '_> {
    /// Without following, a robot keeps others off its cell for a step before and after.
    fn shadow(&self, time: u16) -> (u16, u16) {
        let margin = u16::from(!self.graph.following);
        (time.saturating_sub(margin), (time + margin).min(self.paths.deadline))
    }

    fn mark(&mut self, time: u16) {
        let (from, to) = self.shadow(time);
        for other in members(self.others) {
            let spot = &mut self.spots[self.paths.at(time)[usize::from(other)] as usize];
            if spot.busy_until == 0 {
                spot.busy_from = from;
            }
            spot.busy_until = to + 1;
        }
    }

    fn holder(&self, cell: u32, time: u16) -> Option<usize> {
        let mut row = self.paths.at(time).iter().enumerate();
        row.position(|(other, &held)| held == cell && self.others >> other & 1 != 0)
    }

    fn is_blocked(&mut self, cell: u32, time: u16) -> bool {
        let (spot, (from, to)) = (self.spots[cell as usize], self.shadow(time));
        self.looks += 1;
        (spot.busy_from..spot.busy_until).contains(&time)
            && (from..=to).any(|time| self.holder(cell, time).is_some())
    }

    fn swaps(&self, here: Arrival, cell: u32, time: u16) -> bool {
        time > here.until
            && self.holder(here.cell, time).is_some_and(|it| self.paths.at(time - 1)[it] == cell)
    }

    fn clear_until(&mut self, cell: u32, time: u16) -> u16 {
        let spot = self.spots[cell as usize];
        let mut busy = spot.busy_from.max(time + 1)..spot.busy_until;
        busy.find(|&time| self.is_blocked(cell, time)).map_or(self.paths.deadline, |time| time - 1)
    }

    /// If an arrival with no more moves can be on the cell at this time, the end of its interval.
    fn reached(&self, cell: u32, time: u16) -> Option<u16> {
        let mut link = self.spots[cell as usize].newest;
        while let Some(index) = link.checked_sub(1) {
            let arrival = self.pool[index as usize];
            if (arrival.time..=arrival.until).contains(&time) {
                return Some(arrival.until);
            }
            link = arrival.older;
        }
        None
    }
}
