//! Provides a tool in a version that will do, or says exactly what to install.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, bail};

use super::probe::Probe;
use super::releases::{Platform, Release};
use super::system::{Package, System};
use super::version::{Requirement, Version};
use crate::shell::{Job, Outcome, Shell};

pub struct Tool {
    pub name: &'static str,
    pub probe: Probe,
    pub requirement: Requirement,
    /// These are tried in order.
    pub sources: Vec<Source>,
}

pub enum Source {
    /// conda-forge has the tool under this specification.
    Conda(String),
    Download(Release),
    Cargo {
        package: &'static str,
        version: Version,
    },
    System(Package),
}

#[derive(Debug)]
pub struct Installed {
    pub path: PathBuf,
    pub version: Version,
}

pub struct Installer<'a> {
    pub shell: &'a Shell,
    pub system: System,
    pub platform: Option<Platform>,
    pub may_download: bool,
}

impl<'a> Installer<'a> {
    pub fn new(shell: &'a Shell) -> Self {
        Self {
            shell,
            system: System::detect(shell),
            platform: Platform::of(env::consts::OS, env::consts::ARCH),
            may_download: env::var_os("GRIDLOOM_NO_DOWNLOADS").is_none_or(|flag| flag.is_empty()),
        }
    }

    /// The version is checked after each installation too, so a wrong one is never returned.
    pub fn provide(&self, tool: &Tool) -> Result<Installed> {
        let mut problem = match self.find(tool) {
            Ok(installed) => return Ok(installed),
            Err(problem) => problem,
        };
        for source in tool.sources.iter().filter(|source| self.can_use(source)) {
            eprintln!("{problem}");
            self.discard_cached(tool)?;
            if let Err(error) = self.install(source) {
                eprintln!("That did not work: {error:#}");
            }
            match self.find(tool) {
                Ok(installed) => return Ok(installed),
                Err(latest) => problem = latest,
            }
        }
        // A useless copy in the cache would hide the one that the user installs next.
        self.discard_cached(tool)?;
        bail!("\n{problem}{}", advice(tool, self.system, self.platform))
    }

    /// The error is a sentence that says what is needed and what was found.
    fn find(&self, tool: &Tool) -> Result<Installed, String> {
        let mut rejections = Vec::new();
        for path in tool.probe.candidates(self.shell, tool.name) {
            match tool.probe.version(self.shell, &path) {
                Some(version) if tool.requirement.accepts(&version) => {
                    return Ok(Installed { path, version });
                }
                Some(version) => rejections.push(format!("{} is {version}", path.display())),
                None => rejections.push(format!("{} does not work", path.display())),
            }
        }
        let found = rejections.first().map_or("none was found", String::as_str);
        Err(format!("Gridloom needs {} {}, but {found}.", tool.name, tool.requirement))
    }

    fn can_use(&self, source: &Source) -> bool {
        match source {
            Source::Conda(_) => self.shell.find("micromamba").is_some(),
            Source::Download(release) => {
                let archive = self.platform.and_then(|platform| release.archive(platform));
                self.may_download && archive.is_some()
            }
            Source::Cargo { .. } => true,
            Source::System(package) => self.system.commands(*package).is_some(),
        }
    }

    /// Removes the copies of `tool` that were downloaded or built, as they come first on the path.
    fn discard_cached(&self, tool: &Tool) -> Result<()> {
        for source in &tool.sources {
            if let Source::Download(release) = source
                && release.folder(self.shell).exists()
            {
                fs::remove_dir_all(release.folder(self.shell))?;
            }
        }
        let file_name = format!("{}{}", tool.name, env::consts::EXE_SUFFIX);
        let built = self.shell.cache.join("bin").join(file_name);
        if built.exists() {
            fs::remove_file(built)?;
        }
        Ok(())
    }

    fn install(&self, source: &Source) -> Result<()> {
        match source {
            Source::Conda(package) => {
                micromamba(self.shell, self.shell.conda_prefix())?.arg(package).run()
            }
            Source::Download(release) => {
                release.download(self.shell, self.platform.context("the platform is unknown")?)
            }
            Source::Cargo { package, version } => build_with_cargo(self.shell, package, version),
            Source::System(package) => {
                let commands = self.system.commands(*package).context("there is no package")?;
                self.system.run_with_consent(self.shell, &commands)
            }
        }
    }
}

/// Returns a job that installs its further arguments from conda-forge into `prefix`.
pub fn micromamba(shell: &Shell, prefix: PathBuf) -> Result<Job> {
    let verb = if prefix.join("conda-meta").is_dir() { "install" } else { "create" };
    let micromamba = shell.command("micromamba")?.arg(verb);
    Ok(micromamba.words("--yes --quiet --channel conda-forge --prefix").arg(prefix))
}

/// These turn off the AVX-512 code in Trunk's locked libdeflate, which GCC 16 rejects.
const LIBDEFLATE_FLAGS: &str = "-DLIBDEFLATE_ASSEMBLER_DOES_NOT_SUPPORT_AVX512VNNI \
    -DLIBDEFLATE_ASSEMBLER_DOES_NOT_SUPPORT_VPCLMULQDQ";

fn build_with_cargo(shell: &Shell, package: &str, version: &Version) -> Result<()> {
    let c_flags = format!("{} {LIBDEFLATE_FLAGS}", env::var("CFLAGS").unwrap_or_default());
    let cargo_install = || -> Result<Job> {
        let line = format!("cargo install {package} --version {version} --force --root");
        let job = shell.command(&line)?.arg(&shell.cache).env("CFLAGS", &c_flags);
        // Full optimisation would take minutes longer, and save seconds.
        Ok(job.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1").env("CARGO_PROFILE_RELEASE_LTO", "off"))
    };
    match cargo_install()?.arg("--locked").run_and_keep_errors()? {
        Outcome::Succeeded => Ok(()),
        Outcome::Failed { standard_error } if lacks_locked_version(&standard_error) => {
            eprintln!("Your registry lacks a dependency in the version that {package} locks.");
            eprintln!("It will be built without --locked, from the newest versions that fit.");
            cargo_install()?.run()
        }
        Outcome::Failed { .. } => bail!("Cargo could not build {package}"),
    }
}

/// A mirror of the registry may lag behind a tool's lock file. No other failure is a reason to unlock.
fn lacks_locked_version(cargo_errors: &str) -> bool {
    let mut lines = cargo_errors.lines();
    lines.any(|line| line.contains("failed to select a version") && line.contains("(locked to "))
}

/// Lists what the user can do by hand on this system.
fn advice(tool: &Tool, system: System, platform: Option<Platform>) -> String {
    let mut text = String::new();
    for source in &tool.sources {
        if let Some(step) = manual_step(source, system, platform) {
            text.push_str(&format!("\n  - {step}"));
        }
    }
    if text.is_empty() {
        return " Install it, and try again.".to_owned();
    }
    format!(" Get it in any way listed here, and try again:{text}")
}

fn manual_step(source: &Source, system: System, platform: Option<Platform>) -> Option<String> {
    match source {
        Source::Conda(package) => {
            Some(format!("Put micromamba on the path, with access to conda-forge's {package}"))
        }
        Source::Download(release) => {
            let address = release.address_for_people(platform?)?;
            Some(format!("Download it from {address} and put it first on the path"))
        }
        Source::Cargo { package, version } => {
            Some(format!("Run `cargo install --locked {package} --version {version}`"))
        }
        Source::System(package) => {
            let line = system.commands(*package)?.join(" && ");
            Some(format!("Run `{line}`, and open a new terminal"))
        }
    }
}
