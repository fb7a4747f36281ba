//! Which moves are worth trying.
//!
//! Among the shortest plans take one with the fewest moves, and of those one whose moves are
//! earliest. The rules here remove only what that plan cannot contain.

use super::{Joint, State, Truncate, UNKNOWN, WAITED};
use crate::bits::{directions, first_direction};

/// Whether two robots' moves, each (from, to), meet in a cell or swap.
#[inline(always)]
pub(super) fn collide(a: (u32, u32), b: (u32, u32)) -> bool {
    (a.1 == b.1) | ((a.1 == b.0) & (a.0 == b.1))
}

impl<K: Truncate, const N: usize, const WORDS: usize> Joint<'_, K, N, WORDS> {
    /// The directions and waiting that the rules leave to one robot, as a [`Choice`](super::Choice) orders them.
    #[inline(always)]
    pub(super) fn options(&self, state: &State<N>, member: usize) -> u16 {
        let (cell, last) = (state.cells[member], state.last[member]);
        let (links, following) = (self.links(cell), self.graph.following);
        let around = links.around(cell);
        let towards = |other: u32| links.towards(cell, other);
        let (mut held, mut vacated) = (0, 0);
        // Following after a wait or a turn needs a junction near, for the reason given below.
        let may_follow = !following || links.is_near_junction();
        for other in (0..self.count()).filter(|&other| may_follow && other != member) {
            let (other, last) = (state.cells[other], state.last[other]);
            held |= towards(other);
            if !following && last < WAITED {
                vacated |= towards(self.links(other).around(other)[3 - usize::from(last)]);
            }
        }
        // Move at once, or follow. After a wait, a robot enters only a cell that it could not
        // have entered a step earlier. It turns back only to a cell that another has taken, or
        // it could have stayed there; without following, none can have taken it.
        let prompt = match last {
            UNKNOWN => 15,
            WAITED => 0,
            direction => !(8 >> direction),
        };
        let ways =
            links.open() & if following { prompt | held } else { (prompt | vacated) & !held };
        // Wait only where it helps. A robot off its goal will leave at the tail of a chain of
        // others. In a corridor each of them has waited or is turning back, so is following too,
        // up to a junction. Without following, it may also queue behind a neighbour.
        let here = self.distance(member, cell);
        let waits = here == 0 || links.is_near_junction() || (!following && held != 0);
        directions(ways).fold(u16::from(waits) << 4, |options, way| {
            options | if self.distance(member, around[way]) < here { 1 } else { 32 } << way
        })
    }

    /// Carries a move on through the forced steps after it, `most` in all, so that a corridor is
    /// one node. Gives the steps taken, or `None` if they end in a collision or a dead end.
    ///
    /// In a plain corridor a moving robot off its goal can neither wait nor turn back, and no
    /// waiting robot can follow it. Without following, it must also have nobody just ahead, and
    /// nobody next to the cell that it left.
    #[inline(always)]
    pub(super) fn glide(&self, before: &[u32; N], state: &mut State<N>, most: u32) -> Option<u32> {
        let (count, following) = (self.count(), self.graph.following);
        let (mut before, mut now, mut steps) = (*before, state.cells, 1);
        let makes_way = |member: usize| {
            let (cell, links) = (before[member], self.links(before[member]));
            let mut others = (0..count).filter(|&other| other != member);
            cell != now[member] && others.any(|other| links.towards(cell, now[other]) != 0)
        };
        if !self.remembers || (!following && (0..count).any(makes_way)) {
            return Some(steps);
        }
        'forced: while steps < most {
            let mut next = now;
            for member in 0..count {
                if before[member] != now[member] {
                    match self.graph.onward(before[member], now[member]) {
                        Some(cell) if now[member] != self.goals[member] => next[member] = cell,
                        _ => break 'forced,
                    }
                }
            }
            for a in 1..count {
                for b in 0..a {
                    if next[a] == now[b] || next[b] == now[a] || next[a] == next[b] {
                        if !following {
                            break 'forced;
                        }
                        if collide((now[a], next[a]), (now[b], next[b])) {
                            return None;
                        }
                    }
                }
            }
            (before, now, steps) = (now, next, steps + 1);
        }
        for member in (0..count).filter(|&member| steps > 1 && before[member] != now[member]) {
            let links = self.links(now[member]);
            let is_dead_end = links.open().is_power_of_two() && !links.is_near_junction();
            if is_dead_end && following && now[member] != self.goals[member] {
                return None;
            }
            let back = links.towards(now[member], before[member]);
            state.last[member] = 3 - first_direction(back) as u8;
        }
        state.cells = now;
        Some(steps)
    }
}
