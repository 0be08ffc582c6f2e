//! Coverage-guided fuzzing with libFuzzer, on the stable compiler.

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::shell::Shell;

const COVERAGE_FLAGS: [&str; 5] = [
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=4",
    "-Cllvm-args=-sanitizer-coverage-inline-8bit-counters",
    "-Cllvm-args=-sanitizer-coverage-pc-table",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
];

/// Runs each reader whose folder of seeds has one of `words` in its name, or all, for ten minutes.
pub fn fuzz(shell: &Shell, words: &[&str]) -> Result<()> {
    let seeds = shell.root.join("tests/fuzz/seeds");
    let mut readers = Vec::new();
    for folder in fs::read_dir(&seeds)? {
        let name = folder?.file_name().display().to_string();
        if words.is_empty() || words.iter().any(|word| name.contains(word)) {
            readers.push(name);
        }
    }
    ensure!(!readers.is_empty(), "no folder in tests/fuzz/seeds has such a name");

    // Naming the target keeps the coverage flags out of build scripts.
    let host = shell.read("rustc --print host-tuple").context("rustc names no host")?;
    shell
        .command(&format!("cargo build --locked -p gridloom-fuzz --features link --target {host}"))?
        .env("RUSTFLAGS", COVERAGE_FLAGS.join(" "))
        .run()?;
    let fuzzer = shell.target_folder().join(&host).join("debug/gridloom-fuzz");

    for reader in readers {
        let corpus = shell.target_folder().join("fuzz").join(&reader);
        fs::create_dir_all(&corpus)?;
        shell
            .program(&fuzzer)
            .args([&corpus, &seeds.join(&reader)])
            .args(["-max_total_time=600", "-timeout=60", "-max_len=2048"])
            .env("GRIDLOOM_FUZZ", &reader)
            .within(&corpus)
            .run()?;
    }
    Ok(())
}
