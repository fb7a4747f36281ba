//! Ways to run the product.

pub mod command;
mod common;

pub use common::{boards, root, seeded, text};

pub const EIGHTY_MOVES: &str = "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1\n";
