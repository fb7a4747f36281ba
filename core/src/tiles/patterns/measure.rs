//! Finds the distances of the root's patterns, a step at a time.

use super::{Patterns, State};
use crate::tiles::tables::{Descent, Format, MAX_PATTERNS};

/// How far [`Patterns::measure`] has got.
#[derive(Default)]
pub(crate) struct Measuring {
    /// How many patterns are done, counted through all views.
    done: usize,
    descent: Option<Descent>,
}

impl<F: Format, const VIEWS: usize> Patterns<'_, F, VIEWS> {
    /// Takes one step towards the root's distances, or returns false if they are all known.
    pub fn measure(&self, root: &mut State<F, VIEWS>, measuring: &mut Measuring) -> bool {
        let (view, slot) = (measuring.done / MAX_PATTERNS, measuring.done % MAX_PATTERNS);
        if view >= VIEWS {
            return false;
        }
        match &mut measuring.descent {
            Some(descent) => {
                if descent.step(&self.section) {
                    root.add(view, slot, 1);
                } else {
                    measuring.descent = None;
                }
            }
            None => {
                measuring.descent = Descent::new(&self.section, view, slot, &root.tiles);
                if let Some(descent) = &measuring.descent {
                    root.placements[view][slot] = F::pack(descent.placement());
                }
            }
        }
        measuring.done += usize::from(measuring.descent.is_none());
        true
    }
}
