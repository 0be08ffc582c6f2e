//! Finds the Rust files that the linters read.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

/// This walks the folders and does not ask git, so that it also works in a source archive.
pub fn rust_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        if entry.file_type()?.is_dir() {
            if holds_sources(&path) {
                files.extend(rust_files(&path)?);
            }
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

fn holds_sources(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    // Cargo tags its build folder, which may have any name.
    let is_build_folder = name == "target" || folder.join("CACHEDIR.TAG").exists();
    !is_build_folder && name != "node_modules" && !name.starts_with('.')
}
