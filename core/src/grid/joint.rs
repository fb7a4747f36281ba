//! Several robots moving together, as a [`Domain`].
//!
//! Among the shortest plans take one with the fewest moves, and of those one whose moves are
//! earliest. The rules here remove only what that plan cannot contain.

use core::array::from_fn;
use core::marker::PhantomData;

use super::graph::{Graph, Links};
use crate::bits::{directions, first_direction};
use crate::{Domain, Key, Limit, Next, Repeats};

/// A robot's last move is a direction or one of these.
const WAITED: u8 = 4;
const UNKNOWN: u8 = 5;
/// Partial moves tried in one call of `advance`.
const TRIES: u32 = 64;

/// Steps in one move. It bounds the work of a call.
const LONGEST_GLIDE: u32 = 64;

/// Whether two robots' moves, each (from, to), meet in a cell or swap.
#[inline(always)]
fn collide(a: (u32, u32), b: (u32, u32)) -> bool {
    (a.1 == b.1) | ((a.1 == b.0) & (a.0 == b.1))
}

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

/// One robot's part of the cursor: 9 bits of options in the order to try them (4 directions
/// towards its goal, waiting, 4 away), 4 bits for the option taken plus one, 3 for its last move.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
struct Choice(u16);

impl Choice {
    /// Takes the next option, or rewinds and says that there is none.
    #[inline(always)]
    fn turn(&mut self) -> bool {
        let taken = self.0 >> 9 & 15;
        let left = u32::from(self.0 & 0x1ff) >> taken << taken;
        let next = match left {
            0 => 0,
            _ if left & 15 != 0 => 1 + first_direction(left),
            _ if left & 16 != 0 => 5,
            _ => 6 + first_direction(left >> 5),
        };
        self.0 = self.0 & !(15 << 9) | (next as u16) << 9;
        next != 0
    }

    /// The direction taken, or `WAITED`.
    #[inline(always)]
    fn taken(self) -> u8 {
        let option = (self.0 >> 9 & 15) as u8;
        option.wrapping_sub(if option > 5 { 6 } else { 1 })
    }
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

    /// The directions and waiting that the rules leave to one robot, as a [`Choice`] orders them.
    #[inline(always)]
    fn options(&self, state: &State<N>, member: usize) -> u16 {
        let (cell, last) = (state.cells[member], state.last[member]);
        let (links, following) = (self.links(cell), self.graph.following);
        let around = links.around(cell);
        let towards = |other: u32| links.towards(cell, other);
        let (mut held, mut vacated) = (0, 0);
        for other in (0..self.count()).filter(|&other| other != member) {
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

    /// A lower bound from one robot alone, and from its pairs with those before it.
    #[inline(always)]
    fn partial_estimate(&self, cells: &[u32; N], member: usize) -> u32 {
        let size = self.graph.cells();
        let mut estimate = self.distance(member, cells[member]);
        if !self.pairs.is_empty() {
            for earlier in 0..member {
                let row = (member * (member - 1) / 2 + earlier) * size + cells[earlier] as usize;
                let pair = self.pairs.get(row * size + cells[member] as usize);
                estimate = estimate.max(pair.map_or(0, |&steps| steps.into()));
            }
        }
        estimate
    }

    /// A robot that waits off its goal must be fetched: it moves again only once another has come
    /// next to it (or just left there, without following). Both must still get home after that.
    #[inline(always)]
    fn fetch_estimate(&self, cells: &[u32; N], member: usize) -> u32 {
        let (cell, gap) = (cells[member], 2 - u32::from(self.graph.following));
        let home = self.distance(member, cell);
        if home == 0 {
            return 0;
        }
        let mut least = u32::from(u16::MAX);
        for other in (0..self.count()).filter(|&other| other != member) {
            // Two cells are at least as far apart as their distances to any goal differ.
            let mut apart = gap;
            for goal in 0..self.count() {
                apart = apart
                    .max(self.distance(goal, cell).abs_diff(self.distance(goal, cells[other])));
            }
            least =
                least.min(apart - gap + home.max(self.distance(other, cell).saturating_sub(gap)));
        }
        least
    }

    #[inline(always)]
    fn measure(&self, state: &State<N>) -> u32 {
        let mut estimate = 0;
        for member in 0..self.count() {
            estimate = estimate.max(self.partial_estimate(&state.cells, member));
            if state.last[member] == WAITED {
                estimate = estimate.max(self.fetch_estimate(&state.cells, member));
            }
        }
        estimate
    }

    /// Carries a move on through the forced steps after it, `most` in all, so that a corridor is
    /// one node. Gives the steps taken, or `None` if they end in a collision.
    ///
    /// In a plain corridor a moving robot off its goal can neither wait nor turn back, and no
    /// waiting robot can follow it. Without following, it must also have nobody just ahead, and
    /// nobody next to the cell that it left.
    #[inline(always)]
    fn glide(&self, before: &[u32; N], state: &mut State<N>, most: u32) -> Option<u32> {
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
            let back = self.links(now[member]).towards(now[member], before[member]);
            state.last[member] = 3 - first_direction(back) as u8;
        }
        state.cells = now;
        Some(steps)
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
        let around = self.links(cell).around(cell);
        next.cells[member] = around.get(usize::from(taken)).copied().unwrap_or(cell);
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
