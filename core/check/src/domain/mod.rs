//! Checks a `Domain`.

mod keys;
mod moves;

use std::hash::Hash;

use tinyida::Domain;

use crate::space::Space;
use crate::{Fault, Report};

/// Checks a [`Domain`] on everything that `start` can reach, up to `max_states` states.
///
/// Like a search, it does not move on from a goal, unless `start` is one.
///
/// ```
/// use tinyida::{Domain, Limit, Next};
/// use tinyida_check::{Fault, check};
///
/// /// Count down to zero, by two where possible. The estimate forgets that.
/// struct Countdown;
///
/// impl Domain for Countdown {
///     type State = u32;
///     type Key = u32;
///     type Cursor = u32;
///     type Move = ();
///     fn key(&self, left: &u32) -> u32 { *left }
///     fn is_goal(&self, left: &u32) -> bool { *left == 0 }
///     fn estimate(&self, left: &u32) -> u32 { *left }
///     fn advance(&self, left: &mut u32, tried: &mut u32, _: &mut Limit) -> Next {
///         if std::mem::replace(tried, 1) == 1 {
///             return Next::Done;
///         }
///         *left = left.saturating_sub(2);
///         Next::Moved { cost: 1 }
///     }
///     fn undo(&self, left: &mut u32, before: u32, _: &u32) { *left = before }
///     fn describe(&self, _: u32, _: &u32) {}
/// }
///
/// let fault = check(&Countdown, 2, 100).unwrap_err();
/// assert!(matches!(fault, Fault::EstimateTooHigh { state: 2, estimate: 2, cost: 1 }));
/// ```
///
/// # Errors
/// The first broken rule, with the state that shows it.
pub fn check<D>(domain: &D, start: D::State, max_states: usize) -> Result<Report, Fault<D::State>>
where
    D: Domain<State: Clone + Eq + Hash>,
{
    let is_goal = |state: &D::State| domain.is_goal(state);
    let space = Space::explore(start, max_states, is_goal, |state| moves::checked(domain, state))?;
    let classes = space.classes(|state| -> u64 { domain.key(state).into() });
    keys::check::<D>(&space, &classes)?;
    space.check_estimates(&classes, |state| domain.estimate(state))
}
