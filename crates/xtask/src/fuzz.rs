//! Coverage-guided fuzzing with libFuzzer, on the stable compiler.

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::shell::Shell;

const INSTRUMENTS: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
    -Cllvm-args=-sanitizer-coverage-pc-table -Cllvm-args=-sanitizer-coverage-trace-compares";

/// Runs each reader whose folder of seeds has one of `words` in its name, or all, for ten minutes.
pub fn fuzz(shell: &Shell, words: &[&str]) -> Result<()> {
    // Naming the target keeps the instruments out of build scripts.
    let host = shell.read("rustc --print host-tuple").context("rustc names no host")?;
    shell
        .command(&format!("cargo build -p gridloom-fuzz --features link --target {host}"))?
        .env("RUSTFLAGS", INSTRUMENTS)
        .run()?;
    let seeds: Vec<_> =
        fs::read_dir(shell.root.join("tests/fuzz/seeds"))?.collect::<Result<_, _>>()?;
    let chosen: Vec<_> = seeds
        .iter()
        .filter(|folder| {
            words.is_empty()
                || words.iter().any(|word| folder.file_name().to_string_lossy().contains(word))
        })
        .collect();
    ensure!(!chosen.is_empty(), "no folder in tests/fuzz/seeds has such a name");
    for folder in chosen {
        let found = shell.target_folder().join("fuzz").join(folder.file_name());
        fs::create_dir_all(&found)?;
        let fuzzer = shell.program(&shell.target_folder().join(&host).join("debug/gridloom-fuzz"));
        fuzzer
            .args([&found, &folder.path()])
            .args(["-max_total_time=600", "-timeout=60", "-max_len=2048"])
            .env("GRIDLOOM_FUZZ", folder.file_name())
            .within(&found)
            .run()?;
    }
    Ok(())
}
