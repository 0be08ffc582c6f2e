//! What is handed to users: the site as an archive, and as one file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};

use crate::shell::Shell;
use crate::site::{self, start_worker};

/// Returns the site's folder, which then also holds the archive and the single file.
pub fn dist(shell: &Shell) -> Result<PathBuf> {
    let site = site::build(shell)?;
    let names = site::files(&site)?;
    shell.command("tar -czf gridloom-site.tar.gz")?.args(&names).within(&site).run()?;
    fs::write(site.join("gridloom.html"), single_file(&site, &names)?)?;
    Ok(site)
}

/// A page that is opened from disk may fetch nothing, so its code and manual are inline and its worker is a blob.
fn single_file(site: &Path, names: &[String]) -> Result<String> {
    // Most names have a hash in the middle.
    let find = |start: &str, end: &str| {
        let name = names.iter().find(|name| name.starts_with(start) && name.ends_with(end));
        name.map(|name| site.join(name)).with_context(|| format!("the site has no {start}*{end}"))
    };
    let icon = BASE64_STANDARD.encode(fs::read(site.join("icon.svg"))?);
    let manual = BASE64_STANDARD.encode(fs::read(find("manual", ".html")?)?);
    let styles = styles_in_linked_order(site, names)?;
    // The worker for sheets can do all that the others can, so it stands in for them.
    let worker_script = fs::read_to_string(find("sheets", "/sheets.js")?)?;
    let worker_start = start_worker(&bytes_as_javascript(&find("sheets", ".wasm")?)?);
    let page_script = fs::read_to_string(find("gridloom-page", ".js")?)?;
    let page_wasm = bytes_as_javascript(&find("gridloom-page", ".wasm")?)?;
    Ok(format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="gridloom-worker"><meta name="gridloom-sheets-worker">
<meta name="gridloom-manual" content="data:text/html;charset=utf-8;base64,{manual}">
<title>Gridloom</title>
<link rel="icon" href="data:image/svg+xml;base64,{icon}">
<style>{styles}</style>
<body>
<script id="worker" type="text/plain">{worker_script}{worker_start}</script>
<script type="module">
{page_script}
const workerBlob = new Blob([document.getElementById("worker").text], {{ type: "text/javascript" }});
const workerAddress = URL.createObjectURL(workerBlob);
document.querySelectorAll("meta[name$=worker]").forEach((meta) => (meta.content = workerAddress));
await __wbg_init({{ module_or_path: {page_wasm} }});
</script>
"#
    ))
}

/// Returns an expression whose value is the file's bytes.
fn bytes_as_javascript(file: &Path) -> Result<String> {
    let encoded = BASE64_STANDARD.encode(fs::read(file)?);
    Ok(format!("Uint8Array.from(atob('{encoded}'), (letter) => letter.charCodeAt(0))"))
}

/// A later style sheet overrides an earlier one, so they keep the order that `index.html` gives them.
fn styles_in_linked_order(site: &Path, names: &[String]) -> Result<String> {
    let index = fs::read_to_string(site.join("index.html"))?;
    let mut sheets: Vec<&String> = names.iter().filter(|name| name.ends_with(".css")).collect();
    sheets.sort_by_key(|name| index.find(name.as_str()));
    let mut styles = String::new();
    for name in sheets {
        styles.push_str(&fs::read_to_string(site.join(name))?);
    }
    Ok(styles)
}
