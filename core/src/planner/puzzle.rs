//! What a puzzle must tell the planner.

use super::{PlainMove, PlainState};

/// The rules of a puzzle, for a [`Planner`](crate::Planner).
///
/// Each method must give the same result whenever it is asked the same thing. If one does not, the
/// answer may be wrong, but every slice still ends. The `tinyida-check` crate tests an
/// implementation against the rules stated here.
///
/// ```
/// use tinyida::{Options, Planner, Puzzle, Status};
///
/// /// Reach a number by adding one or doubling.
/// struct Reach(u32);
///
/// impl Puzzle for Reach {
///     type State = u32;
///     type Move = char;
///
///     fn successors(&self, number: u32, _: Option<char>, mut add: impl FnMut(char, u32, u32)) {
///         if number < self.0 {
///             add('+', number + 1, 1);
///             add('*', number * 2, 1);
///         }
///     }
///
///     fn is_goal(&self, number: u32) -> bool {
///         number == self.0
///     }
/// }
///
/// let mut memory = [0; 256];
/// let mut planner = Planner::new(Reach(20), 2, &mut memory, Options::new());
/// assert_eq!(planner.step(10_000), Status::Solved { cost: 4, optimal: true });
/// assert_eq!(planner.plan().collect::<String>(), "*+**");
/// ```
pub trait Puzzle {
    /// All that changes during play, as a `u32`, `u64`, `u128` or `[u32; N]`.
    ///
    /// The narrower it is, the more states fit in memory. What stays the same, such as the walls
    /// of a level, belongs in `self`.
    type State: PlainState;

    /// One step of a plan: a small number, a `char`, or another [`PlainMove`].
    type Move: PlainMove;

    /// Calls `add(move, next_state, cost)` once for each legal move. A cost may be zero.
    /// `add` may call `estimate` and `canonical`, for any state, before it returns.
    ///
    /// `previous` is the move that led to `state`, or `None` at the start. You may ignore it, or
    /// use it to save work under this rule:
    ///
    /// **Leave out a move only if it and `previous` together are a detour:** they lead back to
    /// where they began, or one move leads to the same state for no more, or any moves do for
    /// strictly less. Turning one face of a cube twice is such a detour.
    ///
    /// Keeping just one order of two moves that commute is *not* safe here. The planner keeps one way
    /// to each state, and that may be the very way after which the move is left out (Holte 2013,
    /// on move pruning and duplicate detection). Declare such moves with [`commute`](Self::commute).
    /// If the last move changes what is legal or what a move costs, as a robot's heading does, make
    /// it part of the state.
    fn successors(
        &self,
        state: Self::State,
        previous: Option<Self::Move>,
        add: impl FnMut(Self::Move, Self::State, u32),
    );

    /// Whether the puzzle is solved.
    fn is_goal(&self, state: Self::State) -> bool;

    /// At most the cost of the cheapest plan from here, so zero on a goal. The default is zero.
    ///
    /// The closer it is, the quicker the search. It need not be consistent. Give `u32::MAX` for a
    /// dead end, from which no plan exists.
    fn estimate(&self, state: Self::State) -> u32 {
        let _ = state;
        0
    }

    /// One value for all states that are symmetric to this one. The default is the state itself.
    ///
    /// The lesser of a state and its mirror image is an example. States with one canonical form
    /// must be goals alike, and their moves must lead to the same canonical forms at the same
    /// costs. The planner searches only one of them. It uses the form only to compare states, so
    /// plans are always in the start's own orientation.
    fn canonical(&self, state: Self::State) -> Self::State {
        state
    }

    /// Whether two moves can always change places, as turns of a cube's opposite faces can. The
    /// default is never.
    ///
    /// Wherever `first` and then `second` are legal, `second` and then `first` must be legal too, and
    /// lead to the same state for no more. A depth-first search then tries only the order in which
    /// their [words](PlainMove::to_word) rise.
    ///
    /// To keep that safe, its table then skips only dearer ways to a state, and not those that cost
    /// the same. So this pays where most ways that cost the same differ only in such an order.
    fn commute(&self, first: Self::Move, second: Self::Move) -> bool {
        let _ = (first, second);
        false
    }
}

impl<P: Puzzle> Puzzle for &P {
    type State = P::State;
    type Move = P::Move;

    fn successors(
        &self,
        state: P::State,
        previous: Option<P::Move>,
        add: impl FnMut(P::Move, P::State, u32),
    ) {
        P::successors(self, state, previous, add);
    }

    fn is_goal(&self, state: P::State) -> bool {
        P::is_goal(self, state)
    }

    fn estimate(&self, state: P::State) -> u32 {
        P::estimate(self, state)
    }

    fn canonical(&self, state: P::State) -> P::State {
        P::canonical(self, state)
    }

    fn commute(&self, first: P::Move, second: P::Move) -> bool {
        P::commute(self, first, second)
    }
}
