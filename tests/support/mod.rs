//! Ways to run the product.

pub mod command;
mod common;

pub use common::{boards, root, seeded, text};

pub const EIGHTY_MOVES: &str = "0 12 9 13 15 11 10 14 3 7 2 5 4 8 6 1\n";

/// A square board whose tiles are in reverse order, which is far from the usual goal.
pub fn reversed(side: usize) -> String {
    let mut tiles: Vec<String> = (0..side * side).rev().map(|tile| tile.to_string()).collect();
    if side.is_multiple_of(2) {
        // The other parity is the solvable one here.
        tiles.swap(0, 1);
    }
    tiles.join(" ") + "\n"
}
