//! Builds the static site.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::shell::Shell;
use crate::tools;

const WORKER_FILES: [&str; 3] =
    ["gridloom-worker_loader.js", "gridloom-worker.js", "gridloom-worker_bg.wasm"];

/// Returns the site's folder.
pub fn build(shell: &Shell) -> Result<PathBuf> {
    tools::wasm_target(shell)?;
    tools::wasm_bindgen(shell)?;
    tools::trunk(shell)?;
    // Trunk downloads wasm-opt itself if it has to.
    let offline = shell.find("wasm-opt").map(|_| "--offline");
    shell.command("trunk build --skip-version-check")?.args(offline).run()?;
    let site = shell.root.join("dist");
    name_worker_by_content(&site)?;
    Ok(site)
}

/// Trunk does not hash a worker's file names, so a new page could meet a cached old worker.
fn name_worker_by_content(site: &Path) -> Result<()> {
    let mut hasher = DefaultHasher::new();
    for name in WORKER_FILES {
        fs::read(site.join(name))?.hash(&mut hasher);
    }
    let folder = format!("worker-{:016x}", hasher.finish());
    fs::create_dir(site.join(&folder))?;
    for name in WORKER_FILES {
        fs::rename(site.join(name), site.join(&folder).join(name))?;
    }
    let (index, loader) = (site.join("index.html"), WORKER_FILES[0]);
    Ok(fs::write(
        &index,
        fs::read_to_string(&index)?.replace(loader, &format!("{folder}/{loader}")),
    )?)
}
