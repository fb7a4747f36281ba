//! The hint while there is no plan.
//!
//! It explores depth-first by the estimate, and turns back where it meets only visited states
//! (Trémaux's rule). It prefers a move that can be taken back, since any other ends the search.

use super::route::Route;
use crate::engine::DEAD_END;
use crate::planner::Puzzle;
use crate::planner::work::{Successor, successors};

/// The best moves are tried, up to this many, for one that can be taken back.
const MOST_TRIES: usize = 8;

/// The fields are in order of importance, and less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    is_visited: bool,
    priority: u32,
    ordinal: u32,
}

/// The cheapest single move from one state to another.
pub(super) fn link<P: Puzzle>(
    puzzle: &P,
    from: P::State,
    to: P::State,
) -> Option<Successor<P::State>> {
    let mut cheapest: Option<Successor<P::State>> = None;
    successors(puzzle, from, None, &mut |next| {
        if next.state == to && cheapest.is_none_or(|cheapest| next.cost < cheapest.cost) {
            cheapest = Some(next);
        }
    });
    cheapest
}

/// The word of a move for the player, unless each leads to a dead end.
pub(super) fn guess<P: Puzzle>(puzzle: &P, route: &Route<P::State>, memory: &[u32]) -> Option<u32> {
    let (here, back) = (route.player.state, route.words(memory).first().copied());
    let best_after = |tried: Option<Merit>| {
        let mut best: Option<(Merit, Successor<P::State>)> = None;
        successors(puzzle, here, None, &mut |next| {
            let estimate = puzzle.estimate(next.state);
            let is_visited = route.has_visited(memory, next.state);
            let priority = next.cost.saturating_add(estimate);
            let merit = Merit { is_visited, priority, ordinal: next.ordinal };
            let is_left = estimate != DEAD_END && next.state != here && Some(merit) > tried;
            if is_left && best.is_none_or(|(least, _)| merit < least) {
                best = Some((merit, next));
            }
        });
        best
    };
    let (mut tried, mut best) = (None, None);
    for _ in 0..MOST_TRIES {
        let Some((merit, next)) = best_after(tried) else { break };
        if puzzle.is_goal(next.state) {
            return Some(next.step);
        }
        if back.is_some() && (merit.is_visited || route.is_log_full()) {
            break;
        }
        if link(puzzle, next.state, here).is_some() {
            return Some(next.step);
        }
        (tried, best) = (Some(merit), best.or(Some(next.step)));
    }
    back.or(best)
}
