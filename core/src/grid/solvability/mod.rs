//! Decides whether any plan exists, since deepening would never end without one.
//!
//! This is pebble motion on graphs (Kornhauser, Miller and Spirakis 1984; with rotations, Yu and
//! Rus 2013). In each connected part of the map, every robot must be able to reach its goal with
//! the others arranged as they must end, were they all alike ([`reach`]). Robots that can trade
//! places at all can then be put in any order, except on a ring or with at most one cell to spare
//! ([`order`]).

mod order;
mod reach;
mod tree;

use super::graph::{Graph, UNREACHED};
use crate::bits::members;
use crate::engine::{Fuel, fill_sliced};
use reach::Reach;
use tree::{Node, Tree, Walk};

pub(super) const WORDS_A_CELL: usize = size_of::<Node>() / 4;

/// The starts or goals of the robots in one connected part.
type Places = heapless::Vec<u32, { super::MAX_ROBOTS }>;

enum Phase {
    Pick,
    Forget { done: usize },
    Span(Walk),
    Reach { member: usize, reach: Reach },
}

pub(super) struct Solvability {
    /// Robots whose part of the map is decided or being decided.
    picked: u16,
    /// The robots in the part being decided.
    part: u16,
    phase: Phase,
}

impl Solvability {
    pub const START: Self = Self { picked: 0, part: 0, phase: Phase::Pick };

    /// Works as the fuel allows, and gives the answer once it has it.
    #[inline(never)]
    pub fn step(&mut self, graph: &Graph<'_>, work: &mut [u32], fuel: &mut Fuel) -> Option<bool> {
        let work = &mut work[..graph.cells() * WORDS_A_CELL];
        while *fuel > 0 {
            let places = |all: &[u32]| -> Places {
                members(self.part).map(|robot| all[usize::from(robot)]).collect()
            };
            let (starts, goals) = (places(graph.starts), places(graph.goals));
            match &mut self.phase {
                Phase::Pick => {
                    *fuel -= 1;
                    let first = self.picked.trailing_ones() as usize;
                    if first == graph.robots() {
                        return Some(true);
                    }
                    if (0..graph.robots()).any(|robot| graph.solo(robot) == UNREACHED) {
                        return Some(false);
                    }
                    let reaches = |cell: u32| graph.distance(first, cell) != UNREACHED;
                    let goals = graph.goals.iter().rev();
                    self.part = goals.fold(0, |part, &goal| part << 1 | u16::from(reaches(goal)));
                    self.picked |= self.part;
                    if !self.part.is_power_of_two() {
                        self.phase = Phase::Forget { done: 0 };
                    }
                }
                Phase::Forget { done } => {
                    if fill_sliced(work, 0, done, fuel) {
                        self.phase = Phase::Span(Walk::new(goals[0]));
                    }
                }
                Phase::Span(walk) => {
                    let mut tree = Tree::new(graph, work, goals[0]);
                    if walk.step(&mut tree, fuel) {
                        if !order::is_possible(&tree, walk.is_ring(), starts, goals) {
                            return Some(false);
                        }
                        self.phase = Phase::Reach { member: 0, reach: Reach::START };
                    }
                }
                Phase::Reach { member, .. } if *member == goals.len() => self.phase = Phase::Pick,
                Phase::Reach { member, reach } => {
                    let mut tree = Tree::new(graph, work, goals[0]);
                    if !reach.step(&mut tree, *member, &starts, &goals, fuel)? {
                        return Some(false);
                    }
                    (*member, *reach) = (*member + 1, Reach::START);
                }
            }
        }
        None
    }
}
