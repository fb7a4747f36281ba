//! A group of robots that move together, as a [`Domain`].
//!
//! A state has every member's vertex, and a move has an action for each of them. That makes up to
//! 5^k successors for k members. Four things keep the search small:
//!
//! - `advance` picks the actions one member at a time, and drops a whole family of moves as soon
//!   as one member's action fails (operator decomposition, Standley 2010). The [`odometer`]
//!   remembers how far it has got.
//! - The [`rules`] leave out waits and turns that some shortest plan does without.
//! - Where those rules leave nobody a choice, a move runs on to the next place that has one
//!   (corridor contraction, in [`corridors`]).
//! - The [`estimate`] uses each member's own distances, and exact ones for [`pairs`] of members.

pub mod corridors;
mod estimate;
pub mod flood;
mod odometer;
pub mod pairs;
mod rules;
mod state;

use core::array::from_fn;
use core::marker::PhantomData;

use bytemuck::{cast_slice, cast_slice_mut};

use super::graph::{Graph, Links, Vertex};
use crate::grid::MAX_ROBOTS;
use crate::grid::common::conflict;
use crate::grid::common::index::{RobotId, index_type};
use crate::{Domain, Key, Limit, Next, Repeats};
use corridors::Corridors;
use odometer::Digit;
pub use odometer::first_step;
use pairs::Pairs;
pub use state::{Last, State};

/// The turns of the odometer in one call of `advance`, whose work must be bounded.
const TURNS_A_CALL: u32 = 16;

index_type! {
    /// A robot, by its place in the group.
    Member(usize)
}

/// Exactly three members on up to 256 vertices, as in the ghost maps of POJ 3523. The compiler
/// unrolls its loops, and its keys are half as long.
pub type Narrow<'a> = Joint<'a, u32, 3, 2>;
/// Any other group.
pub type Wide<'a> = Joint<'a, u64, MAX_ROBOTS, { MAX_ROBOTS / 2 }>;

pub const MOST_FRAME_WORDS: usize = crate::words_needed::<Wide<'_>>(0, 0);

/// Whether the graph's robots make a group that is [`Narrow`].
pub fn is_narrow(graph: &Graph<'_>) -> bool {
    graph.robots() == 3 && graph.vertices() <= 1 << u8::BITS
}

/// The rules for up to `N` members, whose [`Digit`]s, two to a word, take `WORDS` words.
pub struct Joint<'a, K, const N: usize, const WORDS: usize> {
    links: &'a [Links],
    following: bool,
    corridors: Corridors<'a>,
    pairs: Pairs<'a>,
    count: usize,
    /// For each member, by vertex: the steps to its goal if it were alone.
    distances: [&'a [u16]; N],
    goals: [Vertex; N],
    bits_a_vertex: u32,
    /// Whether the key has room for the last actions. If not, the rules that need them are off.
    has_history: bool,
    key: PhantomData<K>,
}

impl<'a, K, const N: usize, const WORDS: usize> Joint<'a, K, N, WORDS> {
    const IS_NARROW: bool = N < MAX_ROBOTS;

    /// This is kept out of line, so that its temporaries are off a small stack during the search.
    #[inline(never)]
    pub fn new(
        graph: &Graph<'a>,
        robots: &[RobotId],
        corridors: Corridors<'a>,
        pairs: Pairs<'a>,
    ) -> Self {
        let bits_a_vertex = crate::grid::problem::bits_a_cell(graph.vertices() as u32);
        let robot = |member: usize| robots.get(member).copied().unwrap_or_default();
        Self {
            links: graph.links,
            following: graph.following,
            corridors,
            pairs,
            count: robots.len(),
            distances: from_fn(|member| graph.distances(robot(member))),
            goals: from_fn(|member| graph.goals[robot(member)]),
            bits_a_vertex,
            has_history: Last::fits_beside(robots.len(), bits_a_vertex),
            key: PhantomData,
        }
    }

    pub fn start(graph: &Graph<'_>, robots: &[RobotId]) -> State<N> {
        let start = |member: usize| robots.get(member).map_or(Vertex(0), |&it| graph.starts[it]);
        State { at: from_fn(start), last: [Last::Unknown; N], cached_estimate: None }
    }

    // A narrow group's sizes are constants, which these three tell the compiler.

    #[inline]
    fn count(&self) -> usize {
        if Self::IS_NARROW { N } else { self.count.min(N) }
    }

    #[inline]
    fn bits_a_vertex(&self) -> u32 {
        if Self::IS_NARROW { u8::BITS } else { self.bits_a_vertex }
    }

    #[inline]
    fn has_history(&self) -> bool {
        Self::IS_NARROW || self.has_history
    }

    #[inline]
    fn members(&self) -> impl DoubleEndedIterator<Item = Member> + use<K, N, WORDS> {
        (0..self.count()).map(Member::new)
    }

    #[inline]
    fn others(&self, member: Member) -> impl Iterator<Item = Member> + use<K, N, WORDS> {
        self.members().filter(move |&other| other != member)
    }

    #[inline]
    fn distance(&self, member: Member, from: Vertex) -> u32 {
        self.distances[member][from].into()
    }

    /// Makes one member's part of the step from `state` to `next`.
    #[inline]
    fn take(&self, state: &State<N>, next: &mut State<N>, member: Member, digit: Digit) {
        let (here, taken) = (state.at[member], digit.taken());
        next.at[member] = taken.map_or(here, |way| self.links[here].neighbour(here, way));
        if self.has_history() {
            next.last[member] = taken.map_or(Last::Waited, Last::Moved);
        }
    }

    /// Whether any move that begins with the actions of the members up to this one is worth trying.
    #[inline]
    fn is_promising(
        &self,
        state: &State<N>,
        next: &State<N>,
        member: Member,
        limit: &mut Limit,
    ) -> bool {
        // It must not meet an earlier member or swap with one. The options have already seen to the
        // rule on following.
        let step = |member: Member| (state.at[member], next.at[member]);
        if self.members().any(|it| it < member && conflict(step(it), step(member), true)) {
            return false;
        }
        // A narrow group has few moves, and the table learns more from their whole estimates.
        Self::IS_NARROW
            || member.index() + 1 == self.count()
            || limit.admits(1, self.family_estimate(&next.at, member))
    }

    /// Finishes a move whose first step leads from `state` to `next`. It gives the move's end and
    /// its cost, unless it is ruled out or the limit refuses it.
    #[inline]
    fn finish(
        &self,
        state: &State<N>,
        next: &State<N>,
        limit: &mut Limit,
    ) -> Option<(State<N>, u32)> {
        if self.members().all(|member| next.at[member] == state.at[member]) {
            return None;
        }
        let mut end = *next;
        let cost = self.run_on(&state.at, &mut end)?;
        let estimate = self.estimate_afresh(&end);
        end.cached_estimate = Some(estimate);
        limit.admits(cost, estimate).then_some((end, cost))
    }
}

impl<K: Key + TryFrom<u64>, const N: usize, const WORDS: usize> Domain for Joint<'_, K, N, WORDS> {
    type State = State<N>;
    type Key = K;
    type Cursor = [u32; WORDS];
    /// A move's steps follow from each member's [`first_step`], since those that move keep going.
    type Move = ();
    const REPEATS: Repeats = Repeats::Learned;
    const GALLOP: bool = true;

    #[inline]
    fn key(&self, state: &State<N>) -> K {
        // A narrow key fits 32 bits, and saying so spares a small chip the work on the high word.
        let key = self.pack(state);
        K::try_from(if Self::IS_NARROW { (key as u32).into() } else { key }).unwrap_or(K::zeroed())
    }

    #[inline]
    fn is_goal(&self, state: &State<N>) -> bool {
        self.members().all(|member| state.at[member] == self.goals[member])
    }

    #[inline]
    fn estimate(&self, state: &State<N>) -> u32 {
        state.cached_estimate.unwrap_or_else(|| self.estimate_afresh(state))
    }

    #[inline]
    fn advance(&self, state: &mut State<N>, cursor: &mut [u32; WORDS], limit: &mut Limit) -> Next {
        let digits: &mut [Digit] = cast_slice_mut(cursor);
        if !digits[0].has_turned() {
            self.members().for_each(|member| digits[member] = self.options(state, member));
        }
        let mut next = *state;
        'turns: for _ in 0..TURNS_A_CALL {
            // 1. Of the members that have chosen an action, the last that has another takes it.
            let has_another = |&it: &Member| digits[it].has_turned() && digits[it].can_turn();
            let turning = self.members().rfind(has_another).unwrap_or(Member(0));
            // 2. Those after it start again from their first, until one fails.
            for member in self.members() {
                let digit = &mut digits[member];
                if member >= turning {
                    if member > turning {
                        digit.rewind();
                    }
                    if !digit.can_turn() {
                        return Next::Done;
                    }
                    digit.turn();
                }
                self.take(state, &mut next, member, *digit);
                if member >= turning && !self.is_promising(state, &next, member, limit) {
                    continue 'turns;
                }
            }
            // 3. Everybody has an action.
            if let Some((end, cost)) = self.finish(state, &next, limit) {
                *state = end;
                return Next::Moved { cost };
            }
        }
        Next::Skip
    }

    #[inline]
    fn undo(&self, state: &mut State<N>, before: K, cursor: &[u32; WORDS]) {
        for member in self.members() {
            state.at[member] = self.unpack(before, member);
            state.last[member] = cast_slice::<_, Digit>(cursor)[member].last();
        }
        state.cached_estimate = None;
    }

    fn describe(&self, _: K, _: &[u32; WORDS]) {}
}
