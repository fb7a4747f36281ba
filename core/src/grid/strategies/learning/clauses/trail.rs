//! Literals, and the trail: those that hold so far, in order, each with its reason.

use core::ops::Not;

use bytemuck::{Pod, Zeroable};

use crate::grid::common::index::index_type;
use crate::layout::layout;

index_type! {
    /// Something that is true or false.
    Variable(u32)
}

index_type! {
    /// Says that a variable is true, or that it is false.
    Literal(u32)
}

impl Variable {
    #[inline]
    pub fn is(self, value: bool) -> Literal {
        Literal(2 * self.0 + u32::from(value))
    }
}

impl Literal {
    #[inline]
    pub fn variable(self) -> Variable {
        Variable(self.0 / 2)
    }

    #[inline]
    pub fn is_positive(self) -> bool {
        self.0 % 2 == 1
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A variable's value or, while it is open, the last that it had.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Value(u8);

impl Value {
    pub const WAS_FALSE: Self = Self(0);
    pub const WAS_TRUE: Self = Self(1);
    pub const FALSE: Self = Self(2);
    pub const TRUE: Self = Self(3);

    #[inline]
    pub fn is_open(self) -> bool {
        self.0 < Self::FALSE.0
    }

    #[inline]
    fn satisfying(literal: Literal) -> Self {
        if literal.is_positive() { Self::TRUE } else { Self::FALSE }
    }
}

/// The clause that implied a literal: a learned one by its place, or the theory's by its own code.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Reason(u32);

impl Reason {
    /// That of a decision or a fact.
    pub(super) const NONE: Self = Self(0);
    /// Codes and places are below this.
    pub const LIMIT: u32 = 1 << 31;

    #[inline]
    pub fn theory(code: u32) -> Self {
        Self(Self::LIMIT + code)
    }

    #[inline]
    pub(super) fn learned(place: usize) -> Self {
        Self(place as u32)
    }

    /// The theory's code, or else the place.
    #[inline]
    pub(super) fn code(self) -> Result<u32, usize> {
        self.0.checked_sub(Self::LIMIT).ok_or(self.0 as usize)
    }
}

/// A literal that is false, and the reason that implies it.
#[derive(Clone, Copy)]
pub struct Conflict(pub(super) Literal, pub(super) Reason);

/// How an assigned variable got its value.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Origin {
    /// The decisions that had been made, its own included.
    pub level: u32,
    pub reason: Reason,
}

layout! {
    pub struct TrailParts(variables: usize) {
        origins: [Origin; variables],
        literals: [Literal; variables],
    }
}

/// How far a trail has got.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub len: usize,
    /// The literals whose consequences have been drawn.
    pub propagated: usize,
    pub level: u32,
}

pub struct Trail<'m> {
    pub(super) values: &'m mut [Value],
    pub(super) origins: &'m mut [Origin],
    pub(super) literals: &'m mut [Literal],
    pub(super) extent: Extent,
}

impl Trail<'_> {
    #[inline]
    pub fn value(&self, variable: Variable) -> Value {
        self.values[variable]
    }

    #[inline]
    pub fn holds(&self, literal: Literal) -> bool {
        self.value(literal.variable()) == Value::satisfying(literal)
    }

    /// Makes a literal hold, since the rest of its reason is false.
    #[inline]
    pub fn imply(&mut self, literal: Literal, reason: Reason) -> Result<(), Conflict> {
        if self.value(literal.variable()).is_open() {
            self.push(literal, reason);
        } else if !self.holds(literal) {
            return Err(Conflict(literal, reason));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn push(&mut self, literal: Literal, reason: Reason) {
        self.values[literal.variable()] = Value::satisfying(literal);
        self.origins[literal.variable()] = Origin { level: self.extent.level, reason };
        self.literals[self.extent.len] = literal;
        self.extent.len += 1;
    }

    /// Opens the last variable again, if it is above this level.
    #[inline]
    pub(super) fn pop_above(&mut self, level: u32) -> Option<Variable> {
        if self.extent.level <= level {
            return None;
        }
        self.extent.len -= 1;
        self.extent.propagated = self.extent.len;
        let literal = self.literals[self.extent.len];
        let variable = literal.variable();
        self.extent.level -= u32::from(self.origins[variable].reason == Reason::NONE);
        self.values[variable] =
            if literal.is_positive() { Value::WAS_TRUE } else { Value::WAS_FALSE };
        Some(variable)
    }
}
