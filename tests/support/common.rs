//! What the library's tests and the command's share.

use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};

pub fn seeded(cases: u32) -> Config {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    match config.rng_seed {
        RngSeed::Random => Config { rng_seed: RngSeed::Fixed(3523), ..config },
        RngSeed::Fixed(_) => config,
    }
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// A file of the repository.
pub fn text(path: &str) -> String {
    std::fs::read_to_string(root().join(path)).unwrap()
}

/// The size, answer and tiles of each row of a file in `cases/`.
pub fn boards(name: &str) -> Vec<[String; 3]> {
    let rows = text(&format!("tests/cases/{name}.tsv"));
    let fields =
        |row: &str| row.split('\t').map(String::from).collect::<Vec<_>>().try_into().unwrap();
    rows.lines().skip(1).map(fields).collect()
}
