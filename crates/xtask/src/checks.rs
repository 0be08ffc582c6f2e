//! The test suites and the linters.

use std::path::PathBuf;
use std::{env, fs, thread};

use anyhow::{Result, bail};

use crate::dist;
use crate::server::Server;
use crate::shell::Shell;
use crate::tools::{self, WASM};

pub const SUITES: [&str; 4] = ["native", "wasm", "browser", "peers"];
const WASM_PACKAGES: &str = "-p gridloom-page -p gridloom-worker -p gridloom-wasm-tests";

/// `filters` go to the suite's own runner.
pub fn test(shell: &Shell, suite: &str, filters: &[&str]) -> Result<()> {
    match suite {
        "native" => {
            let with_data = env::var_os("GRIDLOOM_DATA").map(|_| "--include-ignored");
            shell.command("cargo test --locked --")?.args(with_data).args(filters).run()
        }
        "wasm" => in_wasm(shell, filters),
        "browser" => in_browser(shell, Purpose::Test, filters),
        "peers" => {
            let pytest = tools::python(shell)?.args([
                "-m",
                "pytest",
                "-p",
                "no:cacheprovider",
                "tests/peers",
            ]);
            pytest.args(filters).env("GRIDLOOM_BIN", command_line(shell, Purpose::Test)?).run()
        }
        _ => bail!("the suites are {}", SUITES.join(", ")),
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Test,
    Bench,
}

fn command_line(shell: &Shell, purpose: Purpose) -> Result<PathBuf> {
    let (flag, folder) =
        if purpose == Purpose::Bench { (" --release", "release") } else { ("", "debug") };
    shell.run(&format!("cargo build --locked{flag}"))?;
    Ok(shell
        .target_folder()
        .join(folder)
        .join("gridloom")
        .with_extension(env::consts::EXE_EXTENSION))
}

fn in_wasm(shell: &Shell, filters: &[&str]) -> Result<()> {
    tools::wasm_target(shell)?;
    tools::wasm_bindgen(shell)?;
    let (browser, driver) = tools::browser(shell)?;
    let settings = shell.target_folder().join("webdriver.json");
    let quiet = r#"["--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"]"#;
    fs::write(
        &settings,
        format!(r#"{{"goog:chromeOptions": {{"binary": {browser:?}, "args": {quiet}}}}}"#),
    )?;
    shell
        .command(&format!(
            "cargo test --locked --profile web --target {WASM} -p gridloom-wasm-tests --lib --"
        ))?
        .args(filters)
        .env("CHROMEDRIVER", driver)
        .env("WASM_BINDGEN_TEST_WEBDRIVER_JSON", settings)
        .env("WASM_BINDGEN_TEST_TIMEOUT", "300")
        .run()
}

/// Under a sub-path, as GitHub Pages serves a project.
pub fn in_browser(shell: &Shell, purpose: Purpose, filters: &[&str]) -> Result<()> {
    let (browser, folder) = (tools::browser(shell)?.0, tools::node_packages(shell)?);
    let server = Server::bind(dist::dist(shell)?, 0, "/some/sub-path/")?;
    let url = server.url.clone();
    thread::spawn(move || server.run());
    shell
        .command("npx playwright test")?
        .arg(if purpose == Purpose::Bench { "--project=bench" } else { "--project=test" })
        .args(filters)
        .within(&folder)
        .env("GRIDLOOM_URL", url)
        .env("GRIDLOOM_BROWSER", browser)
        .env("GRIDLOOM_BIN", command_line(shell, purpose)?)
        .run()
}

pub fn lint(shell: &Shell) -> Result<()> {
    tools::wasm_target(shell)?;
    shell.run("cargo fmt --all --check")?;
    shell.run("cargo clippy --locked --workspace --all-targets -- -D warnings")?;
    shell.run(&format!(
        "cargo clippy --locked --target {WASM} {WASM_PACKAGES} --all-targets -- -D warnings"
    ))?;
    let folder = tools::node_packages(shell)?;
    shell
        .program(&folder.join("node_modules/.bin/eslint"))
        .args(
            "--max-warnings 0 --config tests/browser/eslint.config.js tests/browser public"
                .split(' '),
        )
        .run()?;
    shell
        .program(&folder.join("node_modules/.bin/tsc"))
        .args(
            "--allowJs --checkJs --noEmit --strict --lib es2022,webworker public/offline.js"
                .split(' '),
        )
        .run()?;
    tools::python(shell)?.args(["-m", "ruff", "check", "--no-cache", "tests/peers"]).run()?;
    tools::python(shell)?
        .args(["-m", "ruff", "format", "--no-cache", "--check", "tests/peers"])
        .run()
}
