//! A depth-first tree of one connected part, which shows how each cell splits the rest.

use bytemuck::{Pod, Zeroable};

use crate::engine::Fuel;
use crate::grid::graph::Graph;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Node {
    /// When the walk first came here, from 1; so a subtree is a range of these.
    pub order: u32,
    /// The least `order` that the subtree touches, leaving out the edge to the parent.
    pub low: u32,
    pub size: u32,
    /// The root is its own parent.
    pub parent: u32,
    /// For [`Reach`](super::Reach): the states found here, and the next cell to work on.
    pub counts: [u16; 4],
    pub next: u32,
}

/// One of the pieces into which a cell splits the rest of the part.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Branch {
    /// The top of its subtree, or the cell itself for the piece that holds the root.
    head: u32,
    pub size: u32,
}

pub(super) struct Tree<'a> {
    pub graph: &'a Graph<'a>,
    pub nodes: &'a mut [Node],
    pub root: u32,
}

impl<'a> Tree<'a> {
    pub fn new(graph: &'a Graph<'a>, work: &'a mut [u32], root: u32) -> Self {
        Self { graph, nodes: bytemuck::cast_slice_mut(work), root }
    }

    pub fn node(&self, cell: u32) -> &Node {
        &self.nodes[cell as usize]
    }

    pub fn size(&self) -> u32 {
        self.node(self.root).size
    }

    /// The branch at `cell` that holds `other`.
    pub fn branch(&self, cell: u32, other: u32) -> Branch {
        let mut rest = self.size() - 1;
        for (_, head) in self.graph.neighbours(cell) {
            let child = self.node(head);
            if child.parent == cell && child.low >= self.node(cell).order {
                if self.node(other).order.wrapping_sub(child.order) < child.size {
                    return Branch { head, size: child.size };
                }
                rest -= child.size;
            }
        }
        Branch { head: cell, size: rest }
    }
}

/// The walk that fills in a tree, whose nodes start as zeros.
pub(super) struct Walk {
    at: u32,
    visited: u32,
    ring: bool,
}

impl Walk {
    pub fn new(root: u32) -> Self {
        Self { at: root, visited: 0, ring: true }
    }

    /// Whether every cell has two neighbours.
    pub fn is_ring(&self) -> bool {
        self.ring
    }

    /// Works as the fuel allows, and says when it is done.
    pub fn step(&mut self, tree: &mut Tree<'_>, fuel: &mut Fuel) -> bool {
        if self.visited == 0 {
            self.enter(tree, self.at);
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
            let lows = around.map(|(_, next)| tree.node(next));
            let low = lows.map(|it| if it.parent == self.at { it.low } else { it.order }).min();
            let node = &mut tree.nodes[self.at as usize];
            node.low = low.unwrap_or(here.order).min(here.order);
            node.size = self.visited - here.order + 1;
            if self.at == tree.root {
                return true;
            }
            self.at = here.parent;
        }
        false
    }

    fn enter(&mut self, tree: &mut Tree<'_>, cell: u32) {
        self.visited += 1;
        let node = &mut tree.nodes[cell as usize];
        (node.order, node.parent) = (self.visited, self.at);
        self.ring &= tree.graph.links[cell as usize].degree() == 2;
        self.at = cell;
    }
}
