//! What is handed to users: the site as an archive, and as one file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};

use crate::shell::Shell;
use crate::site::{self, WORKERS, start_worker};

/// Returns the site's folder, which then holds both.
pub fn dist(shell: &Shell) -> Result<PathBuf> {
    let site = site::build(shell)?;
    let names = site::files(&site)?;
    shell.command("tar -czf gridloom-site.tar.gz")?.args(&names).within(&site).run()?;
    fs::write(site.join("gridloom.html"), single_file(&site, &names)?)?;
    Ok(site)
}

/// A page that is opened from disk may fetch nothing, so its code is inline and its worker is a blob.
fn single_file(site: &Path, names: &[String]) -> Result<String> {
    let read = |start: &str, end: &str| {
        let name = names
            .iter()
            .find(|name| name.starts_with(start) && name.ends_with(end))
            .with_context(|| format!("the site has no {start}*{end}"))?;
        Ok::<_, anyhow::Error>(fs::read(site.join(name))?)
    };
    let bytes = |content: Vec<u8>| {
        format!(
            "Uint8Array.from(atob('{}'), (letter) => letter.charCodeAt(0))",
            BASE64_STANDARD.encode(content)
        )
    };
    let full = WORKERS[0];
    let worker =
        [read(full, &format!("/{full}.js"))?, start_worker(&bytes(read(full, ".wasm")?)).into()]
            .concat();
    let styles: Vec<u8> = names
        .iter()
        .filter(|name| name.ends_with(".css"))
        .map(|name| Ok((order(site, name)?, read(name, "")?)))
        .collect::<Result<std::collections::BTreeMap<_, _>>>()?
        .into_values()
        .flatten()
        .collect();
    Ok(format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="gridloom-worker"><meta name="gridloom-light-worker">
<title>Gridloom</title>
<link rel="icon" href="data:image/svg+xml;base64,{icon}">
<style>{styles}</style>
<body>
<script id="worker" type="text/plain">{worker}</script>
<script type="module">
{page}
const workerAddress = URL.createObjectURL(new Blob([document.getElementById("worker").text], {{ type: "text/javascript" }}));
document.querySelectorAll("meta[name$=worker]").forEach((meta) => (meta.content = workerAddress));
await __wbg_init({{ module_or_path: {code} }});
</script>
"#,
        icon = BASE64_STANDARD.encode(read("icon.svg", "")?),
        styles = String::from_utf8(styles)?,
        worker = String::from_utf8(worker)?,
        page = String::from_utf8(read("gridloom-page", ".js")?)?,
        code = bytes(read("gridloom-page", ".wasm")?),
    ))
}

/// Where the page links a style sheet.
fn order(site: &Path, name: &str) -> Result<Option<usize>> {
    Ok(fs::read_to_string(site.join("index.html"))?.find(name))
}
