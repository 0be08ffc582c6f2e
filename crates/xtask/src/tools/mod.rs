//! Sets up what a task needs. A tool on the path is used if its version will do, and is installed otherwise.

mod catalogue;
mod install;
mod probe;
mod releases;
mod system;
#[cfg(all(test, unix))]
mod tests;
mod version;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::shell::{Job, Shell};
use install::{Installed, Installer, Tool};
use version::Version;

pub const WASM: &str = "wasm32-unknown-unknown";

fn provide(shell: &Shell, tool: &Tool) -> Result<Installed> {
    Installer::new(shell).provide(tool)
}

pub fn wasm_target(shell: &Shell) -> Result<()> {
    let libraries = shell.read(&format!("rustc --print target-libdir --target {WASM}"));
    if libraries.is_some_and(|folder| Path::new(&folder).is_dir()) {
        return Ok(());
    }
    shell.run(&format!("rustup target add {WASM}")).with_context(|| {
        format!("Gridloom needs Rust's {WASM} target, which https://rustup.rs can install")
    })
}

pub fn wasm_bindgen(shell: &Shell) -> Result<()> {
    let lock_file = fs::read_to_string(shell.root.join("Cargo.lock"))?;
    let mut lines = lock_file.lines().skip_while(|line| *line != r#"name = "wasm-bindgen""#);
    let version_line = lines.nth(1).unwrap_or_default().replace('"', "");
    let library = Version::find_in(&version_line).context("Cargo.lock has no wasm-bindgen")?;
    for program in ["wasm-bindgen", "wasm-bindgen-test-runner"] {
        provide(shell, &catalogue::wasm_bindgen(program, library.clone()))?;
    }
    Ok(())
}

/// Returns Trunk, with every program that it starts in place.
pub fn trunk(shell: &Shell) -> Result<Job> {
    wasm_target(shell)?;
    provide(shell, &catalogue::wasm_opt())?;
    let trunk = provide(shell, &catalogue::trunk())?;
    wasm_bindgen(shell)?;
    Ok(shell.program(&trunk.path))
}

pub fn actionlint(shell: &Shell) -> Result<Job> {
    Ok(shell.program(&provide(shell, &catalogue::actionlint())?.path))
}

pub fn browser(shell: &Shell) -> Result<PathBuf> {
    Ok(provide(shell, &catalogue::browser())?.path)
}

pub struct DrivenBrowser {
    pub browser: PathBuf,
    pub driver: PathBuf,
}

pub fn browser_and_driver(shell: &Shell) -> Result<DrivenBrowser> {
    let browser = provide(shell, &catalogue::browser())?;
    let driver = provide(shell, &catalogue::chromedriver(&browser.version));
    // A package manager upgrades the browser along with its driver, so the pair is checked afresh.
    let upgraded = provide(shell, &catalogue::browser())?;
    let driver = if upgraded.version.major() == browser.version.major() {
        driver?
    } else {
        provide(shell, &catalogue::chromedriver(&upgraded.version))?
    };
    Ok(DrivenBrowser { browser: upgraded.path, driver: driver.path })
}

pub fn firefox_and_driver(shell: &Shell) -> Result<DrivenBrowser> {
    let browser = provide(shell, &catalogue::firefox())?;
    let driver = provide(shell, &catalogue::geckodriver())?;
    Ok(DrivenBrowser { browser: browser.path, driver: driver.path })
}

/// The driver brings its own browser, which cannot run without a display.
pub fn webkit_driver_and_display(shell: &Shell) -> Result<()> {
    provide(shell, &catalogue::webkit_driver())?;
    provide(shell, &catalogue::xvfb())?;
    Ok(())
}

/// Returns Node running `script`, which is a path in the browser tests' `node_modules`.
pub fn node_script(shell: &Shell, script: &str) -> Result<Job> {
    provide(shell, &catalogue::node())?;
    let folder = shell.root.join("tests/browser");
    let modules = folder.join("node_modules");
    install_once(&folder.join("package-lock.json"), &modules, || {
        let npm = provide(shell, &catalogue::npm())?;
        shell.program(&npm.path).words("ci --no-audit --no-fund").within(&folder).run()
    })?;
    Ok(shell.command("node")?.arg(modules.join(script)))
}

/// Returns a Python that has the peers' packages.
pub fn python(shell: &Shell) -> Result<Job> {
    let home = shell.cache.join("python");
    let python = virtual_environment(shell, &home, "tests/peers/requirements.txt", [3, 9].into())?;
    Ok(shell.program(&python))
}

/// Returns the path of a Python that has what the Python package needs. The package is installed in it, so each
/// checkout has its own.
pub fn package_python(shell: &Shell) -> Result<PathBuf> {
    let home = shell.target_folder().join("python/environment");
    virtual_environment(shell, &home, "crates/python/requirements.txt", [3, 10].into())
}

/// Sets up the simulators that the benchmarks run against, and returns the folder of their Pythons.
pub fn rivals(shell: &Shell) -> Result<PathBuf> {
    let folder = shell.cache.join("rivals");
    virtual_environment(shell, &folder.join("saga"), "tests/peers/saga.txt", [3, 11].into())?;

    // AccaSim imports names that Python 3.10 removed.
    let home = folder.join("accasim");
    let requirements = shell.root.join("tests/peers/accasim.txt");
    install_once(&requirements, &home, || {
        let micromamba = install::micromamba(shell, home.clone())
            .context("AccaSim needs Python 3.9, which is installed with micromamba")?;
        micromamba.words("python=3.9 pip").run()?;
        pip_install(shell, &home.join("bin/python"), &requirements)
    })?;
    Ok(folder)
}

/// Returns the path of the Python in `home`, which has the packages that the file `list` names.
fn virtual_environment(shell: &Shell, home: &Path, list: &str, oldest: Version) -> Result<PathBuf> {
    let requirements = shell.root.join(list);
    let python = home.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    // An environment breaks when the Python that made it is upgraded or removed.
    let works = shell.program(&python).args(["-c", "import pip"]).read().is_some();
    if home.exists() && !works {
        fs::remove_dir_all(home)?;
    }
    install_once(&requirements, home, || {
        let base = provide(shell, &catalogue::python(oldest))?;
        shell.program(&base.path).words("-m venv --clear").arg(home).run()?;
        pip_install(shell, &python, &requirements)
    })?;
    Ok(python)
}

fn pip_install(shell: &Shell, python: &Path, requirements: &Path) -> Result<()> {
    shell.program(python).words("-m pip install --quiet -r").arg(requirements).run()
}

/// Calls `install`, unless `folder` was already filled from this very list of packages.
fn install_once(list: &Path, folder: &Path, install: impl FnOnce() -> Result<()>) -> Result<()> {
    let wanted = fs::read(list)?;
    let stamp = folder.join(".installed");
    if fs::read(&stamp).is_ok_and(|installed| installed == wanted) {
        return Ok(());
    }
    install()?;
    Ok(fs::write(stamp, wanted)?)
}
