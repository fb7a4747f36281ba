//! Searches within limits, and what to say of their results.
//!
//! A [`Solver`] has the [`Settings`] and the working memory. It starts a [`Search`], which goes on a
//! slice at a time and gives a [`Solution`]. An [`Order`] asks the same of a microcontroller.

pub mod advice;
mod imitated;
pub(crate) mod memory;
mod order;
mod record;
mod refusal;
mod search;
mod settings;
mod sizes;
mod solution;
mod solver;
pub mod tables;
#[cfg(test)]
mod tests;

pub use self::imitated::Imitated;
pub use self::order::Order;
pub use self::record::{Record, judge_text, paths_text, plan_text};
pub use self::search::{Run, Search};
pub use self::settings::Settings;
pub use self::solution::{Limit, Outcome, Solution};
pub use self::solver::Solver;
