//! A floor of real robots, which judges every move. It shares no code with the dispatcher.

use std::collections::HashSet;

use fastrand::Rng;
use tinyida::grid::{Cell, Dispatcher, Following, Job, Map, dispatch_words_needed};

use crate::support::world::World;

pub struct Floor {
    /// Its starts are the cells to which the robots were last sent.
    pub world: World,
    pub free: Vec<Cell>,
    pub blocked: HashSet<Cell>,
    pub goals: Vec<Option<Cell>>,
    /// The cell that a robot has yet to leave.
    pub leaving: Vec<Option<Cell>>,
    pub random: Rng,
    pub ticks: u32,
    pub reached: u32,
    /// The ticks of the longest trip, finished or not.
    pub longest: u32,
    began: Vec<u32>,
}

/// Runs `work` on idle robots on random cells. The memory is so many percent of the least, and is
/// full of junk.
pub fn with_floor<T>(
    rows: &[impl AsRef<str>],
    (robots, following): (usize, bool),
    (seed, memory_percent): (u64, usize),
    work: impl FnOnce(&mut Floor, &mut Dispatcher<'_>) -> T,
) -> T {
    let rows: Vec<String> = rows.iter().map(|row| row.as_ref().into()).collect();
    let (width, height) = (rows[0].len() as u16, rows.len() as u16);
    let mut world = World { rows, starts: Vec::new(), goals: Vec::new(), following };
    let mut bits = vec![0; world.cells().count().div_ceil(8)];
    for (index, cell) in world.cells().enumerate() {
        bits[index / 8] |= u8::from(world.is_free(cell)) << (index % 8);
    }
    let mut random = Rng::with_seed(seed);
    let mut free: Vec<Cell> = world.cells().filter(|&it| world.is_free(it)).collect();
    random.shuffle(&mut free);
    world.starts = free[..robots.min(free.len())].to_vec();
    let robots = world.starts.len();
    let words = dispatch_words_needed(width, height, robots) * memory_percent / 100;
    let mut memory: Vec<u32> =
        (0..words).map(|_| fastrand::u32(..) >> fastrand::u32(..32)).collect();
    let rule = if following { Following::Allowed } else { Following::Forbidden };
    let map = Map::new(width, height, &bits).unwrap();
    let mut dispatcher = Dispatcher::new(map, &world.starts, rule, &mut memory).unwrap();
    let (goals, leaving, began) = (vec![None; robots], vec![None; robots], vec![0; robots]);
    let (blocked, [ticks, reached, longest]) = (HashSet::new(), [0; 3]);
    let floor =
        &mut Floor { world, free, blocked, goals, leaving, random, ticks, reached, longest, began };
    work(floor, &mut dispatcher)
}

impl Floor {
    pub fn at(&self, robot: usize) -> Cell {
        self.world.starts[robot]
    }

    pub fn any_cell(&mut self) -> Cell {
        self.free[self.random.usize(..self.free.len())]
    }

    pub fn send(&mut self, dispatcher: &mut Dispatcher<'_>, robot: usize, goal: Option<Cell>) {
        dispatcher.set_goal(robot, goal).unwrap();
        (self.goals[robot], self.began[robot]) =
            (goal.filter(|&it| it != self.at(robot)), self.ticks);
    }

    /// Gives each robot that has no goal one of these.
    pub fn hand_out(&mut self, dispatcher: &mut Dispatcher<'_>, stations: &[Cell]) {
        for robot in 0..self.goals.len() {
            if self.goals[robot].is_none() {
                let goal = stations[self.random.usize(..stations.len())];
                self.send(dispatcher, robot, Some(goal));
            }
        }
    }

    pub fn toggle(&mut self, dispatcher: &mut Dispatcher<'_>, cell: Cell) {
        if self.blocked.insert(cell) {
            dispatcher.block(cell).unwrap();
        } else {
            self.blocked.remove(&cell);
            dispatcher.unblock(cell).unwrap();
        }
    }

    /// Says which robots are late. Each move is, and stays so, by this chance.
    pub fn report(&mut self, dispatcher: &mut Dispatcher<'_>, chance: impl Fn(usize) -> f64) {
        for robot in 0..self.goals.len() {
            self.leaving[robot]
                .take_if(|_| self.world.following || self.random.f64() >= chance(robot));
            if self.leaving[robot].is_some() {
                dispatcher.set_late(robot).unwrap();
            }
        }
    }

    /// Ends the tick, and judges its moves and the jobs that are left.
    pub fn commit(&mut self, dispatcher: &mut Dispatcher<'_>) {
        dispatcher.commit();
        self.ticks += 1;
        let (from, to): (_, Vec<Cell>) = (self.world.starts.clone(), dispatcher.cells().collect());
        self.world.goals.clone_from(&to);
        assert!(self.world.is_legal(&[from.clone(), to.clone()]), "{from:?} to {to:?}");
        let held: Vec<Cell> = self.leaving.iter().flatten().copied().collect();
        for robot in 0..to.len() {
            if from[robot] != to[robot] {
                assert!(!self.blocked.contains(&to[robot]) && !held.contains(&to[robot]));
                assert_eq!(self.leaving[robot].replace(from[robot]), None, "a late robot moves");
            }
            if self.goals[robot].is_some() {
                self.longest = self.longest.max(self.ticks - self.began[robot]);
            }
            self.reached += u32::from(self.goals[robot].take_if(|it| *it == to[robot]).is_some());
            match dispatcher.job(robot).unwrap() {
                Job::UnderWay(goal) | Job::Unreachable(goal) => {
                    assert_eq!(self.goals[robot], Some(goal))
                }
                _ => assert_eq!(self.goals[robot], None),
            }
        }
        self.world.starts = to;
    }

    /// The steps between two cells, round the walls and the blocked cells.
    pub fn distance(&self, from: Cell, to: Cell) -> Option<u32> {
        let (mut seen, mut ring, mut steps) = (HashSet::from([from]), vec![from], 0);
        while !ring.is_empty() && !seen.contains(&to) {
            let around = ring.iter().flat_map(|&it| self.world.moves(it));
            ring = around.filter(|it| !self.blocked.contains(it) && seen.insert(*it)).collect();
            steps += 1;
        }
        seen.contains(&to).then_some(steps)
    }

    /// Keeps every robot busy for so many ticks, with so much work in each.
    pub fn run(&mut self, dispatcher: &mut Dispatcher<'_>, ticks: u32, budget: u32, lateness: f64) {
        let stations = self.free.clone();
        for _ in 0..ticks {
            self.hand_out(dispatcher, &stations);
            self.report(dispatcher, |_| lateness);
            dispatcher.step(budget);
            self.commit(dispatcher);
        }
    }
}
