//! Safe-interval path planning (Phillips and Likhachev 2011): A* over the spans of time in which a
//! cell is clear. Within one span, arriving sooner is never worse, since the robot can wait.

#[cfg(feature = "dispatch")]
mod progress;

use core::task::{Poll, ready};

use bytemuck::{Pod, Zeroable};

use super::reservations::{FOREVER, Reservations, Visit};
use super::traffic::{STRAIGHTNESS, Score, Traffic};
use super::workspace::{Aim, Order, Outcome, Workspace};
use crate::direction::Direction;
use crate::engine::Fuel;
use crate::grid::common::{Action, Distances, Flood, Geometry, RobotId, Spot, spend};
use crate::layout::{layout, words_of};

/// A search for the fewest turns gives up at so many nodes. On a huge open map it could visit every cell.
const MOST_TURNING_NODES: usize = 1 << 15;
const TURN: u32 = 1 << u16::BITS;

/// An arrival on a cell.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Node {
    at: Spot,
    parent: u32,
    /// The node on this cell before this one, if there is one.
    older: u32,
    /// The open node with the least is expanded next. Its high half is what the order counts first.
    priority: u32,
    time: u16,
    /// The last time until which the robot may stay.
    until: u16,
    moves: u16,
    /// The distance to the goal.
    home: u16,
}

layout! {
    struct Scratch(geometry: &Geometry, capacity: usize) {
        /// By spot: the newest node there. It is never cleared, so that node may be elsewhere.
        newest: [u32; geometry.spots()],
        nodes: [Node; capacity],
        /// A binary heap of the open nodes.
        open: [u32; capacity],
    }
}

#[derive(Default)]
pub struct Sipp {
    /// It fills the robot's table of distances when that falls short, and then begins again.
    flood: Option<Flood>,
    nodes: usize,
    open: usize,
    /// Where a route need not end on the goal: the priority and the last node of the best so far.
    #[cfg(feature = "dispatch")]
    best: Option<(u32, usize)>,
}

impl Sipp {
    pub fn step(
        &mut self,
        robot: RobotId,
        aim: Aim,
        space: &mut Workspace<'_>,
        fuel: &mut Fuel,
    ) -> Poll<Outcome> {
        let (geometry, instance) = (space.floor.geometry, space.traffic.instance);
        let flood_words = Flood::scratch_words(&geometry, instance.map.free_cells() as usize);
        let (is_open_ended, counts_turns) =
            (aim.order.is_open_ended(), matches!(aim.order, Order::Turns { .. }));
        loop {
            let bookings = &space.ledger.bookings;
            let table_words = Reservations::words(&geometry, bookings);
            let spare = space.scratch.len().saturating_sub(table_words);
            let capacity =
                spare.saturating_sub(Scratch::words(&geometry, 0)) / words_of::<(Node, u32)>(1);
            if (spare < flood_words && !is_open_ended)
                || capacity == 0
                || bookings.is_full
                || space.floor.distances.labels.is_empty()
            {
                return Poll::Ready(Outcome::NoRoom);
            }
            if !ready!(space.book_next(fuel)) {
                continue;
            }
            let (table, scratch) = space.scratch.split_at_mut(table_words);
            if let Some(flood) = &mut self.flood {
                ready!(flood.step(instance, &mut space.floor, scratch, fuel));
                *self = Self::default();
            }
            let Workspace { traffic, floor, route, stats, .. } = space;
            let (table, scratch) = (
                Reservations::growing(&geometry, table),
                Scratch::carve(&geometry, capacity, scratch),
            );
            let (deadline, margin) = (route.len() as u32, (!instance.following).into());
            let aim =
                if is_open_ended { aim } else { Aim { latest: aim.latest.min(deadline), ..aim } };
            let search = &mut Search {
                robot,
                aim,
                traffic,
                table,
                deadline,
                margin,
                rest: 0,
                scratch,
                counts: self,
            };
            let goal = traffic.goal(robot);
            search.rest =
                search.obstacles(goal).last().map_or(0, |it| u32::from(it.until) + 1 + margin);
            if search.counts.nodes == 0 {
                search.enter(
                    Node { at: traffic.start(robot), home: floor.solos[robot], ..Node::zeroed() },
                    0,
                );
            }
            let (radius, plane) =
                (floor.distances.radius(robot), floor.distances.plane(robot, &geometry));
            loop {
                ready!(spend(fuel, 1));
                let popped = search.pop();
                #[cfg(feature = "dispatch")]
                if let Some(last) = is_open_ended.then(|| search.best_end(popped)).flatten() {
                    search.write(last, route);
                    return Poll::Ready(Outcome::Found);
                }
                let Some(index) = popped else { return Poll::Ready(Outcome::NoRoute) };
                let (node, before) = (search.scratch.nodes[index], search.counts.nodes);
                stats
                    .note_words(space.kept_words + table_words + Scratch::words(&geometry, before));
                if node.at == goal && node.until == FOREVER {
                    search.write(index, route);
                    return Poll::Ready(Outcome::Found);
                }
                if u32::from(node.home) >= radius && !is_open_ended {
                    break self.flood = Some(Flood::new(robot, &floor.distances));
                }
                let (time, moves, parent) = (node.time + 1, node.moves + 1, index as u32);
                // Of equal nodes the newest goes first, and that is mostly the one straight ahead.
                let heading = geometry.action(search.left(&node), node.at).direction();
                let random = space.random.below(4 * STRAIGHTNESS) as usize;
                let last = heading.filter(|_| random >= 4).map_or(random, Direction::index);
                for way in (last + 1..last + 5).map(Direction::from_index) {
                    let at = geometry.beside(node.at, way);
                    let turns = counts_turns && heading.is_some_and(|it| it != way);
                    let priority = node.priority.wrapping_add(u32::from(turns) * TURN);
                    if at.is_in(floor.free) {
                        let is_resting = is_open_ended && node.home == 0;
                        let home = if is_resting {
                            0
                        } else {
                            Distances::beside(plane, at, node.home.into()) as u16
                        };
                        search.enter(
                            Node { at, parent, priority, time, moves, home, ..node },
                            u32::from(node.until) + 1,
                        );
                    }
                }
                let generated = search.counts.nodes - before;
                (stats.expanded, stats.generated) =
                    (stats.expanded + 1, stats.generated + generated as u64);
                *fuel -= generated as Fuel;
                if search.counts.nodes == capacity || (counts_turns && before > MOST_TURNING_NODES)
                {
                    return Poll::Ready(Outcome::NoRoom);
                }
            }
        }
    }
}

struct Search<'a> {
    robot: RobotId,
    aim: Aim,
    traffic: &'a Traffic<'a>,
    table: Reservations<'a>,
    deadline: u32,
    /// Without following, a robot keeps others off its cell for a step before and after.
    margin: u32,
    /// The time from which the goal is clear for ever.
    rest: u32,
    scratch: Scratch<'a>,
    counts: &'a mut Sipp,
}

impl Search<'_> {
    #[inline]
    fn obstacles(&self, spot: Spot) -> impl Iterator<Item = &Visit> {
        self.table.visits(spot).filter(|it| self.is_obstacle(it))
    }

    #[inline]
    fn is_obstacle(&self, visit: &Visit) -> bool {
        !self.traffic.entries[visit.robot].standing.is_ignored()
    }

    /// Enters each clear span of the node's cell as soon as it can, from its time up to `last`.
    #[inline]
    fn enter(&mut self, node: Node, last: u32) {
        let (mut time, mut link) = (u32::from(node.time), self.table.first(node.at));
        while time <= last && time + u32::from(node.home) <= self.aim.latest {
            let next = self.table.seek(&mut link, |it| {
                u32::from(it.until) + self.margin >= time && self.is_obstacle(it)
            });
            let never = (u32::from(FOREVER) + 1 + self.margin, FOREVER);
            let (from, until) = next.map_or(never, |it| (it.from.into(), it.until));
            if time + self.margin < from {
                if time > 0 && self.is_barred(&node, time, last) {
                    time += 1;
                    continue;
                }
                self.push(Node {
                    time: time as u16,
                    until: (from - 1 - self.margin) as u16,
                    ..node
                });
            }
            time = u32::from(until) + 1 + self.margin;
        }
    }

    /// Whether the move to the node's cell would be a swap with the robot that comes to the cell that
    /// it leaves, or would follow a robot that has no route yet.
    #[inline]
    fn is_barred(&self, node: &Node, time: u32, last: u32) -> bool {
        let Self { traffic, deadline, .. } = *self;
        if self.margin == 0 {
            let swaps = |it: &Visit| {
                u32::from(it.from) == time
                    && it.entry == traffic.geometry.action(node.at, self.left(node))
            };
            return time == last && self.obstacles(self.left(node)).any(swaps);
        }
        #[cfg(feature = "dispatch")]
        if let Order::Progress { is_late } = self.aim.order {
            return time == 1 && (is_late || node.at.is_in(traffic.held));
        }
        let is_there = |it| {
            it != self.robot
                && traffic.sure_place(it, time as usize, deadline as usize) == Some(node.at)
        };
        (time == 1 || time + 1 == deadline) && traffic.robots().any(is_there)
    }

    /// The cell from which the robot came.
    fn left(&self, node: &Node) -> Spot {
        self.scratch.nodes[node.parent as usize].at
    }

    #[inline]
    fn push(&mut self, mut node: Node) {
        let (Scratch { newest, nodes, open, .. }, index) = (&mut self.scratch, self.counts.nodes);
        let arrival = self.rest.max(u32::from(node.time + node.home));
        let best = Score { moves: node.moves + node.home, arrival: arrival as u16 };
        let turns = (node.priority / TURN) as u16;
        let (is_wanted, first, second) = match self.aim.order {
            Order::Arrival => (true, best.arrival, node.home),
            Order::Score(old) => (best < old, best.moves, best.arrival),
            Order::Turns { moves, turns: most } => {
                (best.moves <= moves && turns < most, turns, node.home)
            }
            #[cfg(feature = "dispatch")]
            Order::Progress { .. } => {
                let (first, second) = progress::rank(&mut node, self.traffic.goal(self.robot));
                (u32::from(node.time) <= self.deadline, first, second)
            }
        };
        let is_too_late = arrival > self.aim.latest && !self.aim.order.is_open_ended();
        if !is_wanted || is_too_late || index == nodes.len() {
            return;
        }
        node.priority = u32::from(first) * TURN + u32::from(second);

        // An arrival in the same span that is no later, and no worse in what else counts, can do all
        // that this one can.
        let is_here =
            nodes[..index].get(newest[node.at] as usize).is_some_and(|it| it.at == node.at);
        node.older = if is_here { newest[node.at] } else { u32::MAX };
        let mut older = node.older;
        while let Some(old) = nodes.get(older as usize) {
            let is_as_good = || match self.aim.order {
                Order::Arrival => true,
                Order::Score(_) => old.moves <= node.moves,
                Order::Turns { .. } => {
                    let must_turn = nodes[old.parent as usize].at != nodes[node.parent as usize].at;
                    old.moves <= node.moves
                        && (old.priority / TURN) as u16 + u16::from(must_turn) <= turns
                }
                #[cfg(feature = "dispatch")]
                Order::Progress { .. } => old.home <= node.home && old.priority <= node.priority,
            };
            if old.until == node.until && old.time <= node.time && is_as_good() {
                return;
            }
            older = old.older;
        }
        (nodes[index], newest[node.at]) = (node, index as u32);

        // Of two nodes with one priority the newer goes first, which makes the search depth-first.
        let mut place = self.counts.open;
        while place > 0 && node.priority <= nodes[open[(place - 1) / 2] as usize].priority {
            (open[place], place) = (open[(place - 1) / 2], (place - 1) / 2);
        }
        (open[place], self.counts.nodes, self.counts.open) =
            (index as u32, index + 1, self.counts.open + 1);
    }

    #[inline]
    fn pop(&mut self) -> Option<usize> {
        self.counts.open = self.counts.open.checked_sub(1)?;
        let (Scratch { nodes, open, .. }, count) = (&mut self.scratch, self.counts.open);
        let rank = |index: u32| (nodes[index as usize].priority, !index);
        let (first, last, mut place) = (open[0], open[count], 0);
        while 2 * place + 1 < count {
            let child =
                2 * place + 1 + usize::from(rank(open[2 * place + 2]) < rank(open[2 * place + 1]));
            if rank(last) <= rank(open[child]) {
                break;
            }
            (open[place], place) = (open[child], child);
        }
        open[place] = last;
        Some(first as usize)
    }

    fn write(&self, mut index: usize, route: &mut [Action]) {
        route.fill(Action::WAIT);
        while index > 0 {
            let node = &self.scratch.nodes[index];
            route[usize::from(node.time) - 1] =
                self.traffic.geometry.action(self.left(node), node.at);
            index = node.parent as usize;
        }
    }
}
