//! Builds the static site.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::shell::Shell;
use crate::tools;

pub const WORKERS: [&str; 2] = ["full", "light"];

/// Returns the site's folder.
pub fn build(shell: &Shell) -> Result<PathBuf> {
    tools::wasm_target(shell)?;
    tools::wasm_bindgen(shell)?;
    tools::trunk(shell)?;
    // Trunk downloads wasm-opt itself if it has to.
    let offline = shell.find("wasm-opt").map(|_| "--offline");
    shell.command("trunk build --skip-version-check")?.args(offline).run()?;
    let site = shell.root.join("dist");
    WORKERS.iter().try_for_each(|worker| name_by_content(&site, worker))?;
    write_offline_keeper(&shell.root, &site)?;
    Ok(site)
}

fn hash_of(site: &Path, names: &[String]) -> Result<String> {
    let mut hasher = DefaultHasher::new();
    for name in names {
        fs::read(site.join(name))?.hash(&mut hasher);
    }
    Ok(format!("{:016x}", hasher.finish()))
}

/// Trunk does not hash a worker's file names, so a new page could meet a cached old worker.
fn name_by_content(site: &Path, worker: &str) -> Result<()> {
    let files = [format!("{worker}.js"), format!("{worker}_bg.wasm")];
    let (folder, loader) =
        (format!("{worker}-{}", hash_of(site, &files)?), format!("{worker}_loader.js"));
    fs::create_dir(site.join(&folder))?;
    for name in &files {
        fs::rename(site.join(name), site.join(&folder).join(name))?;
    }
    let [script, code] = files;
    fs::write(
        site.join(&folder).join(&loader),
        format!("importScripts({script:?});\n{}", start_worker(&format!("{code:?}"))),
    )?;
    let index = site.join("index.html");
    Ok(fs::write(
        &index,
        fs::read_to_string(&index)?.replace(&loader, &format!("{folder}/{loader}")),
    )?)
}

/// A promise that fails would leave the page waiting, where an error reaches it.
pub fn start_worker(code: &str) -> String {
    format!("wasm_bindgen({{ module_or_path: {code} }}).catch(reportError);\n")
}

/// By their paths from the site's root, in order.
pub fn files(site: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(site)? {
        let (path, name) =
            entry.map(|entry| (entry.path(), entry.file_name().display().to_string()))?;
        if path.is_dir() {
            names.extend(files(&path)?.iter().map(|inner| format!("{name}/{inner}")));
        } else {
            names.push(name);
        }
    }
    names.sort();
    Ok(names)
}

fn write_offline_keeper(root: &Path, site: &Path) -> Result<()> {
    let names = files(site)?;
    let keeper = fs::read_to_string(root.join("public/offline.js"))?;
    let filled = keeper
        .replace(r#"BUILD = """#, &format!("BUILD = {:?}", hash_of(site, &names)?))
        .replace("FILES = []", &format!("FILES = {names:?}"));
    Ok(fs::write(site.join("offline.js"), filled)?)
}
