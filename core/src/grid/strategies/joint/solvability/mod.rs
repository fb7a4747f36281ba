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

#[derive(Default)]
pub struct Solvability {
    cleared: usize,
    /// The robots whose part of the map is known to be solvable.
    decided: SmallSet,
    part: Part,
}

impl Solvability {
    /// Says whether a plan exists.
    #[inline(never)]
    pub fn step(&mut self, graph: &Graph<'_>, work: &mut [u32], fuel: &mut Fuel) -> Poll<bool> {
        let robots = || RobotId::all(graph.robots());
        if robots().any(|robot| graph.solo(robot) == UNREACHED) {
            return Poll::Ready(false);
        }
        let work = &mut work[..graph.vertices() * WORDS_A_VERTEX];
        ready!(fill(work, 0, &mut self.cleared, fuel));
        while let Some(first) = robots().find(|it| !self.decided.contains(it.index())) {
            let is_near = |it: &RobotId| graph.distances(first)[graph.goals[*it]] != UNREACHED;
            let part: SmallSet = robots().filter(is_near).map(RobotId::index).collect();
            let (nodes, root) = (bytemuck::cast_slice_mut(work), graph.goals[first]);
            let tree = &mut Tree { graph, nodes, root };
            if part.count() > 1 && !ready!(self.part.step(tree, part, fuel)) {
                return Poll::Ready(false);
            }
            (self.decided, self.part) = (self.decided.union(part), Part::default());
        }
        Poll::Ready(true)
    }
}

/// Decides one connected part.
#[derive(Default)]
struct Part {
    walk: Walk,
    /// The robot that is being asked whether it can reach its goal.
    robot: usize,
    reach: Reach,
}

impl Part {
    fn step(&mut self, tree: &mut Tree<'_>, robots: SmallSet, fuel: &mut Fuel) -> Poll<bool> {
        let places = |all: &[Vertex]| -> Places { robots.map(|it| all[it]).collect() };
        let Graph { starts, goals, .. } = *tree.graph;
        if tree.size() == 0 {
            ready!(self.walk.step(tree, fuel));
            // Robots that are parked on a tree's leaves block nothing. With a leaf to spare they
            // can be put in any order there, one robot at a time.
            if self.walk.leaves > robots.count() {
                return Poll::Ready(true);
            }
            let is_ring = self.walk.ends_and_forks == 0;
            if !order::is_possible(tree, is_ring, places(starts), places(goals)) {
                return Poll::Ready(false);
            }
        }
        let (starts, goals) = (&places(starts), &places(goals));
        while self.robot < goals.len()
            && ready!(self.reach.step(tree, self.robot, starts, goals, fuel))
        {
            (self.robot, self.reach) = (self.robot + 1, Reach::default());
        }
        Poll::Ready(self.robot == goals.len())
    }
}
