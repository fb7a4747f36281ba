//! Tidies a whole plan. Each robot in turn is routed again among all the others, in the fewest
//! moves and then as early as possible, until none can do better.

use super::layers::{Layers, Terrain};
use super::plane::Geometry;
use super::random::Random;
use super::ripple::Ripple;
use super::route::{Outcome, Route, Score};
use super::{Site, Standing};
use crate::direction::Direction;
use crate::engine::Fuel;
use crate::grid::index::RobotId;

/// The planes of [`Terrain::nearer`].
pub(super) const NEARER_PLANES: usize = Direction::ALL.len();

enum Phase {
    Look,
    /// Finds which way the start lies from each cell, as far out as the present route has moves.
    Orient {
        ripple: Ripple,
        moves: u32,
    },
    Route(Route),
}

pub(super) struct Tidy {
    robot: RobotId,
    /// The score of its present route.
    score: Score,
    /// The last so many robots cannot do better.
    settled: usize,
    /// Routes that have never been tidied may be far longer than they need be.
    is_first_round: bool,
    phase: Phase,
}

impl Tidy {
    pub const START: Self = Self {
        robot: RobotId(0),
        score: Score { level: 0, arrival: 0 },
        settled: 0,
        is_first_round: true,
        phase: Phase::Look,
    };

    /// The words of scratch memory that are in use.
    pub fn words_in_use(&self, site: &Site<'_>) -> usize {
        let geometry = &site.floor.geometry;
        match &self.phase {
            Phase::Route(route) => {
                NEARER_PLANES * geometry.words + route.layers.words_in_use(geometry)
            }
            _ => 0,
        }
    }

    /// Does one piece of the work, and says whether the plan is tidy. A robot is left as it is if
    /// the memory is too small to route it.
    pub fn work(&mut self, site: &mut Site<'_>, random: &mut Random, fuel: &mut Fuel) -> bool {
        let Site { floor, traffic, scratch } = site;
        let (robot, geometry) = (self.robot, floor.geometry);
        if scratch.len() < (NEARER_PLANES + Ripple::PLANES) * geometry.words {
            return true;
        }
        let (nearer, words) = scratch.split_at_mut(NEARER_PLANES * geometry.words);
        let levels = match &mut self.phase {
            Phase::Look => {
                let (solo, (moves, arrival)) =
                    (traffic.entries[robot].solo.into(), traffic.moves_and_arrival(robot));
                *fuel -= (traffic.deadline / 16) as Fuel;
                if arrival == solo {
                    return self.next_robot(false, site);
                }
                nearer.fill(0);
                traffic.entries[robot].standing = Standing::UNROUTED;
                self.score = Score { level: (moves - solo) as usize / 2, arrival };
                self.phase =
                    Phase::Orient { ripple: Ripple::new(traffic.start(robot), None), moves };
                return false;
            }
            Phase::Orient { ripple, moves } if ripple.steps < Some(*moves) => {
                let (before, after) = ripple.grow(floor, words, fuel);
                note_nearer(&geometry, before, after, nearer);
                *fuel -= 2 * geometry.fuel();
                return false;
            }
            Phase::Orient { .. } if self.is_first_round => 1,
            Phase::Orient { .. } => self.score.level + 1,
            Phase::Route(route) => {
                match route.work(&Terrain { floor: *floor, nearer }, traffic, words, random, fuel) {
                    None => return false,
                    // Few robots need more than a step or two back, so the levels start few and double.
                    Some(Outcome::NoRoute) if route.layers.levels <= self.score.level => {
                        (2 * route.layers.levels).min(self.score.level + 1)
                    }
                    Some(outcome) => {
                        return self.next_robot(matches!(outcome, Outcome::Written), site);
                    }
                }
            }
        };
        let Some(layers) = Layers::new(robot, levels, traffic, words) else {
            return self.next_robot(false, site);
        };
        self.phase = Phase::Route(Route::new(robot, layers, Some(self.score)));
        false
    }

    fn next_robot(&mut self, did_better: bool, site: &mut Site<'_>) -> bool {
        let entries = &mut *site.traffic.entries;
        entries[self.robot].standing = Standing::ROUTED;
        self.settled = if did_better { 1 } else { self.settled + 1 };
        self.robot = RobotId::new((self.robot.index() + 1) % entries.len());
        self.is_first_round &= self.robot != RobotId(0);
        self.phase = Phase::Look;
        self.settled == entries.len()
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
