//! The cases in which robots that share a region still cannot take every order.

use super::Places;
use super::tree::Tree;
use crate::grid::strategies::joint::graph::Vertex;

/// Where some robots start and must end, each as the cell's place in the depth-first walk.
type Trips = heapless::Vec<(u32, u32), { crate::grid::MAX_ROBOTS }>;

/// False only if the goal order is out of reach. On a ring the walk goes round in order.
pub fn is_possible(tree: &Tree<'_>, is_ring: bool, mut starts: Places, mut goals: Places) -> bool {
    let trip =
        |(&start, &goal): (&Vertex, &Vertex)| (tree.node(start).order, tree.node(goal).order);
    if is_ring {
        return is_rotation(starts.iter().zip(&goals).map(trip).collect());
    }
    // With one more cell to spare, there is room to swap any two robots that share a region.
    let following = tree.graph.following;
    if tree.size() as usize != goals.len() + usize::from(!following) {
        return true;
    }
    if !following {
        empty_the_root(tree, &mut starts);
        empty_the_root(tree, &mut goals);
    }
    // Robots can never leave their region. If a full cycle of them can turn, a region is a
    // 2-edge-connected component; otherwise it is a biconnected one. Its top cell names it.
    let region = |mut cell: Vertex| loop {
        let node = tree.node(cell);
        if cell == tree.root || node.low >= tree.node(node.parent).order + u32::from(following) {
            return cell;
        }
        cell = node.parent;
    };
    goals.iter().filter(|&&head| region(head) == head).all(|&head| {
        let within = || starts.iter().zip(&goals).filter(|&(_, &goal)| region(goal) == head);
        let trips: Trips = within().map(trip).collect();
        match within().map(|(_, &cell)| edges_back(tree, cell)).sum() {
            // A single cycle can only turn.
            1usize => is_rotation(trips),
            // A grid's cycles are even: one turning whole is an odd permutation, but an empty
            // cell going round one is an even permutation (Wilson 1974).
            _ => following || is_even(&trips),
        }
    })
}

/// Slides robots until the one empty cell is the root, which can always be undone.
fn empty_the_root(tree: &Tree<'_>, places: &mut Places) {
    let around = places.iter().flat_map(|&cell| tree.graph.neighbours(cell));
    let mut empty = around.map(|(_, cell)| cell).find(|cell| !places.contains(cell));
    while let Some(cell) = empty {
        let above = places.iter_mut().find(|it| **it == tree.node(cell).parent);
        empty = above.map(|place| core::mem::replace(place, cell));
    }
}

/// Edges from the cell to its ancestors other than its parent. Each closes a cycle.
fn edges_back(tree: &Tree<'_>, cell: Vertex) -> usize {
    let node = tree.node(cell);
    let around = tree.graph.neighbours(cell);
    around.filter(|&(_, next)| next != node.parent && tree.node(next).order < node.order).count()
}

/// Whether the goals come in the starts' cyclic order.
fn is_rotation(trips: Trips) -> bool {
    let places = |trip: &(u32, u32)| {
        let start = trips.iter().filter(|other| other.0 < trip.0).count();
        let goal = trips.iter().filter(|other| other.1 < trip.1).count();
        (trips.len() + goal - start) % trips.len()
    };
    trips.iter().all(|trip| places(trip) == places(&trips[0]))
}

fn is_even(trips: &Trips) -> bool {
    let crossings = trips.iter().flat_map(|a| trips.iter().filter(|b| a.0 < b.0 && a.1 > b.1));
    crossings.count() % 2 == 0
}
