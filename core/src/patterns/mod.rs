//! Pattern databases for your own [`Puzzle`](crate::Puzzle) (Culberson and Schaeffer).
//!
//! Simplify the puzzle, say by ignoring some pieces, so that each real move is still a move and
//! costs no more. A distance in the simple puzzle is then a safe estimate for the real one.
//! [`build()`] finds all those distances, usually in a build script, and [`Database`] looks them up.
//! You number the simple states, for which [`rank_permutation`] and [`rank_combination`] help.
//!
//! ```
//! use tinyida::Puzzle;
//! use tinyida::patterns::{self, Database};
//!
//! /// Two pegs in a row of eight holes, a bit each, must step into the first two.
//! struct Pegs;
//!
//! impl Puzzle for Pegs {
//!     type State = u32;
//!     type Move = u8;
//!
//!     fn successors(&self, pegs: u32, _: Option<u8>, mut add: impl FnMut(u8, u32, u32)) {
//!         for hole in 0..7 {
//!             let pair = 0b11 << hole;
//!             if (pegs & pair).count_ones() == 1 {
//!                 add(hole, pegs ^ pair, 1);
//!             }
//!         }
//!     }
//!
//!     fn is_goal(&self, pegs: u32) -> bool {
//!         pegs == 0b11
//!     }
//! }
//!
//! const ENTRIES: u32 = patterns::combinations(8, 2).unwrap();
//! let index = |pegs: u32| patterns::rank_combination(pegs.into());
//! let mut memory = vec![0; patterns::words_needed::<Pegs>(ENTRIES)];
//! let built = patterns::build_and_count(&Pegs, [0b11], ENTRIES, index, &mut memory)?;
//! assert_eq!(built.unreached, 0);
//!
//! let database = Database::new(built.bytes)?;
//! assert_eq!(database.distance(index(0b1100_0000)), 12);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod database;
mod rank;

pub use build::{BuildError, Built, build, build_and_count, words_needed};
pub use database::{Database, DatabaseError};
pub use rank::{combinations, permutations, rank_combination, rank_permutation};
