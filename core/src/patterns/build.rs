//! Makes a pattern database from a puzzle's forward moves alone.
//!
//! It lists the states that can be reached, then relaxes their distances until none changes
//! (Bellman and Ford). That needs no moves in reverse, so one-way moves and any costs are right.

use core::fmt;

use super::database::{HEADER_WORDS, all_ones, body_words, header, locate};
use crate::Puzzle;
use crate::engine::{DEAD_END, load, store, words_in};

/// The distance of an index that no state has yet.
const UNREACHED: u32 = DEAD_END - 1;
/// Longer distances are cut to this, which leaves them safe as estimates.
const FARTHEST: u32 = UNREACHED - 1;

/// The words of memory that [`build`] needs for a table of this many entries.
pub const fn words_needed<P: Puzzle>(entries: u32) -> usize {
    (entries as usize).saturating_mul(words_in::<P::State>() + 2).saturating_add(HEADER_WORDS)
}

/// Finds the distance to a goal from every state that `starts` can reach, and gives the bytes that
/// [`Database::new`](super::Database::new) opens. They are the same on every target.
///
/// If every move can be taken back, the goal is start enough. Otherwise give each state from which
/// play may begin. `index` gives each state its own number below `entries`; only states with one
/// [canonical form](Puzzle::canonical) may share one. The puzzle's estimate is not used.
///
/// Each entry takes the fewest of 1, 2, 4, 8, 16 or 32 bits that hold the longest distance plus one.
/// An index that no state has reads as zero; [`build_and_count`] says how many there are.
///
/// # Errors
/// If `memory` is shorter than [`words_needed`], `index` breaks its rules, or no goal is reached.
pub fn build<'m, P: Puzzle>(
    puzzle: &P,
    starts: impl IntoIterator<Item = P::State>,
    entries: u32,
    index: impl Fn(P::State) -> u32,
    memory: &'m mut [u32],
) -> Result<&'m [u8], BuildError> {
    build_and_count(puzzle, starts, entries, index, memory).map(|built| built.bytes)
}

/// What [`build_and_count`] made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Built<'m> {
    /// The table, for [`Database::new`](super::Database::new).
    pub bytes: &'m [u8],
    /// The indexes that no state of the build has, each of which reads as zero.
    ///
    /// Some are right, as where parity rules out half of all permutations. More than you expect
    /// means that a start or a move is missing, or that the index is wrong. The table is then
    /// a weaker estimate than it could be.
    pub unreached: u32,
}

/// Does as [`build`] does, and also counts the indexes that it did not reach.
///
/// # Errors
/// Those of [`build`].
pub fn build_and_count<'m, P: Puzzle>(
    puzzle: &P,
    starts: impl IntoIterator<Item = P::State>,
    entries: u32,
    index: impl Fn(P::State) -> u32,
    memory: &'m mut [u32],
) -> Result<Built<'m>, BuildError> {
    let words = words_needed::<P>(entries);
    let memory = memory.get_mut(..words).ok_or(BuildError::MemoryTooSmall { words })?;
    let (table, scratch) = memory.split_at_mut(HEADER_WORDS + entries as usize);
    let (distances, states) = scratch.split_at_mut(entries as usize);
    distances.fill(UNREACHED);
    // The table is written last, so until then its room can hold the list.
    let mut space = Space { puzzle, index, states, distances, listed: table, count: 0 };
    space.explore(starts)?;
    space.relax();
    let unreached = entries - space.count as u32;
    Ok(Built { bytes: pack(distances, table)?, unreached })
}

struct Space<'a, P, I> {
    puzzle: &'a P,
    index: I,
    /// The state and the distance of each index.
    states: &'a mut [u32],
    distances: &'a mut [u32],
    /// The first `count` are the indexes that have been reached, in breadth-first order.
    listed: &'a mut [u32],
    count: usize,
}

impl<P: Puzzle, I: Fn(P::State) -> u32> Space<'_, P, I> {
    fn state(&self, index: u32) -> P::State {
        load(&self.states[index as usize * words_in::<P::State>()..])
    }

    fn explore(&mut self, starts: impl IntoIterator<Item = P::State>) -> Result<(), BuildError> {
        starts.into_iter().try_for_each(|start| self.reach(start))?;
        let (mut done, mut result) = (0, Ok(()));
        while done < self.count && result.is_ok() {
            self.puzzle.successors(self.state(self.listed[done]), None, |_, next, _| {
                result = result.and_then(|()| self.reach(next));
            });
            done += 1;
        }
        result
    }

    fn reach(&mut self, state: P::State) -> Result<(), BuildError> {
        let index = (self.index)(state);
        let distance =
            self.distances.get_mut(index as usize).ok_or(BuildError::IndexTooLarge { index })?;
        if *distance == UNREACHED {
            *distance = if self.puzzle.is_goal(state) { 0 } else { DEAD_END };
            store(&mut self.states[index as usize * words_in::<P::State>()..], state);
            self.listed[self.count] = index;
            self.count += 1;
        } else if self.puzzle.canonical(self.state(index)) != self.puzzle.canonical(state) {
            return Err(BuildError::IndexShared { index });
        }
        Ok(())
    }

    /// Sweeps alternate in direction, since the goal may be near either end of the list.
    fn relax(&mut self) {
        let mut changed = true;
        while core::mem::take(&mut changed) {
            for &index in &self.listed[..self.count] {
                let mut best = self.distances[index as usize];
                self.puzzle.successors(self.state(index), None, |_, next, cost| {
                    if let Some(&rest @ ..=FARTHEST) =
                        self.distances.get((self.index)(next) as usize)
                    {
                        best = best.min(rest.saturating_add(cost).min(FARTHEST));
                    }
                });
                changed |= core::mem::replace(&mut self.distances[index as usize], best) != best;
            }
            self.listed[..self.count].reverse();
        }
    }
}

fn pack<'m>(distances: &[u32], table: &'m mut [u32]) -> Result<&'m [u8], BuildError> {
    let finite = distances.iter().filter(|&&distance| distance <= FARTHEST);
    let longest = finite.max().ok_or(BuildError::NoGoal)?;
    let bits = ((longest + 1).ilog2() + 1).next_power_of_two();
    let entries = distances.len() as u32;
    let table = &mut table[..HEADER_WORDS + body_words(entries, bits)];
    let (head, body) = table.split_at_mut(HEADER_WORDS);
    head.copy_from_slice(&header(entries, bits));
    body.fill(0);
    for (index, &distance) in (0..entries).zip(distances) {
        let entry = if distance == UNREACHED { 0 } else { distance.min(all_ones(bits)) };
        let (word, shift) = locate(index, bits);
        body[word] |= entry << shift;
    }
    table.iter_mut().for_each(|word| *word = word.to_le());
    Ok(bytemuck::cast_slice(table))
}

/// Why [`build`] made no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum BuildError {
    /// The memory is too short.
    MemoryTooSmall {
        /// The words that are needed.
        words: usize,
    },
    /// A state's index is not below the number of entries.
    IndexTooLarge {
        /// That index.
        index: u32,
    },
    /// Two states that are not symmetric have one index.
    IndexShared {
        /// That index.
        index: u32,
    },
    /// No goal can be reached from the starts.
    NoGoal,
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MemoryTooSmall { words } => write!(f, "the build needs {words} words of memory"),
            Self::IndexTooLarge { index } => {
                write!(f, "the index {index} is not below the number of entries")
            }
            Self::IndexShared { index } => write!(
                f,
                "two states have the index {index}: the simple puzzle must drop all that the index ignores"
            ),
            Self::NoGoal => f.write_str("no goal can be reached from the starts"),
        }
    }
}

impl core::error::Error for BuildError {}
