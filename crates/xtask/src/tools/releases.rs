//! Downloads the binaries that each tool's makers publish.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use super::version::Version;
use crate::shell::{Job, Shell};

/// These are the computers for which most of the makers publish binaries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Platform {
    LinuxX64,
    LinuxArm,
    MacX64,
    MacArm,
    Windows,
}

impl Platform {
    /// Takes the names in `std::env::consts`.
    pub fn of(system: &str, processor: &str) -> Option<Self> {
        match (system, processor) {
            ("linux", "x86_64") => Some(Self::LinuxX64),
            ("linux", "aarch64") => Some(Self::LinuxArm),
            ("macos", "x86_64") => Some(Self::MacX64),
            ("macos", "aarch64") => Some(Self::MacArm),
            // Windows on Arm runs x86-64 programs.
            ("windows", "x86_64" | "aarch64") => Some(Self::Windows),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub enum Release {
    Trunk(Version),
    WasmBindgen(Version),
    Binaryen(Version),
    Node(Version),
    Actionlint(Version),
    ChromeDriver(Version),
}

const CHROME_FOR_TESTING: &str = "https://googlechromelabs.github.io/chrome-for-testing";

impl Release {
    pub fn folder(&self, shell: &Shell) -> PathBuf {
        shell.downloads().join(match self {
            Self::Trunk(_) => "trunk",
            Self::WasmBindgen(_) => "wasm-bindgen",
            Self::Binaryen(_) => "binaryen",
            Self::Node(_) => "node",
            Self::Actionlint(_) => "actionlint",
            Self::ChromeDriver(_) => "chromedriver",
        })
    }

    /// Returns the address that a person should open to fetch this release by hand.
    pub fn address_for_people(&self, platform: Platform) -> Option<String> {
        let archive = self.archive(platform)?;
        match self {
            // The archive's address needs the full version, which only that site knows.
            Self::ChromeDriver(_) => Some(CHROME_FOR_TESTING.to_owned()),
            _ => Some(archive),
        }
    }

    /// Returns the archive's address, if the makers publish one for `platform`.
    pub fn archive(&self, platform: Platform) -> Option<String> {
        match self {
            Self::Trunk(version) => Some(trunk(version, platform)),
            Self::WasmBindgen(version) => Some(wasm_bindgen(version, platform)),
            Self::Binaryen(version) => Some(binaryen(version, platform)),
            Self::Node(version) => Some(node(version, platform)),
            Self::Actionlint(version) => Some(actionlint(version, platform)),
            Self::ChromeDriver(version) => chromedriver(version, platform),
        }
    }

    /// The release's folder appears only once it is whole.
    pub fn download(&self, shell: &Shell, platform: Platform) -> Result<()> {
        let release = match self {
            Self::ChromeDriver(version) => Self::ChromeDriver(newest_driver(shell, version)?),
            other => other.clone(),
        };
        let address = release.archive(platform).context("there is no binary for this computer")?;
        fs::create_dir_all(shell.downloads())?;
        let scratch = tempfile::tempdir_in(&shell.cache)?;
        let archive = scratch.path().join(address.rsplit('/').next().unwrap_or_default());
        curl(shell)?.arg("--output").arg(&archive).arg(&address).run()?;

        let unpacked = scratch.path().join("unpacked");
        fs::create_dir(&unpacked)?;
        unpacker(shell, &archive)?.arg(&archive).within(&unpacked).run()?;
        Ok(fs::rename(without_wrapping_folder(unpacked)?, self.folder(shell))?)
    }
}

fn on_github(repository: &str, tag: &str, file: &str) -> String {
    format!("https://github.com/{repository}/releases/download/{tag}/{file}")
}

fn trunk(version: &Version, platform: Platform) -> String {
    let file = match platform {
        Platform::LinuxX64 => "trunk-x86_64-unknown-linux-musl.tar.gz",
        Platform::LinuxArm => "trunk-aarch64-unknown-linux-gnu.tar.gz",
        Platform::MacX64 => "trunk-x86_64-apple-darwin.tar.gz",
        Platform::MacArm => "trunk-aarch64-apple-darwin.tar.gz",
        Platform::Windows => "trunk-x86_64-pc-windows-msvc.zip",
    };
    on_github("trunk-rs/trunk", &format!("v{version}"), file)
}

fn wasm_bindgen(version: &Version, platform: Platform) -> String {
    let target = match platform {
        Platform::LinuxX64 => "x86_64-unknown-linux-musl",
        Platform::LinuxArm => "aarch64-unknown-linux-gnu",
        Platform::MacX64 => "x86_64-apple-darwin",
        Platform::MacArm => "aarch64-apple-darwin",
        Platform::Windows => "x86_64-pc-windows-msvc",
    };
    let file = format!("wasm-bindgen-{version}-{target}.tar.gz");
    on_github("wasm-bindgen/wasm-bindgen", &version.to_string(), &file)
}

fn binaryen(version: &Version, platform: Platform) -> String {
    let target = match platform {
        Platform::LinuxX64 => "x86_64-linux",
        Platform::LinuxArm => "aarch64-linux",
        Platform::MacX64 => "x86_64-macos",
        Platform::MacArm => "arm64-macos",
        Platform::Windows => "x86_64-windows",
    };
    let tag = format!("version_{version}");
    on_github("WebAssembly/binaryen", &tag, &format!("binaryen-{tag}-{target}.tar.gz"))
}

fn node(version: &Version, platform: Platform) -> String {
    let ending = match platform {
        Platform::LinuxX64 => "linux-x64.tar.gz",
        Platform::LinuxArm => "linux-arm64.tar.gz",
        Platform::MacX64 => "darwin-x64.tar.gz",
        Platform::MacArm => "darwin-arm64.tar.gz",
        Platform::Windows => "win-x64.zip",
    };
    format!("https://nodejs.org/dist/v{version}/node-v{version}-{ending}")
}

fn actionlint(version: &Version, platform: Platform) -> String {
    let ending = match platform {
        Platform::LinuxX64 => "linux_amd64.tar.gz",
        Platform::LinuxArm => "linux_arm64.tar.gz",
        Platform::MacX64 => "darwin_amd64.tar.gz",
        Platform::MacArm => "darwin_arm64.tar.gz",
        Platform::Windows => "windows_amd64.zip",
    };
    on_github("rhysd/actionlint", &format!("v{version}"), &format!("actionlint_{version}_{ending}"))
}

fn chromedriver(version: &Version, platform: Platform) -> Option<String> {
    let target = match platform {
        Platform::LinuxX64 => "linux64",
        Platform::LinuxArm => return None,
        Platform::MacX64 => "mac-x64",
        Platform::MacArm => "mac-arm64",
        Platform::Windows => "win64",
    };
    let store = "https://storage.googleapis.com/chrome-for-testing-public";
    Some(format!("{store}/{version}/{target}/chromedriver-{target}.zip"))
}

/// Not every build of a browser has its own driver, but any driver of its major version works.
fn newest_driver(shell: &Shell, browser: &Version) -> Result<Version> {
    let address = format!("{CHROME_FOR_TESTING}/LATEST_RELEASE_{}", browser.major());
    let answer = curl(shell)?.arg(&address).read().unwrap_or_default();
    Version::find_in(&answer).with_context(|| format!("{address} gave no version"))
}

fn curl(shell: &Shell) -> Result<Job> {
    let curl = shell.command("curl --fail --silent --show-error --location --proto =https")?;
    Ok(curl.words("--connect-timeout 15 --speed-time 60"))
}

/// Returns a job that unpacks the archive given as its next argument.
fn unpacker(shell: &Shell, archive: &Path) -> Result<Job> {
    if cfg!(windows) {
        // Windows' own tar reads zip files, but Git's may come first on the path and does not.
        let windows = env::var_os("SystemRoot").context("SystemRoot is not set")?;
        Ok(shell.program(&Path::new(&windows).join(r"System32\tar.exe")).arg("-xf"))
    } else if archive.extension().is_some_and(|extension| extension == "zip") {
        shell.command("unzip -q")
    } else {
        shell.command("tar -xzf")
    }
}

/// Some archives wrap all their files in one folder, and some do not.
fn without_wrapping_folder(unpacked: PathBuf) -> Result<PathBuf> {
    let entries: Vec<_> = fs::read_dir(&unpacked)?.collect::<Result<_, _>>()?;
    match entries.as_slice() {
        [only] if only.path().is_dir() => Ok(only.path()),
        _ => Ok(unpacked),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn archives_have_the_names_that_their_makers_give_them() {
        let cases = [
            (
                Release::Trunk([0, 21, 14].into()),
                Platform::of("windows", "x86_64"),
                "/trunk-rs/trunk/releases/download/v0.21.14/trunk-x86_64-pc-windows-msvc.zip",
            ),
            (
                Release::Binaryen([121].into()),
                Platform::of("macos", "aarch64"),
                "/binaryen/releases/download/version_121/binaryen-version_121-arm64-macos.tar.gz",
            ),
            (
                Release::WasmBindgen([0, 2, 130].into()),
                Platform::of("linux", "x86_64"),
                "/download/0.2.130/wasm-bindgen-0.2.130-x86_64-unknown-linux-musl.tar.gz",
            ),
            (
                Release::Node([22, 22, 0].into()),
                Platform::of("windows", "aarch64"),
                "https://nodejs.org/dist/v22.22.0/node-v22.22.0-win-x64.zip",
            ),
            (
                Release::Actionlint([1, 7, 12].into()),
                Platform::of("linux", "aarch64"),
                "/actionlint/releases/download/v1.7.12/actionlint_1.7.12_linux_arm64.tar.gz",
            ),
            (
                Release::ChromeDriver([130, 0, 6723, 91].into()),
                Platform::of("macos", "x86_64"),
                "/chrome-for-testing-public/130.0.6723.91/mac-x64/chromedriver-mac-x64.zip",
            ),
        ];
        for (release, platform, ending) in cases {
            let address = release.archive(platform.unwrap()).unwrap();
            assert!(address.ends_with(ending), "{address}");
        }
    }

    #[test]
    fn some_computers_have_no_binaries() {
        assert_eq!(Platform::of("freebsd", "x86_64"), None);
        assert_eq!(Release::ChromeDriver([156].into()).archive(Platform::LinuxArm), None);
    }
}
