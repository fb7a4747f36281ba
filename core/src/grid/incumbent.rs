//! The incumbent: the best plan so far, its cost, and the proven lower bound.
//!
//! The plan is kept at the end of the memory. Only this module says that a plan is optimal.

use bytemuck::{cast_slice, cast_slice_mut};

use super::common::Action;
use super::problem::Instance;
use crate::layout::words_of;
use crate::{Status, Weight};

/// A plan that a strategy has left in its memory.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub first_word: usize,
    pub steps: u32,
    /// Whether no robot has a better route among the others.
    pub is_tidy: bool,
    pub then: Then,
}

/// What a strategy does once it has offered a plan.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "sums"), allow(dead_code, reason = "its strategies only rest"))]
pub enum Then {
    Rest,
    /// Its turn goes on, so it has left room for the plan.
    GoOn,
    Retire,
}

impl Candidate {
    pub fn new(first_word: usize, steps: u32) -> Self {
        Self { first_word, steps, is_tidy: false, then: Then::Rest }
    }
}

#[derive(Clone, Copy)]
pub struct Incumbent {
    /// No plan costs less.
    pub lower: u32,
    pub cost: Option<u32>,
    /// The rows of the plan. Somebody moves in the last.
    pub steps: u32,
    actions: usize,
    pub is_tidy: bool,
}

impl Incumbent {
    pub const fn new(lower: u32) -> Self {
        Self { lower, cost: None, steps: 0, actions: 0, is_tidy: false }
    }

    /// Takes the plan unless it has a cheaper one. That is done in one piece, so that
    /// the caller never sees half a plan.
    pub fn offer(&mut self, instance: &Instance<'_>, memory: &mut [u32], plan: Candidate) {
        let robots = instance.robots.len();
        let actions: &[Action] = cast_slice(&memory[plan.first_word..]);
        let is_idle = |step: u32| {
            actions[step as usize * robots..][..robots].iter().all(|&it| it == Action::WAIT)
        };
        let steps = (0..plan.steps).rfind(|&step| !is_idle(step)).map_or(0, |last| last + 1);
        let arrival = |robot: usize| {
            let last =
                (0..steps).rfind(|&step| actions[step as usize * robots + robot] != Action::WAIT);
            last.map_or(0, |last| last + 1)
        };
        let cost = if instance.is_sum() { (0..robots).map(arrival).sum() } else { steps };
        if self.cost.is_some_and(|best| best < cost) {
            return;
        }
        let (actions, is_tidy) = (robots * steps as usize, plan.is_tidy);
        *self = Self { cost: Some(cost), steps, actions, is_tidy, ..*self };
        let words = self.words();
        // `copy_within` would bring a kilobyte of `memmove` into a small flash.
        let moved = &mut memory[plan.first_word..];
        let apart = moved.len() - words;
        (0..words).rev().for_each(|word| moved[word + apart] = moved[word]);
    }

    /// The words at the end of the memory that are the plan's.
    pub fn words(&self) -> usize {
        words_of::<Action>(self.actions)
    }

    pub fn plan<'m>(&self, memory: &'m [u32]) -> &'m [Action] {
        &cast_slice(&memory[memory.len() - self.words()..])[..self.actions]
    }

    /// The memory before the plan, and the plan.
    pub fn split<'m>(&self, memory: &'m mut [u32]) -> (&'m mut [u32], &'m mut [Action]) {
        let (free, plan) = memory.split_at_mut(memory.len() - self.words());
        (free, &mut cast_slice_mut(plan)[..self.actions])
    }

    /// Whether the plan is proven to cost at most `weight` times the optimum.
    pub fn is_within(&self, weight: Weight) -> bool {
        self.cost.is_some_and(|cost| cost <= weight.inflate(self.lower))
    }

    /// The status of a search that ends now, if it has a plan.
    pub fn status(&self) -> Option<Status> {
        self.cost.map(|cost| Status::Solved { cost, optimal: cost <= self.lower })
    }
}
