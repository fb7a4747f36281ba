//! Rectangle conflicts (Li et al. 2019). Two robots that head the same way over an open floor, and must
//! cross, have countless quick routes that all collide. Clause learning would try those one by one.
//!
//! ```text
//!  . . b . . .
//!  . . . . . .
//!  a . x x . .      a crosses the rectangle of x from left to right, and b from top to bottom.
//!  . . x x . A      So they share a cell of it, and each such cell is as far from a as from b.
//!  . . . B . .
//! ```
//!
//! A robot's *slack* is the steps that it takes beyond the Manhattan distance. It is on each cell at
//! most that much later than a direct route would be, and strays at most half that far from the box
//! round its start and its goal. Walls and other robots only take routes away.

use crate::grid::problem::{Cell, Robot};

/// With more slack, a robot can always let another pass first.
pub const MOST_SLACK: u32 = 2;

/// Whether two robots must collide if each is to be on its goal with so much slack.
pub fn must_collide(robots: [Robot; 2], slacks: [u32; 2], following: bool) -> bool {
    // Each trip along an axis, which is mirrored if need be so that both go up it.
    let along = |axis: fn(Cell) -> u16| {
        let [a, b] = robots.map(|it| [it.start, it.goal].map(|cell| i32::from(axis(cell))));
        let sign = if a[1] + b[1] < a[0] + b[0] { -1 } else { 1 };
        let trips = [a, b].map(|trip| trip.map(|it| it * sign));
        trips.iter().all(|[start, goal]| start <= goal).then_some(trips)
    };
    let Some(([a_x, b_x], [a_y, b_y])) = along(|it| it.x).zip(along(|it| it.y)) else {
        return false;
    };
    let [a_slack, b_slack] = slacks.map(|it| it as i32);
    let spans = |outer: [i32; 2], inner: [i32; 2], slack: i32| {
        outer[0] <= inner[0] - slack / 2 && inner[1] + slack / 2 <= outer[1]
    };
    let must_cross = (spans(a_x, b_x, b_slack) && spans(b_y, a_y, a_slack))
        || (spans(b_x, a_x, a_slack) && spans(a_y, b_y, b_slack));
    // By direct routes, `a` would be on any cell `lead` steps before `b`. Without following, visits
    // that are a step apart collide too.
    let (lead, margin) = ((a_x[0] + a_y[0]) - (b_x[0] + b_y[0]), i32::from(!following));
    must_cross && a_slack - lead <= margin && b_slack + lead <= margin
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;
    use crate::direction::Direction;
    use crate::grid::common::{Action, conflict};

    /// Follows every pair of places, step by step, on a floor without walls or edges.
    fn can_pass(robots: [Robot; 2], slacks: [u32; 2], following: bool) -> bool {
        let times = [0, 1].map(|it| robots[it].start.steps_to(robots[it].goal) + slacks[it]);
        let mut pairs = BTreeSet::from([robots.map(|it| (it.start.x, it.start.y))]);
        for time in 1..=times[0].max(times[1]) {
            let moves = |robot: usize, (x, y)| {
                let (from, left) = (Cell { x, y }, times[robot].checked_sub(time));
                let actions = Direction::ALL.map(Action::go).into_iter().chain([Action::WAIT]);
                actions.map(move |it| (from, it.from(from))).filter(move |(_, to)| {
                    left.is_none_or(|left| to.steps_to(robots[robot].goal) <= left)
                })
            };
            pairs = (pairs.into_iter())
                .flat_map(|[a, b]| moves(0, a).flat_map(move |a| moves(1, b).map(move |b| [a, b])))
                .filter(|&[a, b]| !conflict(a, b, following))
                .map(|pair| pair.map(|(_, to)| (to.x, to.y)))
                .collect();
        }
        !pairs.is_empty()
    }

    fn robot() -> impl Strategy<Value = Robot> {
        let cell = || (20..25u16, 20..25u16).prop_map(|(x, y)| Cell { x, y });
        (cell(), cell()).prop_map(|(start, goal)| Robot { start, goal })
    }

    proptest! {
        #![proptest_config(crate::seeded(20_000))]

        #[test]
        fn robots_that_must_collide_cannot_pass(robots in [robot(), robot()], following: bool) {
            for slacks in (0..16).map(|it| [it / 4, it % 4]) {
                if robots[0].start != robots[1].start && must_collide(robots, slacks, following) {
                    prop_assert!(!can_pass(robots, slacks, following), "{slacks:?}");
                    prop_assert!(slacks.iter().all(|&it| it <= MOST_SLACK));
                }
            }
        }
    }
}
