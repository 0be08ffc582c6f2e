//! Finds a cluster's files: those that were named, those in a folder, and those that `slurm.conf` includes.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridloom_formats::slurm::{DumpReader, read_settings};
use gridloom_formats::{Format, ReadOptions};
use gridloom_schema::Scenario;

use crate::cli::files::folder_of;
use crate::cli::files::open_source;
use crate::cli::terminal;

/// The gathering script gives its dump this name.
const MAIN_DUMPS: [&str; 2] = ["sacct.txt", "sacct.txt.gz"];
const MAIN_CONF: &str = "slurm.conf";
const FILES_NAMED: usize = 10;

/// Gives the names for the scenario, in order.
pub fn find(named: &[PathBuf], scenario: &Scenario) -> Result<Vec<String>> {
    let mut files = Vec::new();
    for path in named {
        if path.is_dir() {
            files.extend(in_folder(path, &ReadOptions::of(&scenario.workload))?);
        } else {
            files.push(path.clone());
        }
    }
    add_included(&mut files);
    let mut names: Vec<String> = files.iter().map(|path| path.to_string_lossy().into()).collect();
    names.sort();
    names.dedup();
    Ok(names)
}

fn is_empty(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() == 0)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn in_folder(folder: &Path, options: &ReadOptions) -> Result<Vec<PathBuf>> {
    let mut settings = Vec::new();
    let mut dumps = Vec::new();
    let mut others = Vec::new();
    for path in plain_files(folder).with_context(|| format!("cannot read {}", folder.display()))? {
        match kind_of(&path, options) {
            Some(Kind::Settings) => settings.push(path),
            Some(Kind::Dump) => dumps.push(path),
            None => others.push(path),
        }
    }
    ensure!(
        !settings.is_empty() || !dumps.is_empty(),
        "{} holds no file of a Slurm cluster. gridloom cluster --script prints a script that gathers them.",
        folder.display()
    );
    pass_over(&others, "not Slurm's settings or jobs");
    // Beside that dump, others tend to hold the same jobs in another form, or at an earlier time.
    if let Some(main) = dumps.iter().position(|path| MAIN_DUMPS.contains(&&*file_name(path))) {
        let main = dumps.remove(main);
        pass_over(&dumps, &format!("the jobs are those of {}", file_name(&main)));
        dumps = vec![main];
    }
    if settings.iter().any(|path| file_name(path) == MAIN_CONF) {
        let is_copy = |path: &mut PathBuf| {
            file_name(path).contains(MAIN_CONF) && file_name(path) != MAIN_CONF
        };
        let copies: Vec<PathBuf> = settings.extract_if(.., is_copy).collect();
        pass_over(&copies, "the settings are those of slurm.conf");
    }
    Ok([dumps, settings].concat())
}

/// Leaves out folders, pipes, and hidden or empty files.
fn plain_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    paths.retain(|path| path.is_file() && !is_empty(path) && !file_name(path).starts_with('.'));
    paths.sort();
    Ok(paths)
}

enum Kind {
    Settings,
    Dump,
}

/// A file with one of the usual names is taken even if it cannot be read, so that the user learns why.
fn kind_of(path: &Path, options: &ReadOptions) -> Option<Kind> {
    let name = file_name(path);
    if MAIN_DUMPS.contains(&name.as_str()) {
        return Some(Kind::Dump);
    }
    if name == MAIN_CONF {
        return Some(Kind::Settings);
    }
    let source = open_source(path).ok()?;
    if source.format == Format::SlurmSettings {
        return Some(Kind::Settings);
    }
    DumpReader::new(source, options).ok().map(|_| Kind::Dump)
}

fn pass_over(paths: &[PathBuf], why: &str) {
    if paths.is_empty() {
        return;
    }
    let names: Vec<String> = paths.iter().take(FILES_NAMED).map(|path| file_name(path)).collect();
    let more = if paths.len() > FILES_NAMED { " and more" } else { "" };
    terminal::note(&format!("Passing over {}{more}: {why}.", names.join(", ")));
}

/// Adds each included file that lies beside the one which names it. The run reports any that is still missing.
fn add_included(files: &mut Vec<PathBuf>) {
    let mut next = 0;
    while let Some(path) = files.get(next).cloned() {
        next += 1;
        for included in includes(&path).iter().flat_map(|included| beside(&path, included)) {
            if files.iter().all(|known| file_name(known) != file_name(&included)) {
                files.push(included);
            }
        }
    }
}

/// A pipe can be read only once, so it is not looked into. A file's errors are reported when the run reads it.
fn includes(path: &Path) -> Vec<PathBuf> {
    if !path.is_file() {
        return Vec::new();
    }
    let source = open_source(path).ok().filter(|source| source.format == Format::SlurmSettings);
    let Some(settings) = source.and_then(|source| read_settings(source).ok()) else {
        return Vec::new();
    };
    let cluster = settings.entries.iter().find_map(|entry| entry.value("ClusterName"));
    let cluster = cluster.unwrap_or("*").to_lowercase();
    settings.includes().map(|included| included.replace("%c", &cluster).into()).collect()
}

/// An `Include` mostly gives a path on the cluster, such as `/etc/slurm/conf.d/*.conf`. This takes the longest end of
/// that path which names any file in the including file's folder.
fn beside(including: &Path, included: &Path) -> Vec<PathBuf> {
    let parts: Vec<_> = included.components().collect();
    let ends = (0..parts.len()).map(|first| parts[first..].iter().collect::<PathBuf>());
    let paths = ends.filter(|end| !end.has_root()).map(|end| including.with_file_name(end));
    paths.map(matching).find(|found| !found.is_empty()).unwrap_or_default()
}

/// The files at a path, whose last part may have a `*`.
fn matching(path: PathBuf) -> Vec<PathBuf> {
    let pattern = file_name(&path);
    let Some((start, end)) = pattern.split_once('*') else {
        return if path.is_file() { vec![path] } else { Vec::new() };
    };
    let mut files = plain_files(folder_of(&path)).unwrap_or_default();
    files.retain(|file| file_name(file).starts_with(start) && file_name(file).ends_with(end));
    files
}
