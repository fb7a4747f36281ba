//! The rules that a puzzle or a domain can break.

use std::fmt::{self, Debug};

/// A broken rule, with the state that shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault<S> {
    /// An estimate is above the cost of the cheapest plan, so plans may not be shortest.
    EstimateTooHigh {
        /// Where.
        state: S,
        /// What the rules say.
        estimate: u32,
        /// The cost of the cheapest plan from there.
        cost: u64,
    },
    /// Two states have one key, but differ in their moves or in being a goal.
    SharedKey {
        /// One state.
        first: S,
        /// The other.
        second: S,
    },
    /// The move back is left out, which [`Repeats::Learned`](tinyida::Repeats::Learned) forbids.
    MovesDependOnHistory {
        /// Where.
        state: S,
    },
    /// `undo` did not restore a state, or `advance` changed it without making a move.
    NotRestored {
        /// The state before.
        state: S,
        /// What it became.
        left: S,
    },
    /// A move is left out that the limit admits, or without the limit being asked about it.
    MoveHidden {
        /// Where.
        state: S,
        /// Where the move leads.
        successor: S,
        /// The cost that the limit had left.
        room: u32,
    },
    /// `advance` did not say `Done` in a million calls.
    EndlessMoves {
        /// Where.
        state: S,
    },
    /// The instance is too large to check whole.
    TooManyStates {
        /// The limit that was given.
        limit: usize,
    },
    /// Two states have one canonical form, but differ in their moves or in being a goal.
    NotSymmetric {
        /// One state.
        first: S,
        /// The other.
        second: S,
    },
    /// A move is left out because of the previous one, though the two are no detour.
    UnsafePruning {
        /// Where the previous move began.
        before: S,
        /// Where it led.
        state: S,
        /// Where the move that is left out leads.
        successor: S,
    },
    /// The previous move adds a move, or changes one's cost. It may only leave moves out.
    MoveAdded {
        /// Where.
        state: S,
        /// Where the added move leads.
        successor: S,
    },
    /// A state gave different moves when it was asked the same thing twice.
    MovesVary {
        /// Where.
        state: S,
    },
    /// [`PlainMove::from_word`](tinyida::PlainMove::from_word) gives back another move.
    MoveGarbled {
        /// Where the move is made.
        state: S,
        /// The move's word.
        word: u32,
    },
    /// Two moves are said to commute, but in the other order they are illegal, dearer or end elsewhere.
    NotCommuting {
        /// Where the first move began.
        before: S,
        /// Where it led.
        state: S,
        /// Where the second move leads.
        successor: S,
    },
}

impl<S: Debug> fmt::Display for Fault<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::EstimateTooHigh { state, estimate, cost } => {
                write!(f, "the estimate of {state:?} is {estimate}, but a plan costs {cost}")
            }
            Self::SharedKey { first, second } => {
                write!(f, "{first:?} and {second:?} share a key, but do not behave alike")
            }
            Self::MovesDependOnHistory { state } => {
                write!(f, "{state:?} leaves out the move back, which Repeats::Learned forbids")
            }
            Self::NotRestored { state, left } => {
                write!(f, "trying a move left {state:?} as {left:?}")
            }
            Self::MoveHidden { state, successor, room } => {
                write!(
                    f,
                    "with {room} to spend, the move from {state:?} to {successor:?} is hidden"
                )
            }
            Self::EndlessMoves { state } => write!(f, "the moves of {state:?} never end"),
            Self::TooManyStates { limit } => {
                write!(f, "there are more than {limit} states: check a smaller instance")
            }
            Self::NotSymmetric { first, second } => {
                write!(
                    f,
                    "{first:?} and {second:?} share a canonical form, but do not behave alike"
                )
            }
            Self::UnsafePruning { before, state, successor } => write!(
                f,
                "after {before:?}, the move from {state:?} to {successor:?} is left out, but is no detour"
            ),
            Self::MoveAdded { state, successor } => write!(
                f,
                "the previous move adds or changes the move from {state:?} to {successor:?}: make it part of the state"
            ),
            Self::MovesVary { state } => write!(f, "the moves of {state:?} vary from call to call"),
            Self::MoveGarbled { state, word } => {
                write!(f, "a move of {state:?} packs to {word}, which unpacks to another move")
            }
            Self::NotCommuting { before, state, successor } => write!(
                f,
                "the moves from {before:?} through {state:?} to {successor:?} are said to commute, but cannot change places"
            ),
        }
    }
}

impl<S: Debug> std::error::Error for Fault<S> {}
