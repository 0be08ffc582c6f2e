//! Runs the installer on a computer whose programs are small shell scripts.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::catalogue;
use super::install::{Installed, Installer, Tool};
use super::releases::Platform;
use super::system::{PackageManager, System};
use crate::shell::Shell;

struct Computer {
    home: TempDir,
    shell: Shell,
    system: System,
    may_download: bool,
}

impl Computer {
    /// The user is not root and has no terminal. The path holds no tool and nothing that uses the network.
    fn new(manager: PackageManager) -> Self {
        let home = TempDir::new().unwrap();
        let programs = home.path().join("programs");
        fs::create_dir(&programs).unwrap();
        for name in ["tar", "gzip", "cp", "mkdir", "chmod"] {
            symlink(which::which(name).unwrap(), programs.join(name)).unwrap();
        }
        let shell = Shell::new(home.path().into(), home.path().join("cache"), programs.into());
        let system = System { manager: Some(manager), is_root: false, has_terminal: false };
        Self { home, shell, system, may_download: true }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// Writes a script that notes its arguments in `calls`, and then runs `body`.
    fn script(&self, name: &str, body: &str) {
        let program = Path::new(name).file_name().unwrap().display();
        let draft = format!("#!/bin/sh\necho \"{program} $*\" >> calls\n{body}\n");
        fs::write(self.path("draft"), draft).unwrap();
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        // A file that this process wrote may still be open in another test's child, and then cannot be run.
        self.shell.run(&format!("cp draft {name}")).unwrap();
        self.shell.run(&format!("chmod +x {name}")).unwrap();
    }

    /// Makes `curl` answer with an archive of the folder `release`. Its last arguments are a file and an address.
    fn serve_release(&self) {
        self.script("programs/curl", r#"shift $(($# - 2)); tar -czf "$1" -C release ."#);
    }

    fn calls_of(&self, program: &str) -> Vec<String> {
        let calls = fs::read_to_string(self.path("calls")).unwrap_or_default();
        calls.lines().filter(|call| call.starts_with(program)).map(String::from).collect()
    }

    fn provide(&self, tool: &Tool) -> Result<Installed, String> {
        let installer = Installer {
            shell: &self.shell,
            system: self.system,
            platform: Some(Platform::LinuxX64),
            may_download: self.may_download,
        };
        installer.provide(tool).map_err(|error| error.to_string())
    }
}

#[test]
fn a_right_version_on_the_path_is_used() {
    let computer = Computer::new(PackageManager::Apt);
    computer.script("programs/node", "echo v20.20.2");
    computer.serve_release();
    assert_eq!(computer.provide(&catalogue::node()).unwrap().path, computer.path("programs/node"));
    assert!(computer.calls_of("curl").is_empty());
}

#[test]
fn a_download_hides_an_old_version_from_every_job() {
    let computer = Computer::new(PackageManager::Apt);
    computer.script("programs/wasm-opt", "echo wasm-opt version 108");
    computer.script("programs/trunk", "wasm-opt --version");
    computer.script("release/binaryen-version_121/bin/wasm-opt", "echo wasm-opt version 121");
    computer.serve_release();
    computer.provide(&catalogue::wasm_opt()).unwrap();
    assert_eq!(computer.shell.read("trunk").unwrap(), "wasm-opt version 121");

    computer.provide(&catalogue::wasm_opt()).unwrap();
    assert_eq!(computer.calls_of("curl").len(), 1);
}

#[test]
fn a_stale_download_is_replaced() {
    let computer = Computer::new(PackageManager::Apt);
    computer.script("cache/downloads/trunk/trunk", "echo trunk 0.20.3");
    computer.script("release/trunk", "echo trunk 0.21.14");
    computer.serve_release();
    assert_eq!(computer.provide(&catalogue::trunk()).unwrap().version, [0, 21, 14].into());
}

#[test]
fn a_download_that_does_not_run_gives_way_to_a_locked_build() {
    let computer = Computer::new(PackageManager::Apt);
    computer.script("release/trunk", "exit 127");
    computer.serve_release();
    computer.script("built/trunk", "echo trunk 0.21.14");
    computer.script("programs/cargo", "cp -R built cache/bin");
    let trunk = computer.provide(&catalogue::trunk()).unwrap();
    assert_eq!(trunk.path, computer.path("cache/bin/trunk"));
    assert!(computer.calls_of("cargo")[0].ends_with(" --locked"));
}

#[test]
fn a_build_is_unlocked_only_when_the_registry_lacks_a_locked_version() {
    let lagging = "error: failed to select a version for the requirement x (locked to 1.0.11)";
    let broken = "error: failed to run custom build command for libdeflate-sys v1.23.1";
    for (error, expected) in [(lagging, vec![true, false]), (broken, vec![true])] {
        let computer = Computer::new(PackageManager::Apt);
        let cargo = format!("case $* in *--locked) echo '{error}' >&2 ;; esac; exit 101");
        computer.script("programs/cargo", &cargo);
        computer.provide(&catalogue::trunk()).unwrap_err();
        let calls = computer.calls_of("cargo");
        let locked: Vec<bool> = calls.iter().map(|call| call.contains("--locked")).collect();
        assert_eq!(locked, expected);
    }
}

#[test]
fn an_old_version_is_refused_with_what_to_install() {
    let mut computer = Computer::new(PackageManager::Apt);
    computer.may_download = false;
    computer.script("programs/node", "echo v18.20.4");
    computer.serve_release();
    let message = computer.provide(&catalogue::node()).unwrap_err();
    assert!(message.contains("needs node 20.9 or later"), "{message}");
    assert!(message.contains("programs/node is 18.20.4"), "{message}");
    assert!(message.contains("/v22.22.0/node-v22.22.0-linux-x64.tar.gz"), "{message}");
    assert!(computer.calls_of("curl").is_empty());
}

#[test]
fn sudo_is_named_and_not_run_without_a_terminal() {
    let computer = Computer::new(PackageManager::Apt);
    computer.script("programs/sudo", "");
    computer.script("programs/apt-get", "");
    let message = computer.provide(&catalogue::python([3, 9].into())).unwrap_err();
    assert!(message.contains("sudo apt-get install --yes python3 python3-venv"), "{message}");
    assert!(!computer.path("calls").exists());
}

#[test]
fn a_driver_that_the_system_installs_must_still_match_the_browser() {
    for (browser, is_accepted) in [(156, true), (157, false)] {
        let mut computer = Computer::new(PackageManager::Dnf);
        computer.system.is_root = true;
        computer.script("packaged/chromedriver", "echo ChromeDriver 156.0.8078.159");
        computer.script("programs/dnf", "cp packaged/chromedriver programs");
        let driver = computer.provide(&catalogue::chromedriver(&[browser, 0].into()));
        assert_eq!(driver.is_ok(), is_accepted);
        assert_eq!(computer.calls_of("dnf"), ["dnf install --assumeyes chromedriver"]);
    }
}

#[test]
fn a_python_that_is_old_or_broken_is_passed_over() {
    let computer = Computer::new(PackageManager::Apt);
    computer.script("programs/python3", "exit 1");
    computer.script("programs/python", "echo 2.7.18");
    computer.script("programs/python3.12", "echo 3.12.1");
    let python = computer.provide(&catalogue::python([3, 9].into())).unwrap();
    assert_eq!(python.path, computer.path("programs/python3.12"));
}
