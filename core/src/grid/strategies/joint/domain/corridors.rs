//! Corridor contraction: a move runs on through the steps in which nobody has a choice.
//!
//! A *plain* vertex has two edges and is not near a junction. By the [`rules`](super::rules), a
//! robot that moves through one, off its goal, can neither wait nor turn back, and no waiting robot
//! can follow it. So while every moving member is on a plain vertex, there is one next step.
//!
//! To take many such steps at once, the vertices are laid out on a *line* on which each corridor is
//! in one piece. A robot's run is then an addition, and a collision is a comparison.

use core::task::{Poll, ready};

use bytemuck::{Pod, Zeroable};

use super::{Joint, Last, State};
use crate::engine::Fuel;
use crate::grid::common::index::index_type;
use crate::grid::common::{fill, spend};
use crate::grid::strategies::joint::graph::{Graph, Vertex};

/// The most steps in one move. It bounds the work of writing a move into the plan.
const LONGEST_MOVE: u32 = 64;

index_type! {
    /// A vertex, by its place on the line.
    Place(u16)
}

const UNPLACED: Place = Place(u16::MAX);

/// What is known of one vertex.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Track {
    place: Place,
    /// The plain vertices in a row from this one, itself included, down the line and up it.
    plain_down: u8,
    plain_up: u8,
}

/// The line. It is empty if the map has too many vertices for a [`Place`].
#[derive(Clone, Copy)]
pub struct Corridors<'a> {
    /// By vertex.
    pub tracks: &'a [Track],
    /// By place: the number of the vertex.
    pub line: &'a [u16],
}

impl Corridors<'_> {
    /// The vertices that are put on the line: all or none.
    pub const fn places(vertices: usize) -> usize {
        if vertices <= UNPLACED.index() { vertices } else { 0 }
    }

    pub fn place(&self, vertex: Vertex) -> Place {
        self.tracks[vertex].place
    }

    pub fn vertex(&self, place: Place) -> Vertex {
        Vertex(self.line[place].into())
    }
}

impl<K, const N: usize, const WORDS: usize> Joint<'_, K, N, WORDS> {
    /// Carries a step from `before` to `state` on through the forced steps after it. It gives the
    /// number of steps in all, or `None` if they end in a collision or a dead end.
    pub fn run_on(&self, before: &[Vertex; N], state: &mut State<N>) -> Option<u32> {
        let Corridors { tracks, .. } = self.corridors;
        if !self.has_history() || tracks.is_empty() {
            return Some(1);
        }

        // 1. Each moving member runs until it leaves the plain vertices or is on its goal.
        let (mut places, mut speeds, mut forced) = ([0; N], [0; N], LONGEST_MOVE - 1);
        for member in self.members() {
            let track = tracks[state.at[member]];
            places[member] = i32::from(track.place.0);
            if before[member] != state.at[member] {
                let goes_up = tracks[before[member]].place < track.place;
                let (speed, plain) =
                    if goes_up { (1, track.plain_up) } else { (-1, track.plain_down) };
                let goal = i32::from(tracks[self.goals[member]].place.0);
                let to_goal = u32::try_from((goal - places[member]) * speed).unwrap_or(u32::MAX);
                (speeds[member], forced) = (speed, forced.min(plain.into()).min(to_goal));
                if forced == 0 {
                    return Some(1);
                }
            }
        }
        if !self.following && self.makes_way(before, &state.at) {
            return Some(1);
        }

        // 2. Members that close in on each other collide. Without following, they may queue.
        for member in self.members() {
            for earlier in self.members().filter(|&earlier| earlier < member) {
                let gap = places[member] - places[earlier];
                let closing = (speeds[earlier] - speeds[member]) * gap.signum();
                if closing * forced as i32 >= gap.abs() {
                    if self.following {
                        return None;
                    }
                    forced = ((gap.abs() - 1) / closing) as u32;
                }
            }
        }

        // 3. Make the steps. With following, nobody can wait or turn in a dead end that is not near
        // a junction, unless it is the goal.
        for member in self.members().filter(|&member| speeds[member] != 0 && forced > 0) {
            let after = |steps: u32| {
                self.corridors
                    .vertex(Place::new((places[member] + speeds[member] * steps as i32) as usize))
            };
            let (end, links) = (after(forced), self.links[after(forced)]);
            let back = links.towards(end, after(forced - 1));
            let is_stuck = back == links.open() && !links.is_near_junction();
            if is_stuck && self.following && end != self.goals[member] {
                return None;
            }
            state.at[member] = end;
            state.last[member] = Last::Moved(back.first()?.opposite());
        }
        Some(1 + forced)
    }

    /// Whether a member has left a cell that is next to another member. Without following, that
    /// gives the other a choice in the next step.
    fn makes_way(&self, before: &[Vertex; N], now: &[Vertex; N]) -> bool {
        self.members().any(|member| {
            let (left, links) = (before[member], self.links[before[member]]);
            left != now[member]
                && self.others(member).any(|it| !links.towards(left, now[it]).is_empty())
        })
    }
}

/// Lays the vertices out on the line, in slices.
#[derive(Default)]
pub struct Tracer {
    forgotten: usize,
    placed: usize,
    /// The first place that may have a neighbour which is not placed.
    branch: usize,
    /// The vertices that have been tried as a fresh start.
    seeds: usize,
    counted: usize,
}

impl Tracer {
    #[inline(never)]
    pub fn step(
        &mut self,
        graph: &Graph<'_>,
        tracks: &mut [Track],
        line: &mut [u16],
        fuel: &mut Fuel,
    ) -> Poll<()> {
        let unplaced = Track { place: UNPLACED, plain_down: 0, plain_up: 0 };
        ready!(fill(tracks, unplaced, &mut self.forgotten, fuel));
        while self.placed < line.len() {
            ready!(spend(fuel, 1));
            if let Some(next) = self.walk(graph, Corridors { tracks, line }) {
                (tracks[next].place, line[self.placed]) = (Place::new(self.placed), next.0 as u16);
                self.placed += 1;
            }
        }
        // The plain vertices in a row are counted from both ends of the line at once.
        let vertex_at = |place: usize| Vertex(line[place].into());
        while self.counted < line.len() {
            ready!(spend(fuel, 1));
            let (low, high) = (self.counted, line.len() - 1 - self.counted);
            if is_plain(graph, tracks, vertex_at(low)) {
                let before = tracks[vertex_at(low - 1)].plain_down;
                tracks[vertex_at(low)].plain_down = before.saturating_add(1);
            }
            if is_plain(graph, tracks, vertex_at(high)) {
                let after = tracks[vertex_at(high + 1)].plain_up;
                tracks[vertex_at(high)].plain_up = after.saturating_add(1);
            }
            self.counted += 1;
        }
        Poll::Ready(())
    }

    /// Walks on from the last vertex that was placed. When that is stuck, it branches off from an
    /// earlier one, and when none is left to branch from, it starts afresh.
    fn walk(&mut self, graph: &Graph<'_>, corridors: Corridors<'_>) -> Option<Vertex> {
        let is_new = |vertex: &Vertex| corridors.place(*vertex) == UNPLACED;
        let beside = |place: usize| {
            graph.neighbours(corridors.vertex(Place::new(place))).map(|it| it.1).find(is_new)
        };
        if self.branch < self.placed {
            let next = beside(self.placed - 1).or_else(|| beside(self.branch));
            self.branch += usize::from(next.is_none());
            return next;
        }
        // A start in the middle of a corridor would cut it in two. So the seeds are tried twice,
        // and only the second round, which is for rings, takes those.
        let (seed, round) = (self.seeds % graph.vertices(), self.seeds / graph.vertices());
        self.seeds += 1;
        Some(Vertex::new(seed))
            .filter(|it| is_new(it) && (round > 0 || graph.links[*it].open().len() != 2))
    }
}

/// Whether the vertex is plain, and its two neighbours are beside it on the line.
fn is_plain(graph: &Graph<'_>, tracks: &[Track], vertex: Vertex) -> bool {
    let is_beside = |next: Vertex| tracks[next].place.0.abs_diff(tracks[vertex].place.0) == 1;
    let links = graph.links[vertex];
    !links.is_near_junction()
        && links.open().len() == 2
        && links.neighbours(vertex).all(|(_, next)| is_beside(next))
}
