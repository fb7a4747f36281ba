//! How a group's search divides its memory.
//!
//! ```text
//! | corridors | distances to the starts | the engine's frames and table | pair tables |
//! ```
//!
//! While the other parts are filled, the engine's part is their scratch space.

use crate::grid::graph::Graph;
use crate::grid::joint::corridors::Corridors;
use crate::grid::joint::flood::scratch_words;
use crate::grid::joint::pairs::Shape;

/// Coarser tables than this, with 8 by 8 places to an entry, say little more than solo distances.
const MOST_HALVINGS: u8 = 6;

/// Which of the optional parts there are.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// Whether the search runs from the goals to the starts, and so needs distances of its own.
    pub is_backwards: bool,
    pub pairs: Shape,
}

pub(super) struct Parts<'a> {
    pub corridors: &'a mut [u32],
    pub distances: &'a mut [u16],
    pub engine: &'a mut [u32],
    pub pairs: &'a mut [u8],
}

impl Layout {
    pub const PLAIN: Self = Self { is_backwards: false, pairs: Shape::NONE };

    /// Whether the distances of a backward search would leave most of the memory to the rest.
    pub fn fits_backwards(graph: &Graph<'_>, words: usize) -> bool {
        graph.distance_words() <= words / 4
    }

    /// Where the corridors end, and where the distances do.
    pub fn front_words(&self, graph: &Graph<'_>) -> (usize, usize) {
        let corridors = Corridors::words(graph.vertices());
        (corridors, corridors + if self.is_backwards { graph.distance_words() } else { 0 })
    }

    pub fn divide<'a>(&self, graph: &Graph<'_>, work: &'a mut [u32]) -> Parts<'a> {
        let (corridor_words, front_words) = self.front_words(graph);
        let (front, rest) = work.split_at_mut(front_words);
        let (corridors, distances) = front.split_at_mut(corridor_words);
        let (engine, pairs) = rest.split_at_mut(rest.len() - self.pairs.words());
        let (distances, pairs) =
            (bytemuck::cast_slice_mut(distances), bytemuck::cast_slice_mut(pairs));
        Parts { corridors, distances, engine, pairs }
    }

    /// The finest pair tables that leave `frame_words` to the engine. If even the coarsest do not
    /// all fit, the later pairs go without.
    ///
    /// They take at most a quarter of the memory. Coarse tables prune nearly as well as exact ones,
    /// while a small transposition table costs dearly.
    pub fn fit_pairs(
        &self,
        graph: &Graph<'_>,
        members: usize,
        words: usize,
        frame_words: usize,
    ) -> Shape {
        let (places, words) =
            (Corridors::places(graph.vertices()), words - self.front_words(graph).1);
        if places == 0 {
            return Shape::NONE;
        }
        let spare = words.saturating_sub(scratch_words(places).max(frame_words)).min(words / 4);
        let pairs = members * (members - 1) / 2;
        let mut shapes = (0..=MOST_HALVINGS).map(|halvings| Shape::new(pairs, places, halvings));
        shapes.find(|shape| shape.words() <= spare).unwrap_or_else(|| {
            Shape::new(spare / Shape::new(1, places, MOST_HALVINGS).words(), places, MOST_HALVINGS)
        })
    }
}
