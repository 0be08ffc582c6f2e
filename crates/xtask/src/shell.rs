//! Runs programs from the workspace's root, with the tools that set-up installed in reach.

use std::ffi::{OsStr, OsString};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

pub struct Shell {
    pub root: PathBuf,
    /// Tools are kept outside the checkout, so that a fresh clone does not install them again.
    pub cache: PathBuf,
    user_path: OsString,
}

impl Shell {
    pub fn new(root: PathBuf, cache: PathBuf, user_path: OsString) -> Self {
        Self { root, cache, user_path }
    }

    pub fn from_environment() -> Result<Self> {
        let manifest = env::var_os("CARGO_MANIFEST_DIR").context("run this as `cargo xtask`")?;
        let root = Path::new(&manifest).ancestors().nth(2).context("xtask is not in crates/")?;
        let caches = match env::var_os("XDG_CACHE_HOME") {
            Some(folder) if !folder.is_empty() => PathBuf::from(folder),
            _ => env::home_dir().context("there is no home folder for tools")?.join(".cache"),
        };
        let user_path = env::var_os("PATH").unwrap_or_default();
        Ok(Self::new(root.to_owned(), caches.join("gridloom"), user_path))
    }

    /// This folder holds one folder for each release that was downloaded.
    pub fn downloads(&self) -> PathBuf {
        self.cache.join("downloads")
    }

    pub fn conda_prefix(&self) -> PathBuf {
        self.cache.join("conda")
    }

    pub fn target_folder(&self) -> PathBuf {
        self.root.join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
    }

    /// The cache comes first, because a tool is there only if the user's own would not do.
    fn search_path(&self) -> OsString {
        let mut folders = Vec::new();
        if let Ok(releases) = fs::read_dir(self.downloads()) {
            for release in releases.flatten() {
                folders.push(release.path());
                folders.push(release.path().join("bin"));
            }
        }
        folders.push(self.cache.join("bin"));
        folders.push(self.conda_prefix().join("bin"));
        if cfg!(windows) {
            folders.push(self.conda_prefix());
            folders.push(self.conda_prefix().join("Library").join("bin"));
        }
        folders.extend(env::split_paths(&self.user_path));
        env::join_paths(folders).unwrap_or_else(|_| self.user_path.clone())
    }

    /// Finds the copy of `program` that a job would run by that name.
    pub fn find(&self, program: impl AsRef<OsStr>) -> Option<PathBuf> {
        self.find_all(program).into_iter().next()
    }

    pub fn find_all(&self, program: impl AsRef<OsStr>) -> Vec<PathBuf> {
        let copies = which::which_in_all(program, Some(self.search_path()), &self.root);
        copies.map(Iterator::collect).unwrap_or_default()
    }

    /// `line` is split at spaces, so paths go in through `arg`.
    pub fn command(&self, line: &str) -> Result<Job> {
        let mut words = line.split(' ');
        let name = words.next().unwrap_or_default();
        let program = self.find(name).with_context(|| format!("{name} is not installed"))?;
        Ok(self.program(&program).args(words))
    }

    pub fn program(&self, program: &Path) -> Job {
        let mut command = Command::new(program);
        command.current_dir(&self.root).env("PATH", self.search_path());
        // Build scripts watch these, so xtask's own would make a plain `cargo` build everything again.
        for (name, _) in env::vars_os() {
            let text = name.to_string_lossy();
            if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
                command.env_remove(&name);
            }
        }
        Job(command)
    }

    pub fn run(&self, line: &str) -> Result<()> {
        self.command(line)?.run()
    }

    /// Returns the command's standard output, if it is installed and succeeds.
    pub fn read(&self, line: &str) -> Option<String> {
        self.command(line).ok()?.read()
    }
}

pub struct Job(Command);

pub enum Outcome {
    Succeeded,
    Failed { standard_error: String },
}

impl Job {
    pub fn arg(self, argument: impl AsRef<OsStr>) -> Self {
        self.args([argument])
    }

    pub fn args(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.0.args(arguments);
        self
    }

    /// Adds each word of `line` as an argument.
    pub fn words(self, line: &str) -> Self {
        self.args(line.split(' '))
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
        let line = self.announce();
        let status = self.0.status().with_context(|| format!("cannot run `{line}`"))?;
        ensure!(status.success(), "`{line}` failed");
        Ok(())
    }

    /// Runs the job, showing its standard error and also keeping it, so that the caller can tell why it failed.
    pub fn run_and_keep_errors(mut self) -> Result<Outcome> {
        let line = self.announce();
        self.0.stderr(Stdio::piped());
        let mut child = self.0.spawn().with_context(|| format!("cannot run `{line}`"))?;
        let pipe = child.stderr.take().context("the job has no standard error")?;
        let mut standard_error = String::new();
        for bytes in BufReader::new(pipe).split(b'\n') {
            let message = String::from_utf8_lossy(&bytes?).into_owned();
            eprintln!("{message}");
            standard_error.push_str(&message);
            standard_error.push('\n');
        }
        if child.wait()?.success() {
            Ok(Outcome::Succeeded)
        } else {
            Ok(Outcome::Failed { standard_error })
        }
    }

    /// Returns the job's standard output, if it succeeds.
    pub fn read(mut self) -> Option<String> {
        let output = self.0.output().ok()?;
        if !output.status.success() {
            return None;
        }
        Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Prints the command line, and returns it.
    fn announce(&self) -> String {
        let program = Path::new(self.0.get_program()).file_name().unwrap_or_default();
        let mut words = vec![program.to_string_lossy()];
        words.extend(self.0.get_args().map(OsStr::to_string_lossy));
        let line = words.join(" ");
        eprintln!("$ {line}");
        line
    }
}
