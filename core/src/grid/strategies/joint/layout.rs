//! How an attempt divides its memory.

use super::domain::corridors::{Corridors, Track};
use super::domain::flood::scratch_words;
use super::domain::pairs::Shape;
use super::graph::Graph;
use crate::layout::{layout, words_of};

/// Coarser tables than this, with 8 by 8 places to an entry, say little more than solo distances.
const MOST_HALVINGS: u8 = 6;

/// Which of the optional parts there are. By default there are none.
#[derive(Clone, Copy, Default)]
pub struct Layout {
    /// Whether the search runs from the goals to the starts, and so needs distances of its own.
    pub is_backwards: bool,
    pub pairs: Shape,
}

layout! {
    /// The rest is the engine's frames and table. While the other parts are filled, it is their
    /// scratch space.
    pub struct Parts(layout: &Layout, vertices: usize, robots: usize) {
        tracks: [Track; Corridors::places(vertices)],
        line: [u16; Corridors::places(vertices)],
        /// The distances to the starts.
        distances: [u16; if layout.is_backwards { vertices * robots } else { 0 }],
        pairs: [u8; layout.pairs.tables * layout.pairs.bytes_a_table],
    }
}

impl Layout {
    /// Whether the distances of a backward search would leave most of the memory to the rest.
    pub fn fits_backwards(graph: &Graph<'_>, words: usize) -> bool {
        words_of::<u16>(graph.vertices() * graph.robots()) <= words / 4
    }

    /// The words before the engine's.
    pub fn words(&self, graph: &Graph<'_>) -> usize {
        Parts::words(self, graph.vertices(), graph.robots())
    }

    #[inline(never)]
    pub fn carve<'a>(&self, graph: &Graph<'_>, work: &'a mut [u32]) -> Parts<'a> {
        Parts::carve(self, graph.vertices(), graph.robots(), work)
    }

    /// The graph as this attempt sees it. Backwards, every trip is turned round.
    pub fn view<'a>(&self, graph: &Graph<'a>, distances: &'a [u16]) -> Graph<'a> {
        let reversed = Graph { distances, starts: graph.goals, goals: graph.starts, ..*graph };
        if self.is_backwards { reversed } else { *graph }
    }

    /// The finest pair tables that leave `frame_words` to the engine. If even the coarsest do not
    /// all fit, the later pairs go without.
    ///
    /// They take at most a quarter of the memory. Coarse tables prune nearly as well as exact ones,
    /// while a small transposition table costs dearly.
    pub fn fit_pairs(&self, graph: &Graph<'_>, words: usize, frame_words: usize) -> Shape {
        let places = Corridors::places(graph.vertices());
        let words = words - Self { pairs: Shape::default(), ..*self }.words(graph);
        if places == 0 {
            return Shape::default();
        }
        let spare = words.saturating_sub(scratch_words(places).max(frame_words)).min(words / 4);
        let pairs = graph.robots() * (graph.robots() - 1) / 2;
        let mut shapes = (0..=MOST_HALVINGS).map(|halvings| Shape::new(pairs, places, halvings));
        shapes.find(|shape| shape.words() <= spare).unwrap_or_else(|| {
            Shape::new(spare / Shape::new(1, places, MOST_HALVINGS).words(), places, MOST_HALVINGS)
        })
    }
}
