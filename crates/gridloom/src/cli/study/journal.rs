//! The runs that have ended, on disk: a file for each shard, with a heading and then a line for each run.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow, ensure};
use gridloom_base::text;
use gridloom_schema::Scenario;
use gridloom_schema::report::RunRecord;
use gridloom_schema::scenario::Study;
use serde::{Deserialize, Serialize};

use crate::cli::files::{Files, folder_of};

/// The version of the journal's format.
const VERSION: u32 = 1;

/// A share of a study's runs. Shards are numbered from 1, and each takes every `of`th run.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    pub number: usize,
    pub of: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    pub fn has(self, run: usize) -> bool {
        run % self.of + 1 == self.number
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let (number, of) = typed.split_once('/').ok_or("Write a shard as I/N, such as 2/8.")?;
        let shard = Self { number: text::parse_whole(number)?, of: text::parse_whole(of)? };
        if (1..=shard.of).contains(&shard.number) {
            Ok(shard)
        } else {
            Err("Shards are numbered from 1 to N.".into())
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Heading {
    version: u32,
    /// The version of Gridloom that made the runs.
    pub gridloom: String,
    pub shard: Shard,
    pub scenario: Scenario,
    pub inputs: BTreeMap<String, String>,
}

impl Heading {
    pub fn new(shard: Shard, scenario: Scenario, inputs: BTreeMap<String, String>) -> Self {
        Self { version: VERSION, gridloom: gridloom_study::VERSION.into(), shard, scenario, inputs }
    }

    /// New claims, titles or rankings need no new runs.
    fn runs_only(&self) -> Scenario {
        let study = self.scenario.study.as_ref().map(Study::runs_only);
        Scenario { study, ..self.scenario.clone() }
    }

    fn check_is_same_study(&self, other: &Self) -> Result<()> {
        const ADVICE: &str = "Give each study a folder of its own.";
        ensure!(
            self.runs_only() == other.runs_only(),
            "it comes from a different scenario. {ADVICE}"
        );
        ensure!(self.inputs == other.inputs, "it comes from different input files. {ADVICE}");
        ensure!(
            self.gridloom == other.gridloom,
            "it comes from a different version of Gridloom ({}, not {}), whose figures may differ. \
             `gridloom merge` opens the finished runs of any one version. \
             To finish them, use their own version, or start again in another folder.",
            other.gridloom,
            self.gridloom
        );
        Ok(())
    }

    fn parse(line: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        const DAMAGED: &str = "its first line is damaged";
        let Versioned { version } = serde_json::from_slice(line).context(DAMAGED)?;
        ensure!(version <= VERSION, "it comes from a newer Gridloom.");
        serde_json::from_slice(line).context(DAMAGED)
    }
}

/// What some folders hold of one study.
#[derive(Default)]
pub struct Gathered {
    pub heading: Option<Heading>,
    pub records: BTreeMap<usize, RunRecord>,
}

impl Gathered {
    pub fn add(&mut self, folder: &Path) -> Result<()> {
        let entries = fs::read_dir(folder.join("runs"))
            .with_context(|| format!("{} holds no runs", folder.display()))?;
        let mut paths: Vec<PathBuf> =
            entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
        paths.sort();
        for path in paths.iter().filter(|path| path.extension().is_some_and(|kind| kind == "jsonl"))
        {
            self.add_file(path).with_context(|| format!("cannot use {}", path.display()))?;
        }
        Ok(())
    }

    fn add_file(&mut self, path: &Path) -> Result<()> {
        let mut lines = whole_lines(&File::open(path)?)?.into_iter();
        let Some(first) = lines.next() else { return Ok(()) };
        let heading = Heading::parse(&first)?;
        self.heading.get_or_insert_with(|| heading.clone()).check_is_same_study(&heading)?;
        // A line that a crash damaged counts as a run that is still to do.
        for line in lines {
            if let Ok(record) = serde_json::from_slice::<RunRecord>(&line) {
                self.records.insert(record.run, record);
            }
        }
        Ok(())
    }
}

/// A last line without its end was cut off, or is being written.
fn whole_lines(file: &File) -> Result<Vec<Vec<u8>>> {
    let mut reader = BufReader::new(file);
    let mut lines = Vec::new();
    let mut line = Vec::new();
    while reader.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
        lines.push(std::mem::take(&mut line));
    }
    Ok(lines)
}

/// A file to which each run is appended as it ends.
pub struct Journal(Mutex<File>);

impl Journal {
    pub fn open(folder: &Path, heading: &Heading, files: &Files) -> Result<Self> {
        let Shard { number, of } = heading.shard;
        let path = folder.join(format!("runs/shard-{number}-of-{of}.jsonl"));
        let (journal, _) = Self::open_at(&path, heading, files)?;
        Ok(journal)
    }

    /// Gives the journal with the lines that it holds already. A new one begins with the `heading`.
    pub fn open_at(
        path: &Path,
        heading: &impl Serialize,
        files: &Files,
    ) -> Result<(Self, Vec<Vec<u8>>)> {
        let folder = folder_of(path);
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot write in {}", folder_of(folder).display()))?;
        // It grows by a line at a time, so it is only checked as other outputs are.
        files.reserve(path)?;
        let file = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(path)
            .with_context(|| format!("cannot write {}", path.display()))?;
        // Some shared file systems have no locks, which is no reason to stop.
        ensure!(
            !matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)),
            "another gridloom is writing {}.",
            path.display()
        );
        let lines = whole_lines(&file)?;
        let whole: usize = lines.iter().map(Vec::len).sum();
        file.set_len(whole as u64)?;
        let journal = Self(file.into());
        if whole == 0 {
            journal.append(heading)?;
        }
        Ok((journal, lines))
    }

    pub fn append(&self, entry: &impl Serialize) -> Result<()> {
        self.append_line(&serde_json::to_string(entry)?)
    }

    pub fn append_line(&self, text: &str) -> Result<()> {
        let line = format!("{text}\n");
        self.0
            .lock()
            .map_err(|_| anyhow!("an earlier write failed"))?
            .write_all(line.as_bytes())
            .context("cannot record a run")
    }
}
