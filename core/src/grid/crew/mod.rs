//! The complete search, for a *crew*: robots that are few enough to pack into one key.
//!
//! It builds the [graph](super::graph), decides [solvability](super::solvability), and then has
//! [`team`] find a shortest plan. Given the time, it always ends with a plan or a proof.

mod group;
mod layout;
mod paths;
mod route;
mod team;

use super::graph::{Ends, Graph, Survey};
use super::problem::Task;
use super::solvability::{Solvability, WORDS_A_VERTEX};
use crate::engine::Fuel;
use crate::{Options, Stats, Status, Weight};
use team::Team;

// A group's corridors and backward distances take under two words a vertex and a quarter of the
// rest. The search for those distances then needs one more word for each vertex.
const _: () = assert!(WORDS_A_VERTEX > 2 + WORDS_A_VERTEX.div_ceil(4));

/// Moves the last item forward, past those that it should go before. The standard library's ways to
/// do this recurse, or bring a kilobyte of `memmove` into a small flash.
fn move_forward<T>(items: &mut [T], goes_before: impl Fn(&T) -> bool) {
    for place in (1..items.len()).rev() {
        if !goes_before(&items[place - 1]) {
            break;
        }
        items.swap(place - 1, place);
    }
}

/// The weight for a search that has room for plans of `most` steps. A weighted search wanders as far
/// as its weight allows, and the optimum may be twice the `lower` bound, so that must still fit.
fn useful_weight(options: Options, lower: u32, most: usize) -> Weight {
    options.weight.min(Weight::LARGEST_USEFUL).keeping_within(2 * lower, most as u32)
}

enum Phase {
    Survey(Survey),
    Decide(Solvability),
    Plan,
}

/// Every call must be given the same task and memory.
pub(super) struct Crew {
    phase: Phase,
    ends: Ends,
    team: Team,
    /// The bytes of the graph, and the least that are used with them.
    graph_bytes: u64,
    least_bytes: u64,
}

impl Crew {
    /// Whether it can start at all in so many words. If not, it ends in [`Status::OutOfMemory`].
    pub fn fits(task: &Task<'_>, words: usize) -> bool {
        words >= Self::least_words(task.map.free_cells() as usize, task.robots.len())
    }

    const fn least_words(vertices: usize, robots: usize) -> usize {
        Graph::words(vertices, robots) + WORDS_A_VERTEX * vertices
    }

    /// The least words, and room for the frames and the paths of a plan of so many steps.
    pub const fn ample_words(vertices: usize, robots: usize, steps: usize) -> usize {
        let least = Self::least_words(vertices, robots) as u64;
        let words = least + (steps as u64 + 1) * (robots + super::joint::MOST_FRAME_WORDS) as u64;
        if words > usize::MAX as u64 { usize::MAX } else { words as usize }
    }

    /// Any plan within `known` steps is accepted.
    pub fn new(known: u32, options: Options) -> Self {
        let (phase, ends) = (Phase::Survey(Survey::START), Ends::default());
        Self { phase, ends, team: Team::new(known, options), graph_bytes: 0, least_bytes: 0 }
    }

    /// Works as the fuel allows, and leaves the plan at the end of the memory. It must not be called
    /// again once it is over.
    pub fn step(&mut self, task: &Task<'_>, memory: &mut [u32], fuel: &mut Fuel) -> Status {
        if let Phase::Survey(survey) = &mut self.phase {
            if !Self::fits(task, memory.len()) {
                return Status::OutOfMemory;
            }
            let (vertices, robots) = (task.map.free_cells() as usize, task.robots.len());
            self.graph_bytes = 4 * Graph::words(vertices, robots) as u64;
            self.least_bytes = 4 * Self::least_words(vertices, robots) as u64;
            if !survey.step(task, &mut self.ends, memory, fuel) {
                return Status::Running;
            }
            self.team.learn_solo_distances(&Graph::new(task, &self.ends, memory).0);
            self.phase = Phase::Decide(Solvability::START);
        }
        let (graph, work) = Graph::new(task, &self.ends, memory);
        if let Phase::Decide(solvability) = &mut self.phase {
            match solvability.step(&graph, work, fuel) {
                Some(true) => self.phase = Phase::Plan,
                Some(false) => return Status::Unsolvable,
                None => return Status::Running,
            }
        }
        self.team.step(&graph, work, fuel)
    }

    pub fn is_known_solvable(&self) -> bool {
        matches!(self.phase, Phase::Plan)
    }

    pub fn lower_bound(&self) -> u32 {
        self.team.lower_bound()
    }

    pub fn stats(&self) -> Stats {
        let mut stats = self.team.stats();
        stats.memory_bytes = (stats.memory_bytes + self.graph_bytes).max(self.least_bytes);
        stats
    }
}
