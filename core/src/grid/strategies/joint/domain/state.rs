//! Where a group's members are, what each did last, and how that packs into a key.

use super::{Joint, Member};
use crate::direction::Direction;
use crate::grid::strategies::joint::graph::Vertex;

/// What a member did in the last step. The pruning rules depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Last {
    Moved(Direction),
    Waited,
    /// At the start, and always if the key has no room for history.
    Unknown,
}

impl Last {
    /// The number of codes.
    const KINDS: u64 = 6;

    #[inline]
    pub fn code(self) -> u8 {
        match self {
            Self::Moved(direction) => direction.index() as u8,
            Self::Waited => 4,
            Self::Unknown => 5,
        }
    }

    #[inline]
    pub fn from_code(code: u8) -> Self {
        match code {
            4 => Self::Waited,
            5 => Self::Unknown,
            direction => Self::Moved(Direction::from_index(direction.into())),
        }
    }

    /// Whether 64 bits hold the history of so many members beside their vertices.
    pub fn fits_beside(members: usize, bits_a_vertex: u32) -> bool {
        let history_bits = (Self::KINDS.pow(members as u32) - 1).ilog2() + 1;
        members as u32 * bits_a_vertex + history_bits <= u64::BITS
    }
}

#[derive(Clone, Copy, Debug)]
pub struct State<const N: usize> {
    pub at: [Vertex; N],
    pub last: [Last; N],
    /// `advance` has to find the estimate anyway, so it leaves it here for the engine.
    pub(super) cached_estimate: Option<u32>,
}

impl<K, const N: usize, const WORDS: usize> Joint<'_, K, N, WORDS> {
    /// The history, if there is room for it, is one number with a digit in base 6 for each member.
    ///
    /// ```text
    /// high bits | history | the last member's vertex | ... | the first member's vertex | low bits
    /// ```
    #[inline]
    pub(super) fn pack(&self, state: &State<N>) -> u64 {
        let mut key = 0;
        if self.has_history() {
            for member in self.members() {
                key = key * Last::KINDS + u64::from(state.last[member].code());
            }
        }
        for member in self.members().rev() {
            key = key << self.bits_a_vertex() | u64::from(state.at[member].0);
        }
        key
    }

    /// Where a member is in the state with this key.
    #[inline]
    pub(super) fn unpack(&self, key: impl Into<u64>, member: Member) -> Vertex {
        let (key, bits): (u64, u32) = (key.into(), self.bits_a_vertex());
        let mask = (1 << bits) - 1;
        Vertex((key >> (bits * member.index() as u32)) as u32 & mask)
    }
}
