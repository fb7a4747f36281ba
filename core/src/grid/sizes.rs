//! How much memory a problem takes.

use super::common::{Action, Flood, FloorParts, Geometry};
use super::problem::{Instance, MAX_ROBOTS, Map, max_robots};
use super::routing::Ledger;
use super::strategies::joint::{JointSearch, MOST_FRAME_WORDS};
use crate::layout::words_of;

/// The words of memory for so many robots on a map of this size, and plans of up to `steps` steps.
///
/// It is the same on every target, and will not grow in a later release. Less often does too, at
/// some cost in time, and more makes hard problems quicker. A side above [`Map::MAX_SIDE`] gives
/// `usize::MAX`.
///
/// ```
/// const WORDS: usize = tinyida::grid::words_needed(32, 32, 100, 64);
/// assert!(4 * WORDS < 36 * 1024);
/// ```
pub const fn words_needed(width: u16, height: u16, robots: u16, steps: u16) -> usize {
    if width > Map::MAX_SIDE || height > Map::MAX_SIDE {
        return usize::MAX;
    }
    let (cells, robots, steps) =
        (width as usize * height as usize, robots as usize, steps as usize);
    let joint = match robots {
        ..=MAX_ROBOTS => {
            JointSearch::least_words(cells, robots) + (steps + 1) * (robots + MOST_FRAME_WORDS)
        }
        _ => 0,
    };
    // A sweep is quickest with two planes for each step. With the fewer that a long plan or a lone
    // robot gets here, it makes each of them two or three times.
    let fewer = steps / 16 + if robots < 2 { 16 } else { 256 };
    let planes = 5 + if 2 * (steps + 3) < fewer { 2 * (steps + 3) } else { fewer };
    let routing = (planes * Geometry::new(width, height).words + steps + 3 + 4 * robots)
        .saturating_add(words_of::<Action>(robots * steps).saturating_mul(2));
    // One robot never needs a joint search, and too many cannot all have one.
    let needs_joint = robots >= 2 && robots <= max_robots(cells as u32) && joint >= routing;
    if needs_joint || !cfg!(feature = "fleets") { joint } else { routing }
}

/// The words of memory in which so many robots get a first plan at once, even in a dense crowd, if
/// that plan has up to `steps` steps. It is what an [anytime](crate::Options::anytime) search
/// should have, beside [`words_needed`].
///
/// A first plan is long. Allow four times the longest trip, or eight without following. The size
/// is the same on every target, and a side above [`Map::MAX_SIDE`] gives `usize::MAX`.
///
/// ```
/// const WORDS: usize = tinyida::grid::first_plan_words_needed(32, 32, 400, 200);
/// assert!(4 * WORDS < 168 * 1024);
/// ```
#[cfg(feature = "fleets")]
pub const fn first_plan_words_needed(width: u16, height: u16, robots: u16, steps: u16) -> usize {
    if width > Map::MAX_SIDE || height > Map::MAX_SIDE {
        return usize::MAX;
    }
    let (geometry, cells) = (Geometry::new(width, height), width as usize * height as usize);
    let (robots, steps) = (robots as usize, steps as usize);
    let lacam = super::strategies::lacam::Lacam::words(&geometry, cells, robots, steps);
    let lacam = FloorParts::words(&geometry, robots, robots).saturating_add(lacam);
    let floor = words_for_all_tables(&geometry, cells, robots);
    if lacam > floor { lacam } else { floor }
}

/// How many tables of distances the floor gets: one for each robot if the memory is ample, and
/// otherwise one for all, or none if even a flood does not fit.
pub fn tables(instance: &Instance<'_>, words: usize, is_lean: bool) -> usize {
    let (geometry, robots) = (Geometry::of(&instance.map), instance.robots.len());
    let cells = instance.map.free_cells() as usize;
    if !is_lean && words >= words_for_all_tables(&geometry, cells, robots) {
        return robots;
    }
    (words >= FloorParts::words(&geometry, robots, 1) + Flood::scratch_words(&geometry, cells))
        .into()
}

/// The tables must leave the strategies half as much again.
const fn words_for_all_tables(geometry: &Geometry, free_cells: usize, robots: usize) -> usize {
    let floor = FloorParts::words(geometry, robots, robots);
    floor.saturating_add(floor / 2).saturating_add(Flood::scratch_words(geometry, free_cells))
}

/// The words in which clause learning can work on any so many robots on a map of this size, with
/// a makespan of up to `steps`.
///
/// It allows for every robot on every cell at every step, so much less often does. With too
/// little, the solver uses its other searches. What is too large for any buffer gives `usize::MAX`.
///
/// ```
/// const WORDS: usize = tinyida::grid::learning_words_needed(6, 6, 8, 16);
/// assert!(4 * WORDS < 192 * 1024);
/// ```
#[cfg(feature = "learning")]
pub const fn learning_words_needed(width: u16, height: u16, robots: u16, steps: u16) -> usize {
    use super::strategies::learning::Learning;
    let cells = width as usize * height as usize;
    let learning = Learning::most_words(cells, robots as usize, steps as usize);
    let others = words_needed(width, height, robots, steps);
    if learning > others { learning } else { others }
}

/// Whether any strategy can start in so many words.
pub fn can_start(instance: &Instance<'_>, words: usize) -> bool {
    let (robots, routing) = (instance.robots.len(), Ledger::default().least_words(instance, 0));
    (cfg!(feature = "fleets") && words >= routing)
        || (instance.packs()
            && words >= JointSearch::least_words(instance.map.free_cells() as usize, robots))
}
