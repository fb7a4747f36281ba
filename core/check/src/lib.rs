//! Checks a [`Domain`] against the rules that the engine relies on, in your host tests.
//!
//! [`check`] visits every state of a small instance, and names one where a rule is broken.
//!
//! ```
//! use tinyida::{Domain, Limit, Next};
//! use tinyida_check::{Fault, check};
//!
//! /// Count down to zero, by two where possible. The estimate forgets that.
//! struct Countdown;
//!
//! impl Domain for Countdown {
//!     type State = u32;
//!     type Key = u32;
//!     type Cursor = u32;
//!     type Move = ();
//!     fn key(&self, left: &u32) -> u32 { *left }
//!     fn is_goal(&self, left: &u32) -> bool { *left == 0 }
//!     fn estimate(&self, left: &u32) -> u32 { *left }
//!     fn advance(&self, left: &mut u32, tried: &mut u32, _: &mut Limit) -> Next {
//!         if std::mem::replace(tried, 1) == 1 {
//!             return Next::Done;
//!         }
//!         *left = left.saturating_sub(2);
//!         Next::Moved { cost: 1 }
//!     }
//!     fn undo(&self, left: &mut u32, before: u32, _: &u32) { *left = before }
//!     fn describe(&self, _: u32, _: &u32) {}
//! }
//!
//! let fault = check(&Countdown, 2, 100).unwrap_err();
//! assert!(matches!(fault, Fault::EstimateTooHigh { state: 2, estimate: 2, cost: 1 }));
//! ```

#![forbid(unsafe_code)]

mod fault;
mod moves;

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashMap};
use std::hash::Hash;

pub use fault::Fault;
use tinyida::{Domain, Repeats};

/// What [`check`] found in a domain that keeps the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The keys that can be reached: a table of this many entries holds them all.
    pub states: usize,
    /// The cost of a cheapest plan, if there is one.
    pub cost: Option<u64>,
}

struct Node<S> {
    state: S,
    /// Each successor's index, and the move's cost.
    moves: Vec<(usize, u32)>,
}

/// Explores everything that `start` can reach, up to `max_states` states.
///
/// # Errors
/// The first broken rule, with the state that shows it.
pub fn check<D>(domain: &D, start: D::State, max_states: usize) -> Result<Report, Fault<D::State>>
where
    D: Domain<State: Clone + Eq + Hash>,
{
    let nodes = explore(domain, start, max_states)?;
    let states = check_keys(domain, &nodes)?;
    let costs = costs_to_goal(domain, &nodes);
    // The cheapest state is the easiest one to understand.
    let too_high = nodes.iter().zip(&costs).filter_map(|(node, &cost)| {
        let (estimate, cost) = (domain.estimate(&node.state), cost?);
        (u64::from(estimate) > cost).then_some((cost, estimate, &node.state))
    });
    match too_high.min_by_key(|&(cost, ..)| cost) {
        Some((cost, estimate, state)) => {
            Err(Fault::EstimateTooHigh { state: state.clone(), estimate, cost })
        }
        None => Ok(Report { states, cost: costs[0] }),
    }
}

fn explore<D>(
    domain: &D,
    start: D::State,
    most: usize,
) -> Result<Vec<Node<D::State>>, Fault<D::State>>
where
    D: Domain<State: Clone + Eq + Hash>,
{
    let mut indexes = HashMap::from([(start.clone(), 0)]);
    let mut nodes = vec![Node { state: start, moves: Vec::new() }];
    let mut next = 0;
    while let Some(node) = nodes.get(next) {
        if nodes.len() > most {
            return Err(Fault::TooManyStates { limit: most });
        }
        // The engine never moves on from a goal.
        let is_goal = domain.is_goal(&node.state);
        for (state, cost) in if is_goal { Vec::new() } else { moves::checked(domain, &node.state)? }
        {
            let index = *indexes.entry(state).or_insert_with_key(|state| {
                nodes.push(Node { state: state.clone(), moves: Vec::new() });
                nodes.len() - 1
            });
            nodes[next].moves.push((index, cost));
        }
        next += 1;
    }
    Ok(nodes)
}

/// States may share a key only if the table cannot tell them apart. Gives the number of keys.
fn check_keys<D>(domain: &D, nodes: &[Node<D::State>]) -> Result<usize, Fault<D::State>>
where
    D: Domain<State: Clone>,
{
    let key = |index: usize| -> u64 { domain.key(&nodes[index].state).into() };
    let moves = |index: usize| -> BTreeSet<(u64, u32)> {
        nodes[index].moves.iter().map(|&(next, cost)| (key(next), cost)).collect()
    };
    let mut parents = vec![BTreeSet::new(); nodes.len()];
    let mut sharing: HashMap<u64, Vec<usize>> = HashMap::new();
    for (index, node) in nodes.iter().enumerate() {
        sharing.entry(key(index)).or_default().push(index);
        for &(next, _) in &node.moves {
            parents[next].insert(key(index));
        }
    }
    for (index, node) in nodes.iter().enumerate() {
        let own = moves(index);
        for &other in sharing[&key(index)].iter().filter(|&&other| other != index) {
            let pair = || (nodes[other].state.clone(), node.state.clone());
            let missing: Vec<(u64, u32)> = moves(other).difference(&own).copied().collect();
            // Leaving out the move back is safe only where there is one parent to go back to.
            let goes_back =
                |&(to, _): &(u64, u32)| index > 0 && parents[index] == BTreeSet::from([to]);
            if domain.is_goal(&node.state) != domain.is_goal(&nodes[other].state)
                || (D::REPEATS != Repeats::Unchecked && !missing.iter().all(goes_back))
            {
                let (first, second) = pair();
                return Err(Fault::SharedKey { first, second });
            }
            if D::REPEATS == Repeats::Learned && !missing.is_empty() {
                return Err(Fault::MovesDependOnHistory { state: pair().1 });
            }
        }
    }
    Ok(sharing.len())
}

/// Dijkstra's algorithm, backwards from every goal, over keys: all states with one key cost alike.
fn costs_to_goal<D: Domain>(domain: &D, nodes: &[Node<D::State>]) -> Vec<Option<u64>> {
    let keys: Vec<u64> = nodes.iter().map(|node| domain.key(&node.state).into()).collect();
    let mut incoming: HashMap<u64, Vec<(u64, u32)>> = HashMap::new();
    let mut open = BinaryHeap::new();
    for (node, &key) in nodes.iter().zip(&keys) {
        for &(next, cost) in &node.moves {
            incoming.entry(keys[next]).or_default().push((key, cost));
        }
        open.extend(domain.is_goal(&node.state).then_some(Reverse((0, key))));
    }
    let mut costs: HashMap<u64, u64> = HashMap::new();
    while let Some(Reverse((cost, key))) = open.pop() {
        costs.entry(key).or_insert_with(|| {
            let before = incoming.get(&key).into_iter().flatten();
            open.extend(before.map(|&(before, step)| Reverse((cost + u64::from(step), before))));
            cost
        });
    }
    keys.iter().map(|key| costs.get(key).copied()).collect()
}
