//! Checks a `Puzzle`.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use tinyida::{PlainMove, Puzzle};

use crate::space::{Classes, Space};
use crate::{Fault, Report};

/// Checks a [`Puzzle`] on everything that `start` can reach, up to `max_states` states.
///
/// It tests the estimate, the canonical form, the moves that are left out because of the previous
/// one, those that are said to commute, and the packing of moves. Like a search, it does not move on
/// from a goal, unless `start` is one.
///
/// ```
/// use tinyida::Puzzle;
/// use tinyida_check::{Fault, check_puzzle};
///
/// /// Count down to zero, by two where possible. The estimate forgets that.
/// struct Countdown;
///
/// impl Puzzle for Countdown {
///     type State = u32;
///     type Move = ();
///     fn successors(&self, left: u32, _: Option<()>, mut add: impl FnMut((), u32, u32)) {
///         add((), left.saturating_sub(2), 1);
///     }
///     fn is_goal(&self, left: u32) -> bool { left == 0 }
///     fn estimate(&self, left: u32) -> u32 { left }
/// }
///
/// let fault = check_puzzle(&Countdown, 2, 100).unwrap_err();
/// assert_eq!(fault, Fault::EstimateTooHigh { state: 2, estimate: 2, cost: 1 });
/// ```
///
/// # Errors
/// The first broken rule, with the state that shows it.
pub fn check_puzzle<P: Puzzle>(
    puzzle: &P,
    start: P::State,
    max_states: usize,
) -> Result<Report, Fault<P::State>> {
    let successors = |&state: &P::State| {
        Ok(moves(puzzle, state, None)?.into_iter().map(|it| (it.state, it.cost)).collect())
    };
    let space = Space::explore(start, max_states, |&state| puzzle.is_goal(state), successors)?;
    let classes = space.classes(|&state| puzzle.canonical(state));
    check_symmetry(&space, &classes)?;
    (0..space.nodes.len()).try_for_each(|node| check_pruning(puzzle, &space, node))?;
    space.check_estimates(&classes, |&state| puzzle.estimate(state))
}

#[derive(PartialEq)]
struct Move<S> {
    word: u32,
    state: S,
    cost: u32,
}

/// The moves of a state. They must be the same twice, and survive being packed.
fn moves<P: Puzzle>(
    puzzle: &P,
    state: P::State,
    previous: Option<u32>,
) -> Result<Vec<Move<P::State>>, Fault<P::State>> {
    let [moves, again] = [(); 2].map(|()| {
        let mut moves = Vec::new();
        puzzle.successors(state, previous.map(P::Move::from_word), |step, state, cost| {
            moves.push(Move { word: step.to_word(), state, cost });
        });
        moves
    });
    if moves != again {
        return Err(Fault::MovesVary { state });
    }
    match moves.iter().find(|it| P::Move::from_word(it.word).to_word() != it.word) {
        Some(garbled) => Err(Fault::MoveGarbled { state, word: garbled.word }),
        None => Ok(moves),
    }
}

fn check_symmetry<S: Clone>(space: &Space<S>, classes: &Classes) -> Result<(), Fault<S>> {
    let behaviour = |node: usize| (space.nodes[node].is_goal, space.class_moves(classes, node));
    let mut pairs = classes.members.iter().flat_map(|members| members.windows(2));
    match pairs.find(|pair| behaviour(pair[0]) != behaviour(pair[1])) {
        Some(pair) => {
            Err(Fault::NotSymmetric { first: space.state(pair[0]), second: space.state(pair[1]) })
        }
        None => Ok(()),
    }
}

/// Makes each move from the node `before`, and looks at what the puzzle then leaves out.
fn check_pruning<P: Puzzle>(
    puzzle: &P,
    space: &Space<P::State>,
    before: usize,
) -> Result<(), Fault<P::State>> {
    let node = &space.nodes[before];
    if node.moves.is_empty() {
        return Ok(());
    }
    for (previous, &(middle, _)) in moves(puzzle, node.state, None)?.iter().zip(&node.moves) {
        let (state, targets) = (previous.state, &space.nodes[middle].moves);
        if space.nodes[middle].is_goal {
            continue;
        }
        let (all, kept) = (moves(puzzle, state, None)?, moves(puzzle, state, Some(previous.word))?);
        if let Some(added) = kept.iter().find(|it| !all.contains(it)) {
            return Err(Fault::MoveAdded { state, successor: added.state });
        }
        for (next, &(after, _)) in all.iter().zip(targets) {
            let cost = u64::from(previous.cost) + u64::from(next.cost);
            if !kept.contains(next) && !is_detour(space, before, after, cost) {
                let (before, successor) = (node.state, next.state);
                return Err(Fault::UnsafePruning { before, state, successor });
            }
            let [first, second] = [previous, next].map(|it| P::Move::from_word(it.word));
            if previous.word != next.word
                && puzzle.commute(first, second)
                && !can_swap(puzzle, node.state, previous, next)?
            {
                let (before, successor) = (node.state, next.state);
                return Err(Fault::NotCommuting { before, state, successor });
            }
        }
    }
    Ok(())
}

/// Whether two moves from `state` lead as far in the other order, for no more.
fn can_swap<P: Puzzle>(
    puzzle: &P,
    state: P::State,
    first: &Move<P::State>,
    second: &Move<P::State>,
) -> Result<bool, Fault<P::State>> {
    let cost = u64::from(first.cost) + u64::from(second.cost);
    for early in moves(puzzle, state, None)?.iter().filter(|it| it.word == second.word) {
        let Some(left) = cost.checked_sub(early.cost.into()) else { continue };
        let is_swapped = |late: &Move<P::State>| {
            late.word == first.word && late.state == second.state && u64::from(late.cost) <= left
        };
        // A goal that is met sooner ends a plan that is as good.
        if puzzle.is_goal(early.state) || moves(puzzle, early.state, None)?.iter().any(is_swapped) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether two moves that cost `cost` are needless: `to` is `from` itself, is one move away for no
/// more, or is strictly cheaper to reach. Any of these leaves the planner a plan that is as good.
fn is_detour<S>(space: &Space<S>, from: usize, to: usize, cost: u64) -> bool {
    let is_shortcut = |&(next, step): &(usize, u32)| next == to && u64::from(step) <= cost;
    if from == to || space.nodes[from].moves.iter().any(is_shortcut) {
        return true;
    }
    let (mut open, mut closed) = (BinaryHeap::from([Reverse((0, from))]), HashSet::new());
    while let Some(Reverse((so_far, node))) = open.pop().filter(|Reverse(it)| it.0 < cost) {
        // A goal that is met sooner ends a cheaper plan.
        if node == to || (node != from && space.nodes[node].is_goal) {
            return true;
        }
        if closed.insert(node) {
            let moves = space.nodes[node].moves.iter();
            open.extend(moves.map(|&(next, step)| Reverse((so_far + u64::from(step), next))));
        }
    }
    false
}
