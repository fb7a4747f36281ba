//! What a problem must tell the engine.

use super::{Cursor, Key, Limit};

/// The rules of a puzzle.
///
/// The engine keeps one working [`State`](Self::State) and edits it in place:
/// [`advance`](Self::advance) makes a move and [`undo`](Self::undo) takes it back.
/// The `tinyida-check` crate tests an implementation against the rules stated here.
///
/// ```
/// use tinyida::{Domain, Limit, Next, Options, Search, Status, words_needed};
///
/// /// Reach a number by adding one or doubling.
/// struct Reach(u32);
///
/// impl Domain for Reach {
///     type State = u32;
///     type Key = u32;
///     type Cursor = u32; // how many moves have been tried
///     type Move = &'static str;
///
///     fn key(&self, number: &u32) -> u32 { *number }
///     fn is_goal(&self, number: &u32) -> bool { *number == self.0 }
///     fn estimate(&self, number: &u32) -> u32 { u32::from(*number != self.0) }
///
///     fn advance(&self, number: &mut u32, tried: &mut u32, _: &mut Limit) -> Next {
///         *tried += 1;
///         let next = match *tried {
///             1 => *number + 1,
///             2 => *number * 2,
///             _ => return Next::Done,
///         };
///         if next > self.0 {
///             return Next::Skip;
///         }
///         *number = next;
///         Next::Moved { cost: 1 }
///     }
///
///     fn undo(&self, number: &mut u32, before: u32, _: &u32) { *number = before }
///     fn describe(&self, _: u32, tried: &u32) -> &'static str {
///         if *tried == 1 { "+1" } else { "*2" }
///     }
/// }
///
/// let mut memory = [0; words_needed::<Reach>(16, 64)];
/// let mut search = Search::new(Reach(20), 2, &mut memory, 16, Options::new());
/// assert_eq!(search.step(10_000), Status::Solved { cost: 4, optimal: true });
/// assert!(search.plan().eq(["*2", "+1", "*2", "*2"]));
/// ```
pub trait Domain {
    /// The working state, in whatever form is quickest to edit. It may cache its estimate.
    type State;

    /// A state packed into a `u32` or `u64`.
    type Key: Key;

    /// Remembers which moves of a node have been tried, and which one is made now.
    type Cursor: Cursor;

    /// One step of a plan, as [`Search::plan`](crate::Search::plan) gives it.
    type Move;

    /// How the engine treats a state that it meets again.
    const REPEATS: Repeats = Repeats::BestCost;

    /// Raise the bound in growing strides and then bisect (exponential search), instead of raising
    /// it by the least amount.
    ///
    /// This pays where many iterations each add little work, as with widely unequal costs.
    const GALLOP: bool = false;

    /// Packs a state. States with one key must have the same moves and be goals alike.
    fn key(&self, state: &Self::State) -> Self::Key;

    /// Whether the puzzle is solved.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// At most the cost of the cheapest plan from here, so zero on a goal.
    ///
    /// It need not be consistent. The closer it is, the quicker the search. `u32::MAX` says that
    /// no plan exists from here.
    fn estimate(&self, state: &Self::State) -> u32;

    /// Tries the next move from `state`, and steps `cursor` past it.
    ///
    /// The cursor is all zeros on the first call for a node. Each call should do a small, bounded
    /// amount of work: return [`Next::Skip`] rather than loop for long.
    ///
    /// You may ignore `limit`. To save the work of making a hopeless move, or a whole family of
    /// them, ask [`Limit::admits`] first and leave out what it refuses.
    fn advance(
        &self,
        state: &mut Self::State,
        cursor: &mut Self::Cursor,
        limit: &mut Limit,
    ) -> Next;

    /// Takes back the move that left `cursor` as it is. `before` is the key of the state to restore.
    fn undo(&self, state: &mut Self::State, before: Self::Key, cursor: &Self::Cursor);

    /// Names the move that was made from the state `before` and left `cursor` as it is.
    fn describe(&self, before: Self::Key, cursor: &Self::Cursor) -> Self::Move;
}

/// What one call of [`Domain::advance`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Next {
    /// The state is now a successor.
    Moved {
        /// What the move costs. Zero is allowed.
        cost: u32,
    },
    /// The state is unchanged, and there may be more moves.
    Skip,
    /// The state is unchanged, and there are no more moves.
    Done,
}

/// How the engine treats a state that it meets again. Cycles of zero cost are always cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Repeats {
    /// Search it again. Quickest where repeats are rare or the domain prunes them itself.
    /// Uses no table, and proves a problem unsolvable only if it has no cycles.
    Unchecked,
    /// Skip it if it is on the current path, or if the table shows a way to it that is no dearer.
    /// The domain may leave out the move back to the parent, but no other move by its history.
    BestCost,
    /// Keep in the table what each failed search proved about a state's cost (heuristic backup).
    /// Strongest where the estimate is weak, but a state's moves must depend on its key alone: do
    /// not even leave out the move back. Once no plan can fit the frames, it tries `BestCost` for
    /// a limited time, which proves a small stuck game unsolvable.
    Learned,
    /// As `Unchecked`, but the subtrees that came nearest to a goal in one iteration go first in the
    /// next. That pays where each iteration is several times the last. A few thousand table entries,
    /// of a word each, are enough.
    Ordered,
}

impl Repeats {
    pub(super) const fn uses_table(self) -> bool {
        matches!(self, Self::BestCost | Self::Learned)
    }
}
