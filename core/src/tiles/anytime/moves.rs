//! Lists of moves at two bits each.

use crate::direction::Direction;

const MOVE_BITS: usize = 2;
const MOVES_A_WORD: usize = u32::BITS as usize / MOVE_BITS;

/// A plan in a run of the caller's words. Each word holds 16 moves, with the first one lowest.
#[derive(Clone, Copy)]
pub(super) struct Moves {
    first_word: usize,
    words: usize,
    /// This may pass the capacity. The moves that did not fit are then lost.
    len: usize,
}

impl Moves {
    pub const fn words_for(moves: usize) -> usize {
        moves.div_ceil(MOVES_A_WORD)
    }

    pub fn new(first_word: usize, words: usize) -> Self {
        Self { first_word, words, len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn has_overflowed(&self) -> bool {
        self.len > self.words * MOVES_A_WORD
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// The word that holds a move, and the move's first bit in it.
    fn place(&self, index: usize) -> Option<(usize, usize)> {
        let (word, bit) = (index / MOVES_A_WORD, MOVE_BITS * (index % MOVES_A_WORD));
        (index < self.len && word < self.words).then_some((self.first_word + word, bit))
    }

    pub fn get(&self, memory: &[u32], index: usize) -> Option<Direction> {
        let (word, bit) = self.place(index)?;
        Some(Direction::from_index((memory[word] >> bit) as usize))
    }

    pub fn push(&mut self, memory: &mut [u32], direction: Direction) {
        self.len += 1;
        if let Some((word, bit)) = self.place(self.len - 1) {
            let earlier_moves = memory[word] & !(u32::MAX << bit);
            memory[word] = earlier_moves | (direction.index() as u32) << bit;
        }
    }

    /// Adds a move, or drops the last one if this would only take that back.
    pub fn push_or_cancel(&mut self, memory: &mut [u32], direction: Direction) {
        let last = self.len.checked_sub(1).and_then(|last| self.get(memory, last));
        if last == Some(direction.opposite()) {
            self.len -= 1;
        } else {
            self.push(memory, direction);
        }
    }
}

/// The last 64 moves of a path, with the latest one lowest.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Recent([u32; 4]);

impl Recent {
    pub const MOVES: usize = 4 * MOVES_A_WORD;

    pub fn then(self, direction: Direction) -> Self {
        let bits: u128 = bytemuck::cast(self);
        bytemuck::cast((bits << MOVE_BITS) | direction.index() as u128)
    }

    /// The move that has had `age` others after it.
    pub fn aged(self, age: usize) -> Direction {
        debug_assert!(age < Self::MOVES);
        let bits: u128 = bytemuck::cast(self);
        Direction::from_index((bits >> (MOVE_BITS * age)) as usize)
    }

    pub fn oldest(self) -> Direction {
        self.aged(Self::MOVES - 1)
    }
}
