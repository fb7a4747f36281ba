//! Plans for all the robots of a solvable problem.
//!
//! A group is searched jointly, as if alone, which gives a lower bound. The rest are then routed
//! around it one at a time within that bound; if they all fit, the plan is shortest. A robot that
//! does not fit goes first next time, and if that does not help it joins the group. At worst the
//! group is everyone. Last, each robot is routed again until none can save a move.

use super::MAX_ROBOTS;
use super::graph::Graph;
use super::group::Group;
use super::route::{Paths, Route};
use crate::engine::Fuel;
use crate::{Options, Stats, Status};

/// How often a robot may go to the front before it joins the group.
const PROMOTIONS: u8 = 3;

/// Times are 16 bits, with room to count past the last.
const MAX_STEPS: usize = 65_000;

enum Phase {
    Begin,
    Joint,
    /// Makes room for the paths, once the group has a plan of this cost.
    Reserve {
        cost: u32,
    },
    Copy {
        time: u16,
    },
    Fit {
        placed: usize,
        route: Route,
    },
    /// Drops last steps in which nobody moves.
    Trim {
        tidied: bool,
    },
    /// `settled` robots in a row could not save a move.
    Tidy {
        robot: usize,
        settled: usize,
        route: Route,
    },
}

pub(super) struct Team {
    options: Options,
    phase: Phase,
    group: Group,
    /// The robots outside the group in the order of routing, each with its promotions.
    singles: heapless::Vec<(u8, u8), MAX_ROBOTS>,
    longest_solo: u32,
    /// The paths are the last so many words of the memory.
    path_words: usize,
    deadline: u16,
    routing: Stats,
}

impl Team {
    pub fn new(options: Options) -> Self {
        Self {
            options,
            phase: Phase::Begin,
            group: Group::new(options),
            singles: heapless::Vec::new(),
            longest_solo: 0,
            path_words: 0,
            deadline: 0,
            routing: Stats::default(),
        }
    }

    /// Notes the bound that holds before any search.
    pub fn learn_solo_distances(&mut self, graph: &Graph<'_>) {
        let solos = (0..graph.robots()).map(|robot| graph.solo(robot));
        self.longest_solo = solos.filter(|&it| it < u16::MAX).fold(0, u16::max).into();
    }

    pub fn lower_bound(&self) -> u32 {
        self.longest_solo.max(self.group.lower_bound())
    }

    pub fn stats(&self, graph_cells: usize) -> Stats {
        self.group.stats(graph_cells).then(self.routing)
    }

    /// Every robot's cell at each step of a finished plan.
    pub fn paths<'m>(&self, memory: &'m [u32], robots: usize) -> &'m [u32] {
        &memory[memory.len() - self.path_words..][..(usize::from(self.deadline) + 1) * robots]
    }

    /// Works as the fuel allows. It leaves fuel only when it is over, or to pause.
    pub fn step(&mut self, graph: &Graph<'_>, work: &mut [u32], fuel: &mut Fuel) -> Status {
        let (robots, words) = (graph.robots(), work.len());
        while *fuel > 0 {
            let (scratch, cells) = work.split_at_mut(words - self.path_words);
            let mut paths = Paths { cells, robots, deadline: self.deadline };
            match &mut self.phase {
                Phase::Begin if robots == 3 && graph.cells() <= 256 => {
                    // On so small a map, three are searched together sooner than they are tried apart.
                    (0..robots as u8)
                        .for_each(|it| self.group.add(graph, it, self.longest_solo, words));
                    self.phase = Phase::Joint;
                }
                Phase::Begin => {
                    self.singles = (0..robots as u8).map(|robot| (robot, 0)).collect();
                    sort_by_longest_solo(&mut self.singles, graph);
                    self.phase = Phase::Reserve { cost: 0 };
                }
                Phase::Joint => match self.group.step(graph, work, fuel) {
                    Status::Solved { cost, .. } => self.phase = Phase::Reserve { cost },
                    other => return other,
                },
                &mut Phase::Reserve { cost } => {
                    let rows = (words - self.group.plan_words(graph)) / robots;
                    let (lower, most) = (self.lower_bound(), rows.min(MAX_STEPS + 1) as u32);
                    let allowed = self
                        .options
                        .weight
                        .min(crate::Weight::LARGEST_USEFUL)
                        .keeping_within(2 * lower, most)
                        .inflate(lower);
                    if allowed.max(cost) >= most {
                        return Status::OutOfDepth;
                    }
                    self.deadline = allowed.max(cost) as u16;
                    self.path_words = (usize::from(self.deadline) + 1) * robots;
                    self.phase = Phase::Copy { time: 0 };
                }
                Phase::Copy { time } if *time <= self.deadline => {
                    let cells = if *time > 0 { self.group.replay(graph, scratch) } else { None };
                    let ends = if *time > 0 { graph.goals } else { graph.starts };
                    for (member, &robot) in self.group.robots.iter().enumerate() {
                        let cell = cells.as_ref().map_or(ends[usize::from(robot)], |it| it[member]);
                        paths.set(*time, robot.into(), cell);
                    }
                    *time += 1;
                    *fuel -= 1;
                }
                Phase::Copy { .. } => self.fit(0),
                Phase::Fit { placed, route } => {
                    let placed = *placed;
                    match route.step(graph, &mut paths, scratch, &mut self.routing, fuel) {
                        Some(true) => self.fit(placed + 1),
                        Some(false) => self.did_not_fit(graph, placed, words),
                        None => {}
                    }
                }
                Phase::Trim { .. }
                    if self.deadline > 0 && paths.at(self.deadline - 1) == graph.goals =>
                {
                    self.deadline -= 1;
                    *fuel -= 1;
                }
                Phase::Trim { tidied: false } => self.tidy(0, 0, robots),
                Phase::Trim { tidied: true } => {
                    let cost = u32::from(self.deadline);
                    return Status::Solved { cost, optimal: cost <= self.lower_bound() };
                }
                Phase::Tidy { robot, settled, route } => {
                    // Tidying is no part of the search for a plan, so its nodes are not counted.
                    let mut stats = Stats::default();
                    if let Some(saved) = route.step(graph, &mut paths, scratch, &mut stats, fuel) {
                        let (robot, settled) = (*robot + 1, if saved { 1 } else { *settled + 1 });
                        self.routing.memory_bytes =
                            self.routing.memory_bytes.max(stats.memory_bytes);
                        self.tidy(robot % robots, settled, robots);
                    }
                }
            }
        }
        Status::Running
    }

    /// Routes the next single robot, after `placed` of them.
    fn fit(&mut self, placed: usize) {
        let singles = self.singles[..placed].iter().map(|(robot, _)| robot);
        let planned = singles.chain(&self.group.robots).fold(0, |set, robot| set | 1 << robot);
        self.phase = match self.singles.get(placed) {
            Some(&(robot, _)) => Phase::Fit { placed, route: Route::new(robot.into(), planned) },
            None => Phase::Trim { tidied: false },
        };
    }

    fn did_not_fit(&mut self, graph: &Graph<'_>, placed: usize, words: usize) {
        let (robot, promotions) = self.singles.remove(placed);
        if placed > 0 && promotions < PROMOTIONS {
            let _ = self.singles.insert(0, (robot, promotions + 1));
            self.fit(0);
        } else {
            self.singles.iter_mut().for_each(|single| single.1 = 0);
            self.group.add(graph, robot, self.lower_bound(), words);
            self.phase = Phase::Joint;
        }
    }

    fn tidy(&mut self, robot: usize, settled: usize, robots: usize) {
        let everyone = ((1u32 << robots) - 1) as u16;
        self.phase = if settled == robots {
            Phase::Trim { tidied: true }
        } else {
            Phase::Tidy { robot, settled, route: Route::new(robot, everyone) }
        };
    }
}

/// The robots with the least time to spare go first. The library's sorts recurse.
fn sort_by_longest_solo(singles: &mut [(u8, u8)], graph: &Graph<'_>) {
    for end in 1..singles.len() {
        let solo = graph.solo(singles[end].0.into());
        let place = singles[..end].iter().take_while(|it| graph.solo(it.0.into()) >= solo).count();
        singles[place..=end].rotate_right(1);
    }
}
