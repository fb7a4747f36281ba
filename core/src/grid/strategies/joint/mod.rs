//! The joint search: IDA* on robots that are few enough to pack into one key. Given the time and
//! memory, it always ends with a shortest plan or a proof that there is none.
//!
//! It builds the [`graph`], decides [`solvability`], and then makes [`attempts`] on the [`domain`].

mod attempts;
mod domain;
mod graph;
mod layout;
mod solvability;

use core::task::{Poll, ready};

use attempts::Attempts;
pub use domain::MOST_FRAME_WORDS;
use graph::{Ends, Graph, GraphParts, Survey};
use solvability::{Solvability, WORDS_A_VERTEX};

use crate::Status;
use crate::engine::Fuel;
use crate::grid::common::Action;
use crate::grid::incumbent::Candidate;
use crate::grid::problem::MAX_STEPS;
use crate::grid::strategy::{Context, Event, Strategy};
use crate::layout::{take, words_of};

// The corridors and backward distances take under two words a vertex and a quarter of the rest. The
// search for those distances then needs one more word for each vertex.
const _: () = assert!(WORDS_A_VERTEX > 2 + WORDS_A_VERTEX.div_ceil(4));

enum Phase {
    Survey(Survey),
    Decide(Solvability),
    Search,
}

pub struct JointSearch {
    phase: Phase,
    only_decides: bool,
    ends: Ends,
    attempts: Attempts,
}

impl Default for JointSearch {
    fn default() -> Self {
        Self::new(false)
    }
}

impl JointSearch {
    /// Out of line, its code is in the flash only once.
    #[inline(never)]
    fn new(only_decides: bool) -> Self {
        Self {
            phase: Phase::Survey(Survey::default()),
            only_decides,
            ends: Ends::default(),
            attempts: Attempts::new(),
        }
    }

    /// One that stops when it knows whether there is a plan.
    pub fn deciding() -> Self {
        Self::new(true)
    }

    /// The words without which it cannot start.
    pub const fn least_words(vertices: usize, robots: usize) -> usize {
        GraphParts::words(vertices, robots) + WORDS_A_VERTEX * vertices
    }
}

impl Strategy for JointSearch {
    fn step(&mut self, context: &mut Context<'_>, fuel: &mut Fuel) -> Poll<Event> {
        let Context { instance, memory, stats, .. } = context;
        let (words, robots) = (memory.len(), instance.robots.len());
        if let Phase::Survey(survey) = &mut self.phase {
            let least = instance
                .packs()
                .then(|| Self::least_words(instance.map.free_cells() as usize, robots));
            let Some(least) = least.filter(|&least| least <= words) else {
                return Event::OUT_OF_MEMORY;
            };
            stats.note_words(least);
            ready!(survey.step(instance, &mut self.ends, memory, fuel));
            self.phase = Phase::Decide(Solvability::default());
        }
        let (graph, work) = Graph::new(instance, &self.ends, memory);
        let (graph_words, attempts) = (words - work.len(), &mut self.attempts);
        Poll::Ready(match &mut self.phase {
            Phase::Survey(_) => return Poll::Pending,
            Phase::Decide(solvability) => {
                if !ready!(solvability.step(&graph, work, fuel)) {
                    return Poll::Ready(Event::Unsolvable);
                }
                attempts.begin(&graph, context.incumbent.lower, context.options.weight);
                self.phase = Phase::Search;
                Event::Solvable
            }
            Phase::Search if self.only_decides => Event::Finished,
            Phase::Search => match attempts.status() {
                Status::Solved { cost, .. } if cost > MAX_STEPS => {
                    Event::Failed(Status::OutOfDepth)
                }
                Status::Solved { cost, .. } => {
                    let (frames, mut rest) = work.split_at_mut(attempts.plan_words(&graph));
                    if words_of::<Action>(robots * cost as usize) > rest.len() {
                        return Event::OUT_OF_MEMORY;
                    }
                    let actions = take(&mut rest, robots * cost as usize);
                    ready!(attempts.write(&graph, frames, actions, fuel));
                    let first_word = graph_words + frames.len();
                    Event::Plan(Candidate::new(first_word, cost))
                }
                _ => match ready!(attempts.step(&graph, (work, graph_words), stats, fuel)) {
                    Status::Running | Status::Solved { .. } => Event::Bound(attempts.lower_bound()),
                    Status::Unsolvable => Event::Unsolvable,
                    failure => Event::Failed(failure),
                },
            },
        })
    }
}
