//! Beam search: a breadth-first search that keeps only the best few positions of each layer.
//!
//! A node remembers only its last 64 moves, so memory does not grow with the plan. Each layer
//! commits the oldest move of its best node to the plan, and drops the nodes that began otherwise.
//!
//! | Memory | Holds |
//! |---|---|
//! | First | Two layers of nodes: each is a [`Head`] and then its tiles |
//! | Next | A heap of the best candidates for the next layer |
//! | The rest | Fingerprints of positions that have been candidates, which keep it from circling |

use bytemuck::{Pod, Zeroable};

use super::area::Area;
use super::heap;
use super::moves::{Moves, Recent};
use super::score::{Scorer, Standing};
use super::work::Work;
use crate::direction::Direction;
use crate::engine::{Fuel, fill_sliced};
use crate::tiles::position::{Position, Tile};
use crate::tiles::shape::{Cell, Shape};

/// A candidate names its parent in 16 bits.
const MOST_WIDTH: usize = 1 << 16;
const FINGERPRINTS_A_NODE: usize = 16;
/// The search gives up after so many layers without a new best score.
const PATIENCE: usize = 48;
const HEAD_WORDS: usize = size_of::<Head>() / 4;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Head {
    recent: Recent,
    fingerprint: u32,
    standing: Standing,
    blank: Cell,
    /// Where the blank was before the last move.
    previous: Cell,
    padding: [u8; 2],
}

/// A move from a node of the current layer. The order of the fields is the order of merit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
struct Candidate {
    score: u16,
    /// A part of the fingerprint, so that ties fall differently in each search.
    lot: u16,
    parent: u16,
    direction: u16,
}

const fn node_words(shape: Shape) -> usize {
    HEAD_WORDS + shape.area().div_ceil(4)
}

pub(super) const fn words_for(shape: Shape, width: usize) -> usize {
    width * (2 * node_words(shape) + size_of::<Candidate>() / 4 + FINGERPRINTS_A_NODE)
}

/// The widest beam that fits in so many words.
pub(super) fn widest(shape: Shape, words: usize) -> usize {
    (words / words_for(shape, 1)).min(MOST_WIDTH)
}

/// What a search works on. `position` is its start, and becomes the best position that it has seen.
pub(super) struct Task<'a> {
    pub scorer: &'a Scorer,
    pub area: Area,
    pub position: &'a mut Position,
    /// The moves up to the start. When the search is over, they lead to `position`.
    pub plan: &'a mut Moves,
    pub plan_memory: &'a mut [u32],
    pub work: &'a mut Work,
}

/// The parts of the beam's memory.
struct Parts<'a> {
    node_words: usize,
    layer: &'a mut [u32],
    next_layer: &'a mut [u32],
    candidates: &'a mut [Candidate],
    seen: &'a mut [u32],
}

#[derive(Clone, Copy)]
enum Phase {
    /// So many fingerprints have been cleared.
    Clear(usize),
    /// So many nodes of the layer have offered their moves.
    Expand(usize),
    /// So many candidates have become nodes of the next layer.
    Keep(usize),
}

/// The best node so far.
#[derive(Clone, Copy)]
struct Record {
    score: u16,
    depth: usize,
    recent: Recent,
}

pub(super) struct Beam {
    width: usize,
    /// This seeds the fingerprints, so that each search takes its own course.
    salt: u32,
    phase: Phase,
    depth: usize,
    nodes: usize,
    candidates: usize,
    /// The best score among the nodes that are being kept, and that node's moves.
    leader: (u16, Recent),
    /// The oldest move that a node of this layer must have, once they have 64.
    committed: Option<Direction>,
    /// The length of the plan when the search began.
    base: usize,
    record: Record,
}

impl Beam {
    pub fn new(width: usize, salt: u32, base: usize) -> Self {
        debug_assert!((1..=MOST_WIDTH).contains(&width));
        let record = Record { score: u16::MAX, depth: 0, recent: Recent::zeroed() };
        Self {
            width,
            salt,
            phase: Phase::Clear(0),
            depth: 0,
            nodes: 1,
            candidates: 0,
            leader: (u16::MAX, Recent::zeroed()),
            committed: None,
            base,
            record,
        }
    }

    /// Works until the fuel is gone, or returns true once it has reached the goal or given up.
    pub fn step(&mut self, task: &mut Task<'_>, memory: &mut [u32], fuel: &mut Fuel) -> bool {
        let mut parts = self.divide(task.position.shape, memory);
        while *fuel > 0 {
            match self.phase {
                Phase::Clear(mut done) => {
                    let is_clear = fill_sliced(parts.seen, 0, &mut done, fuel);
                    self.phase = if is_clear { Phase::Expand(0) } else { Phase::Clear(done) };
                    if is_clear {
                        self.plant_root(task, &mut parts);
                    }
                }
                Phase::Expand(done) if done < self.nodes => {
                    *fuel -= 1 + self.expand(done, task, &mut parts);
                    self.phase = Phase::Expand(done + 1);
                }
                Phase::Expand(_) => self.phase = Phase::Keep(0),
                Phase::Keep(done) if done < self.candidates => {
                    *fuel -= 1;
                    self.keep(done, task, &mut parts);
                    self.phase = Phase::Keep(done + 1);
                }
                Phase::Keep(_) => {
                    let has_stalled = self.nodes == 0 || self.depth > self.record.depth + PATIENCE;
                    if self.record.score == 0 || has_stalled {
                        self.finish(task);
                        return true;
                    }
                    core::mem::swap(&mut parts.layer, &mut parts.next_layer);
                    self.begin_layer(task);
                }
            }
        }
        false
    }

    fn divide<'a>(&self, shape: Shape, memory: &'a mut [u32]) -> Parts<'a> {
        let (node_words, memory) = (node_words(shape), &mut memory[..words_for(shape, self.width)]);
        let (even, rest) = memory.split_at_mut(self.width * node_words);
        let (odd, rest) = rest.split_at_mut(self.width * node_words);
        let (candidates, seen) = rest.split_at_mut(self.width * size_of::<Candidate>() / 4);
        let (layer, next_layer) =
            if self.depth.is_multiple_of(2) { (even, odd) } else { (odd, even) };
        Parts {
            node_words,
            layer,
            next_layer,
            candidates: bytemuck::cast_slice_mut(candidates),
            seen,
        }
    }

    fn plant_root(&mut self, task: &Task<'_>, parts: &mut Parts<'_>) {
        let (standing, blank) = (task.scorer.standing(task.position), task.position.blank);
        let (head, tiles) = node_mut(parts.layer, parts.node_words, 0);
        *head = Head { fingerprint: self.salt, standing, blank, previous: blank, ..Head::zeroed() };
        tiles.copy_from_slice(&task.position.tiles[..tiles.len()]);
        self.record.score = task.scorer.score(standing, blank);
    }

    /// Offers a node's moves as candidates, and returns how many it made.
    fn expand(&mut self, parent: usize, task: &mut Task<'_>, parts: &mut Parts<'_>) -> Fuel {
        let (head, tiles) = node(parts.layer, parts.node_words, parent);
        if self.committed.is_some_and(|oldest| oldest != head.recent.oldest()) {
            return 0;
        }
        let (atlas, mut made) = (&task.scorer.atlas, 0);
        for direction in Direction::ALL {
            let Some(from) = atlas.neighbour(head.blank, direction) else { continue };
            if from == head.previous || !task.area.contains(atlas.point(from)) {
                continue;
            }
            made += 1;
            let fingerprint = self.fingerprint_after(head, tiles, from);
            let slot = fingerprint as usize % parts.seen.len();
            if parts.seen[slot] == fingerprint {
                continue;
            }
            let candidate = Candidate {
                score: task
                    .scorer
                    .score(task.scorer.after(head.standing, tiles, from, head.blank), from),
                lot: fingerprint as u16,
                parent: parent as u16,
                direction: direction.index() as u16,
            };
            if heap::offer(parts.candidates, &mut self.candidates, candidate) {
                parts.seen[slot] = fingerprint;
            }
        }
        task.work.expanded += 1;
        task.work.generated += made as u64;
        made
    }

    /// Makes a candidate a node of the next layer.
    fn keep(&mut self, index: usize, task: &mut Task<'_>, parts: &mut Parts<'_>) {
        let Candidate { score, parent, direction, .. } = parts.candidates[index];
        let direction = Direction::from_index(direction.into());
        let (old, old_tiles) = node(parts.layer, parts.node_words, parent.into());
        let (head, tiles) = node_mut(parts.next_layer, parts.node_words, index);
        let from = task.position.shape.beside(old.blank, direction);
        *head = Head {
            recent: old.recent.then(direction),
            fingerprint: self.fingerprint_after(old, old_tiles, from),
            standing: task.scorer.after(old.standing, old_tiles, from, old.blank),
            blank: from,
            previous: old.blank,
            ..*old
        };
        tiles.copy_from_slice(old_tiles);
        tiles.swap(from.index(), old.blank.index());
        if score < self.leader.0 {
            self.leader = (score, head.recent);
        }
        if score < self.record.score {
            self.record = Record { score, depth: self.depth + 1, recent: head.recent };
            task.position.tiles[..tiles.len()].copy_from_slice(tiles);
            task.position.blank = from;
        }
    }

    fn begin_layer(&mut self, task: &mut Task<'_>) {
        (self.depth, self.phase) = (self.depth + 1, Phase::Expand(0));
        (self.nodes, self.candidates) = (self.candidates, 0);
        if self.depth >= Recent::MOVES {
            let oldest = self.leader.1.oldest();
            task.plan.push(task.plan_memory, oldest);
            self.committed = Some(oldest);
        }
        self.leader.0 = u16::MAX;
    }

    /// Makes the plan lead to the record. Of the record's moves, those that it does not remember
    /// had been committed before it was found.
    fn finish(&self, task: &mut Task<'_>) {
        let remembered = self.record.depth.min(Recent::MOVES);
        task.plan.truncate(self.base + self.record.depth - remembered);
        for age in (0..remembered).rev() {
            task.plan.push_or_cancel(task.plan_memory, self.record.recent.aged(age));
        }
    }

    /// A fingerprint changes by a scrambled number for each cell that a tile leaves or enters
    /// (Zobrist hashing). A false match only loses a candidate.
    fn fingerprint_after(&self, head: &Head, tiles: &[Tile], from: Cell) -> u32 {
        let tile = tiles[from.index()];
        let code =
            |cell: Cell| scramble(self.salt ^ u32::from(u16::from_le_bytes([tile.0, cell.0])));
        head.fingerprint ^ code(from) ^ code(head.blank)
    }
}

/// Spreads each bit of a number over all bits of the result.
pub(super) fn scramble(number: u32) -> u32 {
    const GOLDEN_RATIO: u32 = 0x9e37_79b9;
    let round = |bits: u32| (bits ^ (bits >> (u32::BITS / 2))).wrapping_mul(GOLDEN_RATIO);
    round(round(number)).swap_bytes()
}

/// A node's head, and its tiles padded to whole words.
fn node(layer: &[u32], node_words: usize, index: usize) -> (&Head, &[Tile]) {
    let (head, tiles) = layer[index * node_words..][..node_words].split_at(HEAD_WORDS);
    (&bytemuck::cast_slice(head)[0], bytemuck::cast_slice(tiles))
}

fn node_mut(layer: &mut [u32], node_words: usize, index: usize) -> (&mut Head, &mut [Tile]) {
    let (head, tiles) = layer[index * node_words..][..node_words].split_at_mut(HEAD_WORDS);
    (&mut bytemuck::cast_slice_mut(head)[0], bytemuck::cast_slice_mut(tiles))
}
