//! An explicit graph as a domain, and Dijkstra's algorithm on it.

use tinyida::{Domain, Limit, Next, Repeats};

pub const UNCHECKED: u8 = 0;
pub const BEST_COST: u8 = 1;
pub const LEARNED: u8 = 2;
pub const ORDERED: u8 = 3;

#[derive(Clone, Debug)]
pub struct Graph {
    /// By node: (target, cost), in the order to try them.
    pub edges: Vec<Vec<(usize, u32)>>,
    pub estimates: Vec<u32>,
    pub goal: usize,
}

impl Graph {
    pub fn undirected(edges: &[(usize, usize, u32)], estimates: &[u32], goal: usize) -> Self {
        let mut graph =
            Self { edges: vec![Vec::new(); estimates.len()], estimates: estimates.into(), goal };
        for &(a, b, cost) in edges {
            graph.edges[a].push((b, cost));
            graph.edges[b].push((a, cost));
        }
        graph
    }

    pub fn dijkstra(&self, start: usize) -> Option<u32> {
        let mut open = std::collections::BTreeSet::from([(0, start)]);
        let mut closed = vec![false; self.edges.len()];
        while let Some((cost, node)) = open.pop_first() {
            if node == self.goal {
                return Some(cost);
            }
            if !std::mem::replace(&mut closed[node], true) {
                open.extend(self.edges[node].iter().map(|&(next, step)| (cost + step, next)));
            }
        }
        None
    }
}

/// Keys differ only above bit 48, and node 0's is zero.
pub struct Walk<'a, const REPEATS: u8, const GALLOP: bool> {
    pub graph: &'a Graph,
    pub skips_parent: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct At {
    pub node: usize,
    pub parent: Option<usize>,
}

pub const START: At = At { node: 0, parent: None };

impl<const REPEATS: u8, const GALLOP: bool> Domain for Walk<'_, REPEATS, GALLOP> {
    type State = At;
    type Key = u64;
    type Cursor = [u32; 2];
    /// From, to and cost.
    type Move = (usize, usize, u32);
    const REPEATS: Repeats =
        [Repeats::Unchecked, Repeats::BestCost, Repeats::Learned, Repeats::Ordered]
            [REPEATS as usize];
    const GALLOP: bool = GALLOP;

    fn key(&self, at: &At) -> u64 {
        (at.node as u64) << 48
    }

    fn is_goal(&self, at: &At) -> bool {
        at.node == self.graph.goal
    }

    fn estimate(&self, at: &At) -> u32 {
        self.graph.estimates[at.node]
    }

    fn advance(&self, at: &mut At, [tried, parent]: &mut [u32; 2], limit: &mut Limit) -> Next {
        let Some(&(node, cost)) = self.graph.edges[at.node].get(*tried as usize) else {
            return Next::Done;
        };
        *tried += 1;
        // Every other move asks the limit first, so that both ways of refusing are tested.
        if at.parent == Some(node)
            || (*tried % 2 == 0 && !limit.admits(cost, self.graph.estimates[node]))
        {
            return Next::Skip;
        }
        *parent = at.parent.map_or(0, |it| it as u32 + 1);
        *at = At { node, parent: self.skips_parent.then_some(at.node) };
        Next::Moved { cost }
    }

    fn undo(&self, at: &mut At, before: u64, &[_, parent]: &[u32; 2]) {
        *at = At { node: (before >> 48) as usize, parent: (parent as usize).checked_sub(1) };
    }

    fn describe(&self, before: u64, &[tried, _]: &[u32; 2]) -> (usize, usize, u32) {
        let from = (before >> 48) as usize;
        let (to, cost) = self.graph.edges[from][tried as usize - 1];
        (from, to, cost)
    }
}
