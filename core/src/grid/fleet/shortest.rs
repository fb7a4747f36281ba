//! Finds a robot's best route among the others: the fewest moves, and then the earliest arrival.

use super::layers::{LEAST_LAYERS, Layers, Terrain, layer_words};
use super::plane::Geometry;
use super::random::Random;
use super::ripple::Ripple;
use super::route::{Aim, Outcome, Route};
use super::site::Site;
use crate::direction::Direction;
use crate::engine::Fuel;
use crate::grid::index::RobotId;

/// The planes of [`Terrain::nearer`].
pub(super) const NEARER_PLANES: usize = Direction::ALL.len();

/// Few robots need more than one step back, so the levels start with these, and double.
pub(super) const FIRST_LEVELS: usize = 2;

enum Phase {
    /// Finds which way the start lies from each cell that such a route could visit.
    Orient(Ripple),
    Route(Route),
}

/// The robot must count as unrouted while this runs.
pub(super) struct Shortest {
    robot: RobotId,
    aim: Aim,
    most_levels: usize,
    phase: Phase,
}

impl Shortest {
    /// It tries up to so many levels, or as many as the memory holds. `None` if that is none.
    pub fn new(robot: RobotId, aim: Aim, levels: usize, site: &mut Site<'_>) -> Option<Self> {
        let geometry = site.floor.geometry;
        let (nearer, words) = site.scratch.split_at_mut_checked(NEARER_PLANES * geometry.words)?;
        let fit =
            (words.len() / LEAST_LAYERS).checked_sub(layer_words(&geometry, 0))? / geometry.words;
        nearer.fill(0);
        let phase = Phase::Orient(Ripple::new(site.traffic.start(robot), None));
        (fit > 0).then_some(Self { robot, aim, most_levels: levels.min(fit), phase })
    }

    /// The words of scratch memory that are in use.
    pub fn words_in_use(&self, geometry: &Geometry) -> usize {
        NEARER_PLANES * geometry.words
            + match &self.phase {
                Phase::Orient(_) => Ripple::PLANES * geometry.words,
                Phase::Route(route) => route.layers.words_in_use(geometry),
            }
    }

    /// Does one piece of the work, and gives the outcome after the last.
    pub fn work(
        &mut self,
        site: &mut Site<'_>,
        random: &mut Random,
        fuel: &mut Fuel,
    ) -> Option<Outcome> {
        let Site { floor, traffic, scratch } = site;
        let (nearer, words) = scratch.split_at_mut(NEARER_PLANES * floor.geometry.words);
        // A route with k steps back gets at most k steps farther from the start than its goal is.
        let radius = u32::from(traffic.entries[self.robot].solo) + self.most_levels as u32 - 1;
        let levels = match &mut self.phase {
            Phase::Orient(ripple) if ripple.steps < Some(radius) => {
                let (before, after) = ripple.grow(floor, words, fuel);
                note_nearer(&floor.geometry, before, after, nearer);
                *fuel -= 2 * floor.geometry.fuel();
                return None;
            }
            Phase::Orient(_) => FIRST_LEVELS,
            Phase::Route(route) => match route.work(
                &Terrain { floor: *floor, nearer },
                traffic,
                words,
                random,
                fuel,
            )? {
                Outcome::NoRoute if route.layers.levels < self.most_levels => {
                    2 * route.layers.levels
                }
                outcome => return Some(outcome),
            },
        };
        let layers = Layers::new(self.robot, levels.min(self.most_levels), traffic, words);
        self.phase = Phase::Route(Route::new(self.robot, self.aim, layers));
        None
    }
}

/// For the cells that a ripple has just reached, notes in which directions it came from.
fn note_nearer(geometry: &Geometry, before: &[u32], after: &[u32], nearer: &mut [u32]) {
    let (around, before, after) =
        (geometry.neighbours(before), geometry.inner(before), geometry.inner(after));
    let mut planes = nearer.chunks_exact_mut(geometry.words);
    let planes = Direction::ALL.map(|_| planes.next());
    let [Some(up), Some(left), Some(right), Some(down)] = planes else { return };
    let (up, left) = (geometry.inner_mut(up), geometry.inner_mut(left));
    let (right, down) = (geometry.inner_mut(right), geometry.inner_mut(down));
    for word in 0..after.len() {
        let (is_new, beside) = (after[word] & !before[word], around.of(word));
        up[word] |= is_new & beside[0];
        left[word] |= is_new & beside[1];
        right[word] |= is_new & beside[2];
        down[word] |= is_new & beside[3];
    }
}
