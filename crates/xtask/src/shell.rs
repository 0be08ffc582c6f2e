//! Runs programs from the workspace's root, with the tools that set-up installed in reach.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub struct Shell {
    pub root: PathBuf,
    /// Outside the checkout, so that a fresh clone does not build its tools again.
    pub cache: PathBuf,
    path: OsString,
}

impl Shell {
    pub fn new() -> Result<Self> {
        let manifest = env::var_os("CARGO_MANIFEST_DIR").context("run this as `cargo xtask`")?;
        let root =
            Path::new(&manifest).ancestors().nth(2).context("xtask is in crates/")?.to_owned();
        let caches = env::var_os("XDG_CACHE_HOME")
            .map(PathBuf::from)
            .or(env::home_dir().map(|home| home.join(".cache")));
        let cache = caches.context("there is no home folder to keep tools in")?.join("gridloom");
        let inherited = env::var_os("PATH").unwrap_or_default();
        // What is built here is built because the version on the path would not do.
        let folders = [cache.join("bin")]
            .into_iter()
            .chain(env::split_paths(&inherited))
            .chain([cache.join("conda/bin")]);
        Ok(Self { root, path: env::join_paths(folders)?, cache })
    }

    pub fn find(&self, program: &str) -> Option<PathBuf> {
        which::which_in(program, Some(&self.path), &self.root).ok()
    }

    /// `line` is split at spaces, so paths go in through `arg`.
    pub fn command(&self, line: &str) -> Result<Job> {
        let mut words = line.split(' ');
        let name = words.next().unwrap_or_default();
        Ok(self
            .program(&self.find(name).with_context(|| format!("{name} is not installed"))?)
            .args(words))
    }

    pub fn program(&self, program: &Path) -> Job {
        let mut command = Command::new(program);
        command.current_dir(&self.root).env("PATH", &self.path);
        // Build scripts watch these, so xtask's own would make a plain `cargo` build everything again.
        let own = |name: &OsString| {
            name.to_str().is_some_and(|name| {
                name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")
            })
        };
        for (name, _) in env::vars_os().filter(|(name, _)| own(name)) {
            command.env_remove(name);
        }
        Job(command)
    }

    pub fn run(&self, line: &str) -> Result<()> {
        self.command(line)?.run()
    }

    /// Its standard output, if it is installed and succeeds.
    pub fn read(&self, line: &str) -> Option<String> {
        let output = self.command(line).ok()?.0.stderr(Stdio::null()).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    }

    pub fn target_folder(&self) -> PathBuf {
        self.root.join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
    }
}

pub struct Job(Command);

impl Job {
    pub fn arg(self, argument: impl AsRef<OsStr>) -> Self {
        self.args([argument])
    }

    pub fn args(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.0.args(arguments);
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.0.env(name, value);
        self
    }

    pub fn within(mut self, folder: &Path) -> Self {
        self.0.current_dir(folder);
        self
    }

    pub fn run(mut self) -> Result<()> {
        let name = Path::new(self.0.get_program()).file_name().unwrap_or_default();
        let words: Vec<_> =
            [name].into_iter().chain(self.0.get_args()).map(OsStr::to_string_lossy).collect();
        let line = words.join(" ");
        eprintln!("$ {line}");
        ensure!(
            self.0.status().with_context(|| format!("cannot run `{line}`"))?.success(),
            "`{line}` failed"
        );
        Ok(())
    }
}
