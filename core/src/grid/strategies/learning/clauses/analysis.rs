//! Learns a clause from a conflict.
//!
//! The conflict is resolved with the reasons of its latest literals, until only one is left from
//! the last level: the first unique implication point. Literals that the others imply are then
//! dropped. Both are resolution, so the clause follows from the theory.

use core::task::{Poll, ready};

use bytemuck::{Pod, Zeroable};

use super::store::{HEADER_WORDS, Header};
use super::trail::{Conflict, Literal, Reason, Variable};
use super::{Explanation, READS_A_UNIT, Space, Theory};
use crate::engine::Fuel;
use crate::grid::common::spend;

/// What the analysis knows of a variable.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Mark(u8);

impl Mark {
    pub const NONE: Self = Self(0);
    const IN_CLAUSE: Self = Self(1);
    /// It is in the clause, but the other literals there imply its value.
    const IMPLIED: Self = Self(2);
}

/// The arena has no room for the analysis. Marks are left behind.
pub struct Full;

/// A clause at the arena's end, which is not attached yet. Its first literal is of the last level,
/// and its second of the highest other.
pub struct Learned {
    pub header: Header,
    pub len: usize,
    /// The level at which it implies its first literal.
    pub level: u32,
}

enum Stage {
    Begin(Conflict),
    /// So many marked variables of the last level are on the trail before this place.
    Resolve {
        before: usize,
    },
    /// The literals before this one have been tried.
    Minimise {
        next: usize,
    },
}

pub struct Analysis {
    stage: Stage,
    /// Where the clause's literals begin in the arena.
    first: usize,
    len: usize,
    /// The marked variables of the last level.
    unresolved: usize,
}

impl Analysis {
    pub fn new(conflict: Conflict, place: usize) -> Self {
        let (stage, first) = (Stage::Begin(conflict), place + HEADER_WORDS);
        Self { stage, first, len: 1, unresolved: 0 }
    }

    pub fn step(
        &mut self,
        space: &mut Space<'_>,
        theory: &impl Theory,
        bump: u32,
        fuel: &mut Fuel,
    ) -> Poll<Result<Learned, Full>> {
        loop {
            ready!(spend(fuel, 1));
            match self.stage {
                Stage::Begin(Conflict(literal, reason)) => {
                    self.stage = Stage::Resolve { before: space.trail.extent.len };
                    self.resolve(literal, reason, space, theory, bump, fuel)?;
                }
                Stage::Resolve { before } => {
                    let from = before.saturating_sub(READS_A_UNIT);
                    let is_marked = |it: &Literal| space.marks[it.variable()] != Mark::NONE;
                    let found = space.trail.literals[from..before].iter().rposition(is_marked);
                    self.stage = Stage::Resolve { before: from + found.unwrap_or(0) };
                    let Some(found) = found else { continue };
                    let literal = space.trail.literals[from + found];
                    let variable = literal.variable();
                    (space.marks[variable], self.unresolved) = (Mark::NONE, self.unresolved - 1);
                    if self.unresolved == 0 {
                        *space.store.arena.get_mut(self.first).ok_or(Full)? = (!literal).0;
                        self.stage = Stage::Minimise { next: 1 };
                    } else {
                        let reason = space.trail.origins[variable].reason;
                        self.resolve(literal, reason, space, theory, bump, fuel)?;
                    }
                }
                Stage::Minimise { next } if next == self.len => {
                    *fuel -= (4 * self.len / READS_A_UNIT) as Fuel;
                    return Poll::Ready(Ok(self.finish(space)));
                }
                Stage::Minimise { next } => {
                    let variable = Literal(space.store.arena[self.first + next]).variable();
                    if is_implied(variable, space, theory, fuel) {
                        space.marks[variable] = Mark::IMPLIED;
                    }
                    self.stage = Stage::Minimise { next: next + 1 };
                }
            }
        }
    }

    /// Adds the false literals of the clause that implies a literal.
    fn resolve(
        &mut self,
        implied: Literal,
        reason: Reason,
        space: &mut Space<'_>,
        theory: &impl Theory,
        bump: u32,
        fuel: &mut Fuel,
    ) -> Result<(), Full> {
        let Space { trail, store, marks, order, .. } = space;
        let (mut buffer, mut learned) = (Explanation::new(), 0..0);
        match reason.code() {
            Ok(code) => buffer = theory.explain(implied.variable(), code),
            Err(place) => {
                let (header, literals) = store.clause(place);
                header.note_use();
                learned = place + HEADER_WORDS..place + HEADER_WORDS + literals.len();
            }
        }
        *fuel -= (2 * learned.len() / READS_A_UNIT) as Fuel;
        let (clauses, list) = store.arena.split_at_mut_checked(self.first).ok_or(Full)?;
        for literal in buffer.iter().copied().chain(clauses[learned].iter().map(|&it| Literal(it)))
        {
            let variable = literal.variable();
            let level = trail.origins[variable].level;
            if level == 0 || marks[variable] != Mark::NONE || trail.holds(literal) {
                continue;
            }
            marks[variable] = Mark::IN_CLAUSE;
            order.activities[variable] += bump;
            if level == trail.extent.level {
                self.unresolved += 1;
            } else {
                *list.get_mut(self.len).ok_or(Full)? = literal.0;
                self.len += 1;
            }
        }
        Ok(())
    }

    /// Clears the marks, and drops the literals that are implied.
    fn finish(&self, Space { trail, store, marks, .. }: &mut Space<'_>) -> Learned {
        let list = &mut store.arena[self.first..][..self.len];
        let (mut len, mut highest, mut levels) = (1, 0, 0u64);
        for index in 1..list.len() {
            let variable = Literal(list[index]).variable();
            if core::mem::replace(&mut marks[variable], Mark::NONE) == Mark::IN_CLAUSE {
                let level = trail.origins[variable].level;
                list[len] = list[index];
                if level > highest {
                    list.swap(1, len);
                }
                (len, highest) = (len + 1, highest.max(level));
                // Levels that are 64 apart count as one, which is near enough.
                levels |= 1 << (level % u64::BITS);
            }
        }
        let mut header = Header::new(len, 1 + levels.count_ones());
        header.note_use();
        Learned { header, len, level: highest }
    }
}

/// Whether the rest of a variable's reason is in the clause, or is false for good.
fn is_implied(
    variable: Variable,
    space: &Space<'_>,
    theory: &impl Theory,
    fuel: &mut Fuel,
) -> bool {
    let Space { trail, store, marks, .. } = space;
    let reason = trail.origins[variable].reason;
    let literals = match reason.code() {
        _ if reason == Reason::NONE => return false,
        Ok(code) => &theory.explain(variable, code)[..],
        Err(place) => store.literals(place),
    };
    *fuel -= (literals.len() / READS_A_UNIT) as Fuel;
    let mut variables = literals.iter().map(|it| it.variable());
    variables.all(|it| marks[it] != Mark::NONE || trail.origins[it].level == 0)
}
