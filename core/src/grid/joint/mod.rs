//! Several robots moving together, as a [`Domain`].

mod choice;
mod estimate;
mod rules;

use core::array::from_fn;
use core::marker::PhantomData;

use super::graph::{Graph, Links};
use crate::{Domain, Key, Limit, Next, Repeats};
use choice::Choice;
use rules::collide;

/// A robot's last move is a direction or one of these.
const WAITED: u8 = 4;
const UNKNOWN: u8 = 5;
/// Partial moves tried in one call of `advance`.
const TRIES: u32 = 64;

/// Steps in one move. It bounds the work of a call.
const LONGEST_GLIDE: u32 = 64;

/// Exactly three robots on up to 256 cells: the judges' case.
pub(super) type Narrow<'a> = Joint<'a, u32, 3, 2>;
pub(super) type Wide<'a> = Joint<'a, u64, { super::MAX_ROBOTS }, 9>;

pub(super) trait Truncate: Key {
    fn truncate(wide: u64) -> Self;
}

impl Truncate for u32 {
    fn truncate(wide: u64) -> Self {
        wide as u32
    }
}

impl Truncate for u64 {
    fn truncate(wide: u64) -> Self {
        wide
    }
}

/// Up to `N` robots. The cursor is `WORDS` words: a [`Choice`] for each, then the level.
pub(super) struct Joint<'a, K, const N: usize, const WORDS: usize> {
    graph: &'a Graph<'a>,
    members: usize,
    /// For each member, by cell: the steps to its goal if it were alone.
    distances: [&'a [u16]; N],
    /// The tables of the first so many pairs, in the order (0, 1), (0, 2), (1, 2), (0, 3) and on.
    pairs: &'a [u8],
    starts: [u32; N],
    goals: [u32; N],
    /// Whether the key has room for the last moves, which the rules on history need.
    remembers: bool,
    key: PhantomData<K>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct State<const N: usize> {
    pub cells: [u32; N],
    last: [u8; N],
    estimate: u32,
}

impl<'a, K: Truncate, const N: usize, const WORDS: usize> Joint<'a, K, N, WORDS> {
    const NARROW: bool = N == 3;

    pub fn new(graph: &'a Graph<'a>, robots: &[u8], pairs: &'a [u8]) -> Self {
        let count = robots.len() as u32;
        let history_bits = (6u64.pow(count) - 1).ilog2() + 1;
        let remembers = Self::NARROW || count * graph.bits_a_cell + history_bits <= 64;
        let robot = |member: usize| robots.get(member).map_or(0, |&robot| usize::from(robot));
        Self {
            graph,
            members: robots.len(),
            distances: from_fn(|member| graph.distances(robot(member))),
            pairs,
            starts: from_fn(|member| graph.starts[robot(member)]),
            goals: from_fn(|member| graph.goals[robot(member)]),
            remembers,
            key: PhantomData,
        }
    }

    pub fn start(&self) -> State<N> {
        let mut state = State { cells: self.starts, last: [UNKNOWN; N], estimate: 0 };
        state.estimate = self.measure(&state);
        state
    }

    /// Where a member of the group is, in the state with this key.
    #[inline(always)]
    fn cell(&self, key: K, member: usize) -> u32 {
        let key: u64 = key.into();
        (key >> (self.bits() * member as u32)) as u32 & ((1 << self.bits()) - 1)
    }

    #[inline(always)]
    fn bits(&self) -> u32 {
        if Self::NARROW { 8 } else { self.graph.bits_a_cell }
    }

    #[inline(always)]
    fn count(&self) -> usize {
        // A fixed count lets the compiler keep three robots in registers.
        if Self::NARROW { N } else { self.members.min(N) }
    }

    #[inline(always)]
    fn links(&self, cell: u32) -> Links {
        self.graph.links[cell as usize]
    }

    #[inline(always)]
    fn distance(&self, member: usize, cell: u32) -> u32 {
        self.distances[member][cell as usize].into()
    }

    /// The cells `steps` into the move that `cursor` made from `key`; `None` if it is shorter.
    pub fn replay(&self, key: K, cursor: &[u32; WORDS], steps: u32) -> Option<[u32; N]> {
        let mut before = State { cells: [0; N], last: [UNKNOWN; N], estimate: 0 };
        self.undo(&mut before, key, cursor);
        let (mut state, choices) = (before, bytemuck::cast_slice(cursor));
        (0..self.count())
            .for_each(|member| self.take(&before, &mut state, member, choices[member]));
        let taken = self.glide(&before.cells, &mut state, steps.min(LONGEST_GLIDE));
        (taken == Some(steps)).then_some(state.cells)
    }

    #[inline(always)]
    fn take(&self, state: &State<N>, next: &mut State<N>, member: usize, choice: Choice) {
        let (cell, taken) = (state.cells[member], choice.taken());
        next.cells[member] = self.links(cell).step(cell, taken);
        next.last[member] = if self.remembers { taken } else { UNKNOWN };
    }
}

impl<K: Truncate, const N: usize, const WORDS: usize> Domain for Joint<'_, K, N, WORDS> {
    type State = State<N>;
    type Key = K;
    type Cursor = [u32; WORDS];
    type Move = ();
    const REPEATS: Repeats = Repeats::Learned;
    const GALLOP: bool = true;

    #[inline(always)]
    fn key(&self, state: &State<N>) -> K {
        let count = self.count();
        let lasts = state.last[..count].iter().take_while(|_| self.remembers);
        let history = lasts.fold(0, |key, &last| key * 6 + u64::from(last));
        let cells = state.cells[..count].iter().rev();
        K::truncate(cells.fold(history, |key, &cell| key << self.bits() | u64::from(cell)))
    }

    #[inline(always)]
    fn is_goal(&self, state: &State<N>) -> bool {
        state.estimate == 0
    }

    #[inline(always)]
    fn estimate(&self, state: &State<N>) -> u32 {
        state.estimate
    }

    /// Counts through the robots' options like an odometer, the last robot fastest.
    #[inline(always)]
    fn advance(&self, state: &mut State<N>, cursor: &mut [u32; WORDS], limit: &mut Limit) -> Next {
        let choices: &mut [Choice] = bytemuck::cast_slice_mut(cursor);
        let mut next = *state;
        let mut member = usize::from(choices[N].0.saturating_sub(1));
        if choices[N].0 == 0 {
            for (member, choice) in choices.iter_mut().enumerate().take(self.count()) {
                choice.0 = self.options(state, member) | u16::from(state.last[member]) << 13;
            }
        }
        (0..member).for_each(|earlier| self.take(state, &mut next, earlier, choices[earlier]));
        let mut outcome = Next::Skip;
        for _ in 0..TRIES {
            if !choices[member].turn() {
                let Some(earlier) = member.checked_sub(1) else { return Next::Done };
                member = earlier;
                continue;
            }
            self.take(state, &mut next, member, choices[member]);
            let (from, to) = (state.cells[member], next.cells[member]);
            let hits = |other: usize| collide((state.cells[other], next.cells[other]), (from, to));
            if (0..self.count()).any(|other| other < member && hits(other)) {
                continue;
            }
            if member + 1 < self.count() {
                // Few robots have few moves, and whole estimates teach the table more.
                if Self::NARROW || limit.admits(1, self.partial_estimate(&next.cells, member)) {
                    member += 1;
                }
            } else if (0..self.count()).any(|it| next.cells[it] != state.cells[it]) {
                // This is cheaper than following the move, and refuses about half of them.
                if !limit.admits(1, self.distance_estimate(&next.cells)) {
                    continue;
                }
                let mut end = next;
                let Some(cost) = self.glide(&state.cells, &mut end, LONGEST_GLIDE) else {
                    continue;
                };
                end.estimate = self.measure(&end);
                if limit.admits(cost, end.estimate) {
                    (*state, outcome) = (end, Next::Moved { cost });
                    break;
                }
            }
        }
        choices[N].0 = member as u16 + 1;
        outcome
    }

    /// The estimate is left stale: only the root's is read again, and only for being above zero.
    #[inline(always)]
    fn undo(&self, state: &mut State<N>, before: K, cursor: &[u32; WORDS]) {
        let choices: &[Choice] = bytemuck::cast_slice(cursor);
        for (member, choice) in choices.iter().enumerate().take(self.count()) {
            state.cells[member] = self.cell(before, member);
            state.last[member] = (choice.0 >> 13) as u8;
        }
        state.estimate = 1;
    }

    fn describe(&self, _: K, _: &[u32; WORDS]) {}
}
