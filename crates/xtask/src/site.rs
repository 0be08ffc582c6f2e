//! Builds the static site.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use crate::shell::Shell;
use crate::{manual, tools};

const WORKERS: [&str; 2] = ["full", "sheets"];

/// Returns the site's folder.
pub fn build(shell: &Shell) -> Result<PathBuf> {
    let trunk = tools::trunk(shell)?;
    // `--offline` keeps Trunk to the tools whose versions were checked, but it also keeps Cargo from fetching crates.
    shell.run("cargo fetch --locked")?;
    let mut build = trunk.words("build --offline --skip-version-check");
    if env::var_os("GRIDLOOM_QUICK").is_some() {
        build = build.words("--release=false --cargo-profile web-quick");
    }
    build.run()?;
    let site = shell.root.join("dist");
    for worker in WORKERS {
        name_by_content(&site, worker)?;
    }
    write_light_loader(&site)?;
    write_manual(&shell.root, &site)?;
    write_service_worker(&shell.root, &site)?;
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
    let script = format!("{worker}.js");
    let wasm = format!("{worker}_bg.wasm");
    let folder = format!("{worker}-{}", hash_of(site, &[script.clone(), wasm.clone()])?);
    fs::create_dir(site.join(&folder))?;
    for name in [&script, &wasm] {
        fs::rename(site.join(name), site.join(&folder).join(name))?;
    }

    let loader = format!("{worker}_loader.js");
    let moved_loader = format!("{folder}/{loader}");
    let start = start_with_first_message();
    fs::write(site.join(&moved_loader), format!("importScripts({script:?});\n{start}"))?;
    rename_in_index(site, &wasm, &format!("{folder}/{wasm}"))?;
    rename_in_index(site, &loader, &moved_loader)
}

/// The light worker runs the page's own module.
fn write_light_loader(site: &Path) -> Result<()> {
    let is_page_script = |name: &String| name.starts_with("gridloom-page") && name.ends_with(".js");
    let script = files(site)?.into_iter().find(is_page_script).context("the site has no page")?;
    let start = start_with_first_message();
    let loader = format!("import wasm_bindgen from \"./{script}\";\n{start}");
    let name = script.replace("gridloom-page", "light");
    fs::write(site.join(&name), loader)?;
    rename_in_index(site, "light_loader.js", &name)
}

/// The manual is named for its content too, so that a page never shows that of another build.
fn write_manual(root: &Path, site: &Path) -> Result<()> {
    let plain_name = "manual.html";
    fs::write(site.join(plain_name), manual::render(root)?)?;
    let name = format!("manual-{}.html", hash_of(site, &[plain_name.to_owned()])?);
    fs::rename(site.join(plain_name), site.join(&name))?;
    rename_in_index(site, plain_name, &name)
}

fn rename_in_index(site: &Path, old_name: &str, new_name: &str) -> Result<()> {
    let index = site.join("index.html");
    let html = fs::read_to_string(&index)?;
    Ok(fs::write(&index, html.replace(old_name, new_name))?)
}

/// Returns the statement that starts a worker from the compiled module, which the page sends it first of all.
fn start_with_first_message() -> String {
    let start = start_worker("event.data");
    format!("addEventListener(\"message\", (event) => {{ {start} }}, {{ once: true }});\n")
}

/// Returns the statement that starts a worker from `wasm`, an expression for its module or its bytes.
///
/// The page does not hear of a rejected promise and would wait for ever, so the failure is reported as an error.
pub fn start_worker(wasm: &str) -> String {
    format!("wasm_bindgen({{ module_or_path: {wasm} }}).catch(reportError);\n")
}

/// Lists the site's files in order, by their paths from its root.
pub fn files(site: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(site)? {
        let entry = entry?;
        let path = entry.path();
        let name = entry.file_name().display().to_string();
        if path.is_dir() {
            names.extend(files(&path)?.iter().map(|inner| format!("{name}/{inner}")));
        } else {
            names.push(name);
        }
    }
    names.sort();
    Ok(names)
}

/// The service worker keeps these very files for use without a network.
fn write_service_worker(root: &Path, site: &Path) -> Result<()> {
    let names = files(site)?;
    let template = fs::read_to_string(root.join("public/offline.js"))?;
    let filled = template
        .replace(r#"BUILD = """#, &format!("BUILD = {:?}", hash_of(site, &names)?))
        .replace("FILES = []", &format!("FILES = {names:?}"));
    Ok(fs::write(site.join("offline.js"), filled)?)
}
