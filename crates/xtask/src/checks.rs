//! The test suites, the benchmarks and the linters.

use std::path::PathBuf;
use std::{env, fs, thread};

use anyhow::{Result, bail};

use crate::server::Server;
use crate::shell::{Job, Shell};
use crate::tools::{self, WASM};
use crate::{dist, layers, long_lines, python_package};

/// A plain `test` runs these. It leaves out `other-browsers`, which needs much more of the system.
pub const SUITES: [&str; 5] = ["native", "python", "wasm", "browser", "peers"];
const WASM_PACKAGES: &str = "-p gridloom-page -p gridloom-worker -p gridloom-wasm-tests";

/// These keep the browser from contacting its makers while it is tested.
const QUIET_BROWSER: [&str; 4] = [
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];

#[derive(Clone, Copy)]
pub enum Purpose {
    Test,
    Bench,
}

/// `filters` go to the suite's own runner.
pub fn test(shell: &Shell, suite: &str, filters: &[&str]) -> Result<()> {
    match suite {
        "native" => natively(shell, filters),
        "python" => python_package::test(shell, filters),
        "wasm" => in_wasm(shell, filters),
        "browser" => in_browser(shell, Purpose::Test, filters),
        "peers" => against_peers(shell, filters),
        "other-browsers" => in_other_browsers(shell, filters),
        _ => bail!("the suites are {} and other-browsers", SUITES.join(", ")),
    }
}

pub fn bench(shell: &Shell, words: &[&str]) -> Result<()> {
    let rivals = tools::rivals(shell)?;
    let cargo = shell.command("cargo bench --locked -p gridloom --bench targets --")?;
    cargo.args(words).env("GRIDLOOM_PEERS", rivals).run()
}

fn natively(shell: &Shell, filters: &[&str]) -> Result<()> {
    let mut cargo = shell.command("cargo test --locked --")?;
    if env::var_os("GRIDLOOM_DATA").is_some() {
        cargo = cargo.arg("--include-ignored");
    }
    cargo.args(filters).run()
}

fn in_wasm(shell: &Shell, filters: &[&str]) -> Result<()> {
    tools::wasm_target(shell)?;
    let chrome = tools::browser_and_driver(shell)?;
    tools::wasm_bindgen(shell)?;

    let settings = shell.target_folder().join("webdriver.json");
    let options = format!(r#"{{"binary": {:?}, "args": {QUIET_BROWSER:?}}}"#, chrome.browser);
    fs::create_dir_all(shell.target_folder())?;
    fs::write(&settings, format!(r#"{{"goog:chromeOptions": {options}}}"#))?;
    shell
        .command("cargo test --locked --profile web -p gridloom-wasm-tests --lib")?
        .args(["--target", WASM, "--"])
        .args(filters)
        .env("CHROMEDRIVER", chrome.driver)
        .env("WASM_BINDGEN_TEST_WEBDRIVER_JSON", settings)
        .env("WASM_BINDGEN_TEST_TIMEOUT", "300")
        .run()
}

/// The page is served under a sub-path, as GitHub Pages serves a project.
pub fn in_browser(shell: &Shell, purpose: Purpose, filters: &[&str]) -> Result<()> {
    let browser = tools::browser(shell)?;
    let playwright = playwright(shell)?;
    let server = Server::bind(dist::dist(shell)?, 0, "/some/sub-path/")?;
    let url = server.url.clone();
    thread::spawn(move || server.run());

    let project = match purpose {
        Purpose::Test => "--project=test",
        Purpose::Bench => "--project=bench",
    };
    playwright
        .arg(project)
        .args(filters)
        .env("GRIDLOOM_URL", url)
        .env("GRIDLOOM_BROWSER", browser)
        .env("GRIDLOOM_BIN", build_command_line(shell, purpose)?)
        .run()
}

/// Playwright drives only its own builds of Firefox and WebKit, so these tests drive the system's over WebDriver.
fn in_other_browsers(shell: &Shell, filters: &[&str]) -> Result<()> {
    let firefox = tools::firefox_and_driver(shell)?;
    tools::webkit_driver_and_display(shell)?;
    let playwright = playwright(shell)?;
    dist::dist(shell)?;
    playwright
        .arg("--project=other-browsers")
        .args(filters)
        .env("GRIDLOOM_FIREFOX", firefox.browser)
        .env("GRIDLOOM_GECKODRIVER", firefox.driver)
        .env("GRIDLOOM_BIN", build_command_line(shell, Purpose::Test)?)
        .run()
}

fn playwright(shell: &Shell) -> Result<Job> {
    let script = tools::node_script(shell, "@playwright/test/cli.js")?;
    Ok(script.arg("test").within(&shell.root.join("tests/browser")))
}

fn against_peers(shell: &Shell, filters: &[&str]) -> Result<()> {
    tools::python(shell)?
        .words("-m pytest -p no:cacheprovider tests/peers")
        .args(filters)
        .env("GRIDLOOM_BIN", build_command_line(shell, Purpose::Test)?)
        .run()
}

/// Returns the program's path.
pub fn build_command_line(shell: &Shell, purpose: Purpose) -> Result<PathBuf> {
    // Building every binary would replace the running xtask, which Windows forbids.
    let build = shell.command("cargo build --locked --bin gridloom")?;
    let folder = match purpose {
        Purpose::Test => {
            build.run()?;
            "debug"
        }
        Purpose::Bench => {
            build.arg("--release").run()?;
            "release"
        }
    };
    let program = shell.target_folder().join(folder).join("gridloom");
    Ok(program.with_extension(env::consts::EXE_EXTENSION))
}

pub const LINTERS: [&str; 4] = ["workflows", "javascript", "python", "rust"];

pub fn lint(shell: &Shell, kind: &str) -> Result<()> {
    match kind {
        "workflows" => lint_workflows(shell),
        "javascript" => lint_javascript(shell),
        "python" => lint_python(shell),
        "rust" => lint_rust(shell),
        _ => bail!("the linters are for {}", LINTERS.join(", ")),
    }
}

/// The files are named, because actionlint finds them itself only in a git checkout.
fn lint_workflows(shell: &Shell) -> Result<()> {
    let mut actionlint = tools::actionlint(shell)?;
    for workflow in fs::read_dir(shell.root.join(".github/workflows"))? {
        actionlint = actionlint.arg(workflow?.path());
    }
    actionlint.run()
}

fn lint_javascript(shell: &Shell) -> Result<()> {
    tools::node_script(shell, "eslint/bin/eslint.js")?
        .words("--max-warnings 0 --config tests/browser/eslint.config.js tests/browser public")
        .run()?;
    tools::node_script(shell, "typescript/bin/tsc")?
        .words("--allowJs --checkJs --noEmit --strict --lib es2022,webworker public/offline.js")
        .run()
}

fn lint_python(shell: &Shell) -> Result<()> {
    tools::python(shell)?.words("-m ruff check --no-cache tests/peers tests/slurm").run()?;
    tools::python(shell)?
        .words("-m ruff format --no-cache --check tests/peers tests/slurm")
        .run()?;
    // The recorder runs only on Linux, so it is checked against Linux's library on every system.
    tools::python(shell)?
        .words("-m mypy --strict --platform linux tests/slurm/recorder --cache-dir")
        .arg(shell.target_folder().join("mypy"))
        .run()?;
    python_package::lint(shell)
}

fn lint_rust(shell: &Shell) -> Result<()> {
    tools::wasm_target(shell)?;
    shell.run("cargo fmt --all --check")?;
    long_lines::check(&shell.root)?;
    layers::check(&shell.root.join("web/page/src"))?;
    // The Python package's bindings are checked against the stable ABI, which needs no interpreter.
    shell
        .command("cargo clippy --locked --workspace --all-targets")?
        .words("--features gridloom-python/extension -- -D warnings")
        .env("PYO3_NO_PYTHON", "1")
        .env("PYO3_BUILD_EXTENSION_MODULE", "1")
        .run()?;
    shell.run("cargo clippy --locked -p gridloom --no-default-features -- -D warnings")?;
    shell
        .command("cargo clippy --locked --all-targets")?
        .args(["--target", WASM])
        .words(WASM_PACKAGES)
        .words("-- -D warnings")
        .run()
}
