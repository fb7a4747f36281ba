//! Builds the automaton that prunes duplicate move sequences (Taylor and Korf 1993).
//!
//! Sequences are ordered by length, then alphabetically. One is pruned if, from every cell where it
//! is legal, an earlier one has the same effect. The first shortest plan in that order holds no
//! pruned sequence, since swapping in the earlier one would give a plan that comes before it.

use bytemuck::{Pod, Zeroable};

use super::BufferTooSmall;
use crate::tiles::shape::{Shape, Steps};

/// A sequence that is not pruned, in a trie whose root is node 0.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Node {
    /// Two bits a move under a leading one, the last move lowest.
    moves: u32,
    parent: u32,
    /// The same sequence without its first move.
    suffix: u32,
    /// Zero where the longer sequence is pruned or leaves the board.
    children: [u32; 4],
    /// Nonzero for the start of a pruned sequence: only those need a state.
    state: u32,
}

/// Room for the trie and the set of effects. Sequences about double with each move.
fn scratch_parts(depth: u8) -> [usize; 2] {
    [(size_of::<Node>() / 4) << (depth + 6), 2 << (depth + 9)]
}

pub(super) fn scratch_words(depth: u8) -> usize {
    scratch_parts(depth).iter().sum()
}

/// More than the words that [`build`] writes.
pub(super) fn most_words(depth: u8) -> usize {
    8 << depth
}

/// Writes the transitions for pruned sequences of up to `depth` moves, and returns their words.
pub(super) fn build(
    shape: Shape,
    depth: u8,
    out: &mut [u32],
    scratch: &mut [u32],
) -> Result<usize, BufferTooSmall> {
    let scratch = &mut scratch[..scratch_words(depth)];
    scratch.fill(0);
    let (trie, seen) = scratch.split_at_mut(scratch_parts(depth)[0]);
    let trie: &mut [Node] = bytemuck::cast_slice_mut(trie);
    let mut effects = Effects { shape, steps: Steps::new(shape), seen: seen.as_chunks_mut().0 };
    let count = grow_trie(trie, &mut effects, depth)?;
    let trie = &mut trie[..count];

    let mut states = 1;
    for node in trie[1..].iter_mut().filter(|node| node.state != 0) {
        node.state = states;
        states += 1;
    }
    let words = 2 * states as usize;
    let rows: &mut [[u16; 4]] =
        bytemuck::cast_slice_mut(out.get_mut(..words).ok_or(BufferTooSmall)?);
    let with_state = trie[1..].iter().filter(|node| node.state != 0);
    for (row, node) in rows.iter_mut().zip(trie[..1].iter().chain(with_state)) {
        *row = node.children.map(|mut next| {
            while next != 0 && trie[next as usize].state == 0 {
                next = trie[next as usize].suffix;
            }
            trie[next as usize].state as u16
        });
    }
    Ok(words)
}

fn grow_trie(trie: &mut [Node], effects: &mut Effects, depth: u8) -> Result<usize, BufferTooSmall> {
    trie[0].moves = 1;
    effects.record(1);
    let (mut next, mut count) = (0, 1);
    while next < count && trie[next].moves >> (2 * depth) == 0 {
        for direction in 0..4 {
            let Node { moves, suffix, .. } = trie[next];
            let suffix = if next == 0 { 0 } else { trie[suffix as usize].children[direction] };
            if next != 0 && suffix == 0 {
                continue;
            }
            let moves = moves << 2 | direction as u32;
            match effects.record(moves) {
                Effect::New => {
                    let node = Node { moves, parent: next as u32, suffix, ..Node::zeroed() };
                    *trie.get_mut(count).ok_or(BufferTooSmall)? = node;
                    trie[next].children[direction] = count as u32;
                    count += 1;
                }
                Effect::Duplicate => {
                    let mut prefix = next;
                    while prefix != 0 {
                        trie[prefix].state = 1;
                        prefix = trie[prefix].parent as usize;
                    }
                }
                Effect::Illegal => {}
            }
        }
        next += 1;
    }
    Ok(count)
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    Illegal,
    Duplicate,
    New,
}

/// The set of (start cell, resulting board) that earlier sequences have produced.
struct Effects<'a> {
    shape: Shape,
    steps: Steps,
    seen: &'a mut [[u32; 2]],
}

impl Effects<'_> {
    fn record(&mut self, moves: u32) -> Effect {
        let starts = 0..self.shape.cells();
        starts.fold(Effect::Illegal, |most, start| match self.play(start, moves) {
            Some(key) => most.max(self.insert(key)),
            None => most,
        })
    }

    fn play(&self, start: u8, moves: u32) -> Option<u64> {
        let (mut board, mut blank) = (0xfedc_ba98_7654_3210u64, usize::from(start));
        for turn in (0..moves.ilog2() / 2).rev() {
            let direction = (moves >> (2 * turn) & 3) as usize;
            if self.steps.open[blank] >> direction & 1 == 0 {
                return None;
            }
            let target = usize::from(self.steps.target[blank][direction]);
            let difference = (board >> (4 * blank) ^ board >> (4 * target)) & 15;
            board ^= difference << (4 * blank) | difference << (4 * target);
            blank = target;
        }
        // Fifteen cells settle the sixteenth, which leaves room for the start.
        Some(board << 4 | u64::from(start))
    }

    fn insert(&mut self, key: u64) -> Effect {
        let words = [key as u32, (key >> 32) as u32];
        let first = ((key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 36) as usize;
        for probe in 0..self.seen.len() {
            let slot = &mut self.seen[(first + probe) & (self.seen.len() - 1)];
            if *slot == words {
                return Effect::Duplicate;
            }
            if *slot == [0, 0] {
                *slot = words;
                break;
            }
        }
        Effect::New
    }
}
