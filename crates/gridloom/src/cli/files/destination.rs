//! What an output's path leads to.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use same_file::{Handle, is_same_file};

use super::folder_of;

const STANDARD_OUTPUT: [&str; 4] = ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];
/// The shell has opened these already, perhaps to append, so the files behind them are never replaced.
const DESCRIPTORS: [&str; 3] = ["/dev/stderr", "/dev/fd", "/proc/self/fd"];
const NULL_DEVICE: &str = "/dev/null";
/// Linux gives up on a chain of symbolic links at this length too.
const MOST_LINKS: usize = 40;

#[derive(Clone, PartialEq)]
pub(super) enum Destination {
    StandardOutput,
    /// A device, a pipe or an open descriptor, which is written through.
    Stream(PathBuf),
    /// A plain file, which need not exist yet. The path is absolute and has no symbolic links.
    File(PathBuf),
}

impl Destination {
    pub fn of(path: &Path) -> Result<Self> {
        if is_standard_output(path) {
            return Ok(Self::StandardOutput);
        }
        ensure!(!path.is_dir(), "it is a folder.");
        if Self::is_stream(path) {
            ensure!(path.exists(), "it is not open.");
            return Ok(Self::Stream(path.into()));
        }
        let file = follow_links(path)?;
        let is_read_only = fs::metadata(&file).is_ok_and(|file| file.permissions().readonly());
        ensure!(!is_read_only, "it is read-only.");
        tempfile::tempfile_in(folder_of(&file)).context("its folder takes no new file")?;
        Ok(Self::File(file))
    }

    pub fn is_stream(path: &Path) -> bool {
        let is_special = fs::metadata(path).is_ok_and(|file| !file.is_file() && !file.is_dir());
        let is_descriptor = DESCRIPTORS.iter().any(|start| path.starts_with(start));
        is_special || is_descriptor || is_standard_output(path)
    }

    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::StandardOutput | Self::Stream(_) => None,
        }
    }

    /// Whether writing here would change the plain file at `path`, by whatever name.
    pub fn is_file_at(&self, path: &Path) -> bool {
        match self {
            Self::StandardOutput => is_behind_standard_output(path),
            // Comparing opens both, which would block on a pipe.
            Self::Stream(own) | Self::File(own) => {
                own.is_file() && path.is_file() && is_same_file(own, path).unwrap_or(false)
            }
        }
    }

    /// Whether one of two outputs would be lost or garbled.
    pub fn clashes(&self, other: &Self) -> bool {
        self == other && *self != Self::Stream(NULL_DEVICE.into())
    }
}

fn is_standard_output(path: &Path) -> bool {
    STANDARD_OUTPUT.iter().any(|name| path == Path::new(name)) || is_behind_standard_output(path)
}

/// Whether the shell sends standard output to the plain file at `path`.
fn is_behind_standard_output(path: &Path) -> bool {
    if !path.is_file() {
        return false;
    }
    match (Handle::from_path(path), Handle::stdout()) {
        (Ok(file), Ok(standard_output)) => file == standard_output,
        _ => false,
    }
}

/// `canonicalize` alone would not do, as the file at the end of the links need not exist.
fn follow_links(path: &Path) -> Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = folder_of(&path).canonicalize().ok().filter(|folder| folder.is_dir());
        let folder = folder.context("its folder does not exist.")?;
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.join(path.file_name().context("it names no file.")?)),
        }
    }
    bail!("its symbolic links form a loop.")
}
