//! The learned clauses, one after another in an arena.
//!
//! Each watches its first two literals, and is looked at only when one of them becomes false. The
//! clauses that watch a literal are a list that is linked through their headers, so no list ever
//! needs room to grow.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::trail::{Conflict, Literal, Reason, Trail};

/// No clause has this place, so it ends a list.
const END: u32 = 0;
pub const FIRST_PLACE: usize = 1;
pub const HEADER_WORDS: usize = size_of::<Header>() / size_of::<u32>();

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Header {
    /// For each watched literal, the next clause that watches it.
    next: [u32; 2],
    len: u32,
    /// The number of levels that its literals had when it was learned. The fewer, the better.
    glue: u16,
    /// How many more rounds of forgetting it will outlast unused.
    lives: u16,
}

impl Header {
    pub fn new(len: usize, glue: u32) -> Self {
        Self { next: [END; 2], len: len as u32, glue: glue.min(u16::MAX.into()) as u16, lives: 0 }
    }

    pub fn note_use(&mut self) {
        self.lives = match self.glue {
            ..=2 => 8,
            3..=6 => 2,
            _ => 1,
        };
    }
}

pub struct Store<'m> {
    /// By literal: the first clause that watches it.
    pub watchers: &'m mut [u32],
    pub arena: &'m mut [u32],
}

impl Store<'_> {
    #[inline]
    pub fn clause(&mut self, place: usize) -> (&mut Header, &mut [Literal]) {
        let (header, rest) = self.arena[place..].split_at_mut(HEADER_WORDS);
        let header: &mut Header = &mut cast_slice_mut(header)[0];
        let literals = cast_slice_mut(&mut rest[..header.len as usize]);
        (header, literals)
    }

    #[inline]
    pub fn literals(&self, place: usize) -> &[Literal] {
        let (header, rest) = self.arena[place..].split_at(HEADER_WORDS);
        cast_slice(&rest[..cast_slice::<_, Header>(header)[0].len as usize])
    }

    /// Takes in the clause whose literals are written already, and gives the place after it.
    pub fn attach(&mut self, place: usize, mut header: Header) -> usize {
        for (next, &watched) in header.next.iter_mut().zip(&self.arena[place + HEADER_WORDS..]) {
            *next = core::mem::replace(&mut self.watchers[Literal(watched)], place as u32);
        }
        self.arena[place..][..HEADER_WORDS].copy_from_slice(cast_slice(&[header]));
        place + HEADER_WORDS + header.len as usize
    }

    /// Looks at the clauses that watch a literal that is now false, and counts the literals read.
    #[inline]
    pub fn propagate(
        &mut self,
        falsified: Literal,
        trail: &mut Trail<'_>,
        reads: &mut usize,
    ) -> Result<(), Conflict> {
        // The clause before this one in the list, and which of its links leads here.
        let mut before = None;
        let mut place = self.watchers[falsified];
        while place != END {
            let (header, literals) = self.clause(place as usize);
            let side = usize::from(literals[1] == falsified);
            let (other, next) = (literals[1 - side], header.next[side]);
            *reads += 4;
            let mut spare = None;
            if !trail.holds(other) {
                spare = literals[2..].iter().position(|&it| !trail.holds(!it));
                *reads += spare.unwrap_or(literals.len());
            }
            if let Some(spare) = spare {
                literals.swap(side, 2 + spare);
                let watched = literals[side];
                self.arena[place as usize + side] =
                    core::mem::replace(&mut self.watchers[watched], place);
                *before.map_or(&mut self.watchers[falsified], |link| &mut self.arena[link]) = next;
            } else {
                trail.imply(other, Reason::learned(place as usize))?;
                before = Some(place as usize + side);
            }
            place = next;
        }
        Ok(())
    }

    /// Forgets the clause at `from`, or moves it down to `to` without its false literals, and
    /// advances both. It is kept only if it then ends before `limit`.
    ///
    /// Only facts may be on the trail, all propagated, so that a clause that is not satisfied has
    /// two open literals. The lists must have been emptied before the first clause.
    pub fn sift(&mut self, from: &mut usize, to: &mut usize, limit: usize, trail: &Trail<'_>) {
        let (&mut header, literals) = self.clause(*from);
        let is_kept = header.lives > 0
            && *to + HEADER_WORDS + literals.len() <= limit
            && !literals.iter().any(|&it| trail.holds(it));
        let words = *from + HEADER_WORDS..*from + HEADER_WORDS + literals.len();
        *from = words.end;
        if is_kept {
            let mut len = 0;
            for word in words {
                self.arena[*to + HEADER_WORDS + len] = self.arena[word];
                len += usize::from(!trail.holds(!Literal(self.arena[word])));
            }
            *to = self.attach(*to, Header { len: len as u32, lives: header.lives - 1, ..header });
        }
    }
}
