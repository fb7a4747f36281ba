//! Plans for a crew whose task is solvable, by independence detection (Standley 2010).
//!
//! A *group* of the robots is searched jointly, as if the others were not there, which gives a
//! lower bound. The others are then routed around it one at a time, within that bound. If they all
//! fit, the plan is shortest. A robot that does not fit goes first next time, and if that does not
//! help it joins the group. At worst the group is everyone.

use super::group::Group;
use super::paths::Paths;
use super::route::Route;
use super::{move_forward, useful_weight};
use crate::engine::Fuel;
use crate::grid::MAX_ROBOTS;
use crate::grid::action::Action;
use crate::grid::graph::{Graph, UNREACHED};
use crate::grid::index::{RobotId, SmallSet};
use crate::grid::joint::is_narrow;
use crate::grid::problem::MAX_STEPS;
use crate::{Options, Stats, Status};

/// How often a robot may go to the front before it joins the group.
const PROMOTIONS: u8 = 3;

enum Phase {
    Begin,
    Joint,
    /// Makes room for the paths, once the group has a plan of this cost.
    Reserve {
        cost: u32,
    },
    /// Puts the group on its starts at time 0, and on its goals at every other time.
    Park {
        time: u16,
    },
    /// Writes the group's plan over that. So many of its moves and steps are written.
    Copy {
        moves: usize,
        steps: u16,
    },
    /// Routes the robot after the first `placed` singles.
    Fit {
        placed: usize,
        route: Route,
    },
    /// Drops last steps in which nobody moves.
    Trim {
        is_tidy: bool,
    },
    /// Routes each robot again, until the last `settled` in a row are all of them and none has
    /// found a better route.
    Tidy {
        settled: usize,
        route: Route,
    },
    /// Turns the paths into actions, from the last step back to this one.
    Publish {
        time: u16,
    },
}

/// A robot outside the group.
#[derive(Clone, Copy)]
struct Single {
    robot: RobotId,
    promotions: u8,
}

pub(super) struct Team {
    options: Options,
    phase: Phase,
    group: Group,
    /// In the order of routing.
    singles: heapless::Vec<Single, MAX_ROBOTS>,
    /// A lower bound that needs no search.
    known: u32,
    /// The paths are the last so many words of the memory.
    path_words: usize,
    deadline: u16,
    routing: Stats,
}

impl Team {
    /// Any plan within `known` steps is accepted.
    pub fn new(known: u32, options: Options) -> Self {
        Self {
            options,
            phase: Phase::Begin,
            group: Group::new(options),
            singles: heapless::Vec::new(),
            known,
            path_words: 0,
            deadline: 0,
            routing: Stats::default(),
        }
    }

    pub fn learn_solo_distances(&mut self, graph: &Graph<'_>) {
        let solos = RobotId::all(graph.robots()).map(|robot| graph.solo(robot));
        self.known = solos.filter(|&it| it != UNREACHED).map(u32::from).fold(self.known, u32::max);
    }

    pub fn lower_bound(&self) -> u32 {
        self.known.max(self.group.lower_bound())
    }

    pub fn stats(&self) -> Stats {
        self.group.stats().then(self.routing)
    }

    /// Works as the fuel allows. It leaves fuel only when it is over, or to pause.
    pub fn step(&mut self, graph: &Graph<'_>, work: &mut [u32], fuel: &mut Fuel) -> Status {
        let (robots, words) = (graph.robots(), work.len());
        while *fuel > 0 {
            let (scratch, path_words) = work.split_at_mut(words - self.path_words);
            let mut paths = Paths {
                vertices: bytemuck::cast_slice_mut(path_words),
                robots,
                deadline: self.deadline,
            };
            match &mut self.phase {
                Phase::Begin => self.begin(graph),
                Phase::Joint => match self.group.step(graph, work, fuel) {
                    Status::Solved { cost, .. } => self.phase = Phase::Reserve { cost },
                    other => return other,
                },
                &mut Phase::Reserve { cost } => {
                    let rows = (words - self.group.plan_words(graph)) / robots;
                    let (lower, rows) = (self.lower_bound(), rows.min(MAX_STEPS as usize + 1));
                    let deadline =
                        useful_weight(self.options, lower, rows).inflate(lower).max(cost);
                    if deadline > MAX_STEPS {
                        return Status::OutOfDepth;
                    }
                    if deadline as usize >= rows {
                        return Status::OutOfMemory;
                    }
                    self.deadline = deadline as u16;
                    self.path_words = (deadline as usize + 1) * robots;
                    self.phase = Phase::Park { time: 0 };
                }
                Phase::Park { time } if *time <= self.deadline => {
                    let ends = if *time == 0 { graph.starts } else { graph.goals };
                    self.group
                        .members
                        .iter()
                        .for_each(|&robot| paths.set(*time, robot, ends[robot]));
                    (*time, *fuel) = (*time + 1, *fuel - 1);
                }
                Phase::Park { .. } => self.phase = Phase::Copy { moves: 0, steps: 0 },
                Phase::Copy { moves, steps } => {
                    match self.group.write_move(graph, scratch, (*moves, *steps), &mut paths) {
                        Some(later) => {
                            *fuel -= Fuel::from(later - *steps);
                            (*moves, *steps) = (*moves + 1, later);
                        }
                        None => self.fit(0),
                    }
                }
                Phase::Fit { placed, route } => {
                    let placed = *placed;
                    match route.step(graph, &mut paths, scratch, &mut self.routing, fuel) {
                        Some(true) => self.fit(placed + 1),
                        Some(false) => self.did_not_fit(graph, placed),
                        None => {}
                    }
                }
                Phase::Trim { .. }
                    if self.deadline > 0 && paths.at(self.deadline - 1) == graph.goals =>
                {
                    self.deadline -= 1;
                    *fuel -= 1;
                }
                Phase::Trim { is_tidy: false } => self.tidy(RobotId(0), 0, robots),
                Phase::Trim { is_tidy: true } => {
                    self.phase = Phase::Publish { time: self.deadline }
                }
                Phase::Tidy { settled, route } => {
                    // Tidying is no part of the search for a plan, so its nodes are not counted.
                    let mut stats = Stats::default();
                    if let Some(is_better) =
                        route.step(graph, &mut paths, scratch, &mut stats, fuel)
                    {
                        let next = RobotId::new((route.robot.index() + 1) % robots);
                        let settled = if is_better { 1 } else { *settled + 1 };
                        self.routing.memory_bytes =
                            self.routing.memory_bytes.max(stats.memory_bytes);
                        self.tidy(next, settled, robots);
                    }
                }
                Phase::Publish { time: 0 } => {
                    let cost = u32::from(self.deadline);
                    return Status::Solved { cost, optimal: cost <= self.lower_bound() };
                }
                Phase::Publish { time } => {
                    publish(graph, paths, *time);
                    (*time, *fuel) = (*time - 1, *fuel - 1);
                }
            }
        }
        Status::Running
    }

    fn begin(&mut self, graph: &Graph<'_>) {
        let robots = RobotId::all(graph.robots());
        // On so small a map, three are searched together sooner than they are tried apart.
        // And in a crowd, a part of the robots has far more room, and so more states, than all have.
        let is_crowd = graph.vertices() - graph.robots() <= graph.robots() / 2;
        if is_narrow(graph.robots(), graph.vertices()) || is_crowd {
            robots.for_each(|robot| self.group.add(graph, robot, self.known));
            self.phase = Phase::Joint;
            return;
        }
        // The robots with the least time to spare go first.
        for robot in robots {
            self.singles.extend([Single { robot, promotions: 0 }]);
            move_forward(&mut self.singles, |other| graph.solo(other.robot) < graph.solo(robot));
        }
        self.phase = Phase::Reserve { cost: 0 };
    }

    /// Routes the next single robot, after `placed` of them.
    fn fit(&mut self, placed: usize) {
        let singles = self.singles[..placed].iter().map(|single| &single.robot);
        let others = singles.chain(&self.group.members).map(|robot| robot.index()).collect();
        self.phase = match self.singles.get(placed) {
            Some(single) => Phase::Fit { placed, route: Route::first(single.robot, others) },
            None => Phase::Trim { is_tidy: false },
        };
    }

    fn did_not_fit(&mut self, graph: &Graph<'_>, placed: usize) {
        let Single { robot, promotions } = self.singles[placed];
        if placed > 0 && promotions < PROMOTIONS {
            self.singles[placed].promotions += 1;
            move_forward(&mut self.singles[..=placed], |_| true);
            self.fit(0);
        } else {
            self.singles.retain(|single| single.robot != robot);
            self.singles.iter_mut().for_each(|single| single.promotions = 0);
            self.group.add(graph, robot, self.lower_bound());
            self.phase = Phase::Joint;
        }
    }

    fn tidy(&mut self, robot: RobotId, settled: usize, robots: usize) {
        let others: SmallSet = (0..robots).filter(|&other| other != robot.index()).collect();
        self.phase = if settled == robots {
            Phase::Trim { is_tidy: true }
        } else {
            Phase::Tidy { settled, route: Route::better(robot, others) }
        };
    }
}

/// Writes the actions of the step that ends at `time` to their place at the end of the memory. An
/// action is smaller than a vertex, so going backwards this overwrites no row that is still needed.
fn publish(graph: &Graph<'_>, paths: Paths<'_>, time: u16) {
    let mut row = [Action::WAIT; MAX_ROBOTS];
    for (action, (&from, &to)) in row.iter_mut().zip(paths.at(time - 1).iter().zip(paths.at(time)))
    {
        *action = graph.action(from, to);
    }
    let actions: &mut [Action] = bytemuck::cast_slice_mut(paths.vertices);
    let first = actions.len() - (usize::from(paths.deadline - time) + 1) * paths.robots;
    actions[first..][..paths.robots].copy_from_slice(&row[..paths.robots]);
}
