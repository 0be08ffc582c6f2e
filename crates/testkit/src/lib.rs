//! Plain twins, validators and generators for tests.
//!
//! A twin reads like the definition in the docs, and is neither tuned nor slowed. It shares types
//! with the code under test, but no logic.

pub mod batch;
pub mod cluster;
pub mod workflow;

use std::path::PathBuf;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A path in the folder of real logs and expected results.
///
/// # Panics
/// If `GRIDLOOM_DATA` does not name that folder. Tests that call this are `#[ignore]`d, and
/// `cargo xtask test` includes them when the variable is set.
pub fn data(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("GRIDLOOM_DATA").expect("GRIDLOOM_DATA is not set")).join(path)
}
