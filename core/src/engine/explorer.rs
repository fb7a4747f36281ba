//! The part of a search that depends on its domain.
//!
//! It stands behind a trait so that a program with several domains can have the machine's code only
//! once. Nothing here is called for each node.

use core::marker::PhantomData;

use super::iteration::{Iteration, Stop};
use super::path::{Frame, Path};
use super::repeats::{History, Overflows, Policy};
use super::{Domain, Fuel, Repeats};

/// What the machine asks of a domain, its working state, and its [`Policy`] for repeats.
pub(super) trait Explore {
    fn gallops(&self) -> bool;
    fn is_ordered(&self) -> bool;
    fn is_ready(&self, history: &mut History, slots: &mut [u32], fuel: &mut Fuel) -> bool;
    fn survives_overflow(&self) -> bool;
    fn judge_overflows(&self, history: &mut History) -> Overflows;

    /// Tells the policy that a bound has failed, and says whether the search would now be endless.
    fn bound_failed(&self, history: &mut History, failed_cost: u32, frame_words: usize) -> bool;

    fn is_goal(&self) -> bool;
    fn estimate(&self) -> u32;

    /// Makes the state the first node of an iteration.
    fn enter_root(
        &self,
        iteration: &mut Iteration,
        memory: (&mut [u32], &mut [u32]),
        history: &mut History,
    );

    /// Enters the root again if the iteration has another pass, and says whether it has.
    fn next_pass(&self, iteration: &mut Iteration, memory: (&mut [u32], &mut [u32])) -> bool;

    /// Takes back the move that was made from the last node of the iteration's path.
    fn undo(&mut self, iteration: &Iteration, frames: &mut [u32]);

    /// See [`Iteration::search`].
    fn search(
        &mut self,
        iteration: &mut Iteration,
        memory: (&mut [u32], &mut [u32]),
        history: &mut History,
        fuel: &mut Fuel,
    ) -> Stop;
}

pub(super) struct Explorer<'a, D: Domain, P> {
    domain: &'a D,
    state: &'a mut D::State,
    policy: PhantomData<P>,
}

impl<'a, D: Domain, P> Explorer<'a, D, P> {
    pub fn new(domain: &'a D, state: &'a mut D::State) -> Self {
        Self { domain, state, policy: PhantomData }
    }
}

impl<D: Domain, P: Policy> Explore for Explorer<'_, D, P> {
    fn gallops(&self) -> bool {
        D::GALLOP
    }

    fn is_ordered(&self) -> bool {
        D::REPEATS == Repeats::Ordered
    }

    fn is_ready(&self, history: &mut History, slots: &mut [u32], fuel: &mut Fuel) -> bool {
        P::is_ready(history, slots, fuel)
    }

    fn survives_overflow(&self) -> bool {
        P::SURVIVES_OVERFLOW
    }

    fn judge_overflows(&self, history: &mut History) -> Overflows {
        P::judge_overflows(history)
    }

    fn bound_failed(&self, history: &mut History, failed_cost: u32, frame_words: usize) -> bool {
        P::bound_failed(history);
        P::is_endless(history, failed_cost, frame_words / Frame::<D>::WORDS)
    }

    fn is_goal(&self) -> bool {
        self.domain.is_goal(self.state)
    }

    fn estimate(&self) -> u32 {
        self.domain.estimate(self.state)
    }

    fn enter_root(
        &self,
        iteration: &mut Iteration,
        (frames, slots): (&mut [u32], &mut [u32]),
        history: &mut History,
    ) {
        iteration.enter_root::<D>(self.domain.key(self.state), frames);
        P::begin(history, slots, iteration.bound);
    }

    fn next_pass(
        &self,
        iteration: &mut Iteration,
        (frames, slots): (&mut [u32], &mut [u32]),
    ) -> bool {
        let has_more = P::next_pass(slots);
        if has_more {
            iteration.enter_root::<D>(self.domain.key(self.state), frames);
        }
        has_more
    }

    fn undo(&mut self, iteration: &Iteration, frames: &mut [u32]) {
        Path::new(frames, iteration.path_len).last().undo(self.domain, self.state);
    }

    fn search(
        &mut self,
        iteration: &mut Iteration,
        memory: (&mut [u32], &mut [u32]),
        history: &mut History,
        fuel: &mut Fuel,
    ) -> Stop {
        iteration.search::<D, P>(self.domain, self.state, memory, history, fuel)
    }
}
