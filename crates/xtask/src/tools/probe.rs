//! Finds the copies of a tool on this computer, and asks each for its version.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::version::Version;
use crate::shell::Shell;

pub enum Probe {
    /// Other programs start this tool by name, so only the first copy on the path counts.
    FirstOnPath,
    /// This tool is always started by its full path, so any copy will do.
    AnyOnPath,
    /// This tool cannot print its version, so the first copy on the path counts as version 0.
    Unversioned,
    Python,
    /// The browser has one of these names or paths.
    Browser(Vec<OsString>),
}

/// Older systems keep a newer Python under a versioned name, and Windows has the launcher `py`.
const PYTHONS: [&str; 6] = ["python3", "python", "py", "python3.13", "python3.12", "python3.11"];

impl Probe {
    pub fn candidates(&self, shell: &Shell, name: &str) -> Vec<PathBuf> {
        match self {
            Self::FirstOnPath | Self::Unversioned => Vec::from_iter(shell.find(name)),
            Self::AnyOnPath => shell.find_all(name),
            Self::Python => PYTHONS.iter().flat_map(|name| shell.find_all(name)).collect(),
            Self::Browser(names) => names.iter().filter_map(|name| shell.find(name)).collect(),
        }
    }

    /// Returns nothing if `program` does not work.
    pub fn version(&self, shell: &Shell, program: &Path) -> Option<Version> {
        let printed = match self {
            Self::Unversioned => return Some([0].into()),
            // Debian leaves `ensurepip` out of its Python, which then cannot make a virtual environment.
            Self::Python => {
                let script = "import ensurepip, platform; print(platform.python_version())";
                shell.program(program).args(["-c", script]).read()
            }
            // On Windows, `chrome --version` opens a window and prints nothing.
            Self::Browser(_) if cfg!(windows) => {
                let script = "(Get-Item -LiteralPath $env:BROWSER).VersionInfo.ProductVersion";
                let powershell = shell.command("powershell -NoProfile -Command").ok()?;
                powershell.arg(script).env("BROWSER", program).read()
            }
            _ => shell.program(program).arg("--version").read(),
        };
        Version::find_in(&printed?)
    }
}
