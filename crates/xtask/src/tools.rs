//! Takes each tool from the path, and installs those that are missing by the quickest way at hand.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::shell::{Job, Shell};

pub const WASM: &str = "wasm32-unknown-unknown";
const TRUNK_VERSION: &str = "0.21.14";
const BROWSERS: [&str; 4] = [
    "google-chrome",
    "chromium",
    "chromium-browser",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

pub fn wasm_target(shell: &Shell) -> Result<()> {
    let libraries = shell.read(&format!("rustc --print target-libdir --target {WASM}"));
    match libraries.is_some_and(|folder| Path::new(&folder).is_dir()) {
        true => Ok(()),
        false => shell.run(&format!("rustup target add {WASM}")),
    }
}

/// Its version must equal that of the locked library.
pub fn wasm_bindgen(shell: &Shell) -> Result<()> {
    let id = shell.read("cargo pkgid wasm-bindgen").context("Cargo.lock has no wasm-bindgen")?;
    let version = id.rsplit('@').next().unwrap_or_default();
    let is_right =
        shell.read("wasm-bindgen --version").is_some_and(|found| found.ends_with(version));
    if is_right && shell.find("wasm-bindgen-test-runner").is_some() {
        return Ok(());
    }
    cargo_install(shell, &format!("wasm-bindgen-cli --version {version}"))
}

pub fn trunk(shell: &Shell) -> Result<()> {
    let is_missing = || shell.find("trunk").is_none();
    if is_missing() || shell.find("wasm-opt").is_none() {
        try_conda(shell, &[&format!("trunk={TRUNK_VERSION}"), "binaryen=121"]);
    }
    if is_missing() {
        cargo_install(shell, &format!("trunk --locked --version {TRUNK_VERSION}"))
    } else {
        Ok(())
    }
}

/// The browser and its WebDriver.
pub fn browser(shell: &Shell) -> Result<(PathBuf, PathBuf)> {
    let chosen = std::env::var_os("GRIDLOOM_BROWSER").map(PathBuf::from);
    let find = || {
        chosen
            .clone()
            .or(BROWSERS.iter().find_map(|name| shell.find(name)))
            .zip(shell.find("chromedriver"))
    };
    if find().is_none() {
        system_install(shell, "chromium chromium-driver", "google-chrome chromedriver")?;
    }
    find().context("install Chromium or Chrome, and chromedriver")
}

/// Installs the browser tests' packages, and returns their folder.
pub fn node_packages(shell: &Shell) -> Result<PathBuf> {
    if shell.find("npm").is_none() && !try_conda(shell, &["nodejs=22"]) {
        system_install(shell, "nodejs npm", "node")?;
    }
    let folder = shell.root.join("tests/browser");
    once_for(&folder.join("package-lock.json"), &folder.join("node_modules"), || {
        shell.command("npm ci --no-audit --no-fund")?.within(&folder).run()
    })?;
    Ok(folder)
}

/// A Python that has the peers' packages.
pub fn python(shell: &Shell) -> Result<Job> {
    python_in(shell, "python", "requirements")
}

/// Sets up the simulators that the benchmarks run against, and returns the folder of their Pythons.
pub fn rivals(shell: &Shell) -> Result<PathBuf> {
    python_in(shell, "rivals/saga", "saga")?;
    // AccaSim imports names that Python 3.10 removed.
    let (home, list) =
        (shell.cache.join("rivals/accasim"), shell.root.join("tests/peers/accasim.txt"));
    once_for(&list, &home, || {
        shell
            .command(
                "micromamba create --yes --quiet --channel conda-forge python=3.9 pip --prefix",
            )?
            .arg(&home)
            .run()?;
        shell
            .program(&home.join("bin/python"))
            .args(["-m", "pip", "install", "--quiet", "-r"])
            .arg(&list)
            .run()
    })?;
    Ok(shell.cache.join("rivals"))
}

fn python_in(shell: &Shell, folder: &str, list: &str) -> Result<Job> {
    let (home, requirements) =
        (shell.cache.join(folder), shell.root.join(format!("tests/peers/{list}.txt")));
    let python = home.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    once_for(&requirements, &home, || {
        if shell.read("python3 -m ensurepip --version").is_none() {
            system_install(shell, "python3-venv", "python")?;
        }
        shell.command("python3 -m venv --clear")?.arg(&home).run()?;
        shell
            .program(&python)
            .args(["-m", "pip", "install", "--quiet", "-r"])
            .arg(&requirements)
            .run()
    })?;
    Ok(shell.program(&python))
}

/// Installs into `folder`, unless that was done for this very list.
fn once_for(list: &Path, folder: &Path, install: impl FnOnce() -> Result<()>) -> Result<()> {
    let (wanted, stamp) = (fs::read(list)?, folder.join(".installed"));
    if fs::read(&stamp).ok().as_ref() != Some(&wanted) {
        install()?;
        fs::write(stamp, wanted)?;
    }
    Ok(())
}

fn cargo_install(shell: &Shell, what: &str) -> Result<()> {
    let install = shell.command(&format!("cargo install {what} --force --root"))?.arg(&shell.cache);
    // Full optimisation would take minutes longer, and save seconds.
    install
        .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1")
        .env("CARGO_PROFILE_RELEASE_LTO", "off")
        .run()
}

fn try_conda(shell: &Shell, packages: &[&str]) -> bool {
    let prefix = shell.cache.join("conda");
    let verb = if prefix.join("conda-meta").is_dir() { "install" } else { "create" };
    let install =
        shell.command(&format!("micromamba {verb} --yes --quiet --channel conda-forge --prefix"));
    install.and_then(|install| install.arg(&prefix).args(packages).run()).is_ok()
}

fn system_install(shell: &Shell, debian: &str, homebrew: &str) -> Result<()> {
    if shell.find("apt-get").is_some() {
        let sudo = if shell.read("id -u").as_deref() == Some("0") { "" } else { "sudo " };
        shell.run(&format!("{sudo}apt-get update"))?;
        shell.run(&format!("{sudo}apt-get install --yes {debian}"))
    } else if shell.find("brew").is_some() {
        shell.run(&format!("brew install {homebrew}"))
    } else {
        bail!("install these with your system's package manager, and try again: {debian}")
    }
}
