//! How much memory a problem takes.

use super::common::{Action, FloorParts, Geometry};
use super::problem::{Instance, MAX_ROBOTS, Map, max_robots};
use super::routing::{Ledger, least_scratch};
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

/// Whether any strategy can start in so many words.
pub fn can_start(instance: &Instance<'_>, words: usize) -> bool {
    let (geometry, robots) = (Geometry::of(&instance.map), instance.robots.len());
    let routing = FloorParts::words(&geometry, robots, 0)
        + Ledger::words(robots, 0)
        + least_scratch(&geometry);
    (cfg!(feature = "fleets") && words >= routing)
        || (instance.packs()
            && words >= JointSearch::least_words(instance.map.free_cells() as usize, robots))
}
