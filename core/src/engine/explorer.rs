//! The part of a search that depends on its domain.
//!
//! It stands behind a trait so that a program with several domains can have the machine's code only
//! once. Nothing here is called for each node.

use super::iteration::{Iteration, Stop};
use super::path::{Frame, Path};
use super::repeats::{History, Policy};
use super::{Domain, Fuel};

/// What the machine asks of a domain and its working state, under the policy `P` for repeats.
pub(super) trait Explore<P> {
    fn gallops(&self) -> bool;
    fn frame_words(&self) -> usize;
    fn is_goal(&self) -> bool;
    fn estimate(&self) -> u32;

    /// Makes the state the first node of an iteration.
    fn enter_root(&self, iteration: &mut Iteration, frames: &mut [u32]);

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

pub(super) struct Explorer<'a, D: Domain> {
    pub domain: &'a D,
    pub state: &'a mut D::State,
}

impl<D: Domain, P: Policy> Explore<P> for Explorer<'_, D> {
    fn gallops(&self) -> bool {
        D::GALLOP
    }

    fn frame_words(&self) -> usize {
        Frame::<D>::WORDS
    }

    fn is_goal(&self) -> bool {
        self.domain.is_goal(self.state)
    }

    fn estimate(&self) -> u32 {
        self.domain.estimate(self.state)
    }

    fn enter_root(&self, iteration: &mut Iteration, frames: &mut [u32]) {
        iteration.enter_root::<D>(self.domain.key(self.state), frames);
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
