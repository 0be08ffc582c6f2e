//! Builds, tests and lints the Python package.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::checks::Purpose;
use crate::shell::Shell;
use crate::tools;

const FOLDER: &str = "crates/python";

/// Builds a wheel and installs it as a user would. Returns the path of the Python that has it.
fn install(shell: &Shell, purpose: Purpose) -> Result<PathBuf> {
    let python = tools::package_python(shell)?;
    let wheels = tempfile::tempdir()?;
    let profile = match purpose {
        Purpose::Test => "dev",
        Purpose::Bench => "release",
    };
    shell
        .program(&python)
        .words("-m maturin build --compatibility off --manifest-path")
        .arg(shell.root.join(FOLDER).join("Cargo.toml"))
        .args(["--profile", profile, "--interpreter"])
        .arg(&python)
        .arg("--out")
        .arg(wheels.path())
        .run()?;
    let wheel = fs::read_dir(wheels.path())?.next().context("maturin wrote no wheel")??.path();
    shell
        .program(&python)
        .words("-m pip install --quiet --disable-pip-version-check --force-reinstall --no-deps")
        .arg(wheel)
        .run()?;
    Ok(python)
}

/// The tests run outside the checkout, so that they can import only what the wheel holds.
pub fn test(shell: &Shell, filters: &[&str]) -> Result<()> {
    let python = install(shell, Purpose::Test)?;
    let elsewhere = tempfile::tempdir()?;
    shell
        .program(&python)
        .words("-m pytest -p no:cacheprovider")
        .arg(shell.root.join(FOLDER).join("tests"))
        .args(filters)
        .within(elsewhere.path())
        .run()?;
    // This compares the type stubs with the module that was built, so it cannot be among the linters.
    let stubtest = shell.program(&python).words("-m mypy.stubtest gridloom._native");
    stubtest.within(elsewhere.path()).run()
}

pub fn bench(shell: &Shell) -> Result<()> {
    let python = install(shell, Purpose::Bench)?;
    shell.program(&python).arg(shell.root.join(FOLDER).join("benches/targets.py")).run()
}

pub fn lint(shell: &Shell) -> Result<()> {
    let python = tools::package_python(shell)?;
    let module =
        |line| shell.program(&python).arg("-m").words(line).within(&shell.root.join(FOLDER));
    module("ruff check --no-cache").run()?;
    module("ruff format --no-cache --check").run()?;
    module("mypy --cache-dir").arg(shell.target_folder().join("python/mypy")).run()
}
