//! Other simulators, each in a Python of its own that `cargo xtask bench` sets up.

use std::path::Path;
use std::process::Command;

/// Runs `tests/peers/time_NAME.py`.
pub fn peer(name: &str) -> Command {
    let pythons =
        std::env::var_os("GRIDLOOM_PEERS").expect("run the benchmarks with cargo xtask bench");
    let python = Path::new(&pythons).join(name).join("bin/python");
    let script =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../tests/peers/time_{name}.py"));
    let mut command = Command::new(python);
    command.arg(script);
    command
}
