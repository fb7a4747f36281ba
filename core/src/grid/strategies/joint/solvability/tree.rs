//! A depth-first tree of one connected part. Its low points (Hopcroft and Tarjan 1973) show into
//! which branches each vertex splits the rest.

use core::task::Poll;

use bytemuck::{Pod, Zeroable};

use crate::engine::Fuel;
use crate::grid::common::index::SmallSet;
use crate::grid::strategies::joint::graph::{Graph, Vertex};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Node {
    /// When the walk first came here, counted from 1. A subtree is a range of these.
    pub order: u32,
    /// The least `order` that the subtree touches, leaving out the edge to the parent.
    pub low: u32,
    /// The vertices in the subtree.
    pub size: u32,
    /// The root is its own parent.
    pub parent: Vertex,
    /// For [`Reach`](super::Reach), by the direction that its robot came from: how many other
    /// robots may be that way.
    pub behind: [SmallSet; 4],
    /// For [`Reach`](super::Reach): the link in its list of vertices to work on.
    pub link: u32,
}

/// One of the pieces that are left of the part when a vertex is taken away.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Branch {
    /// The top of its subtree, or the vertex itself for the piece that holds the root.
    head: Vertex,
    pub size: u32,
}

pub struct Tree<'a> {
    pub graph: &'a Graph<'a>,
    pub nodes: &'a mut [Node],
    pub root: Vertex,
}

impl Tree<'_> {
    pub fn node(&self, vertex: Vertex) -> &Node {
        &self.nodes[vertex]
    }

    /// Zero until the walk is over.
    pub fn size(&self) -> u32 {
        self.node(self.root).size
    }

    /// The branch at `vertex` that holds `other`.
    pub fn branch(&self, vertex: Vertex, other: Vertex) -> Branch {
        let mut rest = self.size() - 1;
        for (_, head) in self.graph.neighbours(vertex) {
            let child = self.node(head);
            if child.parent == vertex && child.low >= self.node(vertex).order {
                if self.node(other).order.wrapping_sub(child.order) < child.size {
                    return Branch { head, size: child.size };
                }
                rest -= child.size;
            }
        }
        Branch { head: vertex, size: rest }
    }
}

/// The walk that fills in a tree, whose nodes start as zeros.
#[derive(Default)]
pub struct Walk {
    at: Vertex,
    visited: u32,
    /// The vertices that have one edge in the tree.
    pub leaves: usize,
    /// The vertices that have more or fewer than two neighbours. A ring has none.
    pub ends_and_forks: usize,
}

impl Walk {
    pub fn step(&mut self, tree: &mut Tree<'_>, fuel: &mut Fuel) -> Poll<()> {
        if self.visited == 0 {
            self.at = tree.root;
            self.enter(tree, tree.root);
        }
        while *fuel > 0 {
            *fuel -= 1;
            let here = *tree.node(self.at);
            let mut around = tree.graph.neighbours(self.at);
            if let Some((_, next)) = around.find(|&(_, next)| tree.node(next).order == 0) {
                self.enter(tree, next);
                continue;
            }
            let around = tree.graph.neighbours(self.at).filter(|&(_, it)| it != here.parent);
            let (mut low, mut edges) = (here.order, usize::from(self.at != tree.root));
            for next in around.map(|(_, next)| tree.node(next)) {
                let is_child = next.parent == self.at;
                low = low.min(if is_child { next.low } else { next.order });
                edges += usize::from(is_child);
            }
            self.leaves += usize::from(edges == 1);
            let node = &mut tree.nodes[self.at];
            (node.low, node.size) = (low, self.visited - here.order + 1);
            if self.at == tree.root {
                return Poll::Ready(());
            }
            self.at = here.parent;
        }
        Poll::Pending
    }

    fn enter(&mut self, tree: &mut Tree<'_>, vertex: Vertex) {
        self.visited += 1;
        let node = &mut tree.nodes[vertex];
        (node.order, node.parent) = (self.visited, self.at);
        self.ends_and_forks += usize::from(tree.graph.links[vertex].open().len() != 2);
        self.at = vertex;
    }
}
