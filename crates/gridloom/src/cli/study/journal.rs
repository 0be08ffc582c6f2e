//! The runs that have ended, on disk: a file for each shard, with a heading and then a line for each run.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow, bail, ensure};
use gridloom_schema::report::RunRecord;
use gridloom_schema::{Scenario, text};
use serde::{Deserialize, Serialize};

/// Of the stored format.
const VERSION: u32 = 1;

/// Numbered from 1. It takes every `of`th run.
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
    gridloom: String,
    pub shard: Shard,
    pub scenario: Scenario,
    pub inputs: BTreeMap<String, String>,
}

impl Heading {
    pub fn new(shard: Shard, scenario: Scenario, inputs: BTreeMap<String, String>) -> Self {
        Self { version: VERSION, gridloom: gridloom_study::VERSION.into(), shard, scenario, inputs }
    }

    fn difference(&self, other: &Self) -> Option<&'static str> {
        let differences = [
            (self.scenario != other.scenario, "a different scenario"),
            (self.inputs != other.inputs, "different input files"),
            (
                (self.version, &self.gridloom) != (other.version, &other.gridloom),
                "a different version of Gridloom",
            ),
        ];
        differences.into_iter().find(|(differs, _)| *differs).map(|(_, what)| what)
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
        let heading: Heading =
            serde_json::from_slice(&first).context("its first line is damaged")?;
        if let Some(what) = self.heading.get_or_insert_with(|| heading.clone()).difference(&heading)
        {
            bail!("it comes from {what}. Give each study a folder of its own.");
        }
        // A line that a crash damaged counts as a run that is still to do.
        self.records.extend(
            lines
                .filter_map(|line| serde_json::from_slice(&line).ok())
                .map(|record: RunRecord| (record.run, record)),
        );
        Ok(())
    }
}

/// A last line without its end was cut off, or is being written.
fn whole_lines(file: &File) -> Result<Vec<Vec<u8>>> {
    let (mut reader, mut lines, mut line) = (BufReader::new(file), Vec::new(), Vec::new());
    while reader.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
        lines.push(std::mem::take(&mut line));
    }
    Ok(lines)
}

pub struct Journal(Mutex<File>);

impl Journal {
    pub fn open(folder: &Path, heading: &Heading) -> Result<Self> {
        let path = folder
            .join(format!("runs/shard-{}-of-{}.jsonl", heading.shard.number, heading.shard.of));
        let file = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(&path)
            .with_context(|| format!("cannot write {}", path.display()))?;
        // Some shared file systems have no locks, which is no reason to stop.
        ensure!(
            !matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)),
            "another gridloom is writing {}.",
            path.display()
        );
        let whole: usize = whole_lines(&file)?.iter().map(Vec::len).sum();
        file.set_len(whole as u64)?;
        let journal = Self(file.into());
        if whole == 0 {
            journal.append(heading)?;
        }
        Ok(journal)
    }

    pub fn append(&self, entry: &impl Serialize) -> Result<()> {
        let line = serde_json::to_string(entry)? + "\n";
        self.0
            .lock()
            .map_err(|_| anyhow!("an earlier write failed"))?
            .write_all(line.as_bytes())
            .context("cannot record a run")
    }
}
