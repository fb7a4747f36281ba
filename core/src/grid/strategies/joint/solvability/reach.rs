//! Whether one robot can reach its goal, if the others are interchangeable.
//!
//! The robot's own vertex splits the map into branches. Interchangeable robots can take any places
//! within a branch, so all that matters is how many are in each. And before the robot stepped on
//! its vertex, those ahead of it could have spread over the other branches in any way that fits.
//!
//! So the search needs only small states: the robot's vertex, the direction that it came from, and
//! the number of others that are that way. It floods those until the robot is on its goal with as
//! many behind it as have their goals there.

use core::task::{Poll, ready};

use super::tree::{Branch, Tree};
use crate::direction::Direction;
use crate::engine::Fuel;
use crate::grid::common::index::SmallSet;
use crate::grid::common::spend;
use crate::grid::strategies::joint::graph::Vertex;

/// A link in the list of vertices to work on is a vertex plus one, or one of these.
const UNLISTED: u32 = 0;
const END: u32 = u32::MAX;

const FUEL_A_VERTEX: Fuel = 2;
const FORGOTTEN_AT_ONCE: usize = 32;

#[derive(Default)]
pub struct Reach {
    forgotten: usize,
    /// The first link of the list. It is `UNLISTED` until the robot has left its start.
    list: u32,
}

/// How many of the places, other than `vertex`, are in the branch there that holds `other`.
fn count_towards(tree: &Tree<'_>, places: &[Vertex], vertex: Vertex, other: Vertex) -> usize {
    let branch = tree.branch(vertex, other);
    places.iter().filter(|&&it| it != vertex && tree.branch(vertex, it) == branch).count()
}

impl Reach {
    pub fn step(
        &mut self,
        tree: &mut Tree<'_>,
        robot: usize,
        starts: &[Vertex],
        goals: &[Vertex],
        fuel: &mut Fuel,
    ) -> Poll<bool> {
        let (goal, others) = (goals[robot], goals.len() as u32 - 1);
        let wanted = |tree: &Tree<'_>, next: Vertex| count_towards(tree, goals, goal, next);
        for nodes in tree.nodes[self.forgotten..].chunks_mut(FORGOTTEN_AT_ONCE) {
            ready!(spend(fuel, FUEL_A_VERTEX));
            nodes.iter_mut().for_each(|it| (it.behind, it.link) = ([SmallSet::EMPTY; 4], UNLISTED));
            self.forgotten += nodes.len();
        }
        if self.list == UNLISTED {
            self.list = END;
            let (start, mut is_home) = (starts[robot], starts[robot] == goal);
            for (direction, next) in tree.graph.neighbours(start) {
                let ahead = count_towards(tree, starts, start, next);
                is_home = is_home && ahead == wanted(tree, next);
                let (branch, ahead) = (tree.branch(start, next), SmallSet::only(ahead));
                self.cross(tree, (start, direction, next), branch, ahead, others);
            }
            if is_home {
                return Poll::Ready(true);
            }
        }
        while self.list != END {
            ready!(spend(fuel, FUEL_A_VERTEX));
            let here = Vertex(self.list - 1);
            self.list = core::mem::replace(&mut tree.nodes[here].link, UNLISTED);
            let behind = tree.node(here).behind;
            let fits = |(way, it): (Direction, _)| behind[way.index()].contains(wanted(tree, it));
            if here == goal && tree.graph.neighbours(here).any(fits) {
                return Poll::Ready(true);
            }
            self.leave(tree, here, others);
        }
        Poll::Ready(false)
    }

    /// Takes every state that was found on a vertex across each of its edges.
    fn leave(&mut self, tree: &mut Tree<'_>, here: Vertex, others: u32) {
        let found = tree.node(here).behind;
        let mut branches = [Branch::default(); 4];
        for (direction, next) in tree.graph.neighbours(here) {
            branches[direction.index()] = tree.branch(here, next);
        }
        for (direction, next) in tree.graph.neighbours(here) {
            let (exit, mut ahead) = (branches[direction.index()], SmallSet::EMPTY);
            for (entry, found) in branches.into_iter().zip(found) {
                if entry == exit {
                    ahead = ahead.union(found);
                    continue;
                }
                for behind in found {
                    // The rest are shared between the exit and the branches that lie aside.
                    let rest = others - behind as u32;
                    let aside = tree.size() - 1 - entry.size - exit.size;
                    let counts = SmallSet::range(rest.saturating_sub(aside), rest.min(exit.size));
                    ahead = ahead.union(counts);
                }
            }
            self.cross(tree, (here, direction, next), exit, ahead, others);
        }
    }

    /// Moves the robot along an edge into `branch`, which holds one of the counts in `ahead`.
    fn cross(
        &mut self,
        tree: &mut Tree<'_>,
        (here, direction, next): (Vertex, Direction, Vertex),
        branch: Branch,
        ahead: SmallSet,
        others: u32,
    ) {
        // The branch is `next`, the vertices beyond it, and those that will then be behind it.
        let beyond = tree.size() - 1 - tree.branch(next, here).size;
        let passed = branch.size - 1 - beyond;
        // On a cycle, robots that follow one another can turn as one, and need no empty cell.
        let most_passed = passed + u32::from(tree.graph.following && passed > 0);
        let counts = |ahead: u32| {
            SmallSet::range(others - ahead.min(beyond), others - ahead.saturating_sub(most_passed))
        };
        let behind = ahead.map(|it| counts(it as u32)).fold(SmallSet::EMPTY, SmallSet::union);
        let node = &mut tree.nodes[next];
        let known = &mut node.behind[direction.opposite().index()];
        if behind.without(*known) != SmallSet::EMPTY {
            *known = known.union(behind);
            if node.link == UNLISTED {
                (node.link, self.list) = (self.list, next.0 + 1);
            }
        }
    }
}
