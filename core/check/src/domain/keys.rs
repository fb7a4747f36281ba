//! Checks that the engine's table can take the states of one key for each other.

use std::collections::BTreeSet;

use tinyida::{Domain, Repeats};

use crate::Fault;
use crate::space::{Classes, START, Space};

pub fn check<D>(space: &Space<D::State>, classes: &Classes) -> Result<(), Fault<D::State>>
where
    D: Domain<State: Clone>,
{
    let parents = parent_classes(space, classes);
    for (node, &class) in classes.of_node.iter().enumerate() {
        let own_moves = space.class_moves(classes, node);
        // Leaving out the move back is safe only where there is one parent to go back to.
        let goes_back = |to: usize| node != START && parents[node] == BTreeSet::from([to]);
        for &other in classes.members[class].iter().filter(|&&other| other != node) {
            let other_moves = space.class_moves(classes, other);
            let missing: Vec<usize> = other_moves.difference(&own_moves).map(|it| it.0).collect();
            let goals_differ = space.nodes[node].is_goal != space.nodes[other].is_goal;
            let moves_differ = !missing.iter().copied().all(goes_back);
            if goals_differ
                || (moves_differ && !matches!(D::REPEATS, Repeats::Unchecked | Repeats::Ordered))
            {
                let (first, second) = (space.state(other), space.state(node));
                return Err(Fault::SharedKey { first, second });
            }
            if D::REPEATS == Repeats::Learned && !missing.is_empty() {
                return Err(Fault::MovesDependOnHistory { state: space.state(node) });
            }
        }
    }
    Ok(())
}

/// For each node, the classes that have a move to it.
fn parent_classes<S>(space: &Space<S>, classes: &Classes) -> Vec<BTreeSet<usize>> {
    let mut parents = vec![BTreeSet::new(); space.nodes.len()];
    for (node, &class) in space.nodes.iter().zip(&classes.of_node) {
        for &(next, _) in &node.moves {
            parents[next].insert(class);
        }
    }
    parents
}
