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

use super::{Joint, Last, State, Width};
use crate::engine::Fuel;
use crate::grid::common::fill;
use crate::grid::common::index::index_type;
use crate::grid::strategies::joint::graph::{Graph, Vertex};

/// The most steps in one move. It bounds the work of replaying a move.
pub const LONGEST_MOVE: u32 = 64;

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

    #[inline]
    pub fn place(&self, vertex: Vertex) -> Place {
        self.tracks[vertex].place
    }

    #[inline]
    pub fn vertex(&self, place: Place) -> Vertex {
        Vertex(self.line[place].into())
    }
}

impl<K: Width, const N: usize, const WORDS: usize> Joint<'_, K, N, WORDS> {
    /// Carries a step from `before` to `state` on through the forced steps after it, up to `most`
    /// in all. It gives their number, or `None` if they end in a collision or a dead end.
    #[inline]
    pub fn run_on(&self, before: &[Vertex; N], state: &mut State<N>, most: u32) -> Option<u32> {
        let Corridors { tracks, .. } = self.corridors;
        if !self.has_history() || tracks.is_empty() {
            return Some(1);
        }

        // 1. Each moving member runs until it leaves the plain vertices or is on its goal.
        let (mut places, mut speeds, mut forced) = ([0; N], [0; N], most - 1);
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
pub enum Tracer {
    Forget {
        done: usize,
    },
    /// Walks on from the last vertex that was placed. When that is stuck, it branches off from the
    /// place `branch`, and when no place is left to branch from, it starts afresh from `seed`.
    Walk {
        placed: usize,
        branch: usize,
        seed: usize,
    },
    /// Counts the plain vertices in a row, from both ends of the line at once.
    Count {
        done: usize,
    },
}

impl Tracer {
    pub const START: Self = Self::Forget { done: 0 };

    pub fn step(
        &mut self,
        graph: &Graph<'_>,
        tracks: &mut [Track],
        line: &mut [u16],
        fuel: &mut Fuel,
    ) -> Poll<()> {
        let count = tracks.len();
        while *fuel > 0 {
            let vertex_at = |place: usize| Vertex(line[place].into());
            match self {
                Self::Forget { done } => {
                    let unplaced = Track { place: UNPLACED, plain_down: 0, plain_up: 0 };
                    ready!(fill(tracks, unplaced, done, fuel));
                    *self = Self::Walk { placed: 0, branch: 0, seed: 0 };
                    continue;
                }
                Self::Walk { placed, .. } if *placed == count => *self = Self::Count { done: 0 },
                Self::Walk { placed, branch, seed } => {
                    let is_new = |vertex: &Vertex| tracks[*vertex].place == UNPLACED;
                    let beside = |place: usize| {
                        graph.neighbours(vertex_at(place)).map(|it| it.1).find(is_new)
                    };
                    let next = if branch < placed {
                        let next = beside(*placed - 1).or_else(|| beside(*branch));
                        *branch += usize::from(next.is_none());
                        next
                    } else {
                        // A start in the middle of a corridor would cut it in two. So the seeds are
                        // tried twice, and only the second round, which is for rings, takes those.
                        let (vertex, takes_any) = (Vertex::new(*seed % count), *seed >= count);
                        *seed += 1;
                        Some(vertex).filter(|it| {
                            is_new(it) && (takes_any || graph.links[*it].open().len() != 2)
                        })
                    };
                    if let Some(next) = next {
                        (tracks[next].place, line[*placed]) = (Place::new(*placed), next.0 as u16);
                        *placed += 1;
                    }
                }
                Self::Count { done } if *done == count => return Poll::Ready(()),
                Self::Count { done } => {
                    let (low, high) = (*done, count - 1 - *done);
                    if is_plain(graph, tracks, vertex_at(low)) {
                        let before = tracks[vertex_at(low - 1)].plain_down;
                        tracks[vertex_at(low)].plain_down = before.saturating_add(1);
                    }
                    if is_plain(graph, tracks, vertex_at(high)) {
                        let after = tracks[vertex_at(high + 1)].plain_up;
                        tracks[vertex_at(high)].plain_up = after.saturating_add(1);
                    }
                    *done += 1;
                }
            }
            *fuel -= 1;
        }
        Poll::Pending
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
