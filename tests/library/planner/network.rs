//! Random directed graphs as puzzles, and Dijkstra's algorithm on them.

use std::collections::BTreeSet;
use std::marker::PhantomData;

use fastrand::Rng;
use tinyida::{PlainState, Puzzle};

/// A state of some width that stands for a node. The number is in the last of its words.
pub trait Numbered: PlainState {
    fn of(node: usize) -> Self;
    fn node(self) -> usize;
}

macro_rules! numbered {
    ($($integer:ty),*) => {$(
        impl Numbered for $integer {
            fn of(node: usize) -> Self {
                (node as Self).swap_bytes()
            }

            fn node(self) -> usize {
                self.swap_bytes() as usize
            }
        }
    )*};
}

numbered!(u32, u64, u128);

impl Numbered for [u32; 5] {
    fn of(node: usize) -> Self {
        [0, u32::MAX, 0, 0, node as u32]
    }

    fn node(self) -> usize {
        self[4] as usize
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub cost: u32,
}

/// The start is node 0. Each run of `copies` nodes is one class of symmetric states.
#[derive(Debug)]
pub struct Network<S> {
    /// A move is `first_move` plus a place in this list.
    edges: Vec<Edge>,
    /// The places of each node's edges.
    outgoing: Vec<Vec<usize>>,
    goals: Vec<bool>,
    pub estimates: Vec<u32>,
    copies: usize,
    first_move: u32,
    /// If detours are left out, the distance from each node to each other.
    distances: Option<Vec<Vec<Option<u64>>>>,
    state: PhantomData<S>,
}

impl<S: Numbered> Network<S> {
    /// A graph with no symmetry, no estimate and no pruning, from `(from, to, cost)`.
    pub fn new(nodes: usize, edges: &[(usize, usize, u32)], goals: &[usize]) -> Self {
        let mut outgoing = vec![Vec::new(); nodes];
        edges.iter().enumerate().for_each(|(place, edge)| outgoing[edge.0].push(place));
        Self {
            edges: edges.iter().map(|&(from, to, cost)| Edge { from, to, cost }).collect(),
            outgoing,
            goals: (0..nodes).map(|node| goals.contains(&node)).collect(),
            estimates: vec![0; nodes],
            copies: 1,
            first_move: 0,
            distances: None,
            state: PhantomData,
        }
    }

    pub fn random(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        // A small graph is dense, so its frontier is wide. A large one is a band, with long plans.
        let (classes, reach, degree): (usize, usize, usize) = match rng.u8(..3) {
            0 => (rng.usize(1..10), 10, 6),
            1 => (rng.usize(10..24), 6, 3),
            _ => (rng.usize(24..60), 2, 2),
        };
        let copies = rng.usize(1..=3);
        let costs = [1..=1, 0..=1, 0..=9, 1..=50_000][rng.usize(..4)].clone();
        let mut edges = Vec::new();
        for class in 0..classes {
            let nearby = class.saturating_sub(reach)..classes.min(class + reach + 1);
            let mut targets: Vec<_> =
                (0..rng.usize(..=degree)).map(|_| rng.usize(nearby.clone())).collect();
            targets
                .extend((class + 1 < classes && rng.usize(..8 * classes) > 0).then_some(class + 1));
            for target in targets {
                let (twist, cost) = (rng.usize(..copies), rng.u32(costs.clone()));
                let twisted = |copy| target * copies + (copy + twist) % copies;
                edges.extend((0..copies).map(|copy| (class * copies + copy, twisted(copy), cost)));
            }
        }
        // Symmetric states then list their moves in different orders.
        rng.shuffle(&mut edges);
        let goal_classes = [classes - 1, rng.usize(classes / 2..classes)];
        let goal_classes = &goal_classes[..[0, 1, 1, 2][rng.usize(..4)]];
        let nodes = classes * copies;
        let goals: Vec<_> = (0..nodes).filter(|it| goal_classes.contains(&(it / copies))).collect();

        let mut network = Self { copies, ..Self::new(nodes, &edges, &goals) };
        network.first_move = [0, 0, 0, 1 << 20][rng.usize(..4)];
        network.distances = rng.bool().then(|| (0..nodes).map(|it| network.dijkstra(it)).collect());
        let quality = rng.u8(..4);
        for node in 0..nodes {
            network.estimates[node] = match (quality, network.optimum_from(node)) {
                (0, _) => 0,
                (1, Some(exact)) => exact as u32,
                (_, Some(exact)) => rng.u32(..=exact as u32),
                (_, None) if rng.u8(..8) == 0 => u32::MAX,
                (_, None) => rng.u32(..20),
            };
        }
        network
    }

    fn dijkstra(&self, start: usize) -> Vec<Option<u64>> {
        let (mut distances, mut open) =
            (vec![None; self.goals.len()], BTreeSet::from([(0, start)]));
        while let Some((cost, node)) = open.pop_first() {
            if distances[node].is_none() {
                distances[node] = Some(cost);
                open.extend(self.edges_from(node).map(|it| (cost + u64::from(it.cost), it.to)));
            }
        }
        distances
    }

    pub fn optimum_from(&self, node: usize) -> Option<u64> {
        let distances = self.dijkstra(node).into_iter().zip(&self.goals);
        distances.filter_map(|(distance, &is_goal)| distance.filter(|_| is_goal)).min()
    }

    pub fn most_moves(&self) -> usize {
        self.outgoing.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub fn edge(&self, step: u32) -> Edge {
        self.edges[(step - self.first_move) as usize]
    }

    pub fn edges_from(&self, node: usize) -> impl Iterator<Item = Edge> {
        self.outgoing[node].iter().map(|&place| self.edges[place])
    }

    /// The rule of `Puzzle::successors`, to the letter.
    fn is_detour(&self, first: Edge, second: Edge) -> bool {
        let Some(distances) = &self.distances else { return false };
        let cost = u64::from(first.cost) + u64::from(second.cost);
        first.from == second.to
            || self.edges_from(first.from).any(|it| it.to == second.to && cost >= it.cost.into())
            || distances[first.from][second.to] < Some(cost)
    }

    /// The cost of a plan, which must lead from the start itself to a goal.
    pub fn replay(&self, plan: &[u32]) -> u64 {
        self.replay_from(0, plan)
    }

    pub fn replay_from(&self, mut node: usize, plan: &[u32]) -> u64 {
        let mut cost = 0;
        for edge in plan.iter().map(|&step| self.edge(step)) {
            assert_eq!(edge.from, node);
            (node, cost) = (edge.to, cost + u64::from(edge.cost));
        }
        assert!(self.goals[node]);
        cost
    }
}

impl<S: Numbered> Puzzle for Network<S> {
    type State = S;
    type Move = u32;

    fn successors(&self, state: S, previous: Option<u32>, mut add: impl FnMut(u32, S, u32)) {
        let previous = previous.map(|step| self.edge(step));
        assert!(previous.is_none_or(|it| it.to == state.node()), "that move did not lead here");
        for &place in &self.outgoing[state.node()] {
            let edge = self.edges[place];
            if !previous.is_some_and(|first| self.is_detour(first, edge)) {
                add(self.first_move + place as u32, S::of(edge.to), edge.cost);
            }
        }
    }

    fn is_goal(&self, state: S) -> bool {
        self.goals[state.node()]
    }

    fn estimate(&self, state: S) -> u32 {
        self.estimates[state.node()]
    }

    /// The form is no state of the graph, so the planner must not search from it.
    fn canonical(&self, state: S) -> S {
        S::of(self.goals.len() + state.node() / self.copies)
    }
}
