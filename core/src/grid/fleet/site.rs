//! How a fleet divides its memory.
//!
//! ```text
//! | an entry for each robot | the plane of free cells | actions up to the deadline | scratch |
//! ```

use bytemuck::cast_slice_mut;

use super::layers::{LEAST_LAYERS, layer_words};
use super::plane::{Floor, Geometry};
use super::shortest::{FIRST_LEVELS, NEARER_PLANES};
use super::traffic::{Clock, Entry, Traffic};
use crate::grid::problem::Task;

const ENTRY_WORDS: usize = size_of::<Entry>() / size_of::<u32>();
const ACTIONS_A_WORD: usize = size_of::<u32>();

/// The sizes of the parts, for one map and number of robots.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    pub geometry: Geometry,
    robots: usize,
}

impl Sizes {
    pub const fn new(width: u16, height: u16, robots: usize) -> Self {
        Self { geometry: Geometry::new(width, height), robots }
    }

    pub fn of(task: &Task<'_>) -> Self {
        Self::new(task.map.width(), task.map.height(), task.robots.len())
    }

    /// The words before the actions.
    pub const fn fixed_words(&self) -> usize {
        ENTRY_WORDS * self.robots + self.geometry.words
    }

    /// The words before the scratch.
    pub const fn kept_words(&self, deadline: u32) -> usize {
        self.fixed_words() + (self.robots * deadline as usize).div_ceil(ACTIONS_A_WORD)
    }

    /// The latest deadline that leaves room for `copies` of the actions, and the least scratch.
    pub fn latest_deadline(&self, words: usize, copies: usize) -> Option<u32> {
        let spare = words
            .checked_sub(self.fixed_words() + LEAST_LAYERS * layer_words(&self.geometry, 1))?;
        Some(
            ((spare / copies) as u64 * ACTIONS_A_WORD as u64 / self.robots as u64)
                .min(u32::MAX.into()) as u32,
        )
    }

    /// The words with which no layer of a route is made twice, and an anytime search can keep its
    /// best plan.
    pub const fn ample_words(&self, deadline: u32) -> usize {
        let layers = (deadline as usize + LEAST_LAYERS)
            .saturating_mul(layer_words(&self.geometry, FIRST_LEVELS));
        let kept = 2 * self.kept_words(deadline) - self.fixed_words();
        layers.saturating_add(kept + NEARER_PLANES * self.geometry.words)
    }
}

pub(super) struct Site<'a> {
    pub floor: Floor<'a>,
    pub traffic: Traffic<'a>,
    pub scratch: &'a mut [u32],
}

impl<'a> Site<'a> {
    pub fn new(
        task: &'a Task<'a>,
        deadline: u32,
        clock: &'a mut Clock,
        memory: &'a mut [u32],
    ) -> Self {
        let sizes = Sizes::of(task);
        let (kept, scratch) = memory.split_at_mut(sizes.kept_words(deadline));
        let (entries, rest) = kept.split_at_mut(ENTRY_WORDS * sizes.robots);
        let (free, actions) = rest.split_at_mut(sizes.geometry.words);
        let (geometry, entries, actions) =
            (sizes.geometry, cast_slice_mut(entries), cast_slice_mut(actions));
        Self {
            floor: Floor { geometry, free },
            traffic: Traffic {
                task,
                geometry,
                entries,
                actions,
                deadline,
                time: &mut clock.time,
                is_ignoring: &mut clock.is_ignoring,
            },
            scratch,
        }
    }

    /// The plane of free cells, to draw it.
    pub fn free_plane<'m>(task: &Task<'_>, memory: &'m mut [u32]) -> &'m mut [u32] {
        let sizes = Sizes::of(task);
        &mut memory[ENTRY_WORDS * sizes.robots..sizes.fixed_words()]
    }
}
