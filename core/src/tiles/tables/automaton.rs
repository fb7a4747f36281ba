//! Builds the automaton that prunes duplicate move sequences (Taylor and Korf 1993).
//!
//! Sequences are ordered by length, then alphabetically. One is pruned if, from every cell where it
//! is legal, an earlier one has the same effect. The first shortest plan in that order holds no
//! pruned sequence, since swapping in the earlier one would give a plan that comes before it.
//!
//! The automaton spots the pruned sequences among the moves of a path, as an Aho-Corasick automaton
//! spots words in a text.

use bytemuck::{Pod, Zeroable};

use super::error::BufferTooSmall;
use super::format::{Progress, words_in};
use crate::direction::Direction;
use crate::tiles::cell_set::Steps;
use crate::tiles::shape::{Cell, Shape};

/// Up to 15 moves: two bits each with the last move lowest, and a set bit above the first.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Sequence(u32);

impl Sequence {
    const EMPTY: Self = Self(1);
    const MOVE_BITS: u32 = 2;

    fn then(self, direction: Direction) -> Self {
        Self((self.0 << Self::MOVE_BITS) | direction.index() as u32)
    }

    fn len(self) -> u32 {
        self.0.ilog2() / Self::MOVE_BITS
    }

    fn moves(self) -> impl Iterator<Item = Direction> {
        let from_end = move |back: u32| (self.0 >> (Self::MOVE_BITS * back)) as usize;
        (0..self.len()).rev().map(from_end).map(Direction::from_index)
    }
}

/// A sequence that is not pruned, in a trie whose root is node 0.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Node {
    sequence: Sequence,
    parent: u32,
    /// The same sequence without its first move: the failure link.
    suffix: u32,
    /// Zero where the longer sequence is pruned or leaves the board.
    children: [u32; 4],
    /// This is nonzero for the start of a pruned sequence, since only those need a state. Once the
    /// trie is whole, it becomes that state's number.
    state: u32,
}

/// The words for the trie and for the set of effects. Sequences about double with each move, and a
/// board of more than 16 cells has up to four times as many. The factors are ample for every shape:
/// 64 nodes of the trie for each doubling, and four slots of the set for each node.
fn scratch_parts(shape: Shape, depth: u8) -> [usize; 2] {
    let growth = 2usize.pow(depth.into()) * if shape.area() > 16 { 4 } else { 1 };
    [64 * growth * words_in::<Node>(), 256 * growth * words_in::<Effect>()]
}

pub(super) fn scratch_words(shape: Shape, depth: u8) -> usize {
    scratch_parts(shape, depth).iter().sum()
}

/// More than the words that [`build`] writes: it allows four states of two words for each doubling.
pub(super) fn most_words(depth: u8) -> usize {
    8 * 2usize.pow(depth.into())
}

/// Writes the transitions for pruned sequences of up to `depth` moves, and returns their words.
pub(super) fn build(
    shape: Shape,
    depth: u8,
    out: &mut [u32],
    scratch: &mut [u32],
) -> Result<usize, BufferTooSmall> {
    let scratch = &mut scratch[..scratch_words(shape, depth)];
    scratch.fill(0);
    let (trie, seen) = scratch.split_at_mut(scratch_parts(shape, depth)[0]);
    let trie: &mut [Node] = bytemuck::cast_slice_mut(trie);
    let mut effects = Effects { shape, steps: Steps::new(shape), seen: seen.as_chunks_mut().0 };
    let count = grow_trie(trie, &mut effects, depth)?;
    let trie = &mut trie[..count];

    let mut states = 1;
    for node in trie[1..].iter_mut().filter(|node| node.state != 0) {
        node.state = states;
        states += 1;
    }
    let words = words_in::<[Progress; 4]>() * states as usize;
    let rows: &mut [[Progress; 4]] =
        bytemuck::cast_slice_mut(out.get_mut(..words).ok_or(BufferTooSmall)?);
    let with_state = trie[1..].iter().filter(|node| node.state != 0);
    for (row, node) in rows.iter_mut().zip(trie[..1].iter().chain(with_state)) {
        // A move leads to the longest suffix that has a state.
        *row = node.children.map(|mut next| {
            while next != 0 && trie[next as usize].state == 0 {
                next = trie[next as usize].suffix;
            }
            Progress(trie[next as usize].state as u16)
        });
    }
    Ok(words)
}

/// Adds the sequences that are not pruned, in their order, and returns how many there are.
fn grow_trie(trie: &mut [Node], effects: &mut Effects, depth: u8) -> Result<usize, BufferTooSmall> {
    trie[0].sequence = Sequence::EMPTY;
    effects.record(Sequence::EMPTY);
    let (mut next, mut count) = (0, 1);
    while next < count && trie[next].sequence.len() < depth.into() {
        for direction in Direction::ALL {
            let Node { sequence, suffix, .. } = trie[next];
            let suffix =
                if next == 0 { 0 } else { trie[suffix as usize].children[direction.index()] };
            if next != 0 && suffix == 0 {
                // It ends in a sequence that is already pruned.
                continue;
            }
            let sequence = sequence.then(direction);
            match effects.record(sequence) {
                Verdict::New => {
                    let node = Node { sequence, parent: next as u32, suffix, ..Node::zeroed() };
                    *trie.get_mut(count).ok_or(BufferTooSmall)? = node;
                    trie[next].children[direction.index()] = count as u32;
                    count += 1;
                }
                Verdict::Duplicate => {
                    let mut prefix = next;
                    while prefix != 0 {
                        trie[prefix].state = 1;
                        prefix = trie[prefix].parent as usize;
                    }
                }
                Verdict::Illegal => {}
            }
        }
        next += 1;
    }
    Ok(count)
}

/// A sequence gets the greatest verdict that it has from any start.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Illegal,
    Duplicate,
    New,
}

/// What a sequence does from one start: five bits for each cell, with the cell from which its tile
/// has come. The last cell's field holds the start instead, since the other fields imply its tile.
/// No effect is all zeros, which marks an empty slot.
type Effect = [u32; 4];

/// The effects that earlier sequences have had, in a hash set with linear probing.
struct Effects<'a> {
    shape: Shape,
    steps: Steps,
    seen: &'a mut [Effect],
}

impl Effects<'_> {
    fn record(&mut self, sequence: Sequence) -> Verdict {
        self.shape.cells().fold(Verdict::Illegal, |most, start| match self.play(start, sequence) {
            Some(effect) => most.max(self.insert(effect)),
            None => most,
        })
    }

    /// `None` if the blank leaves the board.
    fn play(&self, start: Cell, sequence: Sequence) -> Option<Effect> {
        const CELL_BITS: u32 = 5;
        let mut origins: [u8; 32] = core::array::from_fn(|cell| cell as u8);
        let mut blank = start;
        for direction in sequence.moves() {
            if !self.steps.open(blank).contains(direction) {
                return None;
            }
            let target = self.steps.target(blank, direction);
            origins.swap(blank.index(), target.index());
            blank = target;
        }
        let fields = origins[..self.shape.area() - 1].iter().chain([&start.0]);
        Some(bytemuck::cast(fields.fold(0, |all, &cell| (all << CELL_BITS) | u128::from(cell))))
    }

    /// A full set forgets the effect, which only prunes less.
    fn insert(&mut self, effect: Effect) -> Verdict {
        const GOLDEN_RATIO: u32 = 0x9e37_79b9;
        let mix = |hash: u32, &word: &u32| (hash ^ word).wrapping_mul(GOLDEN_RATIO).rotate_left(16);
        let first = mix(effect.iter().fold(0, mix), &0) as usize;
        debug_assert!(self.seen.len().is_power_of_two());
        let last_slot = self.seen.len() - 1;
        for probe in 0..=last_slot {
            let slot = &mut self.seen[first.wrapping_add(probe) & last_slot];
            if *slot == effect {
                return Verdict::Duplicate;
            }
            if *slot == Effect::zeroed() {
                *slot = effect;
                break;
            }
        }
        Verdict::New
    }
}
