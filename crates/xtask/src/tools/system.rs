//! Installs with the system's package manager, and decides when the user must agree first.

use std::io::{self, IsTerminal};

use anyhow::{Result, bail, ensure};

use crate::shell::Shell;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PackageManager {
    Apt,
    Dnf,
    Pacman,
    Zypper,
    Apk,
    Homebrew,
    Winget,
}

#[derive(Clone, Copy)]
pub enum Package {
    Browser,
    ChromeDriver,
    Firefox,
    WebKitDriver,
    Xvfb,
    Python,
    Node,
    Binaryen,
}

impl PackageManager {
    /// Homebrew follows Linux's own managers, because it has no browser there.
    const PROGRAMS: [(&str, Self); 7] = [
        ("apt-get", Self::Apt),
        ("dnf", Self::Dnf),
        ("pacman", Self::Pacman),
        ("zypper", Self::Zypper),
        ("apk", Self::Apk),
        ("brew", Self::Homebrew),
        ("winget", Self::Winget),
    ];

    /// Returns this manager's names for `package`, unless it has none or only an old one.
    fn names(self, package: Package) -> Option<&'static str> {
        match (package, self) {
            (Package::Browser, Self::Homebrew) => Some("--cask google-chrome"),
            (Package::Browser, Self::Winget) => Some("Google.Chrome"),
            (Package::Browser, _) => Some("chromium"),

            (Package::ChromeDriver, Self::Apt) => Some("chromium-driver"),
            (Package::ChromeDriver, Self::Dnf | Self::Zypper) => Some("chromedriver"),
            (Package::ChromeDriver, Self::Pacman) => Some("chromium"),
            (Package::ChromeDriver, Self::Apk) => Some("chromium-chromedriver"),
            // Homebrew has disabled its cask, and winget's driver need not match the browser.
            (Package::ChromeDriver, Self::Homebrew | Self::Winget) => None,

            // The tests in other browsers need WebKitGTK's driver, whose package is known only for Debian's family.
            (Package::Firefox, Self::Apt) => Some("firefox-esr"),
            (Package::WebKitDriver, Self::Apt) => Some("webkit2gtk-driver"),
            (Package::Xvfb, Self::Apt) => Some("xvfb"),
            (Package::Firefox | Package::WebKitDriver | Package::Xvfb, _) => None,

            (Package::Python, Self::Apt) => Some("python3 python3-venv"),
            (Package::Python, Self::Pacman | Self::Homebrew) => Some("python"),
            (Package::Python, Self::Winget) => Some("Python.Python.3.13"),
            (Package::Python, _) => Some("python3"),

            // Debian 12 and Ubuntu 24.04 have Node 18 and wasm-opt 108.
            (Package::Node | Package::Binaryen, Self::Apt) => None,
            (Package::Node, Self::Homebrew) => Some("node"),
            (Package::Node, Self::Winget) => Some("OpenJS.NodeJS.LTS"),
            (Package::Node, Self::Zypper) => Some("nodejs22 npm22"),
            (Package::Node, _) => Some("nodejs npm"),

            (Package::Binaryen, Self::Winget) => None,
            (Package::Binaryen, _) => Some("binaryen"),
        }
    }

    fn install_command(self) -> &'static str {
        match self {
            Self::Apt => "apt-get install --yes",
            Self::Dnf => "dnf install --assumeyes",
            Self::Pacman => "pacman --sync --needed --noconfirm",
            Self::Zypper => "zypper --non-interactive install",
            Self::Apk => "apk add",
            Self::Homebrew => "brew install",
            Self::Winget => "winget install --exact --id",
        }
    }

    fn needs_root(self) -> bool {
        !matches!(self, Self::Homebrew | Self::Winget)
    }
}

/// These facts decide how a system-wide package can be installed.
#[derive(Clone, Copy)]
pub struct System {
    pub manager: Option<PackageManager>,
    pub is_root: bool,
    pub has_terminal: bool,
}

#[derive(Debug, PartialEq)]
enum Permission {
    Granted,
    MustAsk,
    CannotAsk,
}

impl System {
    pub fn detect(shell: &Shell) -> Self {
        let installed =
            PackageManager::PROGRAMS.into_iter().find(|(name, _)| shell.find(name).is_some());
        Self {
            manager: installed.map(|(_, manager)| manager),
            is_root: shell.read("id -u").as_deref() == Some("0"),
            has_terminal: io::stdin().is_terminal() && io::stderr().is_terminal(),
        }
    }

    /// Homebrew and winget may raise their own rights, so they need the user's consent as `sudo` does.
    fn permission(self) -> Permission {
        if self.has_terminal {
            Permission::MustAsk
        } else if self.is_root {
            Permission::Granted
        } else {
            Permission::CannotAsk
        }
    }

    /// Returns the command lines that install `package` for this user, if the system has it.
    pub fn commands(self, package: Package) -> Option<Vec<String>> {
        let manager = self.manager?;
        let names = manager.names(package)?;
        let sudo = if manager.needs_root() && !self.is_root { "sudo " } else { "" };
        let mut commands = Vec::new();
        if manager == PackageManager::Apt {
            commands.push(format!("{sudo}apt-get update"));
        }
        commands.push(format!("{sudo}{} {names}", manager.install_command()));
        Some(commands)
    }

    pub fn run_with_consent(self, shell: &Shell, commands: &[String]) -> Result<()> {
        let line = commands.join(" && ");
        match self.permission() {
            Permission::Granted => {}
            Permission::CannotAsk => bail!("there is no terminal to ask whether to run `{line}`"),
            Permission::MustAsk => {
                eprint!("Run `{line}`? [y/N] ");
                let mut answer = String::new();
                io::stdin().read_line(&mut answer)?;
                ensure!(is_yes(&answer), "you chose not to run `{line}`");
            }
        }
        commands.iter().try_for_each(|command| shell.run(command))
    }
}

fn is_yes(answer: &str) -> bool {
    matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn user_of(manager: PackageManager) -> System {
        System { manager: Some(manager), is_root: false, has_terminal: false }
    }

    #[test]
    fn only_root_without_a_terminal_installs_unasked() {
        let user = user_of(PackageManager::Apt);
        let root = System { is_root: true, ..user };
        assert_eq!(user.permission(), Permission::CannotAsk);
        assert_eq!(root.permission(), Permission::Granted);
        assert_eq!(System { has_terminal: true, ..user }.permission(), Permission::MustAsk);
        assert_eq!(System { has_terminal: true, ..root }.permission(), Permission::MustAsk);
    }

    #[test]
    fn only_a_plain_yes_is_consent() {
        assert!(is_yes("y\n") && is_yes("Yes\r\n"));
        assert!(!is_yes("") && !is_yes("\n") && !is_yes("no\n") && !is_yes("yikes\n"));
    }

    #[test]
    fn each_system_gets_its_own_command() {
        let browser = |system: System| system.commands(Package::Browser).unwrap().join(" && ");
        let debian = user_of(PackageManager::Apt);
        assert_eq!(browser(debian), "sudo apt-get update && sudo apt-get install --yes chromium");
        let root = System { is_root: true, ..debian };
        assert_eq!(browser(root), "apt-get update && apt-get install --yes chromium");
        assert_eq!(browser(user_of(PackageManager::Dnf)), "sudo dnf install --assumeyes chromium");
        assert_eq!(browser(user_of(PackageManager::Homebrew)), "brew install --cask google-chrome");
        let windows = user_of(PackageManager::Winget);
        assert_eq!(browser(windows), "winget install --exact --id Google.Chrome");
    }

    #[test]
    fn packages_that_would_not_do_are_not_offered() {
        assert_eq!(user_of(PackageManager::Apt).commands(Package::Node), None);
        assert_eq!(user_of(PackageManager::Apt).commands(Package::Binaryen), None);
        assert_eq!(user_of(PackageManager::Homebrew).commands(Package::ChromeDriver), None);
    }
}
