//! Decides whether any plan exists, since deepening would never end without one.
//!
//! This is pebble motion on graphs (Kornhauser, Miller and Spirakis 1984; with rotations, Yu and
//! Rus 2013). Each connected part of the map is judged by itself. Every robot in it must be able
//! to reach its goal, and leave the others on their goals too if those were interchangeable
//! ([`reach`]). Robots that can trade places at all can then be put in any order, except on a
//! ring or with at most one cell to spare ([`order`]).

mod order;
mod reach;
mod tree;

use core::task::{Poll, ready};

use super::graph::{Graph, UNREACHED, Vertex};
use crate::engine::Fuel;
use crate::grid::common::fill;
use crate::grid::common::index::{RobotId, SmallSet};
use reach::Reach;
use tree::{Node, Tree, Walk};

pub const WORDS_A_VERTEX: usize = size_of::<Node>() / size_of::<u32>();

/// The starts or goals of the robots in one connected part.
type Places = heapless::Vec<Vertex, { crate::grid::MAX_ROBOTS }>;

enum Phase {
    /// Picks the next part that has robots.
    Pick,
    Forget {
        done: usize,
    },
    /// Builds the part's depth-first tree.
    Span(Walk),
    /// Asks, of each robot in the part, whether it can reach its goal.
    Reach {
        robot: usize,
        reach: Reach,
    },
}

pub struct Solvability {
    /// The robots whose part of the map is decided or being decided.
    picked: SmallSet,
    /// The robots in the part being decided.
    part: SmallSet,
    phase: Phase,
}

impl Solvability {
    pub const START: Self =
        Self { picked: SmallSet::EMPTY, part: SmallSet::EMPTY, phase: Phase::Pick };

    /// Says whether a plan exists.
    #[inline(never)]
    pub fn step(&mut self, graph: &Graph<'_>, work: &mut [u32], fuel: &mut Fuel) -> Poll<bool> {
        let work = &mut work[..graph.vertices() * WORDS_A_VERTEX];
        while *fuel > 0 {
            let places = |all: &[Vertex]| -> Places { self.part.map(|it| all[it]).collect() };
            let (starts, goals) = (places(graph.starts), places(graph.goals));
            match &mut self.phase {
                Phase::Pick => {
                    *fuel -= 1;
                    let robots = || RobotId::all(graph.robots());
                    let Some(first) = robots().find(|it| !self.picked.contains(it.index())) else {
                        return Poll::Ready(true);
                    };
                    if robots().any(|robot| graph.solo(robot) == UNREACHED) {
                        return Poll::Ready(false);
                    }
                    let is_near =
                        |it: &RobotId| graph.distances(first)[graph.goals[*it]] != UNREACHED;
                    self.part = robots().filter(is_near).map(RobotId::index).collect();
                    self.picked = self.picked.union(self.part);
                    if self.part.count() > 1 {
                        self.phase = Phase::Forget { done: 0 };
                    }
                }
                Phase::Forget { done } => {
                    ready!(fill(work, 0, done, fuel));
                    self.phase = Phase::Span(Walk::new(goals[0]));
                }
                Phase::Span(walk) => {
                    let mut tree = Tree::new(graph, work, goals[0]);
                    ready!(walk.step(&mut tree, fuel));
                    // Robots that are parked on a tree's leaves block nothing. With a leaf to
                    // spare they can be put in any order there, one robot at a time.
                    if walk.leaves() > goals.len() {
                        self.phase = Phase::Pick;
                    } else if order::is_possible(&tree, walk.is_ring(), starts, goals) {
                        self.phase = Phase::Reach { robot: 0, reach: Reach::START };
                    } else {
                        return Poll::Ready(false);
                    }
                }
                Phase::Reach { robot, .. } if *robot == goals.len() => self.phase = Phase::Pick,
                Phase::Reach { robot, reach } => {
                    let mut tree = Tree::new(graph, work, goals[0]);
                    if !ready!(reach.step(&mut tree, *robot, &starts, &goals, fuel)) {
                        return Poll::Ready(false);
                    }
                    (*robot, *reach) = (*robot + 1, Reach::START);
                }
            }
        }
        Poll::Pending
    }
}
