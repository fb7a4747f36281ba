//! A whole state space as an explicit graph, and the true costs in it.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap};
use std::hash::Hash;

use crate::{Fault, Report};

/// The start's place among the nodes, and its class's among the classes.
pub const START: usize = 0;

pub struct Node<S> {
    pub state: S,
    pub is_goal: bool,
    /// Each successor's place among the nodes, and the move's cost.
    pub moves: Vec<(usize, u32)>,
}

pub struct Space<S> {
    pub nodes: Vec<Node<S>>,
}

/// The nodes, grouped as a solver's table sees them: by key, or by canonical form.
pub struct Classes {
    pub of_node: Vec<usize>,
    pub members: Vec<Vec<usize>>,
}

impl<S: Clone + Eq + Hash> Space<S> {
    /// Finds the states breadth-first. No search moves on from a goal, and nor does this, except
    /// from a solved start: there would otherwise be nothing to check.
    pub fn explore(
        start: S,
        max_states: usize,
        is_goal: impl Fn(&S) -> bool,
        successors: impl Fn(&S) -> Result<Vec<(S, u32)>, Fault<S>>,
    ) -> Result<Self, Fault<S>> {
        let node = |state: S| Node { is_goal: is_goal(&state), state, moves: Vec::new() };
        let mut places = HashMap::from([(start.clone(), START)]);
        let mut nodes = vec![node(start)];
        let mut next = START;
        while next < nodes.len() {
            if nodes.len() > max_states {
                return Err(Fault::TooManyStates { limit: max_states });
            }
            if nodes[START].is_goal || !nodes[next].is_goal {
                for (state, cost) in successors(&nodes[next].state)? {
                    let place = *places.entry(state).or_insert_with_key(|state| {
                        nodes.push(node(state.clone()));
                        nodes.len() - 1
                    });
                    nodes[next].moves.push((place, cost));
                }
            }
            next += 1;
        }
        Ok(Self { nodes })
    }
}

impl<S: Clone> Space<S> {
    pub fn state(&self, node: usize) -> S {
        self.nodes[node].state.clone()
    }

    pub fn classes<K: Eq + Hash>(&self, key: impl Fn(&S) -> K) -> Classes {
        let mut by_key = HashMap::new();
        let mut classes = Classes { of_node: Vec::new(), members: Vec::new() };
        for (place, node) in self.nodes.iter().enumerate() {
            let class = *by_key.entry(key(&node.state)).or_insert_with(|| {
                classes.members.push(Vec::new());
                classes.members.len() - 1
            });
            classes.of_node.push(class);
            classes.members[class].push(place);
        }
        classes
    }

    /// The classes to which a node's moves lead, each with its cost. A goal's moves do not matter.
    pub fn class_moves(&self, classes: &Classes, node: usize) -> BTreeSet<(usize, u32)> {
        let Node { moves, is_goal, .. } = &self.nodes[node];
        let moves = moves.iter().filter(|_| !is_goal);
        moves.map(|&(next, cost)| (classes.of_node[next], cost)).collect()
    }

    /// Finds an estimate that is too high, or else reports on the space.
    pub fn check_estimates(
        &self,
        classes: &Classes,
        estimate: impl Fn(&S) -> u32,
    ) -> Result<Report, Fault<S>> {
        let costs = self.costs_to_goal(classes);
        let too_high = self.nodes.iter().zip(&classes.of_node).filter_map(|(node, &class)| {
            let (estimate, cost) = (estimate(&node.state), costs[class]?);
            (u64::from(estimate) > cost).then_some((cost, estimate, &node.state))
        });
        // The state that is nearest to a goal is the easiest one to understand.
        match too_high.min_by_key(|&(cost, ..)| cost) {
            Some((cost, estimate, state)) => {
                Err(Fault::EstimateTooHigh { state: state.clone(), estimate, cost })
            }
            None => Ok(Report { states: classes.members.len(), cost: costs[START] }),
        }
    }

    /// The cost of a cheapest plan from each class, by Dijkstra's algorithm back from the goals.
    fn costs_to_goal(&self, classes: &Classes) -> Vec<Option<u64>> {
        let mut incoming = vec![Vec::new(); classes.members.len()];
        let mut open = BinaryHeap::new();
        for (node, &class) in self.nodes.iter().zip(&classes.of_node) {
            for &(next, cost) in &node.moves {
                incoming[classes.of_node[next]].push((class, u64::from(cost)));
            }
            if node.is_goal {
                open.push(Reverse((0, class)));
            }
        }
        let mut costs = vec![None; classes.members.len()];
        while let Some(Reverse((cost, class))) = open.pop() {
            if costs[class].is_none() {
                costs[class] = Some(cost);
                open.extend(
                    incoming[class].iter().map(|&(from, step)| Reverse((cost + step, from))),
                );
            }
        }
        costs
    }
}
