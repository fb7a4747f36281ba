//! A floor with random jobs and random lateness.

use std::time::Duration;

use fastrand::Rng;
use serde::Serialize;
use tinyida::grid::{MAX_FLEET, Robot};
use web_time::Instant;

use super::dispatcher::{Dispatcher, Settings, cell, pair};
use super::messages::{Reply, Request};
use crate::generate::largest_part;
use crate::puzzle::Grid;
use crate::report::setting::{LATE, NO_FOLLOWING, ROBOTS, SCEN};
use crate::report::{Error, Result};

/// The robots, and what happens to them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Workload {
    /// How many of the floor's robots to take. If it has none, so many start on random cells.
    pub robots: Option<usize>,
    /// The cells to which jobs go. With none, they go anywhere in the largest part of the floor.
    pub stations: Vec<[u16; 2]>,
    /// The chance, from 0 to 1, that a move is not finished after a tick, and after each further one.
    pub lateness: f64,
}

/// What a simulation has got done, with the fields of its JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The robots on the floor.
    pub robots: usize,
    /// The ticks so far.
    pub ticks: u64,
    /// The goals that were reached.
    pub goals: u64,
    /// The mean of the ticks that those took.
    pub mean_trip: f64,
    /// The most ticks that any trip took, or has taken so far.
    pub longest_trip: u64,
    /// The goals that were given up because they could not be reached.
    pub unreachable: u64,
    /// The mean of a tick's units of work.
    pub mean_work: u64,
    /// The most units of work in one tick.
    pub most_work: u64,
    /// The mean of a tick's time.
    pub mean_seconds: f64,
}

#[derive(Clone, Copy)]
enum Trip {
    None,
    /// It began after so many ticks.
    UnderWay(u64),
    /// The robot has been sent onto its goal, but may be late.
    Ending(u64),
}

/// Gives each robot a new job as soon as it has finished the last.
pub struct Simulation {
    dispatcher: Dispatcher,
    workload: Workload,
    random: Rng,
    trips: Vec<Trip>,
    /// The last that each robot has reached, or its start.
    last_goals: Vec<[u16; 2]>,
    late: Vec<usize>,
    /// Its means are left to [`summary`](Self::summary).
    counts: Summary,
    trip_ticks: u64,
    time: Duration,
}

/// It takes 32 bits of the generator on every target.
fn below(random: &mut Rng, count: usize) -> usize {
    random.u32(..count as u32) as usize
}

impl Simulation {
    /// The seed of the settings also chooses the jobs and the lateness.
    pub fn new(floor: Grid, mut workload: Workload, settings: Settings) -> Result<Self> {
        if workload.lateness > 0.0 && floor.following {
            return Err(Error::input(format_args!("{LATE} needs {NO_FOLLOWING}")));
        }
        if let Some([x, y]) = workload.stations.iter().find(|&&it| !floor.is_free(cell(it))) {
            return Err(Error::input(format_args!(
                "the station ({x}, {y}) is a wall or off the map"
            )));
        }
        if workload
            .stations
            .first()
            .is_some_and(|first| workload.stations.iter().all(|it| it == first))
        {
            return Err(Error::input("jobs go from one station to another, so give at least two"));
        }
        let mut random = Rng::with_seed(settings.seed.into());
        let mut cells: Vec<[u16; 2]> = largest_part(&floor).into_iter().map(pair).collect();
        let floor = floor.with_robots(robots(&floor, workload.robots, &mut cells, &mut random)?);
        if workload.stations.is_empty() {
            workload.stations = cells;
        }
        let dispatcher = Dispatcher::new(floor, settings)?;
        let goals = dispatcher.goals();
        let trips =
            goals.iter().map(|goal| goal.map_or(Trip::None, |_| Trip::UnderWay(0))).collect();
        Ok(Self {
            workload,
            random,
            trips,
            last_goals: dispatcher.cells(),
            late: Vec::new(),
            counts: Summary { robots: goals.len(), ..Summary::default() },
            trip_ticks: 0,
            time: Duration::ZERO,
            dispatcher,
        })
    }

    /// Where the robots are, and their goals.
    pub fn dispatcher(&self) -> &Dispatcher {
        &self.dispatcher
    }

    /// The robots that have not finished their last move.
    pub fn late(&self) -> &[usize] {
        &self.late
    }

    /// Runs one tick. The request's goals go before random ones, and a bad one moves no robot.
    pub fn tick(&mut self, mut request: Request) -> Result<Reply> {
        let (from, work) = (self.dispatcher.cells(), self.dispatcher.work());
        for robot in (0..from.len()).filter(|&it| matches!(self.trips[it], Trip::None)) {
            let stations = &self.workload.stations;
            let goal = stations[below(&mut self.random, stations.len())];
            // A robot that has been pushed off a station has no job in going back.
            let is_new = |&it: &[u16; 2]| it != from[robot] && it != self.last_goals[robot];
            request.goals.entry(robot).or_insert(Some(goal).filter(is_new));
        }
        request.late.extend(&self.late);
        let began = Instant::now();
        let reply = self.dispatcher.tick(&request)?;
        self.time += began.elapsed();
        self.counts.most_work = self.counts.most_work.max(self.dispatcher.work() - work);
        for (&robot, goal) in &request.goals {
            match (goal, self.trips[robot]) {
                (Some(_), _) => self.trips[robot] = Trip::UnderWay(self.counts.ticks),
                // It will reach its goal all the same.
                (None, Trip::Ending(_)) => {}
                (None, _) => self.trips[robot] = Trip::None,
            }
        }
        self.late.extend((0..from.len()).filter(|&it| reply.next[it] != from[it]));
        self.late.retain(|_| self.random.f64() < self.workload.lateness);
        self.late.sort_unstable();
        self.count(&reply);
        Ok(reply)
    }

    fn count(&mut self, reply: &Reply) {
        self.counts.ticks += 1;
        for &robot in &reply.arrived {
            self.last_goals[robot] = reply.next[robot];
            if let Trip::UnderWay(began) = self.trips[robot] {
                self.trips[robot] = Trip::Ending(began);
            }
        }
        reply.unreachable.iter().for_each(|&robot| self.trips[robot] = Trip::None);
        self.counts.unreachable += reply.unreachable.len() as u64;
        for (robot, trip) in self.trips.iter_mut().enumerate() {
            let (Trip::UnderWay(began) | Trip::Ending(began)) = *trip else { continue };
            let ticks = self.counts.ticks - began;
            self.counts.longest_trip = self.counts.longest_trip.max(ticks);
            if matches!(trip, Trip::Ending(_)) && self.late.binary_search(&robot).is_err() {
                self.counts.goals += 1;
                self.trip_ticks += ticks;
                *trip = Trip::None;
            }
        }
    }

    /// What has been done so far.
    pub fn summary(&self) -> Summary {
        let ticks = self.counts.ticks.max(1);
        Summary {
            mean_trip: self.trip_ticks as f64 / self.counts.goals.max(1) as f64,
            mean_work: self.dispatcher.work() / ticks,
            mean_seconds: self.time.as_secs_f64() / ticks as f64,
            ..self.counts
        }
    }
}

/// The floor's own robots, or idle ones on some of these cells.
fn robots(
    floor: &Grid,
    count: Option<usize>,
    cells: &mut [[u16; 2]],
    random: &mut Rng,
) -> Result<Vec<Robot>> {
    let (given, refuse) = (floor.robots(), |message: String| Err(Error::input(message)));
    let most = if given.is_empty() { cells.len().min(MAX_FLEET) } else { given.len() };
    match count.unwrap_or(given.len()) {
        0 => refuse(format!("the map needs its robots: add {ROBOTS} N or {SCEN} FILE")),
        count if count > most => {
            refuse(format!("{count} robots are too many: the most here is {most}"))
        }
        count if !given.is_empty() => Ok(given[..count].to_vec()),
        count => {
            (0..count).for_each(|it| cells.swap(it, it + below(random, cells.len() - it)));
            Ok(cells[..count].iter().map(|&it| Robot { start: cell(it), goal: cell(it) }).collect())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exchange::Task;

    #[test]
    fn a_robot_that_is_told_to_rest_on_its_last_move_has_reached_its_goal() {
        let task =
            r#"{"map": [".."], "starts": [[0, 0]], "goals": [[1, 0]], "no_following": true}"#;
        let floor = Task::from_json(task).unwrap().floor(&mut Vec::new()).unwrap();
        let workload = Workload { lateness: 0.9, ..Workload::default() };
        let mut simulation = Simulation::new(floor, workload, Settings::default()).unwrap();
        assert_eq!(simulation.tick(Request::default()).unwrap().arrived, [0]);
        assert_eq!(simulation.late(), [0]);
        while !simulation.late().is_empty() {
            simulation.tick(Request { goals: [(0, None)].into(), ..Request::default() }).unwrap();
        }
        assert_eq!(simulation.summary().goals, 1);
    }
}
