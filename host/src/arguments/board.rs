//! The boards that have an image in `firmware/`.

use std::sync::LazyLock;

use clap::ValueEnum;
use clap::builder::PossibleValue;
use tinyida_wire::{BOARDS, KnownBoard};

/// One of the wire's list of boards, as the value of a flag.
#[derive(Clone, Copy)]
pub struct Board(pub &'static KnownBoard);

impl ValueEnum for Board {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<Board>> = LazyLock::new(|| BOARDS.iter().map(Board).collect());
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.0.spec.name))
    }
}
