//! Properties of all the readers. The command's tests have an example of each form and refusal.

mod mangled;
mod written;

use proptest::test_runner::{Config, RngSeed};

fn config(cases: u32) -> Config {
    Config {
        cases,
        max_local_rejects: u32::MAX,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
